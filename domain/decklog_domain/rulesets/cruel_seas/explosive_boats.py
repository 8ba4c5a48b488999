"""Item 20: explosive boats."""

from itertools import pairwise

from decklog_domain.errors import IllegalOrder
from decklog_domain.rulesets.cruel_seas.damage import BLAST, inflict
from decklog_domain.rulesets.cruel_seas.facts import BoatExpended
from decklog_domain.rulesets.cruel_seas.helm import Course
from decklog_domain.rulesets.cruel_seas.measuring import keel, place
from decklog_domain.rulesets.cruel_seas.orders import Move
from decklog_domain.rulesets.cruel_seas.sighting import enemy
from decklog_domain.rulesets.cruel_seas.state import Craft, Game, Sea, called
from decklog_domain.rulesets.cruel_seas.tables import Rules
from decklog_domain.table.measures import UNIT
from decklog_domain.table.point import bearing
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


def strike(game: Game, boat: Craft, target: str) -> None:
    """cruel-seas.item-20.swimmers: `boat` is as it stood before its move, which is where its pilot jumped."""
    charge, purpose = game.setup.rules.explosive_boats, f"{boat.id}/{target}/charge"
    roll = game.dice.one(f"{purpose}/dud")
    explodes = roll > charge.dud_on
    game.record(BoatExpended(boat.id, target, int(explodes), boat.name, roll, boat.at))
    if explodes:
        inflict(game, target, purpose, charge.dice, BLAST)
