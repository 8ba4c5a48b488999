"""Units that arrive in a later turn. Until then they wait in `reserves`, where no rule sees them."""

from collections.abc import Callable, Sequence
from typing import Any

from msgspec.structs import replace

from decklog_domain.kit.facts import Fact, Reason
from decklog_domain.kit.names import Names
from decklog_domain.kit.play import Play
from decklog_domain.kit.setup import Placed, Setup
from decklog_domain.kit.state import State, StateT, get, with_unit


class UnitArrived(Fact, frozen=True):
    """A unit came onto the table, where the scenario placed it."""

    unit: str


def deployed(setup: Setup, state: StateT, placed: Sequence[Placed[Any]]) -> StateT:
    """The last step of `start`: each unit takes its part in the scenario, and latecomers leave the table.

    With declared positions, a unit that is placed in an objective's area needs no move to say so.
    """
    for each in placed if setup.objectives and not setup.tracked else ():
        areas = [task.id for task in setup.objectives if task.outline and task.shape.holds(each.at)]
        state = with_unit(state, each.id, areas=tuple(sorted(areas)))
    parts = {each.id: each for each in placed if (each.value, each.group, each.arrives) != (None, None, None)}
    if not parts:
        return state
    units = [
        replace(unit, value=part.value, group=part.group, arrives=part.arrives)
        if (part := parts.get(unit.id))
        else unit
        for unit in state.units
    ]
    late = tuple(unit for unit in units if unit.arrives)
    return replace(state, units=tuple(unit for unit in units if not unit.arrives), reserves=late)


def bring_on(
    play: Play[Any, Any], rule: str, seen_by: Callable[[Any], Sequence[str] | None] = lambda unit: None
) -> None:
    """Once a turn has ended and the game goes on."""
    for unit in play.state.reserves:
        if unit.arrives <= play.state.turn:
            play.record(UnitArrived(unit.id, explain=(Reason(rule, f"due in turn {unit.arrives}"),)), seen_by(unit))


def joined(state: StateT, unit: Any) -> StateT:
    """With one more unit, after the last of its own side."""
    place = max(n for n, other in enumerate(state.units, 1) if other.side == unit.side)
    return replace(state, units=(*state.units[:place], unit, *state.units[place:]))


def _arrived(state: StateT, fact: UnitArrived) -> StateT:
    waiting = tuple([unit for unit in state.reserves if unit.id != fact.unit])
    return replace(joined(state, get(state.reserves, fact.unit)), reserves=waiting)


STEPS: dict[type[Fact], Callable[[Any, Any], Any]] = {UnitArrived: _arrived}


def describe(fact: UnitArrived, names: Names) -> str:
    return f"{names[fact.unit]} arrives on the table."


def notes(state: State) -> list[str]:
    """For a scene."""
    return [f"{unit.name} arrives in turn {unit.arrives}" for unit in state.reserves]
