"""The shared rules that can be called alone."""

from msgspec import Struct

from decklog_domain.kit.dice import Dice
from decklog_domain.kit.ruleset import Procedure
from decklog_domain.kit.setup import Data
from decklog_domain.rulesets.fleet_action.damage import roll_fate
from decklog_domain.rulesets.fleet_action.tables import Fate, FleetRules
from decklog_domain.rulesets.fleet_action.to_hit import Aim, modifiers, roll_to_hit, score_needed


class NoInput(Data, frozen=True):
    """This procedure takes nothing."""


class Hits(Struct, frozen=True):
    needs: int
    hits: int


class CriticalEffect(Struct, frozen=True):
    """The name of the row, and of any that further rolls then gave."""

    effect: str
    further: tuple[str, ...]


class Destruction(Struct, frozen=True):
    fate: Fate


def _to_hit(rules: FleetRules, aim: Aim, dice: Dice) -> Hits:
    needs = score_needed(rules, aim.target, modifiers(rules, aim))
    return Hits(needs, roll_to_hit(rules, dice, "to-hit", aim.attack_dice, needs).hits)


def _critical(rules: FleetRules, given: NoInput, dice: Dice) -> CriticalEffect:
    first, *further = (row.name for _, _, row in rules.criticals.results(dice, "critical"))
    return CriticalEffect(first, tuple(further))


def _destruction(rules: FleetRules, given: NoInput, dice: Dice) -> Destruction:
    return Destruction(roll_fate(rules, dice, "destruction")[1])


TO_HIT = Procedure(
    "to_hit",
    "The score that a weapon needs, and its hits. Dice: the attack dice, then one more for each 6 if 7 to 9 is needed.",
    Aim,
    Hits,
    _to_hit,
    {"target": 4, "distance": 22000, "target_moved": 6, "attack_dice": 2, "beam": True},
)
CRITICAL = Procedure("critical", "A roll on the critical chart.", NoInput, CriticalEffect, _critical, {})
DESTRUCTION = Procedure(
    "destruction", "What becomes of a ship with no damage points left.", NoInput, Destruction, _destruction, {}
)
