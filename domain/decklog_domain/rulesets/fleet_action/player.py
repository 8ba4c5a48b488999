"""Seamanship and gunnery for a built-in player."""

from collections.abc import Iterable, Sequence

from decklog_domain.kit.facts import Order
from decklog_domain.kit.terrain import island_across
from decklog_domain.rulesets.fleet_action import to_hit
from decklog_domain.rulesets.fleet_action.damage_control import jobs, repairable
from decklog_domain.rulesets.fleet_action.gunnery import Laid
from decklog_domain.rulesets.fleet_action.orders import (
    EVERYTHING,
    FIRE,
    ChooseFirstMover,
    Pass,
    Repair,
    RollInitiative,
    Salvo,
)
from decklog_domain.rulesets.fleet_action.sighting import Sighting
from decklog_domain.rulesets.fleet_action.state import FleetState, Ship, ShipT
from decklog_domain.rulesets.fleet_action.tables import FleetRules, FleetSetup
from decklog_domain.table.arcs import Arc
from decklog_domain.table.compass import turn_between
from decklog_domain.table.edges import Edge
from decklog_domain.table.measures import UNIT, Distance, Heading
from decklog_domain.table.point import Point, advance, bearing, distance


def common_order(setup: FleetSetup, state: FleetState, side: str) -> Order | None:
    """The order when no ship has to act. It is better to see the enemy move first."""
    if state.phase == "initiative":
        return RollInitiative()
    if state.phase == "first_move":
        return ChooseFirstMover(setup.enemy_of(side))
    return None if state.pending else Pass()


def nearest_of(ship: Ship, others: Sequence[ShipT]) -> ShipT:
    here = ship.at
    gaps = [distance(here, other.at) if here and other.at else 0 for other in others]
    return others[gaps.index(min(gaps))]


def either_slant(heading: Heading, towards: Heading, slant: int) -> Heading:
    """That many degrees to one side of a bearing or the other, whichever takes the lesser turn."""
    right, left = (towards + slant) % 360, (towards - slant) % 360
    return right if abs(turn_between(heading, right)) <= abs(turn_between(heading, left)) else left


def fighting_course(ship: Ship, target: Ship, reach: Distance) -> Heading:
    """Head for the target; once it is in reach, close on a slant that opens the broadside; then run abeam of it."""
    towards, gap = bearing(ship.place, target.place), distance(ship.place, target.place)
    slant = 0 if gap > reach + ship.line.speed * UNIT else 55 if gap > reach // 2 else 90
    return either_slant(ship.heading, towards, slant)


def with_sea_room(setup: FleetSetup, ship: Ship, wanted: Heading, look_ahead: Distance, leaves: Edge | None) -> Heading:
    """That course, unless it or the present one would soon run off the table; and then the nearest clear of islands."""
    here = ship.place
    for way in (wanted, ship.heading):
        if setup.edge_left([advance(here, way, look_ahead)]) not in (None, leaves):
            wanted = bearing(here, Point(setup.width * UNIT // 2, setup.depth * UNIT // 2))

    def is_clear(way: Heading) -> bool:
        return not island_across(setup.islands, (here, advance(here, way, look_ahead)))

    if not setup.islands or is_clear(wanted):
        return wanted
    ways = sorted(
        range(0, 360, 15), key=lambda way: 2 * abs(turn_between(wanted, way)) + abs(turn_between(ship.heading, way))
    )
    return next(filter(is_clear, ways), wanted)


def helm_towards(heading: Heading, wanted: Heading, limit: int) -> int:
    return max(-limit, min(limit, turn_between(heading, wanted)))


def supposed_sighting(turn: int, gap: Distance) -> Sighting:
    """With no table to look at, suppose that the enemy is that far off, on one bow and then on the other."""
    side: Arc = "port" if turn % 2 else "starboard"
    return Sighting(gap, (side, "fore"), (side if turn % 3 else "fore",), False)


def promise(rules: FleetRules, aim: to_hit.Aim, damage_dice: int, bonus: int, armour: int) -> int:
    """The damage to expect from a shot, in 216ths of a point."""
    needs = to_hit.score_needed(rules, aim.target, to_hit.modifiers(rules, aim))
    return aim.attack_dice * to_hit.chance_in_36(rules, needs) * damage_dice * max(0, min(6, 7 + bonus - armour))


def best_salvos(setup: FleetSetup, valued: Iterable[tuple[Laid, int]]) -> list[Salvo]:
    """The main armament all on the target where it is worth most, and each other weapon on its own best."""
    shots = sorted((pair for pair in valued if pair[1] > 0), key=lambda pair: -pair[1])
    broadsides: dict[str, int] = {}
    for shot, value in shots:
        if shot.weapon.kind == "main":
            broadsides[shot.target.id] = broadsides.get(shot.target.id, 0) + value
    main_target = max(broadsides, key=broadsides.__getitem__, default=None)
    chosen: dict[str, Laid] = {}
    for shot, _ in shots:
        if shot.weapon.kind != "main" or shot.target.id == main_target:
            chosen.setdefault(shot.mount.id, shot)
    return [_salvo(setup, shot) for shot in chosen.values()]


def _salvo(setup: FleetSetup, shot: Laid) -> Salvo:
    if setup.tracked:
        return Salvo(shot.mount.id, shot.target.id)
    arc = next(arc for arc in shot.sighting.arcs if arc in shot.weapon.arcs)
    return Salvo(shot.mount.id, shot.target.id, shot.sighting.distance, arc, shot.sighting.aspects[0])


def best_repair(ship: Ship, all_hands: bool = False) -> Order:
    """Fires first, then floods, then whatever spoils the ship's shooting or steering."""
    offered = jobs(ship, all_hands)
    if not offered:
        return Pass(ship.id)
    if offered[0] in (EVERYTHING, FIRE):
        return Repair(ship.id, offered[0])
    worst = max(
        repairable(ship),
        key=lambda c: (c.flooding, c.no_flights, -c.to_hit, c.weapon is not None, c.no_turns, -c.speed),
    )
    return Repair(ship.id, worst.id)
