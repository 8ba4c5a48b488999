"""Being the witness of another Decklog, and having one."""
