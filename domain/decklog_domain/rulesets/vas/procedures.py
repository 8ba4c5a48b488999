"""The rules that can be called alone."""

from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from decklog_domain.kit.club import Occasion
from decklog_domain.kit.dice import Dice
from decklog_domain.kit.ruleset import Procedure
from decklog_domain.rulesets.fleet_action.armour import roll_damage
from decklog_domain.rulesets.fleet_action.procedures import CRITICAL, DESTRUCTION, TO_HIT
from decklog_domain.rulesets.vas.tables import Penetration, Rules
from decklog_domain.rulesets.vas.weapons import penetration


class DamageDice(Occasion, frozen=True):
    armour: Annotated[int, Meta(ge=1, le=30)]
    damage_dice: Annotated[int, Meta(ge=0, le=100)]
    traits: Annotated[tuple[Penetration, ...], Meta(max_length=4)] = ()


class DamageDone(Struct, frozen=True):
    damage: int
    crew: int
    criticals: int


def _damage(rules: Rules, given: DamageDice, dice: Dice) -> DamageDone:
    parties = replace(given, weapon_has=(*given.weapon_has, *given.traits))
    own = rules.club.reasons(rules.book, "damage", parties, given.distance, given.target_speed)
    modifiers = (*penetration(rules, given.traits), *own)
    rolled = roll_damage(rules, dice, "hit", "target", given.damage_dice, given.armour, modifiers)
    return DamageDone(rolled.damage, rolled.crew, rolled.criticals)


DAMAGE = Procedure(
    "damage",
    "Damage dice against armour. Dice: the damage dice, then one for each solid hit, in their order.",
    DamageDice,
    DamageDone,
    _damage,
    {"armour": 5, "damage_dice": 3, "traits": ["ap"]},
)
PROCEDURES = (TO_HIT, DAMAGE, CRITICAL, DESTRUCTION)
