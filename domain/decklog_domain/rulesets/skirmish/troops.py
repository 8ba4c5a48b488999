"""Stat lines, as an army list gives them."""

from functools import cached_property
from itertools import accumulate
from typing import Annotated, Literal, TypeAlias

from msgspec import Meta
from msgspec.structs import replace

from decklog_domain.kit.names import Name
from decklog_domain.kit.setup import StatLine, WithTraits

SmallArmKind: TypeAlias = Literal["rifle", "smg", "sniper", "hmg"]
WeaponKind: TypeAlias = Literal["rifle", "smg", "sniper", "hmg", "mortar", "gun", "anti_tank"]
EXPLOSIVE = ("mortar", "gun")
MOST_FIGURES = 50
MOST_GRENADES = 10


class Arms(WithTraits, frozen=True):
    """`count` weapons of one kind, each in the hands of one figure. `mounted` is for a fixed weapon."""

    name: Name
    kind: Annotated[WeaponKind, Meta(extra={"aka": ["type", "class"]})]
    count: Annotated[int, Meta(ge=1, le=MOST_FIGURES, extra={"aka": ["number", "qty", "quantity"]})]
    mounted: Annotated[bool, Meta(extra={"aka": ["fixed", "tripod"]})] = False


class Troops(StatLine, frozen=True, dict=True):
    """A squad, a weapon team or a vehicle. `figures` counts the officer, whose grade is `officer` (0 for none).

    List the best weapons first: casualties give up those at the end. A vehicle with `seats` is a transport, and a
    squad begins the game aboard the one that it `rides_in`, by name. `points` overrides the formula.
    """

    figures: Annotated[int, Meta(ge=1, le=MOST_FIGURES, extra={"aka": ["men", "models", "strength", "crew"]})]
    initiative: Annotated[int, Meta(ge=0, le=20, extra={"aka": ["init", "unit_initiative"]})]
    morale: Annotated[int, Meta(ge=0, le=20, extra={"aka": ["mor"]})]
    weapons: Annotated[tuple[Arms, ...], Meta(min_length=1, max_length=10)]
    officer: Annotated[int, Meta(ge=0, le=5, extra={"aka": ["officer_grade", "grade", "leader"]})] = 0
    grenades: Annotated[int, Meta(ge=0, le=MOST_GRENADES, extra={"aka": ["grenade"]})] = 0
    vehicle: bool = False
    armour: Annotated[int, Meta(ge=0, le=10, extra={"aka": ["armor"]})] = 0
    seats: Annotated[int, Meta(ge=0, le=MOST_FIGURES, extra={"aka": ["capacity", "passengers"]})] = 0
    rides_in: Name | None = None
    points: Annotated[Annotated[int, Meta(ge=0, le=10_000)] | None, Meta(extra={"aka": ["cost", "pts"]})] = None

    def __post_init__(self) -> None:
        if (carried := sum(arms.count for arms in self.weapons)) > self.figures:
            raise ValueError(f"{self.name} has {carried} weapons, but figures for only {self.figures}")
        if self.armour and not self.vehicle:
            raise ValueError(f"{self.name} has armour, which only a vehicle may have")
        if self.seats and not self.vehicle:
            raise ValueError(f"{self.name} has seats, which only a vehicle may have")
        if self.rides_in and self.vehicle:
            raise ValueError(f"{self.name} is a vehicle, and can't ride in another")

    @cached_property
    def manned_by(self) -> tuple[tuple[Arms, ...], ...]:
        """skirmish.fire.firers: for each number of figures, their weapons. They keep those listed first, one each."""
        before = [0, *accumulate(arms.count for arms in self.weapons)]
        return tuple(
            tuple(
                arms if arms.count <= hands - taken else replace(arms, count=hands - taken)
                for arms, taken in zip(self.weapons, before, strict=False)
                if hands > taken
            )
            for hands in range(self.figures + 1)
        )
