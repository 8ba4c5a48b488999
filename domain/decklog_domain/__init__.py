"""The games themselves: no I/O, clock or ambient randomness."""
