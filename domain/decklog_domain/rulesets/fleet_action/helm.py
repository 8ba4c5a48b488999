"""What any way of moving needs: a damaged ship's limits, its track, and room to end in."""

from collections.abc import Sequence

from decklog_domain.rulesets.fleet_action.facts import ShipLost
from decklog_domain.rulesets.fleet_action.sequence import named_ship
from decklog_domain.rulesets.fleet_action.state import FleetState, Ship, ShipT
from decklog_domain.rulesets.fleet_action.tables import AnyPlay, FleetRules
from decklog_domain.table.compass import turned
from decklog_domain.table.measures import Distance, Heading, rounded_up
from decklog_domain.table.point import Point, advance, within


def speed_left(rules: FleetRules, ship: Ship, rating: int) -> int:
    """damage.crippled-handling: what is left of a Speed rating, halved first and then less its criticals."""
    if ship.crippled:
        rating = rounded_up(rating * rules.crippled.speed_percent, 100)
    for critical in ship.criticals:
        rating += critical.speed
    return max(0, rating)


def turn_limit(rules: FleetRules, ship: Ship, extra_points: int = 0) -> int:
    """movement.turning: the most degrees in one turn of the helm."""
    if ship.criticals and any(critical.no_turns for critical in ship.criticals):
        return 0
    points = min(ship.line.turning, rules.crippled.turning) if ship.crippled else ship.line.turning
    return min(180, (points + extra_points) * rules.movement.degrees_a_point)


def check_turn(rules: FleetRules, ship: Ship, degrees: int, limit: int) -> None:
    """movement.turning."""
    if abs(degrees) > limit:
        raise rules.forbid("movement.turning", f"{ship.name} may turn {limit}°, not {abs(degrees)}°")


def steer(ship: Ship, legs: Sequence[tuple[Distance, int]]) -> tuple[tuple[Point, ...], Heading]:
    """The track and the last heading of a ship that runs each leg and then makes its turn."""
    track, heading = [ship.place], ship.heading
    for run, turn in legs:
        if run:
            track.append(advance(track[-1], heading, run))
        heading = turned(heading, turn)
    return tuple(track), heading


def fouled(rules: FleetRules, ship: Ship, end: Point, hulls: Sequence[ShipT]) -> list[ShipT]:
    """movement.hulls: those hulls that the ship would lie on if it ended there. Touching is allowed."""
    clear = 2 * rules.movement.hull_radius
    return [hull for hull in hulls if hull.at and within(end, hull.at, clear - 1) and hull.id != ship.id]


def declared_close(rules: FleetRules, state: FleetState, ship: Ship, close_to: Sequence[str]) -> tuple[str, ...]:
    """table.declared: the ships that a move is said to end within a blast of."""
    for unit in close_to:
        if named_ship(rules, state.units, unit, "table.declared") is ship:
            raise rules.forbid("table.declared", f"{ship.name} can't be close to itself")
    return tuple(sorted(set(close_to)))


def withdraw(play: AnyPlay, ship: Ship) -> None:
    """movement.withdrawal."""
    why = play.setup.rules.cite("movement.withdrawal", "left the table")
    play.record(ShipLost(ship.id, "withdrawn", None, explain=(why,)))
