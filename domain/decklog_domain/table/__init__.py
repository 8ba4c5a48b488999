"""Measuring, in integers. x runs east and y north from the south-west corner of the table."""
