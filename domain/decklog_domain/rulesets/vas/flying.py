"""The Air Phase: whose flight may go, and how far."""

from decklog_domain.kit.names import did_you_mean
from decklog_domain.rulesets.fleet_action.facts import PhaseBegan
from decklog_domain.rulesets.fleet_action.orders import Pass
from decklog_domain.rulesets.fleet_action.sequence import check_phase
from decklog_domain.rulesets.vas.facts import FlightMoved
from decklog_domain.rulesets.vas.orders import Fly
from decklog_domain.rulesets.vas.state import Flight, VasPlay, VasState
from decklog_domain.rulesets.vas.tables import Rules, VasSetup
from decklog_domain.table.measures import UNIT
from decklog_domain.table.point import advance


def begin(play: VasPlay) -> bool:
    """carriers.air-phase: after the ships have moved, if any flight is in the air."""
    state = play.state
    if flights := tuple([flight.id for flight in state.flights if flight.flying]):
        assert state.initiative
        play.record(PhaseBegan("air", state.initiative, flights))
    return bool(flights)


def pending_flights(state: VasState, side: str) -> list[Flight]:
    return [flight for flight in state.flights if flight.side == side and flight.id in state.pending]


def nominate(rules: Rules, state: VasState, side: str, unit: str) -> Flight:
    """carriers.air-phase: that flight, if it is this side's and has yet to go."""
    check_phase(rules, state, "air")
    waiting = {flight.id: flight for flight in pending_flights(state, side)}
    if unit not in waiting:
        detail = f"`{unit}` is not a flight of yours that has yet to fly in this turn. {did_you_mean(unit, waiting)}"
        raise rules.forbid("carriers.air-phase", detail)
    return waiting[unit]


def plot(setup: VasSetup, flight: Flight, order: Fly) -> FlightMoved:
    """carriers.air-phase: straight, in any direction, over anything, and never off the table."""
    rules, most = setup.rules, setup.rules.air.of(flight.kind).speed
    if not 0 <= order.speed <= most:
        raise rules.forbid("carriers.air-phase", f'{flight.name} may fly from 0" to {most}", not {order.speed}"')
    if flight.at is None:
        if order.heading is not None:
            raise rules.forbid("table.declared", "Positions are declared in this game, so give no `heading`")
        return FlightMoved(flight.id, (), order.speed, flight.heading)
    heading = flight.heading if order.heading is None else order.heading
    if not 0 <= heading <= 359:
        raise rules.forbid("carriers.air-phase", f"A heading is from 0° to 359°, not {heading}°")
    end = advance(flight.at, heading, order.speed * UNIT)
    if not setup.on_table(end):
        raise rules.forbid("carriers.air-phase", f"{flight.name} may not leave the table")
    return FlightMoved(flight.id, (flight.at, end) if order.speed else (flight.at,), order.speed, heading)


def fly(play: VasPlay, side: str, order: Fly) -> None:
    play.record(plot(play.setup, nominate(play.setup.rules, play.state, side, order.unit), order))


def circle(play: VasPlay, side: str, order: Pass) -> None:
    """carriers.air-phase: a flight that passes stays where it is."""
    rules, state = play.setup.rules, play.state
    for flight in [nominate(rules, state, side, order.unit)] if order.unit else pending_flights(state, side):
        if flight.id not in play.held_by_others:
            play.record(plot(play.setup, flight, Fly(flight.id, 0)))
