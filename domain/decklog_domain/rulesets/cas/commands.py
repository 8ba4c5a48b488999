"""Sharing a fleet among several commanders, each of whom sends his own part of a plot or an attack."""

from msgspec.structs import replace

from decklog_domain.kit.commands import Command
from decklog_domain.rulesets.cas.state import Battle


def units_to_act(state: Battle, side: str) -> list[str]:
    return [ship.id for ship in state.afloat(side)]


def narrowed(state: Battle, command: Command) -> Battle:
    """Moving the clock on is for the side's own seat, so to a commander it seems to have been asked for already."""
    return state if command.leads_side else replace(state, asked=command.side)
