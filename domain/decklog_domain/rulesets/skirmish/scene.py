"""The position as pieces and cards."""

from collections.abc import Iterator

from decklog_domain.kit import arrivals
from decklog_domain.kit.club import on_card
from decklog_domain.kit.scene import Gauge, Mark, Piece, Scene, Sector
from decklog_domain.kit.state import get
from decklog_domain.rulesets.skirmish.activation import next_up, step_of
from decklog_domain.rulesets.skirmish.explosives import burst_radius
from decklog_domain.rulesets.skirmish.state import SkirmishState, Squad
from decklog_domain.rulesets.skirmish.tables import SkirmishSetup
from decklog_domain.rulesets.skirmish.victory import holder, is_over
from decklog_domain.rulesets.skirmish.weapons import UNLIMITED, manned, reach
from decklog_domain.rulesets.skirmish.wording import casualty_count, inches
from decklog_domain.table.measures import UNIT

_PHASES = {"tie": "Opening tie", "overwatch": "Overwatch", "burst": "Burst", "casualties": "Casualties and morale"}


def _condition(unit: Squad) -> str:
    if not unit.figures:
        return "knocked out" if unit.line.vehicle else "wiped out"
    if unit.left:
        return "off the table"
    return "" if unit.nerve == "steady" else unit.nerve


def _status(state: SkirmishState, unit: Squad) -> str:
    if condition := _condition(unit):
        return condition
    if unit.aboard:
        return f"aboard {get(state.units, unit.aboard).name}"
    return "standing to" if unit.standing_to else f"{unit.pace} move" if unit.pace else ""


def _stats(setup: SkirmishSetup, unit: Squad) -> Iterator[str]:
    line = unit.line
    yield f"Initiative {unit.initiative}"
    yield f"Morale {line.morale}"
    if unit.grade and unit.figures:
        yield f"Officer grade {unit.grade}"
    if line.armour:
        yield f"Armour {line.armour}"
    if line.seats:
        yield f"Carries a squad of {line.seats} at most"
    for arms in manned(unit):
        carries = reach(setup.rules, arms.kind)
        mounted = ", mounted" if arms.mounted or line.vehicle else ""
        yield f"{arms.count} × {arms.name} ({'any range' if carries == UNLIMITED else inches(carries)}{mounted})"
    yield from on_card(line)


def _troubles(unit: Squad) -> Iterator[str]:
    if unit.casualties:
        yield f"{casualty_count(unit.casualties)} to come off"
    if unit.line.officer and not unit.officer_alive:
        yield "Officer killed"


def _piece(setup: SkirmishSetup, state: SkirmishState, unit: Squad) -> Piece:
    line, widest = unit.line, (setup.width + setup.depth) * UNIT
    served = line.weapons[0].kind in ("hmg", "mortar", "gun")
    gauges = [Gauge("Crew" if line.vehicle else "Figures", unit.figures, line.figures)]
    if line.grenades:
        gauges.append(Gauge("Grenades", unit.grenades, line.grenades))
    return Piece(
        id=unit.id,
        name=unit.name,
        side=unit.side,
        shape="vehicle" if line.vehicle else "gun" if served else "squad",
        at=unit.at,
        heading=unit.heading,
        length=setup.width * (50 if line.vehicle else 18 if unit.aboard else 35),
        status=_status(state, unit),
        condition=_condition(unit),
        out=not unit.in_action,
        departed=bool(unit.left),
        gauges=tuple(gauges),
        stats=tuple(_stats(setup, unit)),
        troubles=tuple(_troubles(unit)),
        sectors=tuple(Sector(arms.name, 0, 360, min(widest, reach(setup.rules, arms.kind))) for arms in manned(unit)),
    )


def _notes(setup: SkirmishSetup, state: SkirmishState) -> Iterator[str]:
    sides = {side.id: side.name for side in setup.sides}
    for number, area in enumerate(setup.ground.objectives, 1):
        side = holder(state, number)
        yield f"Objective: {area.name}, held by {sides[side] if side else 'neither side'}"
    yield from arrivals.notes(state)
    if visibility := setup.conditions.visibility_in(state.turn):
        yield f'Visibility {visibility}"'
    yield from setup.conditions.forecast(state.turn, '"')


def _phase(setup: SkirmishSetup, state: SkirmishState) -> str:
    if is_over(setup, state):
        return "Cease fire"
    step = step_of(state)
    return f"Initiative {next_up(state)[0].initiative}" if step == "activation" else _PHASES[step]


def scene(setup: SkirmishSetup, state: SkirmishState) -> Scene:
    radius = burst_radius(setup.rules)
    return Scene(
        phase=_phase(setup, state),
        pieces=tuple(_piece(setup, state, unit) for unit in state.units),
        marks=tuple(
            Mark(kind="burst", label=f"Round from {unit.name}", points=(unit.shell_at,), radius=radius, side=unit.side)
            for unit in state.units
            if unit.shell_at and unit.in_action
        ),
        notes=tuple(_notes(setup, state)),
    )
