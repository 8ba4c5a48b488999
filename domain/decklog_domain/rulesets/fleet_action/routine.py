"""For play by post: the orders with nothing to decide in them, and standing orders that events have overtaken."""

from collections.abc import Callable
from typing import Any

from msgspec.structs import replace

from decklog_domain.kit.facts import Order
from decklog_domain.kit.state import find
from decklog_domain.rulesets.fleet_action.damage_control import jobs
from decklog_domain.rulesets.fleet_action.orders import EVERYTHING, Fire, Pass, Repair, RollInitiative
from decklog_domain.rulesets.fleet_action.sequence import may_pass, pending_ships
from decklog_domain.rulesets.fleet_action.state import FleetState
from decklog_domain.rulesets.fleet_action.tables import FleetSetup


def routine(setup: FleetSetup, state: FleetState, side: str, can_fire: Callable[[Any, Any, Any], bool]) -> Order | None:
    """The initiative; holding fire once no ship has a target; and a repair where all the work can be tried at once."""
    if state.phase == "initiative":
        return RollInitiative()
    ships = pending_ships(state.units, state, side)
    if may_pass(state) and not state.pending:
        return Pass()
    if state.phase == "attack" and not any(can_fire(setup, state, ship) for ship in ships):
        return Pass()
    for ship in ships if state.phase == "damage_control" else ():
        offered = jobs(ship, ship.action == "all_hands_on_deck")
        if not offered:
            return Pass(ship.id)
        if offered[0] == EVERYTHING or len(offered) == 1:
            return Repair(ship.id, offered[0])
    return None


def _is_lost(state: FleetState, unit: str | None) -> bool:
    ship = find(state.units, unit or "")
    return ship is not None and not ship.in_action


def still_meant(state: FleetState, order: Order) -> Order | None:
    """Nothing for a ship that is lost. Otherwise the order, less any salvo whose weapon or target is."""
    if _is_lost(state, getattr(order, "unit", None)):
        return None
    if not isinstance(order, Fire) or not (ship := find(state.units, order.unit)):
        return order
    out = [mount.id for mount in ship.mounts if ship.is_out(mount)]
    salvos = tuple(salvo for salvo in order.salvos if salvo.weapon not in out and not _is_lost(state, salvo.target))
    if salvos == order.salvos:
        return order
    if salvos:
        return replace(order, salvos=salvos)
    return Pass(ship.id) if state.phase == "attack" and ship.id in state.pending else None
