"""The plot and the ships' cards, and the dry run of an order."""

from decklog_domain.kit import arrivals
from decklog_domain.kit.club import on_card
from decklog_domain.kit.scene import Gauge, Mark, MovePreview, Piece, Preview, Scene, Sector, ShotPreview
from decklog_domain.kit.state import get
from decklog_domain.rulesets.cas.attacks import aims_in
from decklog_domain.rulesets.cas.contact import illuminated, visibility
from decklog_domain.rulesets.cas.harm import in_words
from decklog_domain.rulesets.cas.hazards import grades_of, is_dire, total
from decklog_domain.rulesets.cas.limits import limits_on
from decklog_domain.rulesets.cas.orders import Attack, MoveClockOn, Plot
from decklog_domain.rulesets.cas.plotting import movement
from decklog_domain.rulesets.cas.sonar import holding_range
from decklog_domain.rulesets.cas.spreads import run_so_far, takes_time
from decklog_domain.rulesets.cas.state import Battle, Ship, Spread
from decklog_domain.rulesets.cas.tables import CasSetup
from decklog_domain.rulesets.cas.terms import HAZARDS, SENSOR_NAMES, counted, yards
from decklog_domain.rulesets.cas.turn import turns_to_intermediate
from decklog_domain.table.arcs import MIDDLE
from decklog_domain.table.measures import UNIT
from decklog_domain.table.point import Point, advance, bearing, distance

_DRAWN = {"A": 40, "B": 34, "C": 27, "D": 23, "E": 20}
"""Thousandths of the table's width."""


def _stats(setup: CasSetup, ship: Ship) -> list[str]:
    line = ship.line
    submerged = f" ({line.submerged_speed} submerged)" if line.submarine else ""
    stats = [
        f"Size {ship.size}, {line.speed} knots{submerged}",
        f"Belt {line.belt}, deck {line.deck}, underwater protection {line.protection}",
    ]
    if line.main_directors or line.aa_directors:
        stats.append(f"Directors: {line.main_directors} main, {line.aa_directors} area AA")
    if line.sensors:
        stats.append(f"Sensors: {', '.join(SENSOR_NAMES.get(sensor, sensor) for sensor in line.sensors)}")
    if ship.sensors("sonar"):
        stats.append(f"Sonar reaches {yards(holding_range(setup.rules, 'periscope'))}")
    for weapon_id, weapon in ship.weapons.items():
        left = "" if (salvoes := ship.salvoes_left(weapon_id)) is None else f", salvoes left {salvoes}"
        bands = "".join(
            f"; to {r.yards:,} yards {r.hit}% for {r.damage}{f', pen. {r.penetration}' if weapon.is_gun else ''}"
            for r in weapon.bands
        )
        stats.append(f"{weapon.name} ×{ship.mounts(weapon_id)} ({', '.join(weapon.arcs)}){left}{bands}")
    return stats + on_card(line)


def _troubles(setup: CasSetup, state: Battle, ship: Ship) -> list[str]:
    troubles = []
    for hazard in HAZARDS:
        if severities := ship.hazards(hazard):
            grades = grades_of(setup.rules, hazard)
            dire = ", out of hand" if is_dire(setup.rules, ship, hazard, severities) else ""
            troubles.append(f"{hazard} {total(grades, severities)}% ({', '.join(severities)}){dire}")
    for trouble in ship.troubles:
        lasting = "" if trouble.until is None else f" for {counted(trouble.until - state.clock, 'more turn')}"
        troubles.append(in_words(ship, trouble) + lasting)
    speed = limits_on(setup, ship).speed
    if speed.why:
        troubles.append(f"{counted(speed.most, 'knot')} at most")
    arcs = [arc for s in ship.fires if (arc := setup.rules.fire.of(s).wind_within) is not None]
    if arcs and not ship.submerged:
        troubles.append(f"must keep the wind within {min(arcs)}° of the bow")
    if ship.lost("rudder"):
        troubles.append(f"turns {setup.rules.helm.rudder_turn}° at most")
    if illuminated(setup, ship) and not ship.submerged:
        troubles.append("lit up by her fires")
    if ship.hits:
        troubles.append(f"{counted(len(ship.hits), 'hit')} still to be settled")
    return troubles


def _piece(setup: CasSetup, state: Battle, ship: Ship) -> Piece:
    gauges = [Gauge("Hull", ship.left, ship.line.points)]
    if ship.line.submarine:
        gauges.append(Gauge("Battery", ship.charged, setup.rules.submarines.battery))
    if any(weapon.role == "light_aa" for weapon in ship.line.weapons):
        gauges.append(Gauge("Light AA %", ship.light_aa, 100))
    under_way = counted(ship.speed, "knot") + (f", {ship.depth} depth" if ship.submerged else "")
    if ship.gone:
        under_way = ship.fate.replace("_", " ") if ship.fate else f"left to the {ship.left_by}"
    return Piece(
        id=ship.id,
        name=ship.name,
        side=ship.side,
        shape="submarine" if ship.line.submarine else "ship",
        at=ship.at,
        heading=ship.heading,
        length=setup.width * UNIT * _DRAWN[ship.size] // 1000,
        status=f"{under_way}, undetected" if ship.hidden else under_way,
        condition=under_way if ship.fate else "off the table" * ship.gone,
        out=ship.gone,
        departed=ship.gone and not ship.fate,
        submerged=ship.submerged,
        burning=bool(ship.fires) and not ship.fate,
        gauges=tuple(gauges),
        stats=tuple(_stats(setup, ship)),
        troubles=() if ship.fate else tuple(_troubles(setup, state, ship)),
        sectors=tuple(
            Sector(weapon.name, (MIDDLE[arc] - 45) % 360, 90, weapon.longest)
            for weapon_id, weapon in ship.weapons.items()
            if weapon.longest and ship.mounts(weapon_id) and not ship.gone
            for arc in weapon.arcs
        ),
    )


def _spread(setup: CasSetup, state: Battle, spread: Spread, origin: Point) -> Mark:
    """On the line to its target, and short of her."""
    target = get(state.units, spread.target)
    heading, apart = bearing(origin, target.at or origin), distance(origin, target.at or origin)
    run = run_so_far(setup.rules, spread, state.turn if state.to_attack else state.turns_played)
    at = advance(origin, heading, min(max(run, apart // 10), apart * 9 // 10))
    label = f"Torpedoes from {spread.name}, at {target.name}"
    return Mark(kind="torpedo", label=label, points=(at,), heading=heading, side=spread.side)


def scene(setup: CasSetup, state: Battle) -> Scene:
    marks = [
        Mark(kind="course", label=f"{ship.name}'s plot", points=movement(setup, ship, helm).track, side=ship.side)
        for plot in state.plots
        for helm in plot.ships or ()
        if (ship := get(state.units, helm.unit)).at and not ship.gone
    ]
    marks += [
        Mark(
            kind="course",
            label=f"{boat.name} was last located here",
            points=(datum.at,),
            radius=setup.width * 8,
            side=boat.side,
        )
        for boat in state.undetected
        if (datum := boat.last_located)
    ]
    marks += [_spread(setup, state, spread, spread.origin) for spread in state.spreads if spread.origin]
    notes = [
        f"{'Night' if setup.conditions.night else 'Day'}, visibility {visibility(setup, state.turn):,} yards",
        *setup.conditions.forecast(state.turn, " yards"),
        f"Wind from {setup.conditions.wind_from:03}°",
        f"{state.clock * setup.rules.clock.minutes} minutes gone",
        f"Intermediate Turn in {counted(turns_to_intermediate(setup, state), 'turn')}",
        *(f"{boat.name} is submerged and undetected" for boat in state.undetected),
        *dict.fromkeys(f"Torpedoes are running at {get(state.units, each.target).name}" for each in state.spreads),
        *arrivals.notes(state),
        *(f"{side.name} has plotted" for side in setup.sides if state.has_plotted(side.id)),
        *(f"{side.name} asks for the clock to be moved on" for side in setup.sides if state.asked == side.id),
    ]
    pieces = tuple(_piece(setup, state, ship) for ship in state.units)
    return Scene("Attacks" if state.to_attack else "Plotting", pieces, tuple(marks), tuple(notes))


def preview(setup: CasSetup, state: Battle, side: str, order: Plot | MoveClockOn | Attack) -> Preview:
    match order:
        case Plot():
            helms = {helm.unit: helm for helm in order.ships}
            moves = [movement(setup, ship, helms.get(ship.id)) for ship in state.afloat(side)]
            return Preview(
                moves=tuple(MovePreview(m.unit, m.track, m.track[-1] if m.track else None, m.heading) for m in moves),
                notes=(
                    *(f"{get(state.units, m.unit).name} would cross a minefield." for m in moves if m.in_minefield),
                    *(
                        f"{get(state.units, m.unit).name} would stop short of {m.stopped_by}."
                        for m in moves
                        if m.stopped_by
                    ),
                ),
            )
        case MoveClockOn():
            turns = counted(turns_to_intermediate(setup, state), "Tactical Turn")
            return Preview(notes=(f"Once both sides have asked, {turns} will go by with no movement or attack.",))
        case Attack():
            aims = aims_in(setup, state, side, order)
            shots = [
                ShotPreview(
                    aim.order.unit,
                    aim.order.weapon,
                    aim.order.target,
                    aim.chance,
                    f"{aim.shots} × D100, needing {aim.chance} or less",
                    aim.reasons,
                    10 * aim.shots * aim.chance,
                )
                for aim in aims
            ]
            running = (
                f"Torpedoes run {setup.rules.torpedoes.run:,} yards a turn, from the next. Their chance is worked out "
                "again when they arrive, by where the target then is, her speed, and whether she has turned end on."
            )
            return Preview(shots=tuple(shots), notes=(running,) * any(takes_time(setup.rules, aim) for aim in aims))
