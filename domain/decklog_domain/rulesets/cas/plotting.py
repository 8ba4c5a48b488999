"""The secret plots, and the movement that follows when both are in."""

from itertools import pairwise

from decklog_domain.errors import IllegalOrder
from decklog_domain.kit.state import find
from decklog_domain.rulesets.cas.facts import Moved, PlotSealed, PlotsRevealed, Plotted
from decklog_domain.rulesets.cas.limits import Limit, Limits, limits_on
from decklog_domain.rulesets.cas.orders import Helm, Plot
from decklog_domain.rulesets.cas.state import Battle, CasPlay, Ship
from decklog_domain.rulesets.cas.submarines import battery_after
from decklog_domain.rulesets.cas.tables import CasSetup
from decklog_domain.rulesets.cas.terms import DEPTHS, helm_order
from decklog_domain.table.compass import turned
from decklog_domain.table.measures import UNIT
from decklog_domain.table.point import Point, advance
from decklog_domain.table.shapes import line_meets_polygon


def own_ship(state: Battle, side: str, unit: str) -> Ship:
    """cas.turn.command: a side gives orders to its own ships, while they are afloat."""
    ship = find(state.units, unit)
    if ship is None or ship.side != side:
        raise IllegalOrder("cas.turn.command", f"You have no ship `{unit}`.")
    if ship.fate:
        raise IllegalOrder("cas.turn.command", f"{ship.name} has been lost.")
    return ship


def _refusal(ship: Ship, limit: Limit, verb: str, least: str, most: str, given: str) -> IllegalOrder:
    allowed = f"must {verb} {most}" if limit.least == limit.most else f"may {verb} {least} to {most}"
    because = f", because {limit.why}" if limit.why else ""
    return IllegalOrder(limit.rule, f"{ship.name} {allowed}, not {given}{because}.")


def _check(setup: CasSetup, ship: Ship, helm: Helm) -> None:
    speed, turn, depth = limits_on(setup, ship)
    if speed.nearest(helm.speed) != helm.speed:
        raise _refusal(ship, speed, "make", str(speed.least), f"{speed.most} knots", str(helm.speed))
    if setup.tracked:
        if helm.minefield:
            raise IllegalOrder("cas.turn.declared", "Decklog tracks the positions in this game: leave out `minefield`.")
        if turn.nearest(helm.turn) != helm.turn:
            verb = "turn" if turn.least == turn.most else "turn from"
            raise _refusal(ship, turn, verb, helm_order(turn.least), helm_order(turn.most), helm_order(helm.turn))
    elif helm.turn:
        raise IllegalOrder("cas.turn.declared", "Courses are steered on your table in this game: leave out `turn`.")
    elif helm.minefield and not setup.terrain:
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
        _check(play.setup, ship, helm)
    play.keep_order_secret()
    play.record(Plotted(side, tuple(sorted(plot.ships, key=lambda helm: helm.unit))), seen_by=[side])
    play.record(PlotSealed(side))


def as_near_as(setup: CasSetup, ship: Ship, limits: Limits, wanted: Helm) -> Helm:
    """cas.plot.carry-on: the legal plot that is closest to the one wanted."""
    depth = DEPTHS[limits.depth.nearest(DEPTHS.index(wanted.depth or ship.depth))]
    return Helm(
        ship.id,
        limits.speed.nearest(wanted.speed),
        limits.turn.nearest(wanted.turn) if setup.tracked else 0,
        depth if ship.line.submarine else None,
        wanted.minefield,
    )


def track_of(setup: CasSetup, ship: Ship, helm: Helm) -> tuple[Point, ...]:
    """cas.plot.movement, cas.plot.turn: the advance, the turn and then the rest of the run, kept on the table."""
    if ship.at is None:
        return ()
    run = helm.speed * setup.rules.helm.yards_per_knot * UNIT
    first = min(run, setup.rules.helm.advance * UNIT) if helm.turn else run
    track = [ship.at, advance(ship.at, ship.heading, first)]
    if run > first:
        track.append(advance(track[-1], ship.heading + helm.turn, run - first))
    east, north = setup.width * UNIT, setup.depth * UNIT
    return tuple([p if setup.on_table(p) else Point(min(max(p.x, 0), east), min(max(p.y, 0), north)) for p in track])


def crosses_mines(setup: CasSetup, track: tuple[Point, ...]) -> bool:
    return any(line_meets_polygon(a, b, field.outline) for field in setup.terrain for a, b in pairwise(track))


def movement(setup: CasSetup, ship: Ship, plotted: Helm | None) -> Moved:
    # A sealed plot was legal when it was made, but the umpire may have amended the ship since.
    helm = as_near_as(setup, ship, limits_on(setup, ship), plotted or Helm(ship.id, ship.speed))
    track = track_of(setup, ship, helm)
    mined = bool(helm.speed) and not ship.submerged and (helm.minefield or crosses_mines(setup, track))
    charged, depleted = battery_after(setup.rules, ship, helm.speed)
    heading, depth = turned(ship.heading, helm.turn), helm.depth or ship.depth
    return Moved(ship.id, track, helm.speed, helm.turn, heading, depth, ship.depth, charged, depleted, mined)


def reveal_and_move(play: CasPlay) -> None:
    """cas.plot.movement: all ships move at once."""
    helms = {helm.unit: helm for plot in play.state.plots for helm in plot.ships or ()}
    play.record(PlotsRevealed())
    for ship in play.state.afloat():
        play.record(movement(play.setup, ship, helms.get(ship.id)))
