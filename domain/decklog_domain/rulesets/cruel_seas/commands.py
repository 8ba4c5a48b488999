"""Sharing a flotilla among several commanders."""

from msgspec.structs import replace

from decklog_domain.kit.commands import Command
from decklog_domain.rulesets.cruel_seas.state import Sea


def units_to_act(sea: Sea, side: str) -> list[str]:
    if sea.phase in ("draw", "torpedoes"):
        return []
    return [sea.active] if sea.active else [craft.id for craft in sea.yet_to_act(side)]


def narrowed(sea: Sea, command: Command) -> Sea:
    others = [craft.id for craft in sea.yet_to_act(command.side) if craft.id not in command.units]
    return replace(sea, activated=(*sea.activated, *others))
