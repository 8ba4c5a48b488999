"""For play by post: the orders with nothing to decide in them, and standing orders that events have overtaken."""

from collections.abc import Callable
from typing import Any

from msgspec.structs import replace

from decklog_domain.kit.facts import Order
from decklog_domain.kit.state import find
from decklog_domain.rulesets.fleet_action.damage_control import jobs
from decklog_domain.rulesets.fleet_action.orders import EVERYTHING, ChooseFirstMover, Fire, Pass, Repair, RollInitiative
from decklog_domain.rulesets.fleet_action.player import best_repair
from decklog_domain.rulesets.fleet_action.sequence import may_pass, pending_ships
from decklog_domain.rulesets.fleet_action.state import FleetState, Ship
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


def _is_lost(state: FleetState, unit: str) -> bool:
    ship = find(state.units, unit)
    return ship is not None and not ship.in_action


def _fire(state: FleetState, ship: Ship, order: Fire) -> Order | None:
    """Less any salvo whose weapon or target is lost. With none left, the ship holds its fire."""
    out = [mount.id for mount in ship.mounts if ship.is_out(mount)]
    salvos = tuple(salvo for salvo in order.salvos if salvo.weapon not in out and not _is_lost(state, salvo.target))
    if salvos or not order.salvos:
        return replace(order, salvos=salvos)
    return Pass(ship.id) if state.phase == "attack" and ship.id in state.pending else None


def _repair(state: FleetState, ship: Ship, order: Repair) -> Order | None:
    """Nobody can name a critical that has yet to happen, so `all` stands for the most urgent work."""
    if state.phase == "attack":
        return order
    if state.phase != "damage_control" or ship.id not in state.pending:
        return None
    return best_repair(ship, ship.action == "all_hands_on_deck") if order.job == EVERYTHING else order


def still_meant(state: FleetState, order: Order) -> Order | None:
    """Nothing for a ship that is lost, a repair that was not needed, or a first move that the enemy chose."""
    ship = find(state.units, getattr(order, "unit", None) or "")
    if isinstance(order, ChooseFirstMover) and state.phase == "movement":
        return None
    if ship is None:
        return order
    if not ship.in_action:
        return None
    if isinstance(order, Repair):
        return _repair(state, ship, order)
    return _fire(state, ship, order) if isinstance(order, Fire) else order
