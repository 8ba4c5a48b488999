"""A craft as a fleet sheet gives it."""

from typing import Annotated, Literal, get_args

from msgspec import Meta

from decklog_domain.kit.club import Vocabulary
from decklog_domain.kit.names import Name
from decklog_domain.kit.setup import StatLine, WithTraits
from decklog_domain.rulesets.cruel_seas.tables import Cm, Crew, Gun, Knots, Location, Size
from decklog_domain.table.arcs import ARCS, Arc

FLAGS = ("steel", "shallow_draught", "merchant", "searchlight", "radar", "starshell", "explosive")
"""The traits that a sheet gives a column each."""

VOCABULARY = Vocabulary(
    unit=(*get_args(Size), *get_args(Crew), *FLAGS, "aircraft"),
    weapon=(*get_args(Gun), "bomb"),
    rolls={"hit": 10, "damage": 10},
)


class Weapon(WithTraits, frozen=True):
    """One mount. `s_boat_bow` marks the gun of item 4, and `turret` an aircraft's turret or pivot gun."""

    name: Name
    gun: Annotated[Gun, Meta(extra={"aka": ["calibre", "caliber"]})]
    barrels: Annotated[int, Meta(ge=1, le=12)] = 1
    arcs: Annotated[tuple[Arc, ...], Meta(min_length=1, max_length=4, extra={"aka": ["arc"]})] = ARCS
    manual: Annotated[bool, Meta(extra={"aka": ["single_shot"]})] = False
    min_range: Annotated[Cm, Meta(extra={"aka": ["minimum_range"]})] = 0
    s_boat_bow: bool = False
    turret: Annotated[bool, Meta(extra={"aka": ["pivot"]})] = False

    def __post_init__(self) -> None:
        if self.s_boat_bow and self.gun != "20mm":
            raise ValueError(f"{self.name} is marked as an S-boat's bow gun, which is a 20mm")


class CraftLine(StatLine, frozen=True):
    """A vessel or an aircraft. Left blank, `turn` goes by size, `start_speed` is Slow and `points` by formula."""

    size: Size
    hull: Annotated[int, Meta(ge=1, le=2000, extra={"aka": ["hull_points", "hp"]})]
    speed: Annotated[Knots, Meta(extra={"aka": ["top_speed", "full_speed", "knots"]})]
    crew: Annotated[Crew, Meta(extra={"aka": ["experience", "quality"]})] = "regular"
    turn: Annotated[Literal["red", "yellow"] | None, Meta(extra={"aka": ["turning", "turn_angle"]})] = None
    start_speed: Knots | None = None
    points: Annotated[Annotated[int, Meta(ge=0, le=10_000)] | None, Meta(extra={"aka": ["cost", "pts"]})] = None
    armour: Annotated[tuple[Location, ...], Meta(max_length=5, extra={"aka": ["armor"]})] = ()
    tubes: Annotated[int, Meta(ge=0, le=10, extra={"aka": ["torpedoes", "torpedo_tubes"]})] = 0
    reloads: Annotated[int, Meta(ge=0, le=10)] = 0
    bombs: Annotated[int, Meta(ge=0, le=10)] = 0
    projector: Literal["pac", "holman"] | None = None
    steel: bool = False
    shallow_draught: Annotated[bool, Meta(extra={"aka": ["shallow_draft"]})] = False
    merchant: bool = False
    searchlight: bool = False
    radar: bool = False
    starshell: bool = False
    explosive: Annotated[bool, Meta(extra={"aka": ["explosive_boat"]})] = False
    aircraft: bool = False
    weapons: Annotated[tuple[Weapon, ...], Meta(max_length=12)] = ()

    def __post_init__(self) -> None:
        if self.start_speed is not None and self.start_speed > self.speed:
            raise ValueError(f"{self.name} can't start at {self.start_speed} knots: its top speed is {self.speed}")
        if self.reloads and not self.tubes:
            raise ValueError(f"{self.name} has torpedo reloads but no tubes")
        if self.aircraft and (self.tubes or self.explosive or self.merchant or self.projector or not self.speed):
            raise ValueError(f"{self.name} is an aircraft: it needs a speed, and can only be armed with guns and bombs")
        if not self.aircraft and (self.bombs or any(weapon.turret for weapon in self.weapons)):
            raise ValueError(f"{self.name} is no aircraft, so it can't have bombs or guns marked `turret`")

    @property
    def all_traits(self) -> tuple[str, ...]:
        """Those that a club's modifier can ask about."""
        return self.size, self.crew, *(flag for flag in (*FLAGS, "aircraft") if getattr(self, flag)), *self.club_traits
