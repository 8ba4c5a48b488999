"""The types of `tables.toml`, whose comments say what each number means, and of a scenario's own settings."""

from typing import Annotated, Literal, TypeAlias

from msgspec import Meta

from decklog_domain.kit.chart import Amount, Chart, Row
from decklog_domain.kit.revisions import Tables
from decklog_domain.kit.setup import Data, Setup
from decklog_domain.kit.visibility import Weather
from decklog_domain.rulesets.cas.terms import Band, Depth, Severity

Percent: TypeAlias = Annotated[int, Meta(ge=0, le=100)]
Factor: TypeAlias = Annotated[int, Meta(ge=1, le=1000)]
Few: TypeAlias = Annotated[int, Meta(ge=0, le=20)]
Knots: TypeAlias = Annotated[int, Meta(ge=0, le=100)]
Degrees: TypeAlias = Annotated[int, Meta(ge=0, le=180)]
Yards: TypeAlias = Annotated[int, Meta(ge=0, le=100_000)]
Points: TypeAlias = Annotated[int, Meta(ge=0, le=10_000)]
Tons: TypeAlias = Annotated[int, Meta(ge=0, le=1_000_000)]
ByBand: TypeAlias = Annotated[tuple[Annotated[int, Meta(ge=0, le=1000)], ...], Meta(min_length=4, max_length=4)]


class Critical(Row, frozen=True, kw_only=True):
    """A row of a critical hit chart. A game reads its effects, never its name."""

    needs_penetration: bool = False
    minor_reads: Annotated[int, Meta(ge=0, le=9999)] | None = None
    damage: Amount = 0
    destroyed: bool = False
    director: Literal["main", "area_aa"] | None = None
    weapon: Literal["main", "other", "area_aa", "any"] | None = None
    magazine: bool = False
    magazine_on: Annotated[int, Meta(ge=1, le=10)] | None = None
    light_aa: Percent = 0
    sensor: bool = False
    speed: Annotated[int, Meta(ge=0, le=4)] = 0
    fire: Severity | None = None
    flooding: Severity | None = None
    bridge: Literal["holds", "starboard", "port"] | None = None
    rudder: bool = False
    switchboard: bool = False
    planes: bool = False
    battery: Amount = 0
    hull: Literal["deformed", "penetrated"] | None = None
    turns: Amount | None = None
    halve_turns: bool = False
    further: "Chart[Critical] | None" = None


class Step(Row, frozen=True, kw_only=True):
    """A row that moves a fire, a flood or a submarine by some levels."""

    change: Annotated[int, Meta(ge=-5, le=5)] = 0

    def __post_init__(self) -> None:
        if self.again:
            raise ValueError(f'"{self.name}" has `again`, but this chart is rolled once; use a larger `change`')


class Clock(Data, frozen=True):
    minutes: Factor
    turns_per_intermediate: Factor


class TurnBySize(Data, frozen=True):
    A: Degrees
    B: Degrees
    C: Degrees
    D: Degrees
    E: Degrees


class Helming(Data, frozen=True):
    yards_per_knot: Factor
    advance: Yards
    turn: TurnBySize
    circling: Degrees
    rudder_turn: Degrees
    rudder_speed_divisor: Factor


class Sighting(Data, frozen=True):
    day: Yards
    night: Yards
    radar: Yards
    esm: Yards
    hf_df: Yards
    searchlight: Yards
    sonar: Yards
    messages: Few


class Sonar(Data, frozen=True):
    by_depth: Annotated[tuple[Percent, ...], Meta(min_length=5, max_length=5)]
    deaf_astern: bool
    fast_above: Knots
    fast: Percent
    creeping_to: Knots
    creeping: Percent


class Gunnery(Data, frozen=True):
    local_control: Percent
    deck_from: Band
    not_penetrating: Percent


class ShareBySize(Data, frozen=True):
    A: Factor
    B: Factor
    C: Factor
    D: Factor
    E: Factor


class SpeedStep(Data, frozen=True):
    knots: Knots
    share: Factor


class Targets(Data, frozen=True):
    size: ShareBySize
    speed: Annotated[tuple[SpeedStep, ...], Meta(max_length=20)]


class Collisions(Data, frozen=True):
    within: Annotated[int, Meta(ge=0, le=1000)]
    per_knot: Annotated[int, Meta(ge=0, le=1000)]


class BeltStep(Data, frozen=True):
    belt: Points
    saves: Percent


class Torpedoes(Data, frozen=True):
    deepest_launch: Depth
    protection_divisor: Factor
    belt: Annotated[tuple[BeltStep, ...], Meta(max_length=20)]
    flooding: Chart[Critical]
    absorbs_share_of_hit: bool = False
    run: Yards = 0
    end_on: Percent = 100


class BlastRule(Data, frozen=True):
    within: Percent
    damage: Percent


class DepthCharges(Data, frozen=True):
    by_depth: Annotated[tuple[Percent, ...], Meta(min_length=5, max_length=5)]
    least_criticals: Few
    lethal: BlastRule
    major: BlastRule
    minor_damage: Percent


class Mines(Data, frozen=True):
    chance: Percent
    damage: Points


class SpeedLevel(Data, frozen=True):
    damage: Percent
    speed: Percent


class Damage(Data, frozen=True):
    breakdown: Annotated[tuple[SpeedLevel, ...], Meta(min_length=1, max_length=10)]
    magazine_multiplier: Few
    aircraft_fire: Severity

    def __post_init__(self) -> None:
        if list(self.breakdown) != sorted(self.breakdown, key=lambda level: level.damage):
            raise ValueError("`breakdown` must run from the least damage to the most")


class Criticals(Data, frozen=True):
    ratio_multiplier: Few
    less: Few
    surface: Chart[Critical]
    underwater: Chart[Critical]
    submarine_minor: Chart[Critical]
    submarine_major: Chart[Critical]
    submarine_lethal: Chart[Critical]


class Grade(Data, frozen=True):
    """What a fire or flood of one severity costs and demands."""

    percent: Percent
    deepest: Depth
    knots: Knots | None = None
    wind_within: Degrees | None = None
    illuminates: bool = False
    snorkel_serves: bool = False


class Grades(Data, frozen=True):
    out_of_hand: Annotated[int, Meta(ge=1, le=1000)]
    minor: Grade
    major: Grade
    severe: Grade

    def of(self, severity: Severity) -> Grade:
        grade: Grade = getattr(self, severity)
        return grade


class DamageControl(Data, frozen=True):
    natural: Annotated[int, Meta(ge=0, le=9999)]
    capsize_step: Percent
    reduction: Chart[Step]
    aftermath: Annotated[int, Meta(ge=0, le=5)] = 0


class Deformation(Data, frozen=True):
    deepest: Depth
    collapse: Percent


class Submarines(Data, frozen=True):
    levels_per_turn: Annotated[int, Meta(ge=1, le=5)]
    battery: Points
    recharge: Points
    battery_step: Percent
    planes_per_knot: Percent
    planes: Chart[Step]
    deformation: Annotated[tuple[Deformation, ...], Meta(max_length=5)]
    deepest_escape: Depth
    minutes_afloat: Factor


class Profile(Data, frozen=True):
    """How one kind of weapon gets its four range bands."""

    range: ByBand
    hit: ByBand
    damage_divisor: Factor
    standard_calibre: Annotated[int, Meta(ge=0, le=2000)] = 0


class Design(Data, frozen=True):
    size_over: Annotated[tuple[Tons, ...], Meta(min_length=4, max_length=4)]
    points_per_root_ton: Factor
    submarine_points: Percent
    mm_per_armour: Factor
    penetration: ByBand
    guns: Profile
    torpedoes: Profile
    depth_charges: Profile


class Costs(Data, frozen=True):
    scale: Factor
    unarmed: Factor
    usual_range: Annotated[int, Meta(ge=1, le=100_000)]
    long_action: Factor
    each_armour: Percent
    submarine: Factor


class Rules(Tables, frozen=True):
    clock: Clock
    helm: Helming
    sighting: Sighting
    gunnery: Gunnery
    torpedoes: Torpedoes
    depth_charges: DepthCharges
    mines: Mines
    damage: Damage
    criticals: Criticals
    fire: Grades
    flooding: Grades
    damage_control: DamageControl
    submarines: Submarines
    design: Design
    sonar: Sonar | None = None
    points: Costs | None = None
    targets: Targets | None = None
    collisions: Collisions | None = None


class Conditions(Weather, frozen=True):
    """`visibility`, in yards, replaces the usual figure for day or night."""

    wind_from: Annotated[int, Meta(ge=0, le=359)] = 0
    night: bool = False
    visibility: Yards | None = None


class Scoring(Data, frozen=True):
    """`damaged` is the percentage at which damage counts while the ship is still afloat."""

    damaged: Percent = 50


class CasSetup(Setup, frozen=True, kw_only=True):
    rules: Rules
    conditions: Conditions
    scoring: Scoring
