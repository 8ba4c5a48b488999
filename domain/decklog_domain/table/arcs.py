"""The four 90° arcs of a hull."""

from typing import Literal, TypeAlias

from decklog_domain.table.compass import COSINE, SINE
from decklog_domain.table.measures import Heading
from decklog_domain.table.point import Point

Arc: TypeAlias = Literal["fore", "starboard", "aft", "port"]
ARCS: tuple[Arc, ...] = ("fore", "starboard", "aft", "port")
MIDDLE: dict[Arc, int] = {"fore": 0, "starboard": 90, "aft": 180, "port": 270}


def arcs_to(origin: Point, heading: Heading, target: Point) -> tuple[Arc, ...]:
    """The arc that holds the target, or both if it lies exactly on a boundary."""
    east, north = target.x - origin.x, target.y - origin.y
    ahead = east * SINE[heading] + north * COSINE[heading]
    abeam = east * COSINE[heading] - north * SINE[heading]
    if abs(ahead) > abs(abeam):
        return ("fore",) if ahead > 0 else ("aft",)
    if abs(abeam) > abs(ahead):
        return ("starboard",) if abeam > 0 else ("port",)
    reach = (ahead, abeam, -ahead, -abeam)
    return tuple(arc for arc, towards in zip(ARCS, reach, strict=True) if towards >= 0)
