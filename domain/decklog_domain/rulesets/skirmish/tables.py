"""The shape of tables.toml, and of what a scenario settles."""

from functools import cached_property
from itertools import pairwise
from typing import Annotated, TypeAlias

from msgspec import Meta

from decklog_domain.kit.chart import Amount, Chart, Row, Throw
from decklog_domain.kit.revisions import Tables
from decklog_domain.kit.setup import Data, Setup
from decklog_domain.kit.visibility import Weather
from decklog_domain.rulesets.skirmish.ground import Ground

Inches: TypeAlias = Annotated[int, Meta(ge=1, le=100)]
Shift: TypeAlias = Annotated[int, Meta(ge=-10, le=10)]
Casualties: TypeAlias = Annotated[int, Meta(ge=0, le=100)]
Sides: TypeAlias = Annotated[int, Meta(ge=2, le=100)]
Points: TypeAlias = Annotated[int, Meta(ge=0, le=1000)]


class Options(Data, frozen=True):
    smg_unlimited_range: bool
    minimum_one_casualty: bool


class Moves(Data, frozen=True):
    tactical: Inches
    normal: Inches
    rapid: Inches


class Bands(Data, frozen=True):
    short: Inches
    medium: Inches
    melee: Inches

    def __post_init__(self) -> None:
        if self.medium < self.short:
            raise ValueError(f"medium range can't end at {self.medium}, before short range does at {self.short}")


class SmallArm(Data, frozen=True):
    reach: Annotated[int, Meta(ge=1, le=1000)]
    firers: Annotated[int, Meta(ge=1, le=100)]
    penetration: Annotated[int, Meta(ge=0, le=10)] = 0


class Ordnance(SmallArm, frozen=True):
    minimum: Annotated[int, Meta(ge=0, le=1000)] = 0
    indirect: bool = False

    def __post_init__(self) -> None:
        if self.minimum > self.reach:
            raise ValueError(f"a minimum range of {self.minimum} is beyond the reach of {self.reach}")


class Armoury(Data, frozen=True):
    rifle: SmallArm
    smg: SmallArm
    sniper: SmallArm
    hmg: SmallArm
    mortar: Ordnance
    gun: Ordnance
    anti_tank: SmallArm | None = None


class Column(Data, frozen=True):
    firers: Annotated[int, Meta(ge=0, le=1000)]
    low: Casualties
    average: Casualties
    high: Casualties


class FireTable(Data, frozen=True):
    firers_per_casualty: Annotated[int, Meta(ge=1, le=100)]
    low: Shift
    high: Shift
    columns: Annotated[tuple[Column, ...], Meta(max_length=60)]

    def __post_init__(self) -> None:
        for left, right in pairwise(self.columns):
            if right.firers <= left.firers:
                raise ValueError(
                    f"the column for {right.firers} firers follows the one for {left.firers}, "
                    "but each column must have more firers than the last"
                )


class Shifts(Data, frozen=True):
    mounted: Shift
    grenade: Shift
    smg_each: Shift
    moving: Shift
    medium_range: Shift
    long_range: Shift
    soft_cover: Shift
    hard_cover: Shift
    running_target: Shift


class DeviationRow(Row, frozen=True):
    drift: Amount = 0
    further: "Chart[DeviationRow] | None" = None


class HighExplosive(Data, frozen=True):
    burst: Inches
    drift_per_inch: Annotated[int, Meta(ge=1, le=10)]
    moving_multiplier: Annotated[int, Meta(ge=1, le=10)]
    directions: Sides
    deviation: Chart[DeviationRow]


class Morale(Data, frozen=True):
    dice: Throw
    per_casualty: Annotated[int, Meta(ge=0, le=10)]
    officer_die: Sides


class Transport(Data, frozen=True):
    within: Inches
    wreck_firers: Annotated[int, Meta(ge=0, le=100)]


class Vehicles(Data, frozen=True):
    proof_from: Annotated[int, Meta(ge=1, le=11)]
    lucky_hit: Casualties


class Costs(Data, frozen=True):
    scale: Points
    reach_offset: Inches
    explosive: Points
    anti_tank: Points
    each_shift: Points
    each_armour: Points
    morale_offset: Annotated[int, Meta(ge=1, le=100)]
    seat: Points


class SkirmishRules(Tables, frozen=True):
    options: Options
    movement: Moves
    range: Bands
    weapons: Armoury
    fire_table: FireTable
    shifts: Shifts
    high_explosive: HighExplosive
    morale: Morale
    transport: Transport | None = None
    points: Costs | None = None
    vehicles: Vehicles | None = None


class SkirmishConditions(Weather, frozen=True):
    """`visibility` is the furthest that anyone sees, in inches; left out, there is no limit."""

    visibility: Annotated[int, Meta(ge=1, le=1000)] | None = None


class SkirmishScoring(Data, frozen=True):
    """Points for each enemy figure lost, each enemy vehicle put out of action, and each objective held."""

    figure: Annotated[int, Meta(ge=1, le=1000)] = 1
    vehicle: Points = 5
    objective: Points = 10


class SkirmishSetup(Setup, frozen=True, kw_only=True):
    rules: SkirmishRules
    conditions: SkirmishConditions
    scoring: SkirmishScoring

    @cached_property
    def ground(self) -> Ground:
        return Ground(self.terrain)
