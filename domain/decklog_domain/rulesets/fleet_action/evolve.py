"""How each shared fact changes the position."""

from collections.abc import Callable
from typing import Any, TypeVar

from msgspec.structs import replace

from decklog_domain.kit import arrivals, club, objectives
from decklog_domain.kit.facts import Fact
from decklog_domain.kit.state import get, swap, unchanged, with_unit
from decklog_domain.rulesets.fleet_action import facts
from decklog_domain.rulesets.fleet_action.state import FleetState, Mount, Ship, ShipT

StateT = TypeVar("StateT", bound=FleetState)


def without(ships: tuple[str, ...], unit: str) -> tuple[str, ...]:
    if unit not in ships:
        return ships
    place = ships.index(unit)
    return ships[:place] + ships[place + 1 :]


def acted(state: StateT, ship: Ship) -> StateT:
    """The ship, as it now is, has had its go in this phase, and the other side is next."""
    first, last = state.units[0].side, state.units[-1].side
    return replace(
        state,
        units=swap(state.units, ship),
        pending=without(state.pending, ship.id),
        next_side=last if ship.side == first else first,
    )


def _initiative_rolled(state: StateT, fact: facts.InitiativeRolled) -> StateT:
    if fact.winner is None:
        return state
    return replace(state, phase="first_move", initiative=fact.winner, next_side=fact.winner)


def _phase_began(state: StateT, fact: facts.PhaseBegan) -> StateT:
    return replace(state, phase=fact.phase, next_side=fact.first, pending=fact.ships)


def _action_attempted(state: StateT, fact: facts.SpecialActionAttempted) -> StateT:
    return with_unit(state, fact.unit, attempted=fact.action, action=fact.action if fact.succeeded else None)


def ship_moved(state: StateT, fact: facts.ShipMoved) -> StateT:
    if state.close or fact.close_to:
        kept = [pair for pair in state.close if fact.unit not in pair]
        made = [(min(fact.unit, other), max(fact.unit, other)) for other in fact.close_to]
        state = replace(state, close=tuple(sorted(kept + made)))
    at = fact.track[-1] if fact.track else None
    return acted(state, replace(get(state.units, fact.unit), at=at, heading=fact.heading, speed=fact.speed))


def _ships_passed(state: StateT, fact: facts.ShipsPassed) -> StateT:
    for unit in fact.ships:
        state = acted(state, get(state.units, unit))
    return state


def fired(state: StateT, unit: str, mount: Mount) -> StateT:
    """The ship has had its go, and that is how it leaves the weapon."""
    ship = get(state.units, unit)
    if mount not in ship.mounts:
        ship = replace(ship, mounts=tuple([mount if old.id == mount.id else old for old in ship.mounts]))
    elif unit not in state.pending:
        return state
    return acted(state, ship)


def _weapon_fired(state: StateT, fact: facts.WeaponFired) -> StateT:
    return fired(state, fact.unit, fact.mount)


def harmed(ship: ShipT, damage: int, crew: int) -> ShipT:
    crew_left = None if ship.crew_left is None else max(0, ship.crew_left - crew)
    return replace(ship, damage_left=max(0, ship.damage_left - damage), crew_left=crew_left)


def _damaged(state: StateT, fact: facts.DamageRolled | facts.DamageSpread) -> StateT:
    if not (fact.damage or fact.crew):
        return state
    return replace(state, units=swap(state.units, harmed(get(state.units, fact.unit), fact.damage, fact.crew)))


def _critical_hit(state: StateT, fact: facts.CriticalHit) -> StateT:
    ship = harmed(get(state.units, fact.unit), fact.damage, fact.crew)
    criticals = (*ship.criticals, fact.lasting) if fact.lasting else ship.criticals
    return replace(state, units=swap(state.units, replace(ship, fires=ship.fires + fact.fires, criticals=criticals)))


def _ship_crippled(state: StateT, fact: facts.ShipCrippled) -> StateT:
    before = get(state.units, fact.unit).mounts
    mounts = tuple([replace(mount, wrecked=True) if mount.id in fact.wrecked else mount for mount in before])
    return with_unit(state, fact.unit, crippled=True, mounts=mounts)


def _ship_lost(state: StateT, fact: facts.ShipLost) -> StateT:
    state = replace(state, pending=without(state.pending, fact.unit))
    if fact.status in ("sunk", "exploded"):
        return with_unit(state, fact.unit, status=fact.status, damage_left=0)
    return with_unit(state, fact.unit, status=fact.status)


def _repair_attempted(state: StateT, fact: facts.RepairAttempted) -> StateT:
    ship = get(state.units, fact.unit)
    if fact.repaired and fact.critical is None:
        ship = replace(ship, fires=ship.fires - 1)
    elif fact.repaired:
        ship = replace(ship, criticals=tuple([kept for kept in ship.criticals if kept.id != fact.critical]))
    return acted(state, ship)


def turn_ended(state: StateT, fact: facts.TurnEnded) -> StateT:
    first = state.units[0].side
    units = tuple([replace(ship, attempted=None, action=None) if ship.attempted else ship for ship in state.units])
    return replace(
        state, units=units, turns_played=fact.turn, phase="initiative", initiative=None, next_side=first, pending=()
    )


def _ship_amended(state: StateT, fact: facts.ShipAmended) -> StateT:
    if fact.status != "in_action":
        state = replace(state, pending=without(state.pending, fact.unit))
    amended = ("status", "damage_left", "crew_left", "crippled", "fires", "criticals", "mounts", "at", "heading")
    return with_unit(state, fact.unit, **{field: getattr(fact, field) for field in amended})


STEPS: dict[type[Fact], Callable[[Any, Any], Any]] = {
    facts.InitiativeRolled: _initiative_rolled,
    facts.PhaseBegan: _phase_began,
    facts.SpecialActionAttempted: _action_attempted,
    facts.ShipMoved: ship_moved,
    facts.ShipsPassed: _ships_passed,
    facts.WeaponFired: _weapon_fired,
    facts.DamageRolled: _damaged,
    facts.CriticalHit: _critical_hit,
    facts.ShipCrippled: _ship_crippled,
    facts.CrewDepleted: unchanged,
    facts.ShipLost: _ship_lost,
    facts.BlastFelt: unchanged,
    facts.RepairAttempted: _repair_attempted,
    facts.DamageSpread: _damaged,
    facts.TurnEnded: turn_ended,
    facts.ShipAmended: _ship_amended,
    **objectives.STEPS,
    **arrivals.STEPS,
    **club.STEPS,
}
