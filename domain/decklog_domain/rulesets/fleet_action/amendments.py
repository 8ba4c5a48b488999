"""What an umpire may set on a ship, and what follows from it without dice."""

from collections.abc import Mapping
from typing import Any

from msgspec.structs import replace

from decklog_domain.kit.chart import every_row
from decklog_domain.kit.choices import Flag, OneOf, Option, Several, Simple, Whole
from decklog_domain.kit.placing import amended_place, place_fields
from decklog_domain.kit.state import get
from decklog_domain.rulesets.fleet_action.criticals import lasting_effect, row_for, weapons_at_risk
from decklog_domain.rulesets.fleet_action.facts import ShipAmended
from decklog_domain.rulesets.fleet_action.narrative import critical_card, spoken
from decklog_domain.rulesets.fleet_action.sequence import is_over
from decklog_domain.rulesets.fleet_action.state import MOST_FIRES, Critical, FleetState, Ship, Status
from decklog_domain.rulesets.fleet_action.tables import AnyPlay, FleetSetup


def _addable(setup: FleetSetup, ship: Ship) -> dict[str, Critical]:
    """The lasting criticals by name. With no die to choose a weapon, it is the first that works."""
    found = {}
    for row in (row_for(setup.rules, ship.line, row) for row in every_row(setup.rules.criticals)):
        weapon = next((mount for mount, _ in weapons_at_risk(ship, row.weapon_lost)), None)
        if critical := lasting_effect(ship, row, weapon):
            found[row.name] = critical
    return found


def amendable(setup: FleetSetup, state: FleetState, unit: str, full_crew: int | None = None) -> tuple[Simple, ...]:
    ship = get(state.units, unit)
    fields: list[Simple] = [Whole("damage_left", "Damage points left", 0, ship.line.damage, default=ship.damage_left)]
    if full_crew is not None:
        fields.append(Whole("crew_left", "Crew left", 0, full_crew, default=ship.crew_left))
    fields.append(Whole("fires", "Fires", 0, MOST_FIRES, default=ship.fires))
    if ship.criticals:
        held = tuple(Option(critical.id, critical_card(critical)) for critical in ship.criticals)
        fields.append(Several("clear_criticals", "Criticals to clear", held))
    addable = (Option(name, spoken(name)) for name in _addable(setup, ship))
    fields.append(OneOf("add_critical", "Critical to add (its lasting effect only)", (Option(None, "none"), *addable)))
    fields.append(Flag("withdrawn", "Has left the table", ship.status == "withdrawn"))
    return (*fields, *place_fields(setup, ship, "inch"))


def _status(ship: Ship, damage_left: int, crew_left: int | None, withdrawn: bool) -> Status:
    if damage_left == 0:
        return ship.status if ship.damage_left == 0 else "silenced" if ship.ashore else "sunk"
    if crew_left == 0:
        return "adrift"
    return "withdrawn" if withdrawn else "in_action"


def amend(play: AnyPlay, unit: str, changes: Mapping[str, Any]) -> None:
    """table.amendments. If that leaves no ship to act in the phase, a `pass` moves the game on."""
    setup: FleetSetup = play.setup
    ship: Ship = get(play.state.units, unit)
    damage_left, crew_left = changes.get("damage_left", ship.damage_left), changes.get("crew_left", ship.crew_left)
    status = _status(ship, damage_left, crew_left, changes.get("withdrawn", ship.status == "withdrawn"))
    crippled = damage_left <= ship.crippled_at
    criticals = [critical for critical in ship.criticals if critical.id not in changes.get("clear_criticals", ())]
    if added := changes.get("add_critical"):
        criticals.append(_addable(setup, ship)[added])
    at, heading = amended_place(ship, changes)
    if at is not None and status != "withdrawn":
        at = setup.nearest_on_table(at)
    play.record(
        ShipAmended(
            unit=unit,
            status=status,
            damage_left=damage_left,
            crew_left=crew_left,
            crippled=crippled,
            fires=changes.get("fires", ship.fires),
            criticals=tuple(criticals),
            mounts=ship.mounts if crippled else tuple(replace(mount, wrecked=False) for mount in ship.mounts),
            at=at,
            heading=heading,
            explain=(setup.rules.cite("table.amendments", "amended"),),
        )
    )
    is_over(play)
