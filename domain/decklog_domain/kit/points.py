"""What a unit is worth, for choosing fleets that are a fair match."""

from typing import Any

from msgspec import Struct

from decklog_domain.kit.ruleset import AnyRuleset


class Worth(Struct, frozen=True):
    """`typed` says that the points are the sheet's own figure, and not the formula's."""

    points: int
    typed: bool


def worth(ruleset: AnyRuleset, rules: Any, line: Any) -> Worth:
    """Every unit costs something."""
    typed = ruleset.typed_points(line)
    return Worth(max(1, ruleset.points(rules, line) if typed is None else typed), typed is not None)
