"""What a ruleset is made from. `ruleset.py` is the whole of what the rest of Decklog asks of one."""
