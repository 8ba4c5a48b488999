"""Ships on the surface that end a move in one place."""

from itertools import combinations

from decklog_domain.kit.facts import Reason
from decklog_domain.rulesets.cas.facts import Collided
from decklog_domain.rulesets.cas.hits import underwater_table
from decklog_domain.rulesets.cas.state import CasPlay, Hit, Ship
from decklog_domain.table.measures import UNIT, nearest
from decklog_domain.table.point import Point, advance, distance


def closing_speed(one: Ship, other: Ship) -> int:
    """The knots at which either moves as the other sees it; 1 at least."""
    ways = [advance(Point(0, 0), ship.heading, ship.speed * UNIT) for ship in (one, other)]
    return max(1, nearest(distance(*ways), UNIT))


def collide(play: CasPlay) -> None:
    """cas.plot.collisions: the hits are noted now, and settled with the rest of the turn's damage."""
    table = play.setup.rules.collisions
    if table is None:
        return
    afloat = [(ship.at, ship) for ship in play.state.afloat() if ship.at and not ship.submerged]
    for (here, one), (there, other) in combinations(afloat, 2):
        clear = table.within * UNIT
        if abs(here.x - there.x) >= clear or distance(here, there) >= clear or not (one.speed or other.speed):
            continue
        closing = closing_speed(one, other)
        for ship, by in ((one, other), (other, one)):
            damage = max(1, nearest(by.line.points * closing * table.per_knot, 1000))
            hit = Hit(f"{by.id}/{ship.id}/collision", damage, underwater_table(ship), floods=True)
            play.record(Collided(ship.id, by.id, closing, hit, explain=(Reason("cas.plot.collisions", "collision"),)))
