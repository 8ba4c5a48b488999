"""Running one rule alone, and counting its odds."""

from collections.abc import Mapping, Sequence
from random import SystemRandom
from typing import Any

from msgspec import Struct

from decklog_domain.analysis.odds import odds
from decklog_domain.errors import BadDocument, Refusal
from decklog_domain.importing.club import unknown_traits
from decklog_domain.importing.documents import typed
from decklog_domain.importing.house_rules import rules_with
from decklog_domain.kit.club import Parties
from decklog_domain.kit.dice import Dice, EnteredDice, RandomDice
from decklog_domain.kit.facts import Fact
from decklog_domain.kit.names import did_you_mean
from decklog_domain.kit.registry import Registry
from decklog_domain.kit.ruleset import AnyRuleset, Procedure
from decklog_domain.log.dice import LoggedDice

Json = Mapping[str, Any]


def procedure_named(ruleset: AnyRuleset, name: str) -> Procedure:
    procedures = {procedure.name: procedure for procedure in ruleset.procedures}
    if name not in procedures:
        raise Refusal("not_found", f"{ruleset.id} has no procedure `{name[:40]}`. {did_you_mean(name, procedures)}")
    return procedures[name]


def _procedure(
    registry: Registry, ruleset_id: str, name: str, given: Json, house_rules: Json | None
) -> tuple[Procedure, Any, Any]:
    ruleset, problems = registry.latest(ruleset_id), list[str]()
    procedure = procedure_named(ruleset, name)
    checked = typed(given, procedure.input, "input", problems)
    rules = rules_with(ruleset, house_rules)
    if isinstance(checked, Parties):
        problems += unknown_traits(ruleset.vocabulary, rules.club, checked, "input")
    if problems:
        raise BadDocument("malformed_request", problems)
    return procedure, rules, checked


def run_procedure(
    registry: Registry, ruleset: str, name: str, given: Json, faces: Sequence[int] | None, house_rules: Json | None
) -> tuple[Any, list[Fact]]:
    """Its result and its rolls."""
    procedure, rules, checked = _procedure(registry, ruleset, name, given, house_rules)
    dice_source: Dice = RandomDice(SystemRandom()) if faces is None else EnteredDice(faces)
    rolls: list[Fact] = []
    dice = LoggedDice(rolls, 0, frozenset(), {}, "server" if faces is None else "entered", lambda: (dice_source, None))
    result = procedure.run(rules, checked, dice)
    if isinstance(dice_source, EnteredDice):
        dice_source.check_all_used()
    return result, rolls


class Outcome(Struct):
    """`probability` is an exact fraction in lowest terms: "1/12", or "1/1" for a certainty."""

    result: Any
    probability: str


def count_odds(registry: Registry, ruleset: str, name: str, given: Json, house_rules: Json | None) -> list[Outcome]:
    procedure, rules, checked = _procedure(registry, ruleset, name, given, house_rules)
    counted = odds(lambda dice: procedure.run(rules, checked, dice))
    return [Outcome(result, f"{chance.numerator}/{chance.denominator}") for result, chance in counted]
