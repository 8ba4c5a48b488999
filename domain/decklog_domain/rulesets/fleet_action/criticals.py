"""What a row of the critical chart does to a ship."""

from msgspec.structs import replace

from decklog_domain.kit.chart import throw
from decklog_domain.kit.names import slug
from decklog_domain.kit.state import get
from decklog_domain.rulesets.fleet_action.facts import CriticalHit
from decklog_domain.rulesets.fleet_action.fixes import Fix
from decklog_domain.rulesets.fleet_action.orders import EVERYTHING, FIRE
from decklog_domain.rulesets.fleet_action.stat_lines import ShipLine
from decklog_domain.rulesets.fleet_action.state import MOST_CRITICALS, MOST_FIRES, Critical, Ship
from decklog_domain.rulesets.fleet_action.tables import AnyPlay, CriticalRow, FleetRules


def weapons_at_risk(ship: Ship, kind: str | None) -> list[tuple[str, str]]:
    """The id and name of each weapon of that kind that still works."""
    return [
        (mount.id, weapon.name)
        for mount, weapon in ship.armament()
        if kind in (weapon.kind, "any") and not (mount.spent or ship.is_out(mount))
    ]


def row_for(rules: FleetRules, line: ShipLine, row: CriticalRow) -> CriticalRow:
    """criticals.lacking: a row that is all about weapons which the ship never had is read as another."""
    if not (row.weapon_lost or row.secondary_dice) or not rules.since(Fix.ONLY_WHAT_IT_HAS):
        return row
    at_risk = {row.weapon_lost, *(("secondary", "aa") if row.secondary_dice else ())}
    fitted = any(weapon.kind in at_risk or "any" in at_risk for weapon in line.weapons)
    nothing_else = type(row)(roll=row.roll, name=row.name, permanent=row.permanent)
    if fitted or replace(row, weapon_lost=None, secondary_dice=0) != nothing_else:
        return row
    if line.has_flight_deck:
        return replace(nothing_else, name="flight_deck", no_flights=True)
    return replace(nothing_else, name="upperworks")


def lasting_effect(ship: Ship, row: CriticalRow, weapon: str | None) -> Critical | None:
    """criticals.chart: the part of a row that stays on the ship's card, if any does."""
    effects = (row.speed, row.to_hit, row.secondary_dice, row.flooding, row.no_turns, row.no_special_actions, weapon)
    no_flights = row.no_flights and ship.line.has_flight_deck
    if not (any(effects) or no_flights) or len(ship.criticals) >= MOST_CRITICALS:
        return None
    taken = [FIRE, EVERYTHING, *(critical.id for critical in ship.criticals)]
    return Critical(slug(row.name, taken, "critical"), row.name, *effects, row.permanent, no_flights)


def suffer(play: AnyPlay, unit: str, purpose: str, roll: int, row: CriticalRow) -> None:
    """criticals.chart: throw for whatever the row leaves to the dice, and mark it on the ship."""
    ship: Ship = get(play.state.units, unit)
    damage = throw(play.dice, f"{purpose}/damage", row.damage)
    crew = 0 if ship.crew_left is None else throw(play.dice, f"{purpose}/crew", row.crew)
    fires = min(throw(play.dice, f"{purpose}/fires", row.fires), MOST_FIRES - ship.fires)
    weapon = name = None
    if at_risk := weapons_at_risk(ship, row.weapon_lost):
        drawn = play.dice.one(f"{purpose}/weapon", f"d{len(at_risk)}") if at_risk[1:] else 1
        weapon, name = at_risk[drawn - 1]
    lasting = lasting_effect(ship, row, weapon)
    name = name if lasting else None
    why = play.setup.rules.cite("criticals.chart", row.name)
    play.record(CriticalHit(unit, roll, row.name, damage, crew, fires, lasting, name, explain=(why,)))
