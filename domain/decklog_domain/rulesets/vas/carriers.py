"""A carrier's deck: putting flights up, and taking them back on."""

from decklog_domain.kit.names import did_you_mean
from decklog_domain.rulesets.fleet_action.special_actions import command_roll, objection_to_any
from decklog_domain.rulesets.vas.facts import FlightsLanded, FlightsLaunched
from decklog_domain.rulesets.vas.orders import SpecialAction
from decklog_domain.rulesets.vas.state import Flight, VasPlay, VasShip, VasState
from decklog_domain.rulesets.vas.tables import Rules
from decklog_domain.table.measures import UNIT
from decklog_domain.table.point import distance


def air_group(state: VasState, carrier: VasShip) -> list[Flight]:
    return [flight for flight in state.flights if flight.carrier == carrier.id and flight.strength]


def ready_to_launch(state: VasState, carrier: VasShip) -> list[Flight]:
    """carriers.deck: a crippled carrier can't launch."""
    return [] if carrier.crippled else [flight for flight in air_group(state, carrier) if not flight.aloft]


def ready_to_land(rules: Rules, state: VasState, carrier: VasShip) -> list[Flight]:
    """carriers.deck: those that are near it. With declared positions, any may be."""
    return [
        flight
        for flight in air_group(state, carrier)
        if flight.aloft and (not flight.at or distance(flight.at, carrier.place) <= rules.air.lands_within * UNIT)
    ]


def _named(rules: Rules, state: VasState, carrier: VasShip, order: SpecialAction) -> list[Flight]:
    if order.action != "launch_aircraft" or order.over:
        raise rules.forbid("actions.launch-aircraft", "`flights` is for Launch Aircraft, and does not go with `over`")
    group = {flight.id: flight for flight in air_group(state, carrier)}
    for unit in order.flights:
        if unit not in group:
            detail = f"{carrier.name} has no flight `{unit}`. {did_you_mean(unit, group)}"
            raise rules.forbid("actions.launch-aircraft", detail)
    return [flight for flight in group.values() if flight.id in order.flights]


def _check(rules: Rules, state: VasState, carrier: VasShip, flights: list[Flight]) -> None:
    if carrier.deck_is_holed:
        fault = "must repair its flight deck first"
    elif len(flights) > rules.air.flights_at_once:
        fault = f"can handle {rules.air.flights_at_once} flights in a turn, not {len(flights)}"
    elif len({flight.aloft for flight in flights}) > 1:
        fault = "may launch flights or land them, but not both in one turn"
    elif not flights[0].aloft and carrier.crippled:
        fault = "is crippled, so it can't launch"
    elif far := [flight for flight in flights if flight.aloft and flight not in ready_to_land(rules, state, carrier)]:
        fault = f'can land only a flight within {rules.air.lands_within}", and {far[0].name} is further off'
    else:
        return
    raise rules.forbid("carriers.deck", f"{carrier.name} {fault}")


def work_the_deck(play: VasPlay, carrier: VasShip, order: SpecialAction) -> None:
    """carriers.deck: Launch Aircraft puts one or two flights up, or takes them back on to rearm."""
    rules = play.setup.rules
    if refusal := objection_to_any(rules, carrier):
        raise refusal
    flights = _named(rules, play.state, carrier, order)
    _check(rules, play.state, carrier, flights)
    if command_roll(play, carrier, "launch_aircraft", rules.actions.needs.launch_aircraft):
        ids = tuple([flight.id for flight in flights])
        play.record(FlightsLanded(carrier.id, ids) if flights[0].aloft else FlightsLaunched(carrier.id, ids))
