"""Two vessels can't lie in one place."""

from itertools import pairwise

from decklog_domain.kit.facts import Reason
from decklog_domain.rulesets.cruel_seas.damage import BUMP, inflict
from decklog_domain.rulesets.cruel_seas.facts import Collided
from decklog_domain.rulesets.cruel_seas.helm import Course
from decklog_domain.rulesets.cruel_seas.measuring import is_afloat
from decklog_domain.rulesets.cruel_seas.state import Craft, Game, Marker, Sea
from decklog_domain.rulesets.cruel_seas.tables import Waters
from decklog_domain.table.measures import UNIT
from decklog_domain.table.point import Point, advance, bearing, distance, within


def in_the_way(waters: Waters, sea: Sea, craft: Craft, at: Point) -> str | None:
    """The vessel that lies too near that place. Size doesn't count, so that a marker gives nothing away."""
    clear = waters.rules.collisions.within * UNIT if waters.rules.collisions else 0
    everyone: tuple[Craft | Marker, ...] = (*sea.units, *sea.markers) if clear else ()
    for other in everyone:
        if other.at and within(other.at, at, clear - 1) and other.id != craft.id and is_afloat(other):
            return other.id
    return None


def cut_short(waters: Waters, sea: Sea, craft: Craft, course: Course) -> Course:
    """cruel-seas.move.collisions: a move that would end on another vessel stops at the last whole cm that is clear."""
    if course.leaves or not course.track[1:] or not (struck := in_the_way(waters, sea, craft, course.track[-1])):
        return course
    for corners, (start, end) in reversed(list(enumerate(pairwise(course.track), 1))):
        heading = bearing(start, end)
        for run in range((distance(start, end) - 1) // UNIT, 0, -1):
            if not in_the_way(waters, sea, craft, stop := advance(start, heading, run * UNIT)):
                return Course((*course.track[:corners], stop), heading, collides=struck)
    return Course(course.track[:1], craft.heading, collides=struck)


def collide(game: Game, unit: str, other: str) -> None:
    """cruel-seas.move.collisions: the vessel that moved comes to rest, and both take damage without criticals."""
    assert game.setup.rules.collisions
    game.record(Collided(unit, other, explain=(Reason("cruel-seas.move.collisions", "collision"),)))
    for each in (other, unit):
        inflict(game, each, f"{unit}/{other}/collision/{each}", game.setup.rules.collisions.dice, BUMP)
