"""What a club's own modifiers can ask about in this game, and what they do to an attack."""

from typing import NamedTuple, get_args

from decklog_domain.kit.club import Parties, Vocabulary, in_words, parties_in
from decklog_domain.kit.facts import Reason, total
from decklog_domain.rulesets.cas.stat_lines import Weapon
from decklog_domain.rulesets.cas.state import Battle, Ship
from decklog_domain.rulesets.cas.tables import Rules
from decklog_domain.rulesets.cas.terms import Role, Sensor, Size
from decklog_domain.table.measures import Distance

VOCABULARY = Vocabulary(
    unit=(*get_args(Sensor), *(f"size_{size.lower()}" for size in get_args(Size)), "submarine", "snorkel"),
    weapon=tuple(role for role in get_args(Role) if role != "aircraft"),
    rolls={"hit": 100, "damage": 100},
)


class Advantage(NamedTuple):
    """The club's modifiers to one attack. The values of its `reasons` are added to the chance."""

    reasons: tuple[Reason, ...] = ()
    damage_percent: int = 100


NO_ADVANTAGE = Advantage()


def _traits(ship: Ship) -> list[str]:
    """A sensor counts only while it works."""
    line = ship.line
    kinds = [f"size_{ship.size.lower()}", *["submarine"] * line.submarine, *["snorkel"] * line.snorkel]
    return [*filter(ship.sensors, line.sensors), *kinds, *line.club_traits]


def advantage_of(rules: Rules, parties: Parties, apart: Distance, target_speed: int) -> Advantage:
    """cas.club.modifiers: to hit is in points of chance, and to damage in per cent."""
    to_hit, to_damage = (rules.club.reasons("cas", roll, parties, apart, target_speed) for roll in ("hit", "damage"))
    return Advantage((*to_hit, *in_words(to_damage, "% damage")), max(0, 100 + total(to_damage)))


def advantage_in(rules: Rules, state: Battle, ship: Ship, weapon: Weapon, target: Ship, apart: Distance) -> Advantage:
    if not rules.club.modifiers:
        return NO_ADVANTAGE
    traits = _traits(ship), _traits(target), (weapon.role, *weapon.club_traits)
    return advantage_of(rules, parties_in(state, ship.id, target.id, traits, ship.speed), apart, target.speed)
