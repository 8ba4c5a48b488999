"""Working a tournament out again from its archive."""
