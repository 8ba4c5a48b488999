"""The secret plots, and the movement that follows when both are in."""

from functools import partial
from typing import NamedTuple

from msgspec.structs import replace

from decklog_domain.errors import IllegalOrder
from decklog_domain.kit.objectives import tasks
from decklog_domain.kit.setup import Terrain
from decklog_domain.kit.state import find, get
from decklog_domain.kit.terrain import areas_met, island_across
from decklog_domain.rulesets.cas import sonar
from decklog_domain.rulesets.cas.collisions import collide
from decklog_domain.rulesets.cas.facts import Moved, PlotSealed, PlotsRevealed, Plotted, ShipLeft
from decklog_domain.rulesets.cas.fixes import Fix
from decklog_domain.rulesets.cas.limits import Limit, Limits, limits_on
from decklog_domain.rulesets.cas.orders import Helm, Plot
from decklog_domain.rulesets.cas.state import Battle, CasPlay, Ship, audience
from decklog_domain.rulesets.cas.submarines import battery_after
from decklog_domain.rulesets.cas.tables import CasSetup
from decklog_domain.rulesets.cas.terms import DEPTHS, helm_order
from decklog_domain.rulesets.cas.victory import objectives
from decklog_domain.table.compass import turned
from decklog_domain.table.edges import Edge
from decklog_domain.table.measures import UNIT
from decklog_domain.table.point import Point, advance


class Passage(NamedTuple):
    """Where a plot takes a ship. With declared positions the track is empty."""

    track: tuple[Point, ...]
    leaves_by: Edge | None
    stopped_by: str | None


def own_ship(state: Battle, side: str, unit: str) -> Ship:
    """cas.turn.command: a side gives orders to its own ships, while they are afloat."""
    ship = find(state.units, unit)
    if ship is None or ship.side != side:
        raise IllegalOrder("cas.turn.command", f"You have no ship `{unit}`.")
    if ship.gone:
        raise IllegalOrder("cas.turn.command", f"{ship.name} has {'been lost' if ship.fate else 'left the action'}.")
    return ship


def _refusal(ship: Ship, limit: Limit, verb: str, least: str, most: str, given: str) -> IllegalOrder:
    allowed = f"must {verb} {most}" if limit.least == limit.most else f"may {verb} {least} to {most}"
    because = f", because {limit.why}" if limit.why else ""
    return IllegalOrder(limit.rule, f"{ship.name} {allowed}, not {given}{because}.")


def minefields(setup: CasSetup) -> list[Terrain]:
    return [area for area in setup.terrain if area.kind == "minefield"]


def ways_out(setup: CasSetup, ship: Ship) -> list[Edge]:
    """cas.victory.objectives: the edges that she may leave by."""
    return list(dict.fromkeys(task.edge for task in tasks(setup, ship) if task.edge))


def has_steerage_way(setup: CasSetup, speed: int) -> bool:
    """cas.plot.turn."""
    return speed > 0 or not setup.rules.since(Fix.STEERAGE_WAY)


def _check(setup: CasSetup, state: Battle, ship: Ship, helm: Helm) -> None:
    if helm.areas:
        objectives(state).check_areas(setup, helm.areas)
    if helm.leaves_by and (setup.tracked or helm.leaves_by not in ways_out(setup, ship) or not helm.speed):
        detail = "`leaves_by` is for declared positions, and for a ship under way whose objective is that edge."
        raise IllegalOrder("cas.victory.objectives", detail)
    speed, turn, depth = limits_on(setup, ship)
    if speed.nearest(helm.speed) != helm.speed:
        raise _refusal(ship, speed, "make", str(speed.least), f"{speed.most} knots", str(helm.speed))
    if setup.tracked:
        if helm.minefield:
            raise IllegalOrder("cas.turn.declared", "Decklog tracks the positions in this game: leave out `minefield`.")
        if not has_steerage_way(setup, helm.speed):
            if helm.turn not in (0, turn.nearest(0)):
                raise IllegalOrder("cas.plot.turn", f"{ship.name} must make 1 knot or more to turn.")
        elif turn.nearest(helm.turn) != helm.turn:
            verb = "turn" if turn.least == turn.most else "turn from"
            raise _refusal(ship, turn, verb, helm_order(turn.least), helm_order(turn.most), helm_order(helm.turn))
    elif helm.turn:
        raise IllegalOrder("cas.turn.declared", "Courses are steered on your table in this game: leave out `turn`.")
    elif helm.minefield and not minefields(setup):
        raise IllegalOrder("cas.attack.mines", "This scenario has no minefield.")
    wanted = helm.depth or ship.depth
    if not depth.least <= DEPTHS.index(wanted) <= depth.most:
        raise _refusal(ship, depth, "plot", DEPTHS[depth.least], f"{DEPTHS[depth.most]} depth", wanted)


def seal(play: CasPlay, side: str, plot: Plot) -> None:
    """cas.plot.secret: whether a plot is accepted depends on nothing but what everyone can see."""
    seen: set[str] = set()
    for helm in plot.ships:
        ship = own_ship(play.state, side, helm.unit)
        if ship.id in seen:
            raise IllegalOrder("cas.turn.command", f"{ship.name} is plotted twice.")
        seen.add(ship.id)
        _check(play.setup, play.state, ship, helm)
    play.keep_order_secret()
    play.record(Plotted(side, tuple(sorted(plot.ships, key=lambda helm: helm.unit))), seen_by=[side])
    play.record(PlotSealed(side))


def as_near_as(setup: CasSetup, ship: Ship, limits: Limits, wanted: Helm) -> Helm:
    """cas.plot.carry-on: the legal plot that is closest to the one wanted."""
    depth = DEPTHS[limits.depth.nearest(DEPTHS.index(wanted.depth or ship.depth))] if ship.line.submarine else None
    speed = limits.speed.nearest(wanted.speed)
    return Helm(
        ship.id,
        speed,
        limits.turn.nearest(wanted.turn) if setup.tracked and has_steerage_way(setup, speed) else 0,
        depth,
        wanted.minefield,
        wanted.areas,
        wanted.leaves_by,
    )


def _run(setup: CasSetup, at: Point, heading: int, turn: int, run: int) -> tuple[Point, ...]:
    first = min(run, setup.rules.helm.advance * UNIT) if turn else run
    corner = advance(at, heading, first)
    return (at, corner, advance(corner, heading + turn, run - first)) if run > first else (at, corner)


def passage(setup: CasSetup, ship: Ship, helm: Helm) -> Passage:
    """cas.plot.movement, cas.plot.turn: the advance, the turn and then the rest of the run, kept on the table.

    cas.plot.islands: she goes as many knots' worth of it as are clear.
    """
    if ship.at is None:
        return Passage((), helm.leaves_by if helm.speed else None, None)
    per_knot, land, stopped_by = setup.rules.helm.yards_per_knot * UNIT, setup.islands, None
    for knots in range(helm.speed, -1, -1):
        run = _run(setup, ship.at, ship.heading, helm.turn, knots * per_knot)
        track = tuple(map(setup.nearest_on_table, run))
        if not land or not (island := island_across(land, track)):
            break
        stopped_by = island.name
    edge = setup.edge_left(run) if track != run else None
    return Passage(track, edge if edge and edge in ways_out(setup, ship) else None, stopped_by)


def track_of(setup: CasSetup, ship: Ship, helm: Helm) -> tuple[Point, ...]:
    return passage(setup, ship, helm).track


def crosses_mines(setup: CasSetup, track: tuple[Point, ...]) -> bool:
    return bool(track and setup.terrain and areas_met(minefields(setup), track))


def followed(setup: CasSetup, ship: Ship, plotted: Helm | None) -> Helm:
    # A sealed plot was legal when it was made, but the umpire may have amended the ship since.
    return as_near_as(setup, ship, limits_on(setup, ship), plotted or Helm(ship.id, ship.speed, areas=ship.areas))


def movement(setup: CasSetup, ship: Ship, plotted: Helm | None) -> Moved:
    helm = followed(setup, ship, plotted)
    return _move(setup, ship, helm, passage(setup, ship, helm))


def _move(setup: CasSetup, ship: Ship, helm: Helm, run: Passage) -> Moved:
    track, _, stopped_by = run
    mined = bool(helm.speed) and not ship.submerged and (helm.minefield or crosses_mines(setup, track))
    charged, depleted = battery_after(setup.rules, ship, helm.speed)
    heading, depth = turned(ship.heading, helm.turn), helm.depth or ship.depth
    return Moved(
        ship.id, track, helm.speed, helm.turn, heading, depth, ship.depth, charged, depleted, mined, stopped_by
    )


def _after(ship: Ship, move: Moved) -> Ship:
    at = move.track[-1] if move.track else None
    return replace(ship, at=at, heading=move.heading, speed=move.speed, depth=move.depth)


def reveal_and_move(play: CasPlay) -> None:
    """cas.plot.movement: all ships move at once.

    A submerged boat that shakes off the sonar is hidden before her move is told, and one that dives after it.
    """
    setup, ships = play.setup, play.state.afloat()
    plotted = {helm.unit: helm for plot in play.state.plots for helm in plot.ships or ()}
    helms = [followed(setup, ship, plotted.get(ship.id)) for ship in ships]
    runs = list(map(partial(passage, setup), ships, helms))
    moves = list(map(partial(_move, setup), ships, helms, runs))
    has_boats = any(ship.line.submarine for ship in ships)
    slipping = sonar.slipping_away(setup, list(map(_after, ships, moves))) if has_boats else set()
    scoring = objectives(play.state)
    play.record(PlotsRevealed())
    for ship, helm, run, move in zip(ships, helms, runs, moves, strict=True):
        if ship.id in slipping and ship.submerged:
            sonar.lose_contact(play, ship)
        play.record(move, audience(get(play.state.units, ship.id)) if has_boats else None)
        if ship.id in slipping and not ship.submerged:
            sonar.lose_contact(play, ship)
        if run.leaves_by:
            play.record(ShipLeft(ship.id, run.leaves_by))
        scoring.after_move(play, ship.id, helm.areas, run.leaves_by)
    sonar.search(play)
    collide(play)
