"""The machinery of a fleet action in five phases, for the rulesets that are variants of one game.

It is plain functions and structs. A ruleset adds fields to the structs, writes its own `decide` from the functions,
and falls back on `evolve.STEPS` and `narrative.describe` for the facts that are not its own.

Rule ids are given here without their prefix, which is the ruleset's `FleetRules.book`. A ruleset's rulebook must have
each one that the functions it calls can cite.
"""
