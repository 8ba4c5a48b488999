"""Reading the files that people send."""

from collections.abc import Mapping
from typing import Any

from decklog_domain.errors import Refusal
from decklog_domain.importing.fleet import Fleet, fleet_from_json, fleet_from_sheets
from decklog_domain.importing.house_rules import rules_with
from decklog_domain.kit.registry import Registry
from decklog_infra.files import is_json, read_document, read_sheets

Json = Mapping[str, Any]


def read_fleet(registry: Registry, ruleset_id: str, content: bytes, house_rules: Json | None = None) -> Fleet:
    ruleset = registry.latest(ruleset_id)
    rules = rules_with(ruleset, house_rules)
    if content[:4] != b"\xd0\xcf\x11\xe0" and is_json(content):
        return fleet_from_json(ruleset, rules, read_document(content))
    return fleet_from_sheets(ruleset, rules, read_sheets(content))


def read_table_of_keys(content: bytes) -> dict[str, Any]:
    document = read_document(content)
    if not isinstance(document, dict):
        raise Refusal("unreadable_file", "The file must hold a table of keys, not a list.")
    return document
