"""Tables that rate a ship or a gun by its size."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from decklog_domain.table.measures import exact

BandT = TypeVar("BandT")


def band_of(bands: Sequence[BandT], start: Callable[[BandT], int], value: float) -> BandT:
    """The highest band that the value reaches, or else the lowest."""
    return max((band for band in bands if start(band) <= exact(value)), key=start, default=min(bands, key=start))
