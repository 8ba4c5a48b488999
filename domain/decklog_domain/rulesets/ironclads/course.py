"""Where a move takes a ship and what it meets: as Decklog measures it, or as the players declare it."""

from bisect import bisect_left
from collections.abc import Callable, Sequence
from itertools import pairwise

from msgspec import Struct

from decklog_domain.kit.terrain import areas_met
from decklog_domain.rulesets.fleet_action import helm
from decklog_domain.rulesets.fleet_action.victory import objectives
from decklog_domain.rulesets.ironclads import minefields, waters, way
from decklog_domain.rulesets.ironclads.orders import Move
from decklog_domain.rulesets.ironclads.ramming import least_run, victim_of
from decklog_domain.rulesets.ironclads.state import IroncladState, Vessel
from decklog_domain.rulesets.ironclads.tables import Ground, IroncladSetup, Rules
from decklog_domain.table.arcs import Arc, arcs_to
from decklog_domain.table.edges import Edge
from decklog_domain.table.measures import UNIT, Distance, Heading, in_units
from decklog_domain.table.point import Point
from decklog_domain.table.shapes import passes_within


class Course(Struct, frozen=True, kw_only=True):
    """A legal move. `meets` are kinds of terrain, and `aspects` the victim's arcs that the bow touches.

    `sites` are those that it crosses where the enemy may have hidden mines.
    """

    heading: Heading
    track: tuple[Point, ...] = ()
    turns: tuple[int, ...] = ()
    meets: tuple[str, ...]
    sites: tuple[int, ...]
    leaves_by: Edge | None
    stopped_short: bool
    aground: Ground | None
    victim: Vessel | None
    aspects: tuple[Arc, ...]
    close_to: tuple[str, ...] = ()


def plot(setup: IroncladSetup, state: IroncladState, ship: Vessel, order: Move) -> Course:
    if order.areas:
        objectives(setup.rules).check_areas(setup, order.areas)
    return (_tracked if setup.tracked else _declared)(setup, state, ship, order)


def _cut(legs: way.Legs, run: Distance) -> way.Legs:
    """The first part of a move, without any turn that it doesn't get past."""
    kept = []
    for length, turn in legs:
        step = min(abs(length), run)
        run -= step
        kept.append((step if length > 0 else -step, turn if run else 0))
    return tuple(kept)


def _length(legs: way.Legs) -> Distance:
    return sum([abs(length) for length, _ in legs])


def _up_to(ship: Vessel, legs: way.Legs, meets: Callable[[Sequence[Point]], object]) -> way.Legs:
    """As much of a move as stays clear of something."""
    runs = range(1, _length(legs) + 1)
    return _cut(legs, bisect_left(runs, True, key=lambda run: bool(meets(helm.steer(ship, _cut(legs, run))[0]))))


def _touches(rules: Rules, track: Sequence[Point], hulls: Sequence[Vessel]) -> bool:
    reach = 2 * rules.movement.hull_radius
    return any(passes_within(a, b, hull.place, reach) for a, b in pairwise(track) for hull in hulls)


def _tracked(setup: IroncladSetup, state: IroncladState, ship: Vessel, order: Move) -> Course:
    rules, wind = setup.rules, way.off_wind(setup, ship.heading)
    declared = order.close_to or order.meets or order.leaves_by or order.aspect or order.stops_short or order.sites
    if declared or order.off_wind is not None:
        raise rules.forbid("table.declared", "Positions are tracked in this game, so a move gives no measurements")
    way.check_speed(rules, ship, order.speed, wind)
    victim, whole = victim_of(rules, state, ship, order), way.legs_of(rules, ship, order)
    legs, (track, heading), aground = whole, helm.steer(ship, whole), None

    if shallows := waters.dangers(setup, ship, track):
        legs = _up_to(ship, whole, lambda part: areas_met(shallows, part))
        struck = areas_met(shallows, helm.steer(ship, _cut(whole, _length(legs) + 1))[0]) or shallows
        aground = next(
            kind for kind in waters.too_shallow(ship) if any(waters.ground_of(area) == kind for area in struck)
        )
        track, heading = helm.steer(ship, legs)
    if victim:
        legs, aground = _run_in(setup, ship, legs, victim, least_run(rules, order)), None
        track, heading = helm.steer(ship, legs)
    hulls = [other for other in state.units if other.on_surface and other is not ship]
    if track[1:] and not setup.edge_left(track) and (fouled := helm.fouled(rules, ship, track[-1], hulls)):
        # movement.no-slower: so a ship is never left without a legal move.
        if victim or order.speed != way.slowest(rules, ship, wind):
            raise rules.forbid("movement.hulls", f"{ship.name} may not end its move on {fouled[0].name}")
        legs, aground = _up_to(ship, legs, lambda part: _touches(rules, part, hulls)), None
        track, heading = helm.steer(ship, legs)

    leaves_by = setup.edge_left(track)
    mined = minefields.sites_met(setup, track)
    return Course(
        heading=heading,
        track=track,
        turns=tuple([turn for _, turn in legs if turn]),
        meets=minefields.known_mines(setup, state, mined),
        sites=minefields.unknown(setup, state, ship, mined),
        leaves_by=leaves_by,
        stopped_short=legs is not whole and not leaves_by,
        aground=aground,
        victim=victim,
        aspects=arcs_to(victim.place, victim.heading, track[-1]) if victim else (),
    )


def _run_in(setup: IroncladSetup, ship: Vessel, legs: way.Legs, victim: Vessel, least: int) -> way.Legs:
    """ramming.contact: the move stops where the hulls first touch, which must be in the attacker's fore arc."""
    rules, whole_track = setup.rules, helm.steer(ship, legs)[0]
    legs = _up_to(ship, legs, lambda part: _touches(rules, part, [victim]))
    track, heading = helm.steer(ship, legs)
    if not _touches(rules, whole_track, [victim]) or setup.edge_left(track):
        raise rules.forbid("ramming.contact", f"That move does not bring {ship.name} into contact with {victim.name}")
    if "fore" not in arcs_to(track[-1], heading, victim.place):
        raise rules.forbid("ramming.contact", f"{ship.name} would graze {victim.name}, not meet it with the bow")
    if (run := _length(legs) + 1) < least * UNIT:
        raise rules.forbid("ramming.contact", f'{ship.name} needs a run of {least}" to ram, not {in_units(run)}"')
    return legs


def _declared_wind(rules: Rules, ship: Vessel, order: Move) -> int:
    if order.off_wind is None and not (ship.under_sail and (order.speed or ship.way)):
        return 0
    if order.off_wind is None or not 0 <= order.off_wind <= 180:
        raise rules.forbid("table.declared", f"Measure how far {ship.name} points `off_wind`, from 0° to 180°")
    return order.off_wind


def _declared(setup: IroncladSetup, state: IroncladState, ship: Vessel, order: Move) -> Course:
    """table.declared: the log takes the players' word."""
    rules = setup.rules
    if order.turn or order.second_turn or order.turn_after is not None:
        raise rules.forbid("table.declared", "Positions are declared in this game: turn the model, and give no turns")
    if not set(order.sites) <= set(known := setup.sites):
        raise rules.forbid("table.declared", f"This table has {len(known)} mine areas, and `sites` numbers them from 1")
    wind = _declared_wind(rules, ship, order)
    way.check_speed(rules, ship, order.speed, wind)
    victim = victim_of(rules, state, ship, order)
    aground = next((kind for kind in waters.too_shallow(ship) if kind in order.meets), None)
    if sum(map(bool, (victim, aground, order.stops_short, order.leaves_by))) > (order.speed != 0):
        ends = "may only do one of these" if order.speed else "can do none of these at speed 0"
        detail = f"{ship.name} {ends}: run aground, reach an enemy, stop short at a hull, leave the table"
        raise rules.forbid("table.declared", detail)
    if order.stops_short and order.speed != (slowest := way.slowest(rules, ship, wind)):
        raise rules.forbid("movement.hulls", f'{ship.name} can slow to {slowest}", so it may not end on another ship')
    if bool(order.rams) != bool(order.aspect):
        raise rules.forbid("table.declared", "A ram, and no other move, gives the `aspect` of the ship that is struck")
    return Course(
        heading=ship.heading,
        meets=(*order.meets, *minefields.known_mines(setup, state, order.sites)),
        sites=minefields.unknown(setup, state, ship, order.sites),
        leaves_by=order.leaves_by,
        stopped_short=bool(victim or aground or order.stops_short),
        aground=aground,
        victim=victim,
        aspects=(order.aspect,) if order.aspect else (),
        close_to=helm.declared_close(rules, state, ship, (*order.close_to, victim.id) if victim else order.close_to),
    )
