"""Gunfire and strength, for the battle report."""

from fractions import Fraction

from decklog_domain.kit.facts import Fact
from decklog_domain.kit.reckoning import Exchange, Harm, Strength
from decklog_domain.rulesets.fleet_action import facts
from decklog_domain.rulesets.fleet_action.state import Ship
from decklog_domain.rulesets.fleet_action.tables import FleetRules
from decklog_domain.rulesets.fleet_action.to_hit import chance_in_36


def expected_hits(
    rules: FleetRules, dice: int, needs: int, misses_again: bool = False, hits_again: bool = False
) -> Fraction:
    """The mean of `to_hit.roll_volleys`."""
    once = Fraction(min(36, chance_in_36(rules, needs)), 36)
    each = once + (1 - once) * once if misses_again else once
    return dice * (each * once if hits_again else each)


def strength(ship: Ship) -> Strength:
    lost = ship.status in ("adrift", "sunk", "exploded", "silenced")
    return Strength(0 if lost else ship.damage_left, ship.line.damage)


def read(rules: FleetRules, fact: Fact, misses_again: bool = False, hits_again: bool = False) -> Exchange | Harm | None:
    match fact:
        case facts.WeaponFired():
            expected = expected_hits(rules, len(fact.volleys[0].faces), fact.needs, misses_again, hits_again)
            return Exchange(fact.unit, fact.target, fact.hits, expected)
        case facts.DamageRolled() | facts.CriticalHit():
            return Harm(fact.unit, fact.damage)
    return None
