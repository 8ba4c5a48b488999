"""How each fact changes the position."""

from collections.abc import Callable, Container
from typing import Any

from msgspec.structs import replace

from decklog_domain.kit.facts import Fact
from decklog_domain.kit.state import evolving, get, unchanged, with_unit
from decklog_domain.rulesets.fleet_action import evolve as shared
from decklog_domain.rulesets.fleet_action.facts import TurnEnded
from decklog_domain.rulesets.vas import facts
from decklog_domain.rulesets.vas.state import Smoke, Spotter, VasState


def _smoke_laid(state: VasState, fact: facts.SmokeLaid) -> VasState:
    return replace(state, smoke=tuple(sorted((*state.smoke, Smoke(fact.unit, fact.track)), key=lambda s: s.unit)))


def _depth_changed(state: VasState, fact: facts.DepthChanged) -> VasState:
    just_dived = fact.submerged and not fact.crash_dive
    return with_unit(state, fact.unit, submerged=fact.submerged, just_dived=just_dived)


def _spotter_launched(state: VasState, fact: facts.SpotterLaunched) -> VasState:
    ship = get(state.units, fact.unit)
    spotters = sorted((*state.spotters, Spotter(ship.side, fact.over, fact.last_turn)), key=lambda s: s.side)
    return with_unit(replace(state, spotters=tuple(spotters)), ship.id, aircraft_left=ship.aircraft_left - 1)


def _spotter_gone(state: VasState, fact: facts.SpotterRecalled | facts.SpotterFiredOn) -> VasState:
    return replace(state, spotters=tuple([spotter for spotter in state.spotters if spotter.side != fact.side]))


def _spotter_fired_on(state: VasState, fact: facts.SpotterFiredOn) -> VasState:
    return shared.fired(_spotter_gone(state, fact) if fact.hits else state, fact.unit, fact.mount)


def _submarine_sought(state: VasState, fact: facts.SubmarineSought) -> VasState:
    return shared.acted(state, get(state.units, fact.unit))


def _with_flights(state: VasState, ids: Container[str], **changes: Any) -> VasState:
    flights = [replace(flight, **changes) if flight.id in ids else flight for flight in state.flights]
    return replace(state, flights=tuple(flights))


def _flights_launched(state: VasState, fact: facts.FlightsLaunched) -> VasState:
    carrier = get(state.units, fact.unit)
    return _with_flights(state, fact.flights, aloft=True, at=carrier.at, heading=carrier.heading)


def _flight_moved(state: VasState, fact: facts.FlightMoved) -> VasState:
    first, last = state.units[0].side, state.units[-1].side
    next_side = last if get(state.flights, fact.unit).side == first else first
    state = replace(state, pending=shared.without(state.pending, fact.unit), next_side=next_side)
    return _with_flights(state, [fact.unit], at=fact.track[-1] if fact.track else None, heading=fact.heading)


def _flight_fired_on(state: VasState, fact: facts.FlightFiredOn) -> VasState:
    state = _with_flights(_with_flights(state, [fact.unit], armed=False), [fact.target], strength=fact.left)
    return state if fact.left else replace(state, pending=shared.without(state.pending, fact.target))


def _flight_amended(state: VasState, fact: facts.FlightAmended) -> VasState:
    state = _with_flights(state, [fact.unit], strength=fact.strength, armed=fact.armed)
    return state if fact.strength else replace(state, pending=shared.without(state.pending, fact.unit))


def _turn_ended(state: VasState, fact: TurnEnded) -> VasState:
    units = [replace(ship, just_dived=False) if ship.just_dived else ship for ship in state.units]
    return shared.turn_ended(replace(state, units=tuple(units), smoke=()), fact)


AIR_STEPS: dict[type[Fact], Callable[[VasState, Any], VasState]] = {
    facts.FlightsLaunched: _flights_launched,
    facts.FlightsLanded: lambda state, fact: _with_flights(state, fact.flights, aloft=False, armed=True, at=None),
    facts.FlightMoved: _flight_moved,
    facts.FlightFiredOn: _flight_fired_on,
    facts.FlightAmended: _flight_amended,
    facts.ShipBombed: lambda state, fact: _with_flights(state, [fact.unit], armed=False),
}
STEPS: dict[type[Fact], Callable[[VasState, Any], VasState]] = {
    **shared.STEPS,
    TurnEnded: _turn_ended,
    facts.SmokeLaid: _smoke_laid,
    facts.DepthChanged: _depth_changed,
    facts.Rammed: unchanged,
    facts.SpotterLaunched: _spotter_launched,
    facts.SpotterFiredOn: _spotter_fired_on,
    facts.SpotterRecalled: _spotter_gone,
    facts.SubmarineSought: _submarine_sought,
    **AIR_STEPS,
}


evolve = evolving(STEPS)
