"""The built-in player. It closes, opens its arcs and fires; submarines stalk, escorts hunt and merchants run."""

from collections.abc import Iterator
from contextlib import suppress

from decklog_domain.errors import IllegalOrder
from decklog_domain.kit.facts import Order, total
from decklog_domain.kit.state import get
from decklog_domain.rulesets.fleet_action import player as shared
from decklog_domain.rulesets.fleet_action import tasks
from decklog_domain.rulesets.fleet_action.damage_control import repairable
from decklog_domain.rulesets.fleet_action.gunnery import Laid, aim_of, ready_weapons
from decklog_domain.rulesets.fleet_action.orders import Fire, Pass, Salvo
from decklog_domain.rulesets.fleet_action.sequence import pending_ships
from decklog_domain.rulesets.fleet_action.state import enemies
from decklog_domain.rulesets.fleet_action.tables import Action
from decklog_domain.rulesets.vas import air_player, anti_aircraft, attack, movement
from decklog_domain.rulesets.vas.orders import SPOTTER, Move, SpecialAction
from decklog_domain.rulesets.vas.special_actions import objection
from decklog_domain.rulesets.vas.stat_lines import GUNS
from decklog_domain.rulesets.vas.state import VasShip, VasState
from decklog_domain.rulesets.vas.tables import VasSetup
from decklog_domain.rulesets.vas.weapons import damage_modifiers
from decklog_domain.table.compass import turn_between
from decklog_domain.table.measures import UNIT, Distance, Heading
from decklog_domain.table.point import Point, bearing, distance

ONE_POINT = 216
"""Of expected damage, as `promise` counts it."""


def suggest(setup: VasSetup, state: VasState, side: str) -> Order:
    if order := shared.common_order(setup, state, side):
        return order
    if state.phase == "air":
        return air_player.air_order(setup, state, side)
    ship = state.nominated or in_order_of_play(state, side)[0]
    if state.phase == "movement":
        quarry = _quarry(state, ship)
        action = air_player.deck_order(setup, state, ship) or _special_action(setup, state, ship, quarry)
        return action or _move(setup, state, ship, quarry)
    if state.phase == "attack":
        return _fire(setup, state, ship)
    return shared.best_repair(ship, ship.action == "all_hands_on_deck")


def in_order_of_play(state: VasState, side: str) -> list[VasShip]:
    """The greatest ship fires first. Escorts move last, so as to end on top of a boat that has already moved."""
    ships = pending_ships(state.units, state, side)
    if state.phase == "attack":
        return sorted(ships, key=lambda ship: -ship.line.damage)
    return sorted(ships, key=lambda ship: state.phase == "movement" and _carries(state, ship, "depth_charge"))


def _carries(state: VasState, ship: VasShip, kind: str) -> bool:
    fitted = kind in [weapon.kind for weapon in ship.line.weapons]
    return fitted and kind in [weapon.kind for _, weapon in ready_weapons(ship, state.turn)]


def _quarry(state: VasState, ship: VasShip) -> VasShip:
    foes = enemies(state.units, ship.side)
    if ship.is_submarine:
        prey = [foe for foe in foes if "merchant" in foe.line.traits]
    else:
        prey = foes if _carries(state, ship, "depth_charge") else [foe for foe in foes if foe.on_surface]
    return shared.nearest_of(ship, prey or foes)


def _supposed_gap(state: VasState) -> Distance:
    opening, closing = (14, 2) if any(ship.is_submarine for ship in state.units) else (30, 4)
    return max(1, opening - closing * state.turn) * UNIT


def _gap(state: VasState, ship: VasShip, other: VasShip) -> Distance:
    return distance(ship.place, other.place) if ship.at else _supposed_gap(state)


def _fighting_range(setup: VasSetup, state: VasState, ship: VasShip) -> Distance:
    """The range of its best guns, but no further than it can shoot well."""
    reach = max([weapon.range for weapon in ship.line.weapons if weapon.kind in GUNS], default=0)
    return min(reach, setup.rules.spotter.needed_over, setup.conditions.visibility_in(state.turn) or reach) * UNIT


def _wanted_course(setup: VasSetup, state: VasState, ship: VasShip, quarry: VasShip) -> Heading:
    if "merchant" in ship.line.traits:
        wanted = ship.heading
    elif ship.line.has_flight_deck:
        wanted = _standing_off(ship, quarry)
    elif ship.is_submarine or quarry.submerged or ship.action == "ramming_speed":
        wanted = bearing(ship.place, quarry.place)
    else:
        wanted = shared.fighting_course(ship, quarry, _fighting_range(setup, state, ship))
    wanted, edge = tasks.course_for_task(setup, state, ship, wanted), tasks.edge_sought(setup, state, ship)
    return shared.with_sea_room(setup, ship, wanted, 2 * ship.line.speed * UNIT, edge)


def _standing_off(carrier: VasShip, foe: VasShip) -> Heading:
    """Out of gun range, and within that of its own flights."""
    gap, towards = distance(carrier.place, foe.place), bearing(carrier.place, foe.place)
    slant = 0 if gap > 40 * UNIT else 90 if gap > 28 * UNIT else 150
    return shared.either_slant(carrier.heading, towards, slant)


def _raid_expected(state: VasState, ship: VasShip) -> bool:
    bombers = [each for each in state.flights if each.side != ship.side and each.flying and each.kind != "fighters"]
    return ship.line.has_flight_deck and any(each.armed for each in bombers)


def _wishes(setup: VasSetup, state: VasState, ship: VasShip, quarry: VasShip) -> Iterator[Action]:
    """The special actions that would suit it, best first."""
    rules, line, gap = setup.rules, ship.line, _gap(state, ship, quarry)
    if ship.fires + len(repairable(ship)) > 1:
        yield "all_hands_on_deck"
    hunters = enemies(state.units, ship.side) if ship.is_submarine else ()
    if any(_gap(state, ship, foe) < 14 * UNIT and _carries(state, foe, "depth_charge") for foe in hunters):
        yield "crash_dive"
        if gap < 10 * UNIT:
            yield "silent_running"
    run, reach = movement.top_speed(rules, ship) * UNIT, _fighting_range(setup, state, ship)
    if gap <= run and quarry.on_surface and quarry.line.damage < line.damage:
        yield "ramming_speed"
    if ship.aircraft_left and not state.spotter_of(ship.side):
        yield "launch_aircraft"
    helpless = gap < 12 * UNIT and not ship.is_submarine and not _carries(state, ship, "main")
    if helpless or (gap > reach + run and _raid_expected(state, ship)):
        yield "evasive"
    if ship.crippled and quarry.line.damage > line.damage:
        yield "create_smoke"
    off_course = abs(turn_between(ship.heading, _wanted_course(setup, state, ship, quarry))) if ship.at else 0
    if off_course > movement.turn_limit(rules, ship) + 20:
        yield "come_about"
    if gap > reach and "merchant" not in line.traits:
        yield "flank_speed"


def _special_action(setup: VasSetup, state: VasState, ship: VasShip, quarry: VasShip) -> Order | None:
    for action in () if ship.attempted else _wishes(setup, state, ship, quarry):
        if objection(setup.rules, state, ship, action):
            continue
        if action != "launch_aircraft":
            return SpecialAction(ship.id, action)
        foes = enemies(state.units, ship.side)
        least_flak = min(foes, key=lambda foe: sum(w.attack_dice for w in foe.line.weapons if w.kind == "aa"))
        return SpecialAction(ship.id, action, least_flak.id)
    return None


def _move(setup: VasSetup, state: VasState, ship: VasShip, quarry: VasShip) -> Move:
    best, gap = movement.top_speed(setup.rules, ship), _gap(state, ship, quarry)
    foes = enemies(state.units, ship.side) if ship.is_submarine else []
    dive = bool(foes) and ship.submerged != (min(_gap(state, ship, foe) for foe in foes) < 14 * UNIT)
    if not setup.tracked:
        rams = quarry.id if best and not dive and movement.may_ram(ship, quarry) else None
        areas, edge = tasks.supposed_progress(setup, state, ship, best)
        return Move(ship.id, best, change_depth=dive, rams=None if edge else rams, areas=areas, leaves_by=edge)
    wanted = _wanted_course(setup, state, ship, quarry)
    if ship.is_submarine or quarry.submerged or ship.action == "ramming_speed":
        best = min(best, max(1, (gap + UNIT // 2) // UNIT))
    task, fastest = tasks.task_in_hand(setup, state, ship), None
    area = task.shape if task and task.outline and task.shape.may_lie_within(ship.place, (best + 1) * UNIT) else None
    for order, end in _sound_moves(setup, state, ship, wanted, best, dive):
        if area is None or area.holds(end):
            return order
        fastest = fastest or order
    return fastest or Move(ship.id, 0)


def _sound_moves(
    setup: VasSetup, state: VasState, ship: VasShip, wanted: Heading, best: int, dive: bool
) -> Iterator[tuple[Move, Point]]:
    """For each speed, fastest first, the legal move that is nearest to that course, and where it ends."""
    limit, edge = movement.turn_limit(setup.rules, ship), tasks.edge_sought(setup, state, ship)
    for speed in range(best, 0, -1):
        for turn in (shared.helm_towards(ship.heading, wanted, limit), limit, -limit):
            second = shared.helm_towards(ship.heading + turn, wanted, limit) if "agile" in ship.line.traits else 0
            order = Move(ship.id, speed, turn, second, dive)
            with suppress(IllegalOrder):
                track = movement.plot(setup, state, ship, order).track
                if setup.edge_left(track) in (None, edge):
                    yield order, track[-1]
                    break


def _value(setup: VasSetup, state: VasState, shot: Laid) -> int:
    """Expected damage, with more for a ship that is nearly done for. Torpedoes wait for a fair chance."""
    target, weapon = get(state.units, shot.target.id), shot.weapon
    bonus = total(damage_modifiers(setup.rules, shot))
    value = shared.promise(setup.rules, aim_of(setup.rules, shot, False), weapon.damage_dice, bonus, target.line.armour)
    if "one_shot" in weapon.traits and value < ONE_POINT * weapon.attack_dice // 2 and state.turn < setup.turn_limit:
        return 0
    return value * (2 * target.line.damage - target.damage_left) // target.line.damage


def _fire(setup: VasSetup, state: VasState, ship: VasShip) -> Order:
    shots = attack.open_shots(setup, state, ship, shared.supposed_sighting(state.turn, _supposed_gap(state)))
    salvos = shared.best_salvos(setup, [(shot, _value(setup, state, shot)) for shot in shots])
    for mount, weapon in anti_aircraft.weapons_in_range(setup, state, ship):
        salvos.append(Salvo(mount.id, SPOTTER, None if setup.tracked else weapon.range * UNIT))
    return Fire(ship.id, tuple(salvos)) if salvos else Pass(ship.id)
