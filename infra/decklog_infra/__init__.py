"""Stores, notices and signing."""
