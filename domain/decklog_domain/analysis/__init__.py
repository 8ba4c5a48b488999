"""Odds, simulation, and what a game's record shows."""
