"""Postgres and SQLite behind one interface, so that each store writes its SQL once."""
