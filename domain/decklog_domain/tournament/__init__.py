"""Players, rounds, pairing and standings."""
