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
    Weapon,
)
from decklog_domain.rulesets.fleet_action.tables import Modifier
from decklog_domain.rulesets.ironclads.tables import SizeLetter
from decklog_domain.table.arcs import ARCS

Kind: TypeAlias = Annotated[Literal["main", "secondary"], Meta(extra={"aka": ["weapon_type"]})]
Trait: TypeAlias = Literal[
    "ram_bow",
    "low_freeboard",
    "sail",
    "side_wheel",
    "stern_wheel",
    "spar_torpedo",
    "shallow_draught",
    "battery",
    "torpedo_launch",
    "submarine",
]
Traits: TypeAlias = Annotated[
    tuple[Trait, ...], Meta(max_length=10, extra={"aka": ["special_traits", "vessel_traits"]})
]
FrontArmour: TypeAlias = Annotated[int, Meta(ge=1, le=30, extra={"aka": ["thick_front_armor", "front_armour"]})]
RearArmour: TypeAlias = Annotated[int, Meta(ge=1, le=30, extra={"aka": ["poor_rear_armor", "rear_armour"]})]
StartingSpeed: TypeAlias = Annotated[int, Meta(ge=0, le=50)]

Feet: TypeAlias = Annotated[float, Meta(gt=0, le=2000, extra={"aka": ["length"]})]
Tons: TypeAlias = Annotated[float, Meta(gt=0, le=90_000, extra={"aka": ["tons", "standard_tons"]})]
Knots: TypeAlias = Annotated[float, Meta(ge=0, le=50, extra={"aka": ["kt", "kts"]})]
Iron: TypeAlias = Annotated[float, Meta(ge=0, le=29, extra={"aka": ["armor_inches", "iron"]})]
Slope: TypeAlias = Annotated[float, Meta(ge=0, le=90, extra={"aka": ["slope"]})]
Backing: TypeAlias = Annotated[float, Meta(ge=0, le=100, extra={"aka": ["backing"]})]


class Gun(Weapon, frozen=True, kw_only=True):
    """A turret, a pivot gun or a broadside. `penetration` is added to each of its damage dice."""

    kind: Kind = "main"
    damage_dice: Annotated[int, Meta(ge=1, le=10, extra={"aka": ["dd"]})]
    traits: Annotated[tuple[Literal["shell"], ...], Meta(max_length=1, extra={"aka": ["special"]})] = ()
    penetration: Annotated[Modifier, Meta(extra={"aka": ["pen", "bonus"]})] = 0


class IroncladLine(ShipLine, frozen=True, kw_only=True):
    """Armour 2W is `armour` 2 and `wooden`. A fort has the trait `battery`, and may have `mines` wired to it."""

    armour: Annotated[int, Meta(ge=1, le=30, extra={"aka": ["arm"], "suffix": {"w": "wooden"}})]
    wooden: Annotated[bool, Meta(extra={"aka": ["wood"]})] = False
    thick_front_armour: FrontArmour | None = None
    poor_rear_armour: RearArmour | None = None
    starting_speed: StartingSpeed = 0
    size: Annotated[SizeLetter, Meta(extra={"added": True})] | None = None
    mines: Annotated[int, Meta(ge=0, le=20)] = 0
    traits: Traits = ()
    weapons: Annotated[tuple[Gun, ...], Meta(max_length=MOST_WEAPONS)] = ()

    def __post_init__(self) -> None:
        super().__post_init__()
        if "sail" in self.traits and ("side_wheel" in self.traits or "stern_wheel" in self.traits):
            raise ValueError(f"{self.name} can't have both Sail and a paddle wheel, since sail and steam never combine")
        if "battery" in self.traits and (self.speed or any(trait != "battery" for trait in self.traits)):
            raise ValueError(f"{self.name} is a battery, so it needs Speed 0 and no other trait")
        if self.mines and "battery" not in self.traits:
            raise ValueError(f"{self.name} has mines to fire, so it needs the trait `battery`")
        if "submarine" in self.traits and (self.weapons or "sail" in self.traits):
            raise ValueError(f"{self.name} is a submarine, so it has neither guns nor sail")
        if self.starting_speed > self.speed:
            raise ValueError(f"{self.name} has Speed {self.speed}, so it can't start at {self.starting_speed}")

    @property
    def all_traits(self) -> tuple[str, ...]:
        return *self.traits, *["wooden"] * self.wooden, *self.club_traits

    @property
    def has_spar(self) -> bool:
        return any(trait in self.traits for trait in ("spar_torpedo", "torpedo_launch", "submarine"))


class Guns(GivenFigures, frozen=True, kw_only=True):
    """Guns of one kind that fire together, as a reference book gives them."""

    name: Name
    bore: Annotated[Literal["smoothbore", "rifle"], Meta(extra={"aka": ["gun_type"]})]
    calibre_inches: Annotated[float, Meta(gt=0, le=40, extra={"aka": ["calibre", "caliber"]})]
    barrels: Annotated[int, Meta(ge=1, le=100, extra={"aka": ["guns"]})]
    kind: Kind = "main"
    arcs: Arcs = ARCS
    penetration: Annotated[Modifier | None, Meta(extra={"aka": ["pen", "bonus"]}), RARE] = None
    shell: Annotated[bool | None, RARE] = None


class Particulars(StatLine, frozen=True, kw_only=True):
    """A ship as a reference book gives it. One with no `armour_inches` is wooden."""

    length_ft: Feet
    displacement: Tons
    knots: Knots
    armour_inches: Iron = 0
    slope_degrees: Slope = 0
    backing_inches: Backing = 0
    laminated: bool = False
    unmanoeuvrable: Annotated[bool, Meta(extra={"aka": ["unmaneuverable"]})] = False
    single_turret_monitor: bool = False
    thick_front_armour: FrontArmour | None = None
    poor_rear_armour: RearArmour | None = None
    command: Command = REGULAR
    points: Points | None = None
    starting_speed: StartingSpeed = 0
    traits: Traits = ()
    weapons: Annotated[tuple[Guns, ...], Meta(max_length=MOST_WEAPONS)] = ()


VOCABULARY = Vocabulary(
    unit=(*get_args(Trait), "wooden"),
    weapon=("main", "secondary", "shell"),
    rolls={"hit": 10, "damage": 10, "initiative": 10},
)
