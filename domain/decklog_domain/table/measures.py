"""Units and rounding."""

from fractions import Fraction
from typing import TypeAlias

Distance: TypeAlias = int
"""Thousandths of the ruleset's unit (inch, cm or yard)."""

Heading: TypeAlias = int
"""Whole degrees clockwise from north, 0 to 359."""

UNIT = 1000


def nearest(numerator: int | Fraction, denominator: int = 1) -> int:
    """The nearest whole number, with halves rounded up."""
    return (2 * numerator + denominator) // (2 * denominator)


def rounded_up(numerator: int, denominator: int) -> int:
    return -(-numerator // denominator)


def exact(typed: float) -> Fraction:
    """The decimal that someone typed, free of binary rounding."""
    return Fraction(str(typed))


def in_units(distance: Distance) -> str:
    """12500 as "12.5"."""
    whole, part = divmod(abs(distance), UNIT)
    return ("-" if distance < 0 else "") + f"{whole}.{part:03}".rstrip("0").rstrip(".")
