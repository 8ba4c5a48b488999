"""Damage dice against armour."""

from decklog_domain.kit.dice import Dice
from decklog_domain.kit.facts import Reason, total
from decklog_domain.rulesets.fleet_action.facts import DamageRolled
from decklog_domain.rulesets.fleet_action.tables import FleetRules


def roll_damage(
    rules: FleetRules,
    dice: Dice,
    purpose: str,
    unit: str,
    count: int,
    armour: int,
    modifiers: tuple[Reason, ...],
    ashore: bool = False,
) -> DamageRolled:
    """damage.armour: equal to the armour glances, above it is solid.

    damage.critical-check: each solid hit rolls a D6, and adds what it beat the armour by.
    """
    table, bonus = rules.damage, total(modifiers)
    faces = dice.needing(f"{armour - bonus} glances, and more is a solid hit").handful(f"{purpose}/damage", count)
    margins = [face + bonus - armour for face in faces]
    needs = [table.critical_needs - margin for margin in margins if margin > 0 and not ashore]
    checks = dice.checks(f"{purpose}/critical-check", needs)
    glancing, solid = margins.count(0), sum([margin > 0 for margin in margins])
    return DamageRolled(
        unit=unit,
        armour=armour,
        faces=faces,
        glancing=glancing,
        solid=solid,
        checks=checks,
        criticals=sum([face >= need for face, need in zip(checks, needs, strict=True)]),
        damage=glancing * table.glancing.damage + solid * table.solid.damage,
        crew=glancing * table.glancing.crew + solid * table.solid.crew,
        explain=modifiers,
    )
