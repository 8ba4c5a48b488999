"""Standing to, and the fire that a move then draws."""

from collections.abc import Sequence

from decklog_domain.errors import IllegalOrder
from decklog_domain.kit.state import get
from decklog_domain.rulesets.skirmish.activation import activate, end_activation
from decklog_domain.rulesets.skirmish.facts import StoodTo
from decklog_domain.rulesets.skirmish.measuring import Sight, declared_sight, sight_between
from decklog_domain.rulesets.skirmish.morale import check_not_pinned
from decklog_domain.rulesets.skirmish.orders import Roll
from decklog_domain.rulesets.skirmish.shooting import can_fire, can_hurt, check_fire, roll_volley, volley
from decklog_domain.rulesets.skirmish.state import Skirmish, SkirmishState, Squad
from decklog_domain.rulesets.skirmish.tables import SkirmishSetup
from decklog_domain.rulesets.skirmish.weapons import small_arms, small_arms_reach
from decklog_domain.table.measures import UNIT, Distance, Heading
from decklog_domain.table.point import advance, distance

OVERWATCH = "skirmish.movement.overwatch"


def stand_to(play: Skirmish, unit: Squad) -> None:
    """skirmish.movement.stand-to: a unit that does not move may go on overwatch."""
    if play.state.has_moved(unit):
        raise IllegalOrder("skirmish.movement.stand-to", f"{unit.name} has moved, and may not stand to.")
    check_not_pinned(unit, "stand to")
    if not small_arms(unit):
        raise IllegalOrder(OVERWATCH, f"{unit.name} has no small arms to stand to with.")
    activate(play, unit)
    play.record(StoodTo(unit.id))
    end_activation(play)


def watchers(state: SkirmishState, mover: Squad) -> list[Squad]:
    return [unit for unit in state.units if unit.standing_to and unit.side != mover.side and _armed(unit)]


def _armed(unit: Squad) -> bool:
    return unit.exposed and bool(small_arms(unit))


def tracked_sightings(
    setup: SkirmishSetup, state: SkirmishState, mover: Squad, heading: Heading, run: Distance
) -> list[tuple[Squad, Sight]]:
    """skirmish.movement.overwatch: each watcher fires at the last inch of the move that it has in sight and range."""
    sightings = []
    for watcher in watchers(state, mover):
        reach = small_arms_reach(setup.rules, watcher)
        for gone in (*range(run, 0, -UNIT), 0):
            point = advance(mover.place, heading, gone)
            if distance(watcher.place, point) > reach:
                continue
            sight = sight_between(setup, state, watcher.place, point)
            if can_fire(setup.rules, watcher, sight) and can_hurt(setup.rules, watcher, mover, sight):
                sightings.append((watcher, sight))
                break
    return sightings


def declared_sightings(setup: SkirmishSetup, state: SkirmishState, order: Roll) -> list[tuple[Squad, Sight]]:
    assert state.active
    mover, seen = get(state.units, state.active), {entry.unit: entry for entry in order.sightings}
    sightings = [
        (watcher, declared_sight(setup, state, entry.distance, entry.cover))
        for watcher in watchers(state, mover)
        if (entry := seen.get(watcher.id))
    ]
    if len(sightings) < len(order.sightings):
        raise IllegalOrder(OVERWATCH, "Only your units that are standing to may fire now, and each of them once.")
    for watcher, sight in sightings:
        check_fire(setup.rules, watcher, mover, sight)
    return sightings


def open_fire(play: Skirmish, mover: Squad, sightings: Sequence[tuple[Squad, Sight]]) -> None:
    for watcher, sight in sightings:
        roll_volley(
            play, watcher, mover, sight, volley(play.setup.rules, play.state, watcher, mover, sight), overwatch=True
        )
