"""The Decklog server and its command line."""
