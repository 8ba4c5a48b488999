"""Was this game fair? Five checks on an export, which trust nothing but the file."""
