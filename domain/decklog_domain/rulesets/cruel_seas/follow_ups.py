"""The second half of an activation, laid before the move is made, so that one confirmation gives both."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from decklog_domain.kit.facts import Order
from decklog_domain.kit.scene import FollowUp
from decklog_domain.kit.state import get
from decklog_domain.rulesets.cruel_seas import repairs
from decklog_domain.rulesets.cruel_seas.choices import aims_at, bomb_targets, searchlight_targets, starshell_targets
from decklog_domain.rulesets.cruel_seas.evolve import evolve
from decklog_domain.rulesets.cruel_seas.facts import Moved, SearchlightShone
from decklog_domain.rulesets.cruel_seas.measuring import place, reach
from decklog_domain.rulesets.cruel_seas.movement import course_of
from decklog_domain.rulesets.cruel_seas.orders import Aim, Engage, Fly, Move, Searchlight, Starshell
from decklog_domain.rulesets.cruel_seas.preview import preview
from decklog_domain.rulesets.cruel_seas.state import Craft, Marker, Sea, called
from decklog_domain.rulesets.cruel_seas.tables import Waters
from decklog_domain.table.compass import turn_between
from decklog_domain.table.measures import UNIT
from decklog_domain.table.point import bearing, distance

_LEAD = 45
"""How many degrees from where a tube can point a contact may lie, and still cross the torpedo's path."""
_MOST_RUNS = 3
_MOST_TARGETS = 8


def foresee(waters: Waters, sea: Sea, order: Order) -> Sea | None:
    """Give the view as a move or a searchlight would leave it, if that sights nothing and runs into nothing."""
    if waters.tracked and isinstance(order, Searchlight):
        return evolve(sea, SearchlightShone(order.unit, order.target))
    if not waters.tracked or not isinstance(order, Move | Fly) or (isinstance(order, Move) and order.ram):
        return None
    course = course_of(waters, sea, get(sea.units, order.unit), order)
    turned = isinstance(order, Move) and any(turn.degrees for turn in order.turns)
    return evolve(sea, Moved(order.unit, course.track, course.heading, order.speed, turned, False))


def could_torpedo(waters: Waters, craft: Craft, contacts: Sequence[Craft | Marker], runs: int = _MOST_RUNS) -> bool:
    rules, here = waters.rules.torpedoes, place(craft)
    return bool(craft.loaded and not craft.crew_hit) and any(
        distance(here, there) <= runs * rules.run * UNIT
        and abs(turn_between(craft.heading, bearing(here, there))) <= rules.angle + _LEAD
        for there in map(place, contacts)
    )


def _may_repair(waters: Waters, craft: Craft, mounts_used: int) -> bool:
    return mounts_used <= repairs.spare_mounts(waters.rules, craft) and repairs.can_repair(waters.rules, craft)


def _firing(waters: Waters, sea: Sea, craft: Craft, label: str, target: Craft, aims: Sequence[Aim]) -> FollowUp:
    """It repairs as well, wherever that costs it no gun."""
    order = Engage(craft.id, tuple(aims), repair=_may_repair(waters, craft, len(aims)))
    text = f"{'repair, and fire' if order.repair else 'fire'} at {target.name}"
    return FollowUp(label, text, target.id, (order,), preview(waters, sea, craft.side, order).shots)


def _gunfire(waters: Waters, sea: Sea, craft: Craft, targets: Sequence[Craft]) -> Iterator[FollowUp]:
    spare = repairs.spare_mounts(waters.rules, craft)
    for target in targets:
        if aims := aims_at(waters, sea, craft, target):
            yield _firing(waters, sea, craft, "Fire", target, aims)
        if 0 < spare < len(aims) and _may_repair(waters, craft, spare):
            heaviest = sorted(aims, key=lambda aim: -waters.rules.guns[craft.guns[aim.weapon].gun].dice)[:spare]
            yield _firing(waters, sea, craft, "Repair", target, sorted(heaviest, key=lambda aim: aim.weapon))


def _lights(waters: Waters, sea: Sea, craft: Craft, contacts: Sequence[Craft | Marker]) -> Iterator[FollowUp]:
    for target in searchlight_targets(waters, sea, craft, contacts):
        shine, lit = Searchlight(craft.id, target.id), evolve(sea, SearchlightShone(craft.id, target.id))
        if isinstance(target, Craft) and (aims := aims_at(waters, lit, craft, target)):
            fire = _firing(waters, lit, craft, "Fire", target, aims)
            yield FollowUp("Searchlight", f"light up and {fire.text}", target.id, (shine, *fire.orders), fire.shots)
        else:
            yield FollowUp("Searchlight", f"light up {called(target)}", target.id, (shine,))
    for target in sorted(starshell_targets(waters, craft, contacts), key=lambda each: isinstance(each, Craft)):
        burst = Starshell(craft.id, target.id)
        yield FollowUp("Starshell", f"burst starshell over {called(target)}", target.id, (burst,))


def follow_ups(waters: Waters, sea: Sea) -> list[FollowUp]:
    """The likeliest is the best shot at a craft that still fights; but a bomb or a near torpedo shot is asked about."""
    assert sea.active
    craft = get(sea.units, sea.active)
    contacts = sorted(sea.contacts_of(craft.side), key=lambda each: reach(craft, each))[:_MOST_TARGETS]
    sighted = [each for each in contacts if isinstance(each, Craft)]
    fighting = {each.id: each for each in sighted if each.status == "fighting"}
    shots = sorted(
        _gunfire(waters, sea, craft, sighted),
        key=lambda each: (each.label != "Fire", -sum(shot.expected_hits or 0 for shot in each.shots)),
    )
    lights = list(_lights(waters, sea, craft, contacts))
    torpedoes, bombs = could_torpedo(waters, craft, sea.contacts_of(craft.side)), bomb_targets(waters, sea, craft)
    if not (shots or lights or torpedoes or bombs):
        return []

    idle = Engage(craft.id, repair=_may_repair(waters, craft, 0))
    hold = FollowUp("Hold fire", "repair, and hold fire" if idle.repair else "hold fire", None, (idle,))
    ask = FollowUp("Bomb…" if bombs else "Torpedoes…" if torpedoes else "Ask me", "you are asked what it does")
    worthwhile = [each for each in shots if each.target in fighting and any(shot.expected_hits for shot in each.shots)]
    vessels = [each for each in fighting.values() if not each.line.aircraft]
    likeliest = ask if bombs or could_torpedo(waters, craft, vessels, runs=1) else (*worthwhile, hold)[0]
    return [replace(each, likeliest=each is likeliest) for each in (*shots, hold, *lights, ask)]
