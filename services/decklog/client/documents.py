"""Scenarios, fleets, house rules and exports, given as values or as the paths of files."""

from collections.abc import Mapping, Sequence
from os import PathLike
from pathlib import Path
from typing import Any, TypeAlias

from msgspec import json

from decklog.workers import files
from decklog_domain.errors import Refusal
from decklog_domain.importing.scenario import with_fleets
from decklog_domain.kit.ruleset import AnyRuleset
from decklog_domain.rulesets import SHIPPED

Json: TypeAlias = dict[str, Any]
File: TypeAlias = str | PathLike[str]
Document: TypeAlias = File | Mapping[str, Any]
Fleets: TypeAlias = Mapping[str, File | Sequence[Mapping[str, Any]]]


def as_json(value: object) -> Any:
    """Return it as the API would give it, in dicts and lists."""
    return json.decode(json.encode(value))


def content_of(file: File) -> bytes:
    try:
        return Path(file).read_bytes()
    except OSError as error:
        raise Refusal("unreadable_file", f"{file}: {error.strerror}.") from None


def document(given: Document) -> Mapping[str, Any]:
    return given if isinstance(given, Mapping) else files.read_table_of_keys(content_of(given))


def written_scenario(
    ruleset: AnyRuleset, scenario: Document | None, fleets: Fleets, house_rules: Mapping[str, Any] | None
) -> str | Mapping[str, Any]:
    """Return a shipped scenario's id or a written one, with any fleets in place of its units."""

    def units(fleet: File | Sequence[Mapping[str, Any]]) -> Sequence[Mapping[str, Any]]:
        if isinstance(fleet, str | PathLike):
            return files.read_fleet(SHIPPED, ruleset.id, content_of(fleet), house_rules).units
        return fleet

    by_side = {side: units(fleet) for side, fleet in fleets.items()}
    if scenario is None or (isinstance(scenario, str) and not Path(scenario).suffix):
        return with_fleets(ruleset, scenario, by_side)
    return with_fleets(ruleset, document(scenario), by_side)
