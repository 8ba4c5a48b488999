"""The shape of `tables.toml`, and what a scenario may set."""

from collections.abc import Mapping
from functools import cached_property
from typing import Annotated, ClassVar, Literal, TypeAlias

from msgspec import Meta

from decklog_domain.kit.chart import Amount, Chart
from decklog_domain.kit.names import Id
from decklog_domain.kit.setup import Data, Terrain
from decklog_domain.kit.visibility import Weather
from decklog_domain.rulesets.fleet_action.tables import (
    CriticalRow,
    Few,
    FleetRules,
    FleetScoring,
    FleetSetup,
    Inches,
    Modifier,
    Needs,
    Percent,
)
from decklog_domain.table.edges import Edge

Ground: TypeAlias = Literal["bank", "shoal"]
Waters: TypeAlias = Literal["bank", "shoal", "contact_mines", "shore_mines"]
"""The kinds of terrain."""

Degrees: TypeAlias = Annotated[int, Meta(ge=0, le=180)]
Share: TypeAlias = Annotated[int, Meta(ge=0, le=100)]
Turning: TypeAlias = Annotated[int, Meta(ge=0, le=6)]
Target: TypeAlias = Annotated[int, Meta(ge=1, le=9)]
Armour: TypeAlias = Annotated[int, Meta(ge=1, le=30)]
SizeLetter: TypeAlias = Literal["VS", "S", "M", "L", "VL"]
PeriodAction: TypeAlias = Literal["all_hands_on_deck", "come_about", "evasive", "flank_speed"]
Size: TypeAlias = Annotated[int, Meta(ge=0, le=100_000)]


class MomentumTable(Data, frozen=True):
    most_change: Annotated[int, Meta(ge=1, le=100)]
    most_astern: Inches


class SailTable(Data, frozen=True):
    no_way_within: Degrees
    slow_within: Degrees
    slow_percent: Share
    turning_without_way: Turning


class RefloatingTable(Data, frozen=True):
    shoal: Needs
    bank: Needs


class TraitTable(Data, frozen=True):
    shell: Modifier
    shell_fires: Few
    low_freeboard_flooding: Few


class RamTable(Data, frozen=True):
    least_run: Inches
    needs: Needs
    stopped_target: Modifier
    divisor: Annotated[int, Meta(ge=1, le=1000)]
    end_on_percent: Percent
    iron_percent: Percent
    ram_bow_percent: Percent
    recoil_percent: Percent
    ram_bow_recoil_percent: Percent


class Charge(Data, frozen=True):
    """An explosive under water: what it needs on a D6, and what it then does."""

    needs: Annotated[int, Meta(ge=1, le=7)]
    damage: Amount


class ChargeTable(Data, frozen=True):
    spar_torpedo: Charge
    backlash: Charge
    contact_mine: Charge
    shore_mine: Charge


class ActionNeeds(Data, frozen=True):
    all_hands_on_deck: Needs
    come_about: Needs
    evasive: Needs
    flank_speed: Needs


class ActionTable(Data, frozen=True):
    needs: ActionNeeds
    come_about_points: Few
    flank_speed_inches: Few


class SmallCraft(Data, frozen=True):
    target: Target
    seen_within: Inches
    backlash_needs: Annotated[int, Meta(ge=1, le=7)]


class SmallCraftTable(Data, frozen=True):
    torpedo_launch: SmallCraft
    submarine: SmallCraft


class IroncladRow(CriticalRow, frozen=True, kw_only=True):
    """A critical that `holes` the hull sets a ship with Low Freeboard flooding."""

    holes: bool = False
    further: "Chart[IroncladRow] | None" = None


class Length(Data, frozen=True):
    over_ft: Size
    turn: Turning
    target: Target


class Letter(Data, frozen=True):
    over_ft: Size
    size: SizeLetter


class Tonnage(Data, frozen=True):
    from_tons: Size
    points: Annotated[int, Meta(ge=0, le=1000)]
    tons_a_point: Annotated[int, Meta(ge=1, le=100_000)]


class Ordnance(Data, frozen=True):
    from_inches: Share
    range: Annotated[int, Meta(ge=1, le=200)]
    damage_dice: Annotated[int, Meta(ge=1, le=10)]
    penetration: Modifier = 0
    barrels_a_die: Annotated[int, Meta(ge=1, le=100)] = 1
    shell: bool = True


class DesignTable(Data, frozen=True):
    knots_an_inch: Annotated[int, Meta(ge=1, le=50)]
    lengths: Annotated[tuple[Length, ...], Meta(min_length=1, max_length=20)]
    side_wheel_turn: Modifier
    unmanoeuvrable_turn: Modifier
    least_turn: Turning
    most_turn: Turning
    monitor_target: Few
    most_target: Target
    tonnages: Annotated[tuple[Tonnage, ...], Meta(min_length=1, max_length=20)]
    wooden_armour: Armour
    least_armour: Armour
    sloped_over: Degrees
    backed_over: Inches
    sloped_or_backed: Few
    laminated_percent: Share
    smoothbore: Annotated[tuple[Ordnance, ...], Meta(min_length=1, max_length=20)]
    rifle: Annotated[tuple[Ordnance, ...], Meta(min_length=1, max_length=20)]
    sizes: Annotated[tuple[Letter, ...], Meta(max_length=20)] = ()


class Rules(FleetRules, frozen=True, kw_only=True):
    book: ClassVar[str] = "ironclads"

    # A Chart is never changed, so one of narrower rows serves wherever the wider is read.
    criticals: Chart[IroncladRow]
    momentum: MomentumTable
    sail: SailTable
    refloating: RefloatingTable
    traits: TraitTable
    ram: RamTable
    charges: ChargeTable
    design: DesignTable
    actions: ActionTable | None = None
    small_craft: SmallCraftTable | None = None


class Current(Data, frozen=True):
    """It carries every ship so many `inches` a turn, `towards` that edge."""

    towards: Edge
    inches: Annotated[int, Meta(ge=1, le=10)] = 1


class HiddenMines(Data, frozen=True):
    """That `side` chooses in secret which `fields` of the scenario's mine areas hold mines."""

    side: Id
    fields: Annotated[int, Meta(ge=1, le=39)]


class Conditions(Weather, frozen=True):
    """`wind` is the table edge that it blows from. A river may have `current = { towards = "west", inches = 1 }`.

    With `hidden_mines = { side = "confederate", fields = 2 }`, that side mines so many of the mine areas in secret.
    No gun fires beyond `visibility` inches.
    """

    wind: Edge = "west"
    current: Current | None = None
    hidden_mines: HiddenMines | None = None
    visibility: Annotated[int, Meta(ge=1, le=200)] | None = None


class Passage(Data, frozen=True):
    """Each ship of that side that leaves by that edge scores it this percent of the ship's Damage rating."""

    side: Id
    edge: Edge
    percent: Percent = 100


class Scoring(FleetScoring, frozen=True):
    """A wooden ship still in action scores `wooden_afloat` percent of its Damage rating for its own side."""

    wooden_afloat: Percent = 0
    passage: Passage | None = None


class IroncladSetup(FleetSetup, frozen=True, kw_only=True):
    rules: Rules
    conditions: Conditions
    scoring: Scoring

    @cached_property
    def sites(self) -> Mapping[int, Terrain]:
        """The mine areas, numbered from 1 in the scenario's order."""
        return dict(enumerate([area for area in self.terrain if area.kind.endswith("mines")], 1))

    def goal_of(self, side: str) -> Edge | None:
        passage = self.scoring.passage
        return passage.edge if passage and passage.side == side else None
