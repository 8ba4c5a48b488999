"""Measuring a track against the terrain and the table's edges."""

from collections.abc import Sequence
from itertools import pairwise

from decklog_domain.kit.names import did_you_mean
from decklog_domain.kit.setup import Placed, Terrain
from decklog_domain.rulesets.ironclads.stat_lines import IroncladLine
from decklog_domain.rulesets.ironclads.state import Vessel
from decklog_domain.rulesets.ironclads.tables import Edge, Ground, IroncladSetup
from decklog_domain.table.measures import UNIT
from decklog_domain.table.point import Point
from decklog_domain.table.shapes import inside, line_meets_polygon


def _meets(a: Point, b: Point, area: Terrain) -> bool:
    # Most areas are nowhere near, which their bounds show far more quickly than their edges.
    xs, ys = [corner.x for corner in area.outline], [corner.y for corner in area.outline]
    apart = max(a.x, b.x) < min(xs) or min(a.x, b.x) > max(xs) or max(a.y, b.y) < min(ys) or min(a.y, b.y) > max(ys)
    return not apart and line_meets_polygon(a, b, area.outline)


def areas_met(areas: Sequence[Terrain], track: Sequence[Point]) -> list[Terrain]:
    """A track may be a single point."""
    lines = list(pairwise(track)) or [(track[0], track[0])]
    return [area for area in areas if any(_meets(a, b, area) for a, b in lines)]


def too_shallow(ship: Vessel) -> tuple[Ground, ...]:
    """waters.aground."""
    return ("bank",) if "shallow_draught" in ship.line.traits else ("bank", "shoal")


def dangers(setup: IroncladSetup, ship: Vessel, track: Sequence[Point]) -> list[Terrain]:
    """waters.aground: the areas on that track that would ground it. It may work clear of one that it was put in."""
    kinds = too_shallow(ship)
    met = areas_met([area for area in setup.terrain if area.kind in kinds], track)
    return [area for area in met if not inside(ship.place, area.outline)]


def edge_left(setup: IroncladSetup, track: Sequence[Point]) -> Edge | None:
    """movement.withdrawal: the edge that the first corner off the table is furthest beyond."""
    for at in track:
        if not setup.on_table(at):
            beyond: dict[Edge, int] = {"west": -at.x, "south": -at.y}
            beyond |= {"east": at.x - setup.width * UNIT, "north": at.y - setup.depth * UNIT}
            return max(beyond, key=beyond.__getitem__)
    return None


def check_scenario(setup: IroncladSetup, units: Sequence[Placed[IroncladLine]]) -> list[str]:
    problems = [
        f"{unit.line.name} starts on dry land ({area.name}). Give it an `x` and a `y` on the water."
        for unit in units
        for area in setup.terrain
        if setup.tracked and area.kind == "bank" and "battery" not in unit.line.traits and inside(unit.at, area.outline)
    ]
    if (passage := setup.scoring.passage) and passage.side not in setup.side_ids:
        hint = did_you_mean(passage.side, setup.side_ids)
        problems.append(f"`scoring.passage.side`: there is no side `{passage.side}`. {hint}")
    return problems
