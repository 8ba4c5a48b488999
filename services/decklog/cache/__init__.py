"""Logs held in memory. They are derived from the store, and never trusted over it."""
