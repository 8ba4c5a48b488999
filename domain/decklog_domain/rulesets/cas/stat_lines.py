"""A ship's entry, as it is typed in from the book or derived from her particulars."""

from collections.abc import Mapping
from functools import cached_property
from typing import Annotated, NamedTuple, TypeAlias

from msgspec import Meta

from decklog_domain.kit.names import Name, slug
from decklog_domain.kit.setup import StatLine, WithTraits
from decklog_domain.rulesets.cas.tables import Knots, Percent, Points, Yards
from decklog_domain.rulesets.cas.terms import BANDS, Band, Depth, Role, Sensor, Size
from decklog_domain.table.arcs import ARCS, Arc
from decklog_domain.table.measures import UNIT, Distance

MOST_MOUNTS = 24
"""It keeps the largest fleet's attacks within a thousand dice."""


def aka(*headings: str) -> Meta:
    return Meta(extra={"aka": list(headings)})


Directors: TypeAlias = Annotated[int, Meta(ge=0, le=8)]


class Mounting(WithTraits, frozen=True):
    """Like mounts that share their arcs. `salvoes` is how often they can attack; blank is without limit."""

    name: Name
    role: Annotated[Role, aka("type", "kind", "weapon_type")]
    mounts: Annotated[int, Meta(ge=1, le=MOST_MOUNTS), aka("turrets", "number")] = 1
    arcs: Annotated[tuple[Arc, ...], Meta(min_length=1, max_length=4), aka("arc")] = ARCS
    salvoes: Annotated[Annotated[int, Meta(ge=1, le=1000)] | None, aka("salvos", "ammo", "ammunition")] = None


class Reach(NamedTuple):
    """One range band of a weapon. The chance and the damage are those of each mount."""

    band: Band
    yards: int
    hit: int
    damage: int
    penetration: int


class Weapon(Mounting, frozen=True, dict=True):
    """A weapon with up to four range bands, each given by the yards at which it ends."""

    short_range: Annotated[Yards | None, aka("range")] = None
    short_hit: Annotated[Percent | None, aka("hit", "to_hit", "chance")] = None
    short_damage: Annotated[Points | None, aka("short_dam")] = None
    short_penetration: Annotated[Points, aka("short_pen", "penetration", "pen")] = 0
    medium_range: Yards | None = None
    medium_hit: Percent | None = None
    medium_damage: Annotated[Points | None, aka("medium_dam")] = None
    medium_penetration: Annotated[Points, aka("medium_pen")] = 0
    long_range: Yards | None = None
    long_hit: Percent | None = None
    long_damage: Annotated[Points | None, aka("long_dam")] = None
    long_penetration: Annotated[Points, aka("long_pen")] = 0
    extreme_range: Yards | None = None
    extreme_hit: Percent | None = None
    extreme_damage: Annotated[Points | None, aka("extreme_dam")] = None
    extreme_penetration: Annotated[Points, aka("extreme_pen")] = 0

    def __post_init__(self) -> None:
        for band in BANDS:
            missing = [
                f"{band}_{part}" for part in ("range", "hit", "damage") if getattr(self, f"{band}_{part}") is None
            ]
            needed = band == "short" and self.role != "aircraft"
            if missing and (needed or len(missing) < 3):
                raise ValueError(f"{self.name} needs {' and '.join(missing)}")
        ends = [reach.yards for reach in self.bands]
        if ends != sorted(ends):
            raise ValueError(f"the range bands of {self.name} must run from the shortest to the longest")

    @cached_property
    def bands(self) -> tuple[Reach, ...]:
        columns = (
            (self.short_range, self.short_hit, self.short_damage, self.short_penetration),
            (self.medium_range, self.medium_hit, self.medium_damage, self.medium_penetration),
            (self.long_range, self.long_hit, self.long_damage, self.long_penetration),
            (self.extreme_range, self.extreme_hit, self.extreme_damage, self.extreme_penetration),
        )
        return tuple(
            Reach(band, end, hit or 0, damage or 0, penetration)
            for band, (end, hit, damage, penetration) in zip(BANDS, columns, strict=True)
            if end is not None
        )

    def band_at(self, apart: Distance) -> Reach:
        """For a distance that is in range."""
        for reach in self.bands:
            if apart <= reach.yards * UNIT:
                return reach
        raise ValueError(f"{self.name} is out of range")

    @cached_property
    def longest(self) -> Distance:
        return (self.extreme_range or self.long_range or self.medium_range or self.short_range or 0) * UNIT

    @property
    def is_gun(self) -> bool:
        return self.role in ("main", "secondary", "area_aa", "light_aa")


class Hull(StatLine, frozen=True):
    """What a stat line and particulars have in common. A `submerged_speed` makes her a submarine.

    `cost` is her worth in a fleet, in place of the formula's, since `points` are her damage points.
    """

    speed: Annotated[Knots, aka("knots", "max_speed", "top_speed")]
    protection: Annotated[Points, aka("underwater_protection", "torpedo_protection", "bulge")] = 0
    main_directors: Annotated[Directors, aka("directors")] = 0
    aa_directors: Annotated[Directors, aka("area_aa_directors")] = 0
    sensors: Annotated[tuple[Sensor, ...], Meta(max_length=12)] = ()
    damage_control: Annotated[int, Meta(ge=-9, le=9), aka("national_modifier", "dc")] = 0
    submerged_speed: Annotated[Knots | None, aka("underwater_speed")] = None
    snorkel: Annotated[bool, aka("schnorkel")] = False
    starting_depth: Depth = "surface"
    cost: Annotated[Annotated[int, Meta(ge=0, le=100_000)] | None, aka("worth", "fleet_points")] = None

    @property
    def submarine(self) -> bool:
        return self.submerged_speed is not None


class ShipLine(Hull, frozen=True, kw_only=True, dict=True):
    """A ship or submarine by her ratings."""

    size: Annotated[Size, aka("size_class")]
    points: Annotated[int, Meta(ge=1, le=100_000), aka("damage_points", "dp")]
    belt: Annotated[Points, Meta(extra={"aka": ["belt_armour", "belt_armor", "armour", "armor"], "second": "deck"})] = 0
    deck: Annotated[Points, aka("deck_armour", "deck_armor")] = 0
    weapons: Annotated[tuple[Weapon, ...], Meta(max_length=MOST_MOUNTS)] = ()

    def __post_init__(self) -> None:
        if not self.submarine and (self.snorkel or self.starting_depth != "surface"):
            raise ValueError(f"{self.name} has a snorkel or starts under water, so she needs a submerged_speed")
        if (mounts := sum(weapon.mounts for weapon in self.weapons)) > MOST_MOUNTS:
            raise ValueError(f"{self.name} has {mounts} mounts; group them so that there are {MOST_MOUNTS} at most")

    @cached_property
    def armament(self) -> Mapping[str, Weapon]:
        """Her weapons by the ids that orders use."""
        found: dict[str, Weapon] = {}
        for weapon in self.weapons:
            found[slug(weapon.name, found, "weapon")] = weapon
        return found
