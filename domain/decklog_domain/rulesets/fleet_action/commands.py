"""Sharing a fleet among several commanders."""

from typing import TypeVar

from msgspec.structs import replace

from decklog_domain.kit.commands import Command
from decklog_domain.rulesets.fleet_action.state import FleetState

StateT = TypeVar("StateT", bound=FleetState)


def units_to_act(state: FleetState, side: str) -> list[str]:
    if state.phase in ("initiative", "first_move", "mines"):
        return []
    if state.nominated:
        return [state.nominated.id]
    return [unit.id for unit in state.named if unit.side == side and unit.id in state.pending]


def narrowed(state: StateT, command: Command) -> StateT:
    others = {unit.id for unit in state.named if unit.side == command.side} - command.units
    return replace(state, pending=tuple(unit for unit in state.pending if unit not in others))
