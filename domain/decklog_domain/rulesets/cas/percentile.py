"""A chart on a D100, which the kit's `Chart` reads as a D10."""

from decklog_domain.kit.chart import Chart, RowT
from decklog_domain.kit.dice import Dice

_D100 = ("d100", "1d100")
_SAME_TOTALS = "11d10-10"


class Percentile(Chart[RowT], frozen=True):
    def __post_init__(self) -> None:
        try:
            Chart(_SAME_TOTALS if self.dice.lower() in _D100 else self.dice, self.rows)
        except ValueError as error:
            raise ValueError(str(error).replace(_SAME_TOTALS, self.dice)) from None

    def roll(self, dice: Dice, purpose: str) -> tuple[int, RowT]:
        if self.dice.lower() not in _D100:
            return super().roll(dice, purpose)
        total = dice.one(purpose, "d100")
        return total, self.row(total)
