"""Guessing what the enemy's markers stand for, and which of his craft have yet to arrive."""

from msgspec.structs import replace

from decklog_domain.kit.clues import Clues
from decklog_domain.kit.setup import Placed
from decklog_domain.rulesets.cruel_seas.deployment import start
from decklog_domain.rulesets.cruel_seas.sighting import is_shown
from decklog_domain.rulesets.cruel_seas.stat_lines import CraftLine
from decklog_domain.rulesets.cruel_seas.state import Craft, Marker, Sea
from decklog_domain.rulesets.cruel_seas.tables import Waters


def _fresh(waters: Waters, placed: Placed[CraftLine]) -> Craft:
    alone = start(waters, [placed])
    [craft] = (*alone.units, *alone.reserves)
    return craft


def _likely(waters: Waters, marker: Marker, unaccounted: list[Placed[CraftLine]], clues: Clues) -> Craft:
    """Take the craft that the scenario would have under that marker, or another that has not been seen elsewhere."""
    afloat = [each for each in unaccounted if not each.line.aircraft]
    if likely := [each for each in afloat if each.id == marker.id] or afloat:
        unaccounted.remove(placed := clues.random.choice(likely))
        return _fresh(waters, placed)
    placed = clues.random.choice([each for each in clues.stock if each.line.speed and not each.line.aircraft])
    return _fresh(waters, Placed(marker.id, marker.side, placed.at, 0, placed.line))


def _under(waters: Waters, view: Sea, marker: Marker, craft: Craft) -> Craft:
    """Put the craft in the marker's place, with no fire or wake that would have shown it."""
    craft = replace(craft, id=marker.id, side=marker.side, at=marker.at, heading=marker.heading, came_from=None)
    craft = replace(craft, status="fighting", left_by=None, seen=False, fires=0, turned=False, fired=False)
    if is_shown(waters, view, craft, view.enemies_of(craft.side)):
        return replace(craft, speed=min(craft.speed, waters.rules.night.wake_above))
    return craft


def imagine(waters: Waters, view: Sea, side: str, clues: Clues) -> Sea:
    """A marker keeps its id, so a craft that has been seen once is known when it is lost from sight."""
    if not waters.murky:
        return view
    known = {craft.name for craft in clues.last_seen.values() if craft.side != side}
    unseen = [each for each in clues.expected if each.side != side and each.line.name not in known]
    ids = {craft.id for craft in view.units} | {marker.id for marker in view.markers}
    late = [each for each in unseen if (each.arrives or 0) > view.turn and each.id not in ids]
    unaccounted = [each for each in unseen if each not in late]
    hidden = [
        _under(waters, view, marker, clues.last_seen.get(marker.id) or _likely(waters, marker, unaccounted, clues))
        for marker in view.markers
    ]
    reserves = (*view.reserves, *(_fresh(waters, each) for each in late))
    return replace(view, units=(*view.units, *hidden), reserves=reserves, markers=())
