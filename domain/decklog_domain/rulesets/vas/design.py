"""Stat lines from historical particulars."""

from decklog_domain.rulesets.fleet_action.bands import band_of
from decklog_domain.rulesets.vas.stat_lines import (
    GUNS,
    PENETRATION,
    Battery,
    Particulars,
    ShipTrait,
    VasLine,
    VasWeapon,
)
from decklog_domain.rulesets.vas.tables import DesignTable, Ordnance, Rules
from decklog_domain.table.measures import exact, nearest, rounded_up


def _weapon(table: DesignTable, battery: Battery) -> VasWeapon:
    """design.weapons. A trait that the sheet gives for penetration replaces the table's."""
    if battery.kind in GUNS:
        ordnance: Ordnance = band_of(table.guns, lambda gun: gun.from_inches, battery.calibre_inches or 0)
    else:
        ordnance = getattr(table, battery.kind)
    given = [*battery.traits, *(trait for trait in PENETRATION if trait == battery.penetration)]
    overruled = PENETRATION if battery.penetration or any(trait in PENETRATION for trait in given) else ()
    usual = [trait for trait in ordnance.traits if trait not in overruled]
    dice = rounded_up(battery.barrels, ordnance.barrels_a_die)
    return VasWeapon(
        name=battery.name,
        kind=battery.kind,
        **battery.over(range=ordnance.range, attack_dice=dice, damage_dice=ordnance.damage_dice),
        arcs=battery.arcs,
        traits=tuple(dict.fromkeys((*usual, *given))),
    )


def design(rules: Rules, ship: Particulars) -> VasLine:
    """design.hull."""
    table, tons = rules.design, exact(ship.standard_tons)
    size = band_of(table.sizes, lambda size: size.from_tons, ship.standard_tons)
    points = rounded_up(tons.numerator, tons.denominator * table.tons_a_point)
    damage = max(table.least_damage, points + table.extra_damage)
    dived = None if ship.submerged_knots is None else nearest(exact(ship.submerged_knots), table.knots_an_inch)
    agile: tuple[ShipTrait, ...] = ("agile",) if size.agile else ()
    return VasLine(
        name=ship.name,
        speed=nearest(exact(ship.knots), table.knots_an_inch),
        turning=size.turning,
        target=size.target if dived is None else rules.submarines.target,
        armour=band_of(table.belts, lambda belt: belt.from_inches, ship.belt_inches).armour,
        damage=damage,
        crew=max(1, damage * table.crew_percent // 100),
        starting_crew_lost=ship.starting_crew_lost,
        command=ship.command,
        points=ship.points,
        aircraft=ship.aircraft,
        fighters=ship.fighters,
        dive_bombers=ship.dive_bombers,
        torpedo_bombers=ship.torpedo_bombers,
        submerged_speed=dived,
        starts_submerged=ship.starts_submerged,
        traits=tuple(dict.fromkeys((*agile, *ship.traits))),
        weapons=tuple(_weapon(table, battery) for battery in ship.weapons),
    )
