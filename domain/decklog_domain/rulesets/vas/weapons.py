"""What a weapon's traits, and its target's, do."""

from collections.abc import Sequence

from msgspec.structs import replace

from decklog_domain.kit.facts import Reason
from decklog_domain.rulesets.fleet_action.gunnery import Laid, club_damage
from decklog_domain.rulesets.fleet_action.stat_lines import Weapon
from decklog_domain.rulesets.fleet_action.state import Mount
from decklog_domain.rulesets.vas.stat_lines import GUNS, VasLine
from decklog_domain.rulesets.vas.tables import Rules
from decklog_domain.table.measures import UNIT

_PENETRATION = (
    ("ap", "traits.penetration", "AP"),
    ("super_ap", "traits.penetration", "Super AP"),
    ("weak", "traits.penetration", "Weak"),
    ("super_weak", "traits.super-weak", "Super Weak"),
)


def penetration(rules: Rules, traits: Sequence[str]) -> list[Reason]:
    """traits.penetration, traits.super-weak."""
    return [
        rules.cite(rule, text, getattr(rules.traits, trait)) for trait, rule, text in _PENETRATION if trait in traits
    ]


def damage_modifiers(rules: Rules, shot: Laid) -> tuple[Reason, ...]:
    """traits.torpedoes, traits.torpedo-belt, damage.plunging-fire."""
    assert isinstance(shot.target.line, VasLine)
    table, protection, weapon, sighting = rules.traits, shot.target.line.traits, shot.weapon, shot.sighting
    if weapon.kind == "torpedo":
        found = [rules.cite("traits.torpedoes", "Super AP", table.super_ap)]
        if sighting.beam and "torpedo_belt" in protection:
            found.append(rules.cite("traits.torpedo-belt", "Torpedo Belt", table.torpedo_belt))
    else:
        found = penetration(rules, weapon.traits)
    if weapon.kind in GUNS and sighting.distance > table.plunging_over * UNIT and "armoured_deck" not in protection:
        found.append(rules.cite("damage.plunging-fire", "plunging fire", table.plunging_fire))
    return (*found, *club_damage(rules, shot))


def after_firing(rules: Rules, mount: Mount, weapon: Weapon, turn: int) -> Mount:
    """traits.one-shot, traits.slow-loading."""
    if "one_shot" in weapon.traits:
        return replace(mount, spent=True)
    if "slow_loading" in weapon.traits:
        return replace(mount, ready_on=turn + 1 + rules.traits.reloading_turns)
    return mount
