"""A scenario's objectives in play: areas to hold or reach, and edges to leave by."""

from collections.abc import Callable, Container, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Literal, TypeAlias

from msgspec.structs import replace

from decklog_domain.errors import IllegalOrder
from decklog_domain.kit.choices import OneOf, Option, Several
from decklog_domain.kit.facts import Fact, Reason
from decklog_domain.kit.names import Names, did_you_mean
from decklog_domain.kit.play import Play
from decklog_domain.kit.score import ScoreItem
from decklog_domain.kit.setup import Objective, Setup, Side
from decklog_domain.kit.state import Achievement, State, StateT, Unit, find, get, with_unit
from decklog_domain.kit.wording import counted, listed
from decklog_domain.table.edges import EDGES, Edge
from decklog_domain.table.measures import nearest

Standing: TypeAlias = Literal["in_action", "left", "out"]


class ObjectiveAchieved(Fact, frozen=True):
    """A unit reached an objective or left by its edge; or, with no `unit`, a side held one at the end of a turn."""

    objective: str
    name: str
    side: str
    unit: str | None
    points: int


class AreasDeclared(Fact, frozen=True):
    """With declared positions, the objectives that a unit is now said to stand in, and their `names`."""

    unit: str
    areas: tuple[str, ...]
    names: tuple[str, ...] = ()


def _achieved(state: StateT, fact: ObjectiveAchieved) -> StateT:
    kept, points = [], fact.points
    for earlier in state.achieved:
        if (earlier.objective, earlier.side, earlier.unit) == (fact.objective, fact.side, fact.unit):
            points += earlier.points
        else:
            kept.append(earlier)
    kept.append(Achievement(fact.objective, fact.side, fact.unit, points))
    return replace(state, achieved=tuple(sorted(kept, key=lambda each: (each.objective, each.side, each.unit or ""))))


def _areas_declared(state: StateT, fact: AreasDeclared) -> StateT:
    return with_unit(state, fact.unit, areas=fact.areas)


STEPS: dict[type[Fact], Callable[[Any, Any], Any]] = {ObjectiveAchieved: _achieved, AreasDeclared: _areas_declared}


def describe(fact: ObjectiveAchieved | AreasDeclared, names: Names) -> str:
    if isinstance(fact, AreasDeclared):
        areas = [f"the area of “{name}”" for name in fact.names]
        return f"{names[fact.unit]} is now {f'in {listed(areas)}' if areas else 'outside every objective'}."
    return f"{names[fact.unit or fact.side]} scores {counted(fact.points, 'point')}: {fact.name}."


def tasks(setup: Setup, unit: Unit) -> list[Objective]:
    """The objectives that this unit can score."""
    return [each for each in setup.objectives if each.side in (None, unit.side) and each.group in (None, unit.group)]


def has_achieved(state: State, objective: Objective, unit: Unit) -> bool:
    return (unit.id, objective.id) in [(each.unit, each.objective) for each in state.achieved]


def got_through(setup: Setup, state: State, unit: Unit) -> bool:
    """Whether it has left by an edge that it was meant to, and so has not run away."""
    return any(each.kind == "leave" and has_achieved(state, each, unit) for each in setup.objectives)


def why_it_ends(setup: Setup, state: State, side: Side, otherwise: str, through: Container[str] = ()) -> str:
    """Says why a side has nothing left on the table, which is no defeat if its units have got through."""
    safe = [
        unit.name
        for unit in state.units
        if unit.side == side.id and (unit.id in through or got_through(setup, state, unit))
    ]
    if not safe:
        return otherwise
    return f"{listed(safe) if len(safe) <= 3 else counted(len(safe), 'unit')} got through for {side.name}."


def stands_in(objective: Objective, unit: Unit) -> bool:
    if unit.at is None:
        return objective.id in unit.areas
    return bool(objective.outline) and objective.shape.holds(unit.at)


def areas_field(setup: Setup, unit: Unit) -> tuple[Several, ...]:
    """For a move's form, with declared positions."""
    areas = tuple(Option(each.id, each.name) for each in setup.objectives if each.outline)
    return (Several("areas", "Ends in", areas, unit.areas, measured=True),) if areas and not setup.tracked else ()


def edge_field() -> OneOf:
    """For a move's form, with declared positions."""
    edges = (Option(None, "stays on the table"), *(Option(edge, f"the {edge} edge") for edge in EDGES))
    return OneOf("leaves_by", "Leaves by", edges, measured=True)


@dataclass(frozen=True)
class Objectives:
    """How one ruleset plays them: its rule's id, whether a unit is still there, and what a unit counts for."""

    rule: str
    standing: Callable[[Any], Standing]
    usual_value: Callable[[Any], int]

    def value(self, unit: Unit) -> int:
        return self.usual_value(unit) if unit.value is None else unit.value

    def _reward(self, objective: Objective, unit: Unit) -> int:
        return objective.points + nearest(self.value(unit) * objective.percent, 100)

    def check_areas(self, setup: Setup, areas: Sequence[str]) -> None:
        """For the `areas` that a move declares."""
        if not areas:
            return
        known = [each.id for each in setup.objectives if each.outline]
        if setup.tracked:
            raise IllegalOrder(self.rule, "Positions are tracked in this game, so a move gives no `areas`")
        for area in areas:
            if area not in known:
                raise IllegalOrder(self.rule, f"There is no objective area `{area}`. {did_you_mean(area, known)}")

    def after_move(
        self,
        play: Play[Any, Any],
        unit_id: str,
        areas: Sequence[str] = (),
        left_by: Edge | None = None,
        seen_by: Sequence[str] | None = None,
    ) -> None:
        """Once the move and all that came of it are recorded. What is scored is public; `seen_by` hides the `areas`."""
        if not play.setup.objectives:
            return
        unit = get(play.state.units, unit_id)
        if (areas or unit.areas) and (declared := tuple(sorted(set(areas)))) != unit.areas:
            called = tuple([each.name for each in play.setup.objectives if each.id in declared])
            play.record(AreasDeclared(unit_id, declared, called), seen_by)
            unit = get(play.state.units, unit_id)
        standing = self.standing(unit)
        for each in tasks(play.setup, unit):
            through = each.kind == "leave" and standing == "left" and left_by == each.edge
            there = each.kind == "reach" and standing == "in_action" and stands_in(each, unit)
            if (through or there) and not has_achieved(play.state, each, unit):
                self._record(play, each, unit.side, unit.id, self._reward(each, unit))

    def end_turn(self, play: Play[Any, Any]) -> None:
        for each in play.setup.objectives:
            if each.each_turn and (side := self.holder(play.setup, play.state, each)):
                self._record(play, each, side, None, each.points)

    def _record(self, play: Play[Any, Any], objective: Objective, side: str, unit: str | None, points: int) -> None:
        why = Reason(self.rule, objective.name)
        play.record(ObjectiveAchieved(objective.id, objective.name, side, unit, points, explain=(why,)))

    def holder(self, setup: Setup, state: State, objective: Objective) -> str | None:
        """The side that has a unit there which can score it, while the enemy has none there at all."""
        there = [unit for unit in state.units if stands_in(objective, unit) and self.standing(unit) == "in_action"]
        if len({unit.side for unit in there}) == 1 and any(objective in tasks(setup, unit) for unit in there):
            return there[0].side
        return None

    def items(self, setup: Setup, state: State, unopposed: str | None = None) -> list[ScoreItem]:
        """`unopposed` is a side whose enemy has nothing left in action. What it has yet to do counts as done."""
        items = []
        for objective in setup.objectives:
            found = [*self._earned(state, objective), *self._due(setup, state, objective, unopposed)]
            for side, unit, points, how in found:
                text = f"{objective.name}: {f'{unit.name} ' if unit else ''}{how}"
                items.append(ScoreItem(side, points, text, self.rule, unit.id if unit else None))
        return [item for item in items if item.points]

    def _earned(self, state: State, objective: Objective) -> Iterator[tuple[str, Unit | None, int, str]]:
        for each in state.achieved:
            if each.objective != objective.id:
                continue
            unit = find(state.units, each.unit) if each.unit else None
            if objective.kind == "hold":
                yield each.side, None, each.points, f"held for {counted(each.points // objective.points, 'turn')}"
            elif objective.kind == "reach":
                yield each.side, unit, each.points, "got there"
            elif unit is None or self.standing(unit) == "left":  # unless an umpire has brought it back
                yield each.side, unit, each.points, f"left by the {objective.edge} edge"

    def _due(
        self, setup: Setup, state: State, objective: Objective, unopposed: str | None
    ) -> Iterator[tuple[str, Unit | None, int, str]]:
        free = [unit for unit in state.units if unit.side == unopposed and self.standing(unit) == "in_action"]
        free = [unit for unit in free if objective in tasks(setup, unit)]
        if objective.kind != "hold":
            for unit in free:
                if objective.kind == "leave" or not has_achieved(state, objective, unit):
                    yield unit.side, unit, self._reward(objective, unit), "is unopposed"
        elif free:
            turns = setup.turn_limit - state.turns_played if objective.each_turn else 1
            yield free[0].side, None, objective.points * turns, "unopposed"
        elif not objective.each_turn and (side := self.holder(setup, state, objective)):
            yield side, None, objective.points, "held"


def in_words(setup: Setup, objective: Objective) -> str:
    who = next((side.name for side in setup.sides if side.id == objective.side), "either side")
    unit = f"unit of the {objective.group} group" if objective.group else "unit"
    shares = [counted(objective.points, "point")] * (objective.points > 0)
    shares += ["its value" if objective.percent == 100 else f"{objective.percent}% of its value"] * (
        objective.percent > 0
    )
    if objective.kind == "hold":
        when = "each turn that ends" if objective.each_turn else "ending the game"
        return f"{objective.name}: {who} scores {shares[0]} for {when} with a {unit} there, and no enemy."
    deed = "ends a move there" if objective.kind == "reach" else f"leaves by the {objective.edge} edge"
    return f"{objective.name}: for each {unit} that {deed}, {who} scores {listed(shares)}."
