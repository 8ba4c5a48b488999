"""Sharing a force among several commanders."""

from msgspec.structs import replace

from decklog_domain.kit.commands import Command
from decklog_domain.rulesets.skirmish.activation import next_up, step_of
from decklog_domain.rulesets.skirmish.state import SkirmishState


def units_to_act(state: SkirmishState, side: str) -> list[str]:
    return [unit.id for unit in next_up(state) if unit.side == side] if step_of(state) == "activation" else []


def narrowed(state: SkirmishState, command: Command) -> SkirmishState:
    others = set(units_to_act(state, command.side)) - command.units
    return replace(state, units=tuple(replace(u, activated=True) if u.id in others else u for u in state.units))
