"""The columns that every stat line has."""

from typing import Annotated, Any, TypeAlias

from msgspec import Meta

from decklog_domain.kit.names import Name, slug
from decklog_domain.kit.setup import RARE, StatLine, WithTraits
from decklog_domain.table.arcs import ARCS, Arc

MOST_WEAPONS = 20
MOST_DAMAGE_DICE = 200
"""Of all a ship's weapons together, which bounds the dice of one order."""

Arcs: TypeAlias = Annotated[tuple[Arc, ...], Meta(min_length=1, max_length=4, extra={"aka": ["arc", "fire_arcs"]})]
Command: TypeAlias = Annotated[int, Meta(ge=0, le=10, extra={"aka": ["cmd", "crew_quality"]})]
Threshold: TypeAlias = Annotated[int, Meta(ge=0, le=2000)]
Points: TypeAlias = Annotated[int, Meta(ge=1, le=100_000, extra={"aka": ["pts"], "added": True})]
REGULAR = 4


Range: TypeAlias = Annotated[int, Meta(ge=1, le=200, extra={"aka": ["rng"]})]
AttackDice: TypeAlias = Annotated[int, Meta(ge=1, le=100, extra={"aka": ["ad"]})]
DamageDice: TypeAlias = Annotated[int, Meta(ge=0, le=10, extra={"aka": ["dd"]})]


class GivenFigures(WithTraits, frozen=True, kw_only=True):
    """A weapon in a ship's particulars. Any of these figures that it gives stands over the formula's."""

    range: Annotated[Range | None, RARE] = None
    attack_dice: Annotated[AttackDice | None, RARE] = None
    damage_dice: Annotated[DamageDice | None, RARE] = None

    def over(self, **figures: Any) -> dict[str, Any]:
        return {key: usual if (given := getattr(self, key)) is None else given for key, usual in figures.items()}


class Weapon(WithTraits, frozen=True, kw_only=True):
    """A ruleset narrows `kind` and `traits` to its own words. The kind `main` is main armament."""

    name: Name
    kind: str
    range: Range
    attack_dice: AttackDice
    damage_dice: DamageDice
    arcs: Arcs = ARCS
    traits: tuple[str, ...] = ()

    @property
    def all_traits(self) -> tuple[str, ...]:
        """Those that a club's modifier can ask about."""
        return self.kind, *self.traits, *self.club_traits


class ShipLine(StatLine, frozen=True, kw_only=True):
    """With no `crippled_at`, the tables give the threshold; with no `points`, the ship's worth."""

    speed: Annotated[int, Meta(ge=0, le=50, extra={"aka": ["spd", "move"]})]
    turning: Annotated[int, Meta(ge=0, le=6, extra={"aka": ["turn", "turn_no"]})]
    target: Annotated[int, Meta(ge=1, le=9, extra={"aka": ["target_no", "tgt"]})]
    armour: Annotated[int, Meta(ge=1, le=30, extra={"aka": ["armor", "arm"]})]
    damage: Annotated[int, Meta(ge=1, le=1000, extra={"aka": ["damage_points", "dp"], "second": "crippled_at"})]
    crippled_at: Threshold | None = None
    command: Command = REGULAR
    points: Points | None = None
    weapons: Annotated[tuple[Weapon, ...], Meta(max_length=MOST_WEAPONS)] = ()

    def __post_init__(self) -> None:
        if self.crippled_at is not None and self.crippled_at >= self.damage:
            raise ValueError(f"{self.name} has {self.damage} damage points, so it must be crippled at fewer than that")
        dice = sum(weapon.attack_dice * max(1, weapon.damage_dice) for weapon in self.weapons)
        if dice > MOST_DAMAGE_DICE:
            raise ValueError(f"{self.name}'s weapons could roll {dice} damage dice, and {MOST_DAMAGE_DICE} is the most")

    @property
    def all_traits(self) -> tuple[str, ...]:
        """Those that a club's modifier can ask about."""
        return self.club_traits

    @property
    def has_flight_deck(self) -> bool:
        return False

    @property
    def weapon_ids(self) -> list[str]:
        ids: list[str] = []
        for weapon in self.weapons:
            ids.append(slug(weapon.name, ids, "weapon"))
        return ids
