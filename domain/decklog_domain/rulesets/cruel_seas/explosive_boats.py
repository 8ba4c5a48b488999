"""Item 20: explosive boats."""

from itertools import pairwise

from decklog_domain.errors import IllegalOrder
from decklog_domain.rulesets.cruel_seas.damage import BLAST, inflict
from decklog_domain.rulesets.cruel_seas.facts import BoatExpended
from decklog_domain.rulesets.cruel_seas.helm import Course, can_turn, plot, speeds, turn_angle, turn_points
from decklog_domain.rulesets.cruel_seas.measuring import keel, place, reach
from decklog_domain.rulesets.cruel_seas.orders import Move, Turn
from decklog_domain.rulesets.cruel_seas.sighting import enemy
from decklog_domain.rulesets.cruel_seas.state import Craft, Game, Sea, called
from decklog_domain.rulesets.cruel_seas.tables import Rules, Waters
from decklog_domain.table.compass import turn_between, turned
from decklog_domain.table.measures import UNIT
from decklog_domain.table.point import Point, advance, bearing
from decklog_domain.table.shapes import line_nears_track

RULE = "cruel-seas.item-20.attack-run"


def check(sea: Sea, boat: Craft, order: Move) -> None:
    if not boat.line.explosive:
        raise IllegalOrder(RULE, f"{boat.name} is no explosive boat")
    target = enemy(sea, boat.side, order.ram or "", RULE)
    if not target.seen or target.line.aircraft:
        raise IllegalOrder(RULE, f"{boat.name} can only be aimed at a vessel in sight, not at {called(target)}")
    if not order.speed or order.leaves:
        raise IllegalOrder(RULE, f"{boat.name} must move, and end its run against {target.name}")


def attack_run(rules: Rules, course: Course, target: Craft) -> Course | None:
    """cruel-seas.item-20.attack-run: the course as far as the target's hull, if it gets there."""
    hull = keel(rules, target)
    for corners, leg in enumerate(pairwise(course.track), 1):
        if line_nears_track(*leg, hull, rules.torpedoes.near * UNIT):
            return Course((*course.track[:corners], place(target)), bearing(*leg))
    return None


def _homing(waters: Waters, boat: Craft, speed: int, mark: Point) -> tuple[Turn, ...]:
    """At each turning point but the last, as much helm towards the mark as the boat has."""
    most = turn_angle(waters.rules, boat.line) if can_turn(waters.rules, boat) else 0
    at, heading, run, turns = place(boat), boat.heading, 0, []
    for point, after in enumerate(turn_points(waters.rules, boat.line.size, speed)[:-1], 1):
        at, run = advance(at, heading, after - run), after
        if degrees := max(-most, min(most, turn_between(heading, bearing(at, mark)))):
            turns.append(Turn(point, degrees))
            heading = turned(heading, degrees)
    return tuple(turns)


def find_run(waters: Waters, boat: Craft, target: Craft) -> Move | None:
    """With tracked positions, a move that brings the boat against the middle of the target, or else near an end."""
    (least, most), length = speeds(boat), waters.rules.sizes[target.line.size].length * UNIT
    # No slower run can come near the hull. A centimetre is left for rounding.
    slowest = (reach(boat, target) - length // 2) // UNIT - waters.rules.torpedoes.near - 1
    if reach(boat, target) > (most + waters.rules.torpedoes.near) * UNIT + length // 2:
        return None
    for eighths in (0, 2, -2, 4, -4):
        mark = advance(place(target), target.heading, length * eighths // 8)
        for speed in range(most, max(least, slowest, 1) - 1, -1):
            turns = _homing(waters, boat, speed, mark)
            if attack_run(waters.rules, plot(waters, boat, speed, turns), target):
                return Move(boat.id, speed, turns, ram=target.id)
    return None


def strike(game: Game, boat: Craft, target: str) -> None:
    """cruel-seas.item-20.swimmers: `boat` is as it stood before its move, which is where its pilot jumped."""
    charge, purpose = game.setup.rules.explosive_boats, f"{boat.id}/{target}/charge"
    roll = game.dice.needing(f"Over {charge.dud_on} explodes").one(f"{purpose}/dud")
    explodes = roll > charge.dud_on
    game.record(BoatExpended(boat.id, target, int(explodes), boat.name, roll, boat.at))
    if explodes:
        inflict(game, target, purpose, charge.dice, BLAST)
