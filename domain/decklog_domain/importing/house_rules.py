"""House rules list only what differs from a ruleset's tables."""

from collections.abc import Mapping
from typing import Any

from decklog_domain.errors import BadDocument
from decklog_domain.importing.club import problems_in, tidied
from decklog_domain.importing.documents import MOST_PROBLEMS, typed
from decklog_domain.kit.ruleset import AnyRuleset


def _laid_over(tables: Mapping[str, Any], changes: Mapping[str, Any]) -> dict[str, Any]:
    """Keys are merged; a list, such as a chart's rows, is replaced whole."""
    merged = dict(tables)
    for key, value in changes.items():
        both_tables = isinstance(value, dict) and isinstance(tables.get(key), dict)
        merged[key] = _laid_over(tables[key], value) if both_tables else value
    return merged


def rules_with(ruleset: AnyRuleset, house_rules: Mapping[str, Any] | None) -> Any:
    if not house_rules:
        return ruleset.rules
    kind, problems = ruleset.part_type("rules"), list[str]()
    if "club" in house_rules:
        house_rules = {**house_rules, "club": tidied(house_rules["club"])}
    if house_rules.get("revision", ruleset.revision) != ruleset.revision:
        problems.append(f"`revision`: this is revision {ruleset.revision}, and house rules can't choose another.")
    rules = typed(_laid_over(ruleset.tables, house_rules) | {"revision": ruleset.revision}, kind, "", problems)
    if rules is not None:
        problems += problems_in(ruleset.vocabulary, rules.club)
    if not problems:
        return rules
    # Typing stops at the first mistake, so try each section alone to find the others.
    for key in filter(ruleset.tables.__contains__, house_rules):
        typed(_laid_over(ruleset.tables, {key: house_rules[key]}), kind, "", problems)
    raise BadDocument("invalid_house_rules", list(dict.fromkeys(problems))[:MOST_PROBLEMS])
