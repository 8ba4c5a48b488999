"""Rolls on the fire table, and strength, for the battle report. A shell counts by the casualties of its burst."""

from fractions import Fraction

from decklog_domain.kit.dice import AVERAGE
from decklog_domain.kit.facts import Fact
from decklog_domain.kit.reckoning import Exchange, Reckoning, Strength
from decklog_domain.rulesets.skirmish.facts import TableRolled
from decklog_domain.rulesets.skirmish.fire_table import Attack, casualties
from decklog_domain.rulesets.skirmish.state import SkirmishState, Squad
from decklog_domain.rulesets.skirmish.tables import SkirmishRules, SkirmishSetup


def expected_casualties(rules: SkirmishRules, attack: Attack) -> Fraction:
    return Fraction(sum(casualties(rules, attack, face) for face in AVERAGE), len(AVERAGE))


def _strength(unit: Squad) -> Strength:
    return Strength(
        0 if unit.nerve == "routed" else unit.figures - min(unit.casualties, unit.figures), unit.line.figures
    )


def _read(setup: SkirmishSetup, state: SkirmishState, fact: Fact) -> Exchange | None:
    if not isinstance(fact, TableRolled):
        return None
    expected = expected_casualties(setup.rules, Attack(fact.firers, fact.explain))
    return Exchange(fact.unit, fact.target, fact.hits, expected, fact.hits)


RECKONING = Reckoning(measure="figures", hits="casualties", strength=_strength, read=_read)
