"""Charts that are rolled on, in the form that a club types them."""

import re
from collections.abc import Callable, Iterator
from functools import cached_property, lru_cache
from typing import Annotated, Generic, TypeAlias, TypeVar

from msgspec import Meta, Struct

from decklog_domain.kit.dice import Dice
from decklog_domain.kit.names import Name

_THROW = r"([1-9]|1[0-9]|20)?[dD]([2-9]|[1-9][0-9]|100)([+-][0-9]{1,2})?"
Throw: TypeAlias = Annotated[str, Meta(pattern=f"^{_THROW}$")]
"""Dice as rulebooks write them: "d6", "2d6", "d6+1"."""

Amount: TypeAlias = Annotated[int, Meta(ge=0, le=1000)] | Throw
"""A number, or dice to throw for it."""

MOST_ROLLS = 8
"""One result and all its further rolls. It keeps a chart whose every row says "roll again" from running for ever."""


@lru_cache(256)
def _parts(throw: str) -> tuple[int, int, int]:
    match = re.fullmatch(_THROW, throw.strip())
    assert match
    return int(match[1] or 1), int(match[2]), int(match[3] or 0)


def throw(dice: Dice, purpose: str, amount: int | str) -> int:
    """The value of an Amount, 0 at least."""
    if isinstance(amount, int):
        return amount
    count, sides, bonus = _parts(amount)
    return max(0, sum(dice.handful(purpose, count, f"d{sides}")) + bonus)


class Row(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True, omit_defaults=True):
    """A ruleset adds its effects as fields with defaults, and `further: "Chart[ItsRow] | None" = None`."""

    roll: Annotated[int, Meta(ge=0, le=9999)] | Annotated[str, Meta(pattern=r"^[0-9]{1,4}( ?[-–] ?[0-9]{1,4})?$")]
    name: Name
    again: Annotated[int, Meta(ge=0, le=3, description="How many more times to roll on this chart.")] = 0

    @property
    def span(self) -> range:
        ends = [self.roll] if isinstance(self.roll, int) else [int(end) for end in re.split("[-–]", self.roll)]
        return range(ends[0], ends[-1] + 1)


RowT = TypeVar("RowT", bound=Row, covariant=True)


class Chart(Struct, Generic[RowT], frozen=True, forbid_unknown_fields=True, dict=True):
    dice: Throw
    rows: Annotated[tuple[RowT, ...], Meta(max_length=100)]

    def __post_init__(self) -> None:
        count, sides, bonus = _parts(self.dice)
        totals = range(max(0, count + bonus), max(0, count * sides + bonus) + 1)
        problems, holder = [], dict[int, str]()
        for row in self.rows:
            span = row.span
            if not span or span[0] not in totals or span[-1] not in totals:
                problems.append(f'"{row.name}" is at {row.roll}, but {self.dice} runs from {totals[0]} to {totals[-1]}')
                span = range(max(span.start, totals.start), min(span.stop, totals.stop))
            if clash := [total for total in span if total in holder]:
                problems.append(f'"{holder[clash[0]]}" and "{row.name}" overlap at {clash[0]}')
            holder |= dict.fromkeys(span, row.name)
        if gaps := [str(total) for total in totals if total not in holder]:
            problems.append(f"there is a gap: no row for {', '.join(gaps[:12])}{' and more' if gaps[12:] else ''}")
        if problems:
            raise ValueError("; ".join(problems))

    @cached_property
    def _by_total(self) -> dict[int, RowT]:
        return {total: row for row in self.rows for total in row.span}

    def row(self, total: int) -> RowT:
        """A total that modifiers push off the chart takes the row at that end."""
        return self._by_total.get(total) or min(self.rows, key=lambda row: abs(row.span[0] - total))

    def roll(self, dice: Dice, purpose: str) -> tuple[int, RowT]:
        """The total and its row, without any further roll."""
        total = throw(dice, purpose, self.dice)
        return total, self.row(total)

    def results(
        self, dice: Dice, purpose: str, read_as: "Callable[[Chart[RowT], RowT], RowT] | None" = None
    ) -> Iterator[tuple[str, int, RowT]]:
        """The purpose, total and row of a roll, and then of each further roll that it calls for.

        `read_as` is given each chart and the row rolled on it, and may put another row in its place.
        """
        due = [(self, purpose)]
        for _ in range(MOST_ROLLS):
            if not due:
                return
            chart, purpose = due.pop(0)
            total, row = chart.roll(dice, purpose)
            row = read_as(chart, row) if read_as else row
            yield purpose, total, row
            if further := getattr(row, "further", None):
                due.append((further, f"{purpose}/further"))
            for n in range(1, row.again + 1):
                due.append((chart, f"{purpose}/again-{n}"))


def every_row(chart: Chart[RowT]) -> Iterator[RowT]:
    """Those of its further charts too."""
    for row in chart.rows:
        yield row
        if further := getattr(row, "further", None):
            yield from every_row(further)
