"""Headings, and their sines without floating point."""

from decklog_domain.table.measures import Heading, nearest

ONE = 10**9
"""The scale of SINE and COSINE."""

_WORKING = 10**30
_PI = 3_141592653589793238462643383280


def _sine(degrees: int) -> int:
    x = _PI * degrees // 180
    term = total = x
    for n in range(2, 30, 2):
        term = -term * x * x // (_WORKING**2 * n * (n + 1))
        total += term
    return nearest(total * ONE, _WORKING)


_HALF = [_sine(min(degrees, 180 - degrees)) for degrees in range(180)]
SINE = (*_HALF, *(-value for value in _HALF))
COSINE = SINE[90:] + SINE[:90]


def turned(heading: Heading, degrees: int) -> Heading:
    """Positive is to starboard."""
    return (heading + degrees) % 360


def turn_between(heading: Heading, wanted: Heading) -> int:
    """The shorter turn, from -179 (to port) to 180 (to starboard)."""
    return 180 - (heading - wanted + 180) % 360
