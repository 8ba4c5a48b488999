"""The position before the first die is drawn."""

from collections.abc import Sequence
from itertools import combinations

from msgspec.structs import replace

from decklog_domain.kit.arrivals import deployed
from decklog_domain.kit.setup import Placed
from decklog_domain.rulesets.cruel_seas.campaign import as_it_starts
from decklog_domain.rulesets.cruel_seas.helm import band_limits
from decklog_domain.rulesets.cruel_seas.measuring import gap
from decklog_domain.rulesets.cruel_seas.sighting import is_shown
from decklog_domain.rulesets.cruel_seas.stat_lines import CraftLine
from decklog_domain.rulesets.cruel_seas.state import Craft, Sea
from decklog_domain.rulesets.cruel_seas.tables import SHORES, Waters
from decklog_domain.table.point import distance


def check(waters: Waters, placed: Sequence[Placed[CraftLine]]) -> list[str]:
    if waters.conditions.visibility_changes and not waters.murky:
        return ["`conditions.visibility_changes` needs `night` or `fog`, since on a clear day everything is seen."]
    return [
        f"{unit.line.name} is deployed ashore, on {area.name}."
        for unit in placed
        for area in waters.terrain
        if area.kind in SHORES and unit.line.speed and not unit.line.aircraft and area.shape.holds(unit.at)
    ]


def _craft(waters: Waters, unit: Placed[CraftLine]) -> Craft:
    line = unit.line
    cruising = line.speed if line.aircraft else band_limits(line.speed)[1]
    return Craft(
        id=unit.id,
        name=line.name,
        side=unit.side,
        at=unit.at if waters.tracked else None,
        heading=unit.heading if waters.tracked else 0,
        line=line,
        speed=cruising if line.start_speed is None else line.start_speed,
        seen=line.aircraft or not waters.murky,
        loaded=line.tubes,
        reloads=line.reloads,
        bombs=line.bombs,
    )


def start(waters: Waters, placed: Sequence[Placed[CraftLine]]) -> Sea:
    # Markers that may have criticals to mend all roll for repairs, so that the dice don't tell which one has.
    worn = {unit.side for unit in placed if unit.line.starting_criticals}
    fleets = [replace(as_it_starts(waters.rules, _craft(waters, unit)), ever_hit=unit.side in worn) for unit in placed]
    sea = deployed(waters, Sea(units=tuple(fleets)), placed)
    if waters.murky and not waters.tracked:
        gaps = [gap(a.id, b.id, distance(a.at, b.at)) for a, b in combinations(placed, 2) if a.side != b.side]
        sea = replace(sea, gaps=tuple(sorted(gaps)))
    units = [replace(craft, seen=is_shown(waters, sea, craft, sea.enemies_of(craft.side))) for craft in sea.units]
    return replace(sea, units=tuple(units))
