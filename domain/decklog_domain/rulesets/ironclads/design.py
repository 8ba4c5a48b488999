"""Stat lines from historical particulars."""

from msgspec import Struct

from decklog_domain.kit.setup import Data
from decklog_domain.rulesets.fleet_action.bands import band_of
from decklog_domain.rulesets.fleet_action.fixes import Fix
from decklog_domain.rulesets.ironclads.stat_lines import (
    Backing,
    Feet,
    Gun,
    Guns,
    Iron,
    IroncladLine,
    Knots,
    Particulars,
    Slope,
    Tons,
)
from decklog_domain.rulesets.ironclads.tables import DesignTable, Ordnance, Rules, SizeLetter
from decklog_domain.table.measures import exact, nearest, rounded_up


class Hull(Data, frozen=True):
    """All that the formulas ask about a ship."""

    length_ft: Feet
    displacement: Tons
    knots: Knots
    armour_inches: Iron = 0
    slope_degrees: Slope = 0
    backing_inches: Backing = 0
    laminated: bool = False
    side_wheel: bool = False
    unmanoeuvrable: bool = False
    single_turret_monitor: bool = False


class Ratings(Struct, frozen=True):
    speed: int
    turn: int
    target: int
    damage_points: int
    armour: int
    wooden: bool
    size: SizeLetter | None


def _turn_and_target(rules: Rules, hull: Hull) -> tuple[int, int]:
    """design.turn-and-target."""
    table = rules.design
    shortest, *longer = sorted(table.lengths, key=lambda length: length.over_ft)
    size = [shortest, *(length for length in longer if hull.length_ft > length.over_ft)][-1]
    turn = size.turn + hull.side_wheel * table.side_wheel_turn
    if rules.since(Fix.TURNING_CAPPED_FIRST):
        turn = min(table.most_turn, turn)
    turn += hull.unmanoeuvrable * table.unmanoeuvrable_turn
    target = size.target + hull.single_turret_monitor * table.monitor_target
    return max(table.least_turn, min(table.most_turn, turn)), min(table.most_target, target)


def _size(table: DesignTable, hull: Hull) -> SizeLetter | None:
    """design.size."""
    letters = [letter for letter in table.sizes if hull.length_ft > letter.over_ft]
    return max(letters, key=lambda letter: letter.over_ft).size if letters else None


def _damage_points(table: DesignTable, tons: float) -> int:
    """design.damage-points."""
    band = band_of(table.tonnages, lambda band: band.from_tons, tons)
    return max(1, band.points + nearest(exact(tons) - band.from_tons, band.tons_a_point))


def _armour(table: DesignTable, hull: Hull) -> int:
    """design.armour: whole inches, then the slope or backing, then lamination."""
    if not hull.armour_inches:
        return table.wooden_armour
    armour = max(table.least_armour, int(hull.armour_inches))
    if hull.slope_degrees > table.sloped_over or hull.backing_inches > table.backed_over:
        armour += table.sloped_or_backed
    return max(table.least_armour, nearest(armour * table.laminated_percent, 100)) if hull.laminated else armour


def rate(rules: Rules, hull: Hull) -> Ratings:
    """design.speed, and the rest of the source's formulas."""
    table = rules.design
    speed, points = nearest(exact(hull.knots), table.knots_an_inch), _damage_points(table, hull.displacement)
    return Ratings(
        speed, *_turn_and_target(rules, hull), points, _armour(table, hull), not hull.armour_inches, _size(table, hull)
    )


def _gun(table: DesignTable, guns: Guns) -> Gun:
    """design.guns."""
    ordnance: Ordnance = band_of(getattr(table, guns.bore), lambda band: band.from_inches, guns.calibre_inches)
    figures = guns.over(
        range=ordnance.range,
        attack_dice=rounded_up(guns.barrels, ordnance.barrels_a_die),
        damage_dice=ordnance.damage_dice,
        penetration=ordnance.penetration,
    )
    shell = ordnance.shell if guns.shell is None else guns.shell
    return Gun(name=guns.name, kind=guns.kind, arcs=guns.arcs, traits=("shell",) if shell else (), **figures)


def design(rules: Rules, ship: Particulars) -> IroncladLine:
    measured = {field: getattr(ship, field) for field in Hull.__struct_fields__ if field != "side_wheel"}
    rated = rate(rules, Hull(**measured, side_wheel="side_wheel" in ship.traits))
    return IroncladLine(
        name=ship.name,
        speed=rated.speed,
        turning=rated.turn,
        target=rated.target,
        armour=rated.armour,
        wooden=rated.wooden,
        damage=rated.damage_points,
        thick_front_armour=ship.thick_front_armour,
        poor_rear_armour=ship.poor_rear_armour,
        command=ship.command,
        points=ship.points,
        starting_speed=min(ship.starting_speed, rated.speed),
        size=rated.size,
        traits=ship.traits,
        weapons=tuple(_gun(rules.design, guns) for guns in ship.weapons),
    )
