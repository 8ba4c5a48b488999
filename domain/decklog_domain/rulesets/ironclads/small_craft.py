"""Torpedo launches and hand-cranked submarines: very small, hard to see, and armed with a spar."""

from decklog_domain.rulesets.ironclads.stat_lines import IroncladLine
from decklog_domain.rulesets.ironclads.tables import Rules, SmallCraft


def small_craft(rules: Rules, line: IroncladLine) -> SmallCraft | None:
    """traits.small-craft."""
    if rules.small_craft is None:
        return None
    if "submarine" in line.traits:
        return rules.small_craft.submarine
    return rules.small_craft.torpedo_launch if "torpedo_launch" in line.traits else None
