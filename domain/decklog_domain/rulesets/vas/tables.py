"""The shape of `tables.toml`, and what a scenario may set."""

from typing import Annotated, ClassVar, Literal, TypeAlias

from msgspec import Meta

from decklog_domain.kit.setup import Data
from decklog_domain.kit.visibility import Weather
from decklog_domain.rulesets.fleet_action.tables import (
    Divisor,
    Few,
    FleetRules,
    FleetScoring,
    FleetSetup,
    Inches,
    Modifier,
    Needs,
    Percent,
    Weight,
)

Penetration: TypeAlias = Literal["ap", "super_ap", "weak", "super_weak"]
WeaponTrait: TypeAlias = Literal["ap", "super_ap", "weak", "super_weak", "twin_linked", "one_shot", "slow_loading"]
WeaponTraits: TypeAlias = Annotated[tuple[WeaponTrait, ...], Meta(max_length=7, extra={"aka": ["special"]})]
FlightKind: TypeAlias = Literal["fighters", "dive_bombers", "torpedo_bombers"]
MOST_AT_ONCE = 6
Rating: TypeAlias = Annotated[int, Meta(ge=1, le=9)]


class Options(Data, frozen=True):
    ramming_speed: bool
    turn_at_speed_0: bool = False


class InitiativeTable(Data, frozen=True):
    spotter: Modifier
    fleet_commander: Modifier


class TraitTable(Data, frozen=True):
    ap: Modifier
    super_ap: Modifier
    weak: Modifier
    super_weak: Modifier
    plunging_fire: Modifier
    plunging_over: Inches
    torpedo_belt: Modifier
    reloading_turns: Few


class CrewTable(Data, frozen=True):
    divisor: Divisor


class ActionNeeds(Data, frozen=True):
    all_hands_on_deck: Needs
    come_about: Needs
    create_smoke: Needs
    evasive: Needs
    flank_speed: Needs
    launch_aircraft: Needs
    crash_dive: Needs
    silent_running: Needs
    ramming_speed: Needs


class ActionTable(Data, frozen=True):
    needs: ActionNeeds
    come_about_points: Few
    flank_speed_inches: Few
    smoke_radius: Annotated[int, Meta(ge=0, le=10_000)]
    silent_speed_percent: Annotated[int, Meta(ge=0, le=100)]


class SpotterTable(Data, frozen=True):
    turns: Annotated[int, Meta(ge=1, le=100)]
    target: Rating
    needed_over: Inches


class SubmarineTable(Data, frozen=True):
    target: Rating
    depth_charges_within: Inches
    detection_needs: Needs
    sub_hunter: Modifier
    silent_running: Modifier
    just_dived: Modifier


class RammingTable(Data, frozen=True):
    damage_dice: Few
    extra_die_every: Annotated[int, Meta(ge=1, le=1000)]
    most_dice: Annotated[int, Meta(ge=0, le=20)]
    rammer_bonus: Modifier


class FlightTable(Data, frozen=True):
    speed: Annotated[int, Meta(ge=1, le=200)]
    strength: Annotated[int, Meta(ge=1, le=10)]
    to_hit: Modifier = 0
    damage_dice: Few = 0
    traits: Annotated[tuple[Penetration, ...], Meta(max_length=1)] = ()
    firepower: Weight = 0


class CarrierTable(Data, frozen=True):
    flights_at_once: Annotated[int, Meta(ge=1, le=MOST_AT_ONCE)]
    lands_within: Inches
    cover_within: Inches
    target: Rating
    fighters: FlightTable
    dive_bombers: FlightTable
    torpedo_bombers: FlightTable

    def of(self, kind: FlightKind) -> FlightTable:
        table: FlightTable = getattr(self, kind)
        return table


class Size(Data, frozen=True):
    from_tons: Annotated[int, Meta(ge=0, le=1_000_000)]
    target: Rating
    turning: Annotated[int, Meta(ge=0, le=6)]
    agile: bool = False


class Belt(Data, frozen=True):
    from_inches: Annotated[int, Meta(ge=0, le=100)]
    armour: Annotated[int, Meta(ge=1, le=30)]


class Ordnance(Data, frozen=True, kw_only=True):
    range: Annotated[int, Meta(ge=1, le=200)]
    damage_dice: Few
    barrels_a_die: Annotated[int, Meta(ge=1, le=100)] = 1
    traits: WeaponTraits = ()


class Gun(Ordnance, frozen=True, kw_only=True):
    from_inches: Annotated[int, Meta(ge=0, le=100)]


class DesignTable(Data, frozen=True):
    knots_an_inch: Annotated[int, Meta(ge=1, le=50)]
    tons_a_point: Annotated[int, Meta(ge=1, le=100_000)]
    extra_damage: Few
    least_damage: Annotated[int, Meta(ge=1, le=100)]
    crew_percent: Annotated[int, Meta(ge=1, le=1000)]
    sizes: Annotated[tuple[Size, ...], Meta(min_length=1, max_length=20)]
    belts: Annotated[tuple[Belt, ...], Meta(min_length=1, max_length=20)]
    guns: Annotated[tuple[Gun, ...], Meta(min_length=1, max_length=20)]
    aa: Ordnance
    torpedo: Ordnance
    depth_charge: Ordnance


class Rules(FleetRules, frozen=True, kw_only=True):
    book: ClassVar[str] = "vas"

    options: Options
    initiative: InitiativeTable
    traits: TraitTable
    crew: CrewTable
    actions: ActionTable
    spotter: SpotterTable
    submarines: SubmarineTable
    ramming: RammingTable
    design: DesignTable
    carriers: CarrierTable | None = None

    @property
    def air(self) -> CarrierTable:
        """For a game that has flights, whose tables were checked for this when it was set up."""
        assert self.carriers
        return self.carriers


class Conditions(Weather, frozen=True):
    """Beyond `visibility` inches, only a ship with Radar may fire."""

    visibility: Annotated[int, Meta(ge=1, le=200)] | None = None


class Scoring(FleetScoring, frozen=True):
    """A merchant still in action scores `merchant_afloat` percent of its Damage rating for its own side."""

    merchant_afloat: Percent = 0


class VasSetup(FleetSetup, frozen=True, kw_only=True):
    rules: Rules
    conditions: Conditions
    scoring: Scoring
