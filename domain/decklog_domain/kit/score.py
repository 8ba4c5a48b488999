"""A score that explains itself."""

from collections.abc import Iterable, Sequence

from msgspec import Struct


class ScoreItem(Struct, frozen=True):
    """Points that a side has as things stand, and what for. A side's items add up to its score."""

    side: str
    points: int
    text: str
    rule: str
    unit: str | None = None


def totals(sides: Sequence[str], items: Iterable[ScoreItem]) -> dict[str, int]:
    points = dict.fromkeys(sides, 0)
    for item in items:
        points[item.side] += item.points
    return points


def enough_to_lead(sides: Sequence[str], items: Iterable[ScoreItem], side: str, why: str, rule: str) -> list[ScoreItem]:
    """For a side that wins whatever the points say."""
    points = totals(sides, items)
    short = max(total for other, total in points.items() if other != side) + 1 - points[side]
    return [ScoreItem(side, short, why, rule)] if short > 0 else []
