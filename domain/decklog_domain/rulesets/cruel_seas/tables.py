"""The numbers of `tables.toml`, and what a scenario may set."""

from functools import cached_property
from typing import Annotated, Literal, TypeAlias, get_args

from msgspec import Meta

from decklog_domain.kit.chart import Amount, Chart, Row
from decklog_domain.kit.revisions import Tables
from decklog_domain.kit.setup import ISLAND, Data, Setup
from decklog_domain.kit.visibility import Weather
from decklog_domain.table.edges import Edge
from decklog_domain.table.shapes import Polygon

Size: TypeAlias = Literal["tiny", "small", "medium", "large", "huge"]
Crew: TypeAlias = Literal["inexperienced", "regular", "veteran"]
Gun: TypeAlias = Literal["lmg", "hmg", "20mm", "37mm", "40mm", "6pdr", "3in", "4in"]
Location: TypeAlias = Literal["bridge", "gun", "engine", "steering", "crew"]
SHORES = ("land", ISLAND)
Band: TypeAlias = Literal["stopped", "slow", "combat", "full"]

Angle: TypeAlias = Annotated[int, Meta(ge=0, le=180)]
Cm: TypeAlias = Annotated[int, Meta(ge=0, le=1000)]
Knots: TypeAlias = Annotated[int, Meta(ge=0, le=500)]
Modifier: TypeAlias = Annotated[int, Meta(ge=-10, le=10)]
Score: TypeAlias = Annotated[int, Meta(ge=1, le=7)]
Face: TypeAlias = Annotated[int, Meta(ge=0, le=6)]
GunDice: TypeAlias = Annotated[int, Meta(ge=0, le=15)]
BlastDice: TypeAlias = Annotated[int, Meta(ge=0, le=30)]
Share: TypeAlias = Annotated[int, Meta(ge=0, le=10_000)]
Percent: TypeAlias = Annotated[int, Meta(ge=0, le=100)]


class Turning(Data, frozen=True):
    red: Angle
    yellow: Angle
    red_for_large_warships: bool


class SizeRules(Data, frozen=True):
    turns: Annotated[int, Meta(ge=1, le=6)]
    turns_stopped: Annotated[int, Meta(ge=0, le=6)]
    to_hit: Modifier
    length: Annotated[int, Meta(ge=1, le=100)]
    sturdy: bool
    creeps: bool
    repairs: bool
    repair_weapons: Annotated[int, Meta(ge=0, le=30)]
    lively: bool


class CrewRules(Data, frozen=True):
    skill: Score
    to_hit: Modifier


class GunRules(Data, frozen=True):
    dice: GunDice
    manual_dice: GunDice
    range: Cm
    min_range: Cm
    pierces_on: Score
    criticals: bool
    heavy: bool
    anti_aircraft: bool


class Barrels(Data, frozen=True):
    twin: GunDice
    triple_or_quad: GunDice
    aircraft_four: GunDice


class Gunnery(Data, frozen=True):
    to_hit: Annotated[int, Meta(ge=0, le=10)]
    fast_target_above: Knots
    fast_target: Modifier
    obscured: Modifier
    obscured_within: Cm
    point_blank_within: Cm
    point_blank: Modifier
    long_range: Modifier
    s_boat_bow_min_range: Cm
    fast_shooter_above: Knots
    fast_shooter: Modifier
    stopped_shooter: Modifier


class DamageRules(Data, frozen=True):
    critical_on: Score
    fire: Annotated[int, Meta(ge=0, le=100)]
    grounding_dice: BlastDice


class CriticalRow(Row, frozen=True):
    location: Location | None = None
    small_craft_only: bool = False
    damage: Amount = 0
    fires: Annotated[int, Meta(ge=0, le=5)] = 0
    speed: Percent = 0
    weapons_lost: Annotated[int, Meta(ge=0, le=12)] = 0
    steering: bool = False
    bridge: bool = False
    crew: bool = False
    further: "Chart[CriticalRow] | None" = None


class TorpedoToHit(Data, frozen=True):
    needs: Modifier
    each_run: Modifier
    least: Annotated[int, Meta(ge=0, le=10)]
    tiny: Modifier
    small: Modifier
    medium: Modifier
    large: Modifier
    huge: Modifier


class TorpedoRules(Data, frozen=True):
    run: Annotated[int, Meta(ge=1, le=1000)]
    angle: Angle
    near: Cm
    dud_on: Face
    dice: BlastDice
    reload_bonus: Modifier
    to_hit: TorpedoToHit | None = None


class ExplosiveBoats(Data, frozen=True):
    dud_on: Face
    dice: BlastDice


class Collisions(Data, frozen=True):
    within: Annotated[int, Meta(ge=0, le=20)]
    dice: BlastDice


class Wrecks(Data, frozen=True):
    alongside: Cm


class Night(Data, frozen=True):
    visibility: Cm
    wake_above: Knots
    wake: Cm
    big_wake_above: Knots
    big_wake: Cm
    searchlight_range: Cm
    searchlight: Modifier
    radar_range: Cm
    starshell_range: Cm
    starshell_radius: Cm


class Mine(Data, frozen=True):
    strikes_on: Score
    dice: BlastDice
    steel_only: bool
    skill_test: bool


class Mines(Data, frozen=True):
    creep_speed: Knots
    contact: Mine
    magnetic: Mine
    pressure: Mine


class Projectors(Data, frozen=True):
    hits_on: Score
    dice: GunDice
    pac_mishap_on: Face
    mishap_dice: GunDice


class AircraftRules(Data, frozen=True):
    passes_over: Cm
    turret_guns: bool
    turret_range: Cm
    off_the_line: Modifier
    bomb_dice: BlastDice


class Repairs(Data, frozen=True):
    percent: Percent


class Victory(Data, frozen=True):
    withdrawn: Percent


class Costs(Data, frozen=True):
    scale: Share
    unarmed: Share
    range_offset: Annotated[int, Meta(ge=1, le=1000)]
    by_arcs: Annotated[tuple[Share, ...], Meta(min_length=4, max_length=4)]
    tube: Share
    reload: Share
    bomb: Share
    charge: Share
    aircraft: Share
    to_hit_step: Percent
    fast: Share


class Rules(Tables, frozen=True):
    turning: Turning
    sizes: dict[Size, SizeRules]
    crews: dict[Crew, CrewRules]
    guns: dict[Gun, GunRules]
    barrels: Barrels
    gunnery: Gunnery
    damage: DamageRules
    criticals: Chart[CriticalRow]
    torpedoes: TorpedoRules
    explosive_boats: ExplosiveBoats
    wrecks: Wrecks
    night: Night
    mines: Mines
    projectors: Projectors
    aircraft: AircraftRules
    repairs: Repairs
    victory: Victory | None = None
    points: Costs | None = None
    collisions: Collisions | None = None

    def __post_init__(self) -> None:
        given = {*self.sizes, *self.crews, *self.guns}
        if missing := [key for kind in (Size, Crew, Gun) for key in get_args(kind) if key not in given]:
            raise ValueError(f"the tables have no line for {', '.join(missing)}")


class Conditions(Weather, frozen=True):
    """`visibility` replaces that of the tables, by night or in fog."""

    night: bool = False
    fog: bool = False
    visibility: Cm | None = None


class Scoring(Data, frozen=True):
    """The percentages are of a craft's points. Merchant ships that leave by `exit_edge` have got through."""

    damaged_percent: Percent = 50
    prize_percent: Percent = 50
    merchant_percent: Percent = 0
    exit_edge: Edge | None = None
    rescue: Annotated[int, Meta(ge=0, le=1000)] = 5


class Waters(Setup, frozen=True, kw_only=True):
    """The set-up of a game of Cruel Seas."""

    rules: Rules
    conditions: Conditions
    scoring: Scoring

    @cached_property
    def shores(self) -> tuple[Polygon, ...]:
        return tuple([area.shape for area in self.terrain if area.kind in SHORES])

    @cached_property
    def murky(self) -> bool:
        return self.conditions.night or self.conditions.fog

    def visibility(self, turn: int) -> int:
        given = self.conditions.visibility_in(turn)
        return self.rules.night.visibility if given is None else given
