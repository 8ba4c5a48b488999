"""The built-in player. Ships close and open their broadsides; escorts run over submarines; submarines stalk."""

from itertools import groupby

from msgspec.structs import replace

from decklog_domain.rulesets.cas.aiming import Engagement, engagements, in_reach, open_to, try_aim
from decklog_domain.rulesets.cas.contact import Signals, contact_range
from decklog_domain.rulesets.cas.hazards import grades_of, out_of_hand
from decklog_domain.rulesets.cas.hits import torpedo
from decklog_domain.rulesets.cas.limits import limits_on
from decklog_domain.rulesets.cas.orders import Attack, Firing, Helm, MoveClockOn, Plot
from decklog_domain.rulesets.cas.plotting import as_near_as, crosses_mines, track_of
from decklog_domain.rulesets.cas.stat_lines import Weapon
from decklog_domain.rulesets.cas.state import Battle, Ship
from decklog_domain.rulesets.cas.tables import CasSetup
from decklog_domain.rulesets.cas.terms import HAZARDS, RUNS, Depth
from decklog_domain.rulesets.cas.turn import may_ask_for_clock
from decklog_domain.table.compass import turn_between
from decklog_domain.table.measures import UNIT
from decklog_domain.table.point import Point, advance, bearing, distance

FULL_AHEAD = 1000
BROADSIDE = 70
"""Degrees off the target's bearing: the beam arc is open and the range still falls."""


def _usable(ship: Ship) -> list[Weapon]:
    return [
        weapon
        for weapon_id, weapon in ship.weapons.items()
        if weapon.role not in ("aircraft", "light_aa") and ship.mounts(weapon_id) and ship.salvoes_left(weapon_id) != 0
    ]


def _depth(ship: Ship, weapons: list[Weapon], enemies: list[Ship]) -> Depth:
    if not ship.charged or not any(weapon.role != "asw" for enemy in enemies for weapon in _usable(enemy)):
        return "surface"
    return "periscope" if any(weapon.role == "torpedo" for weapon in weapons) else "deep"


def _course(setup: CasSetup, ship: Ship, weapons: list[Weapon], enemies: list[Ship]) -> tuple[int, int]:
    """The heading and the speed that she would like."""
    here = ship.at
    assert here
    if ship.submerged:
        weapons = [weapon for weapon in weapons if weapon.role == "torpedo"]
    prey = [enemy for enemy in enemies if any(enemy.submerged == (weapon.role == "asw") for weapon in weapons)]
    enemy = min(prey or enemies, key=lambda other: distance(here, other.at or here))
    per_knot = setup.rules.helm.yards_per_knot * UNIT
    there = advance(enemy.at or here, enemy.heading, enemy.speed * per_knot)
    towards, apart = bearing(here, there), distance(here, there)
    if not prey:
        return towards + 180, FULL_AHEAD
    if enemy.submerged:
        return towards, max(1, apart // per_knot)
    best = max((w for w in weapons if w.role != "asw"), key=lambda weapon: (weapon.role == "main", weapon.longest))
    fighting_range = min((best.medium_range or best.short_range or 0) * UNIT, contact_range(setup, ship, enemy))
    if ship.submerged or apart > fighting_range + ship.speed * per_knot // 2:
        return towards, FULL_AHEAD
    off = BROADSIDE if apart > fighting_range // 2 else 90
    return min(towards + off, towards - off, key=lambda way: abs(turn_between(ship.heading, way))), FULL_AHEAD


def _helm(setup: CasSetup, ship: Ship, enemies: list[Ship]) -> Helm:
    limits, weapons = limits_on(setup, ship), _usable(ship)
    depth = _depth(ship, weapons, enemies) if ship.line.submarine else "surface"
    if ship.at is None or not enemies:
        return as_near_as(setup, ship, limits, Helm(ship.id, FULL_AHEAD, depth=depth))
    heading, speed = _course(setup, ship, weapons, enemies)
    look_ahead = min(speed, limits.speed.most) * setup.rules.helm.yards_per_knot * UNIT
    if not setup.on_table(advance(ship.at, heading, look_ahead)):
        heading = bearing(ship.at, Point(setup.width * UNIT // 2, setup.depth * UNIT // 2))
    turn = turn_between(ship.heading, heading)
    swerves = (0, 45, -45, 90, -90) if setup.terrain and not ship.submerged else (0,)
    tries = [as_near_as(setup, ship, limits, Helm(ship.id, speed, turn + off, depth)) for off in swerves]
    return next((helm for helm in tries if not crosses_mines(setup, track_of(setup, ship, helm))), tries[0])


def _firing(setup: CasSetup, state: Battle, engagement: Engagement) -> Firing:
    """With declared positions it imagines two forces that close to point-blank range."""
    ship, weapon_id, weapon, target = engagement
    order = Firing(ship.id, weapon_id, target.id)
    if weapon.role == "torpedo":
        hull = (target.size, target.line.belt, target.line.protection)
        run = max(RUNS, key=lambda run: torpedo(setup.rules, weapon.short_damage or 0, run, *hull).damage)
        order = replace(order, run=run)
    if setup.tracked:
        return order
    closing = max(12_000 - 1500 * state.turns_played, min(1500, weapon.short_range or 0))
    return replace(order, distance=closing * UNIT, arc="starboard" if "starboard" in weapon.arcs else weapon.arcs[0])


def _attack(setup: CasSetup, state: Battle, side: str) -> Attack:
    """Each weapon takes its best chance, on the weakest ship. One with few salvoes waits for half its best."""
    signals, orders = Signals(setup.rules), []
    reachable = filter(in_reach, engagements(setup.rules, state, side))
    for _, group in groupby(reachable, key=lambda each: (each.ship.id, each.weapon_id)):
        aims = []
        for engagement in group:
            order = _firing(setup, state, engagement)
            aim = try_aim(setup, state, engagement, order, Signals(setup.rules))
            worth_it = (engagement.weapon.short_hit or 0) // 2 if engagement.weapon.salvoes else 0
            if aim and aim.reach and aim.reach.hit >= worth_it:
                aims.append((aim.chance, -engagement.target.left, engagement, order))
        for _, _, engagement, order in sorted(aims, key=lambda aim: aim[:2], reverse=True):
            if try_aim(setup, state, engagement, order, signals):
                orders.append(order)
                break
    return Attack(tuple(orders))


def _wants_the_clock_moved(setup: CasSetup, state: Battle, side: str) -> bool:
    """In a lull, to let fires and floods do their work, unless that could cost a ship of its own."""
    if not may_ask_for_clock(setup, state, side) or not any(s.fires or s.floods for s in state.afloat()):
        return False
    at_risk = any(
        ship.lost("sinking") or any(out_of_hand(grades_of(setup.rules, h), ship.hazards(h)) for h in HAZARDS)
        for ship in state.afloat(side)
    )
    return not at_risk and not any(any(open_to(setup, state, each)) for each in setup.side_ids)


def suggest(setup: CasSetup, state: Battle, side: str) -> Plot | MoveClockOn | Attack:
    if state.to_attack:
        return _attack(setup, state, side)
    if _wants_the_clock_moved(setup, state, side):
        return MoveClockOn()
    enemies = state.afloat(setup.enemy_of(side))
    return Plot(tuple(_helm(setup, ship, enemies) for ship in state.afloat(side)))
