"""Keys, tokens and seats."""
