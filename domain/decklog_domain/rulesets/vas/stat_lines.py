"""A ship as a fleet sheet gives it: by its stat line, or by its particulars."""

from typing import Annotated, Literal, TypeAlias, get_args

from msgspec import Meta

from decklog_domain.kit.club import Vocabulary
from decklog_domain.kit.names import Name
from decklog_domain.kit.setup import RARE, StatLine
from decklog_domain.rulesets.fleet_action.stat_lines import (
    MOST_WEAPONS,
    REGULAR,
    Arcs,
    Command,
    GivenFigures,
    Points,
    ShipLine,
    Threshold,
    Weapon,
)
from decklog_domain.rulesets.vas.tables import FlightKind, Penetration, WeaponTrait, WeaponTraits
from decklog_domain.table.arcs import ARCS

Kind: TypeAlias = Annotated[
    Literal["main", "secondary", "aa", "torpedo", "depth_charge"], Meta(extra={"aka": ["weapon_type"]})
]
ShipTrait: TypeAlias = Literal[
    "agile", "armoured_deck", "fleet_commander", "merchant", "radar", "sub_hunter", "torpedo_belt"
]
ShipTraits: TypeAlias = Annotated[tuple[ShipTrait, ...], Meta(max_length=7, extra={"aka": ["special_traits"]})]
Aircraft: TypeAlias = Annotated[int, Meta(ge=0, le=20, extra={"aka": ["spotters", "planes"]})]
Flights: TypeAlias = Annotated[int, Meta(ge=0, le=4, extra={"added": True})]
Knots: TypeAlias = Annotated[float, Meta(ge=0, le=100)]

GUNS = ("main", "secondary")
PENETRATION: tuple[Penetration, ...] = get_args(Penetration)


class VasWeapon(Weapon, frozen=True, kw_only=True):
    """A turret, a battery, a set of torpedo tubes or a pattern of depth charges."""

    kind: Kind
    traits: WeaponTraits = ()

    def __post_init__(self) -> None:
        if len(clash := [trait for trait in PENETRATION if trait in self.traits]) > 1:
            raise ValueError(f"{self.name} can't be both {clash[0]} and {clash[1]}")
        if self.kind != "aa" and not self.damage_dice:
            raise ValueError(f"{self.name} needs at least 1 damage die, since it is not an AA weapon")


class VasLine(ShipLine, frozen=True, kw_only=True):
    """A ship with a `submerged_speed` is a submarine. With no `skeleton_at`, the tables give the threshold.

    `aircraft` are spotters. A carrier has so many flights of `fighters`, `dive_bombers` and `torpedo_bombers`.
    """

    crew: Annotated[int, Meta(ge=1, le=2000, extra={"aka": ["crew_points"], "second": "skeleton_at"})]
    skeleton_at: Threshold | None = None
    starting_crew_lost: Annotated[Threshold, RARE] = 0
    aircraft: Aircraft = 0
    fighters: Flights = 0
    dive_bombers: Flights = 0
    torpedo_bombers: Flights = 0
    submerged_speed: Annotated[int, Meta(ge=0, le=50, extra={"aka": ["dived_speed"]})] | None = None
    starts_submerged: bool = False
    traits: ShipTraits = ()
    weapons: Annotated[tuple[VasWeapon, ...], Meta(max_length=MOST_WEAPONS)] = ()

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.skeleton_at is not None and self.skeleton_at >= self.crew:
            raise ValueError(f"{self.name} has {self.crew} crew, so its skeleton crew must be fewer than that")
        if self.starting_crew_lost >= self.crew:
            raise ValueError(f"{self.name} has {self.crew} crew, so `starting_crew_lost` must be fewer than that")
        if self.starts_submerged and self.submerged_speed is None:
            raise ValueError(f"{self.name} starts submerged, so it needs a speed for that")
        if self.flights and self.submerged_speed is not None:
            raise ValueError(f"{self.name} is a submarine, so it can't carry flights")

    @property
    def has_flight_deck(self) -> bool:
        return bool(self.fighters or self.dive_bombers or self.torpedo_bombers)

    @property
    def all_traits(self) -> tuple[str, ...]:
        kinds = ["carrier"] * self.has_flight_deck + ["submarine"] * (self.submerged_speed is not None)
        return *self.traits, *kinds, *self.club_traits

    @property
    def flights(self) -> list[tuple[FlightKind, int]]:
        """The kind of each, and its number among that kind."""
        return [(kind, n) for kind in get_args(FlightKind) for n in range(1, getattr(self, kind) + 1)]


class Battery(GivenFigures, frozen=True, kw_only=True):
    """A weapon as a reference book gives it. Guns need a calibre; `barrels` also counts tubes, rails and throwers."""

    name: Name
    kind: Kind
    barrels: Annotated[int, Meta(ge=1, le=100, extra={"aka": ["guns", "tubes"]})]
    calibre_inches: Annotated[float, Meta(gt=0, le=40, extra={"aka": ["calibre", "caliber"]})] | None = None
    arcs: Arcs = ARCS
    traits: WeaponTraits = ()
    penetration: Annotated[Literal[Penetration, "ordinary"] | None, RARE] = None

    def __post_init__(self) -> None:
        if self.kind in GUNS and self.calibre_inches is None:
            raise ValueError(f"{self.name} is a gun, so it needs `calibre_inches`")


class Particulars(StatLine, frozen=True, kw_only=True):
    """A ship as a reference book gives it. One with `submerged_knots` is a submarine."""

    standard_tons: Annotated[float, Meta(gt=0, le=500_000, extra={"aka": ["tons", "displacement"]})]
    knots: Annotated[Knots, Meta(extra={"aka": ["kt", "kts"]})]
    belt_inches: Annotated[float, Meta(ge=0, le=40, extra={"aka": ["belt"]})]
    command: Command = REGULAR
    points: Points | None = None
    aircraft: Aircraft = 0
    fighters: Flights = 0
    dive_bombers: Flights = 0
    torpedo_bombers: Flights = 0
    submerged_knots: Knots | None = None
    starting_crew_lost: Annotated[Threshold, RARE] = 0
    starts_submerged: bool = False
    traits: ShipTraits = ()
    weapons: Annotated[tuple[Battery, ...], Meta(max_length=MOST_WEAPONS)] = ()


VOCABULARY = Vocabulary(
    unit=(*get_args(ShipTrait), "carrier", "submarine"),
    weapon=(*GUNS, "torpedo", "depth_charge", "dive_bombers", "torpedo_bombers", *get_args(WeaponTrait)),
    rolls={"hit": 10, "damage": 10, "initiative": 10},
)


def foreign_sheet(headings: frozenset[str]) -> str | None:
    if {"hull", "flank_speed"} <= headings and not {"target", "turning", "crew"} & headings:
        return (
            "This sheet is for the second edition of Victory at Sea: it has Hull and Flank Speed, but no Target, "
            "Turning or Crew. These are house rules for the first edition, so give first-edition stat lines, "
            "or each ship's historical particulars."
        )
    return None
