"""The record of a game: its chain, dice, line of play, disputes and audit. It knows no ruleset by name."""
