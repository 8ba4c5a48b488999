"""The numbers and charts that every fleet action has."""

from typing import Annotated, Any, ClassVar, Literal, TypeAlias

from msgspec import Meta

from decklog_domain.errors import IllegalOrder
from decklog_domain.kit.chart import Amount, Chart, Row
from decklog_domain.kit.facts import Reason
from decklog_domain.kit.play import Play
from decklog_domain.kit.revisions import Tables
from decklog_domain.kit.setup import Data, Setup
from decklog_domain.kit.visibility import Weather

Modifier: TypeAlias = Annotated[int, Meta(ge=-10, le=10)]
Needs: TypeAlias = Annotated[int, Meta(ge=1, le=20)]
Inches: TypeAlias = Annotated[int, Meta(ge=0, le=200)]
Few: TypeAlias = Annotated[int, Meta(ge=0, le=10)]
Percent: TypeAlias = Annotated[int, Meta(ge=0, le=1000)]
Divisor: TypeAlias = Annotated[int, Meta(ge=2, le=100)]
Fate: TypeAlias = Literal["adrift", "sinks", "explodes"]
Action: TypeAlias = Literal[
    "all_hands_on_deck",
    "come_about",
    "create_smoke",
    "evasive",
    "flank_speed",
    "launch_aircraft",
    "crash_dive",
    "silent_running",
    "ramming_speed",
]


class MovementTable(Data, frozen=True):
    degrees_a_point: Annotated[int, Meta(ge=1, le=90)]
    hull_radius: Annotated[int, Meta(ge=0, le=5000)]


class ToHitTable(Data, frozen=True):
    least: Annotated[int, Meta(ge=1, le=6)]
    past_six: Annotated[tuple[Annotated[int, Meta(ge=1, le=6)], ...], Meta(max_length=6)]
    obscured: Modifier
    on_fire: Modifier
    split_fire: Modifier
    point_blank: Modifier
    point_blank_within: Inches
    slow_target: Modifier
    slow_up_to: Inches
    fast_target: Modifier
    fast_from: Inches
    long_range: Modifier
    long_over: Inches
    extreme_range: Modifier
    extreme_over: Inches
    beam: Modifier


class Loss(Data, frozen=True):
    damage: Few = 0
    crew: Few = 0


class DamageTable(Data, frozen=True):
    glancing: Loss
    solid: Loss
    critical_needs: Needs


class CrippledTable(Data, frozen=True):
    divisor: Divisor
    speed_percent: Annotated[int, Meta(ge=0, le=100)]
    turning: Few
    turret_lost_on: Annotated[int, Meta(ge=1, le=7)]


class DamageControlTable(Data, frozen=True):
    fire: Needs
    critical: Needs


class BlastTable(Data, frozen=True):
    within: Inches
    damage_dice: Few


class VictoryTable(Data, frozen=True):
    destroyed: Percent
    crippled: Percent
    withdrawn: Percent


Weight: TypeAlias = Annotated[int, Meta(ge=0, le=10_000)]
Weights: TypeAlias = Annotated[tuple[Weight, ...], Meta(min_length=1, max_length=30)]


class PointsTable(Data, frozen=True):
    scale: Annotated[int, Meta(ge=1, le=100)]
    unarmed: Percent
    range_offset: Inches
    seldom_percent: Weight
    by_penetration: Weights
    by_arcs: Weights
    by_armour: Weights
    by_target: Weights
    ram_bow: Weight = 0


class CriticalRow(Row, frozen=True, kw_only=True):
    """The first four effects happen once. The others last until the critical is repaired."""

    damage: Amount = 0
    crew: Amount = 0
    fires: Amount = 0
    explodes: bool = False
    speed: Annotated[int, Meta(ge=-100, le=0)] = 0
    to_hit: Annotated[int, Meta(ge=-10, le=0)] = 0
    secondary_dice: Annotated[int, Meta(ge=-20, le=0)] = 0
    flooding: Few = 0
    no_turns: bool = False
    no_special_actions: bool = False
    weapon_lost: Literal["main", "secondary", "torpedo", "any"] | None = None
    permanent: bool = False
    no_flights: bool = False
    further: "Chart[CriticalRow] | None" = None


class DestructionRow(Row, frozen=True, kw_only=True):
    """Where a row calls for further rolls, the last one decides."""

    fate: Fate = "sinks"
    further: "Chart[DestructionRow] | None" = None


class FleetRules(Tables, frozen=True, kw_only=True):
    book: ClassVar[str]

    movement: MovementTable
    to_hit: ToHitTable
    damage: DamageTable
    crippled: CrippledTable
    damage_control: DamageControlTable
    each_fire: Loss
    blast: BlastTable
    victory: VictoryTable
    criticals: Chart[CriticalRow]
    destruction: Chart[DestructionRow]
    points: PointsTable | None = None

    def rule(self, rule: str) -> str:
        return f"{self.book}.{rule}"

    def cite(self, rule: str, text: str, value: int | None = None) -> Reason:
        return Reason(f"{self.book}.{rule}", text, value)

    def forbid(self, rule: str, detail: str) -> IllegalOrder:
        return IllegalOrder(f"{self.book}.{rule}", detail)


class FleetScoring(Data, frozen=True):
    """With `last_afloat_wins`, a side whose every ship is destroyed loses, whatever it has sunk."""

    last_afloat_wins: bool = True


class FleetSetup(Setup, frozen=True, kw_only=True):
    rules: FleetRules
    conditions: Weather
    scoring: FleetScoring


AnyPlay: TypeAlias = Play[Any, Any]
"""A Play whose setup is some FleetSetup, and whose state is some FleetState."""
