"""The orders of carriers and flights, as forms."""

from collections.abc import Iterator

from decklog_domain.kit.choices import Choice, OneOf, Option, Several, Simple, Whole
from decklog_domain.rulesets.fleet_action.special_actions import objection_to_any
from decklog_domain.rulesets.vas import air_strikes, carriers, flying
from decklog_domain.rulesets.vas.air_scene import call_sign
from decklog_domain.rulesets.vas.state import Flight, VasShip, VasState
from decklog_domain.rulesets.vas.tables import VasSetup


def deck_choices(setup: VasSetup, state: VasState, carrier: VasShip) -> Iterator[Choice]:
    rules = setup.rules
    if not carrier.line.has_flight_deck or carrier.deck_is_holed or objection_to_any(rules, carrier):
        return
    roll = f"needs {rules.actions.needs.launch_aircraft} on D6 + {carrier.line.command}"
    decks = (
        ("launch", carriers.ready_to_launch(state, carrier)),
        ("land", carriers.ready_to_land(rules, state, carrier)),
    )
    for deed, flights in decks:
        if options := tuple(Option(flight.id, flight.name) for flight in flights):
            field = Several("flights", f"Flights, {rules.air.flights_at_once} at most", options, (options[0].value,))
            given = {"unit": carrier.id, "action": "launch_aircraft"}
            yield Choice("special_action", f"{carrier.name}: {deed} flights ({roll})", {**given}, (field,))


def flight_choices(setup: VasSetup, state: VasState, flight: Flight) -> list[Choice]:
    most = setup.rules.air.of(flight.kind).speed
    course: list[Simple] = [Whole("speed", "Distance", 0, most, "inch", default=0)]
    course += [Whole("heading", "Heading", 0, 359, "degree", default=flight.heading)] * setup.tracked
    found = [Choice("fly", f"Fly {call_sign(flight)}", {"unit": flight.id}, tuple(course))]
    if targets := air_strikes.targets(setup.rules, state, flight):
        options = tuple(Option(each.id, call_sign(each) if isinstance(each, Flight) else each.name) for each in targets)
        fields: list[Simple] = [OneOf("target", "Target", options, options[0].value)]
        if not setup.tracked and (cover := air_strikes.cover(setup.rules, state, targets[0])):
            label = f'Enemy fighters within {setup.rules.air.cover_within}" of it'
            fields.append(
                Several("covered_by", label, tuple(Option(each.id, each.name) for each in cover), measured=True)
            )
        found.insert(0, Choice("air_strike", f"Attack with {call_sign(flight)}", {"unit": flight.id}, tuple(fields)))
    return found


def circle_choice(state: VasState, side: str) -> Choice:
    flights = [Option(flight.id, flight.name) for flight in flying.pending_flights(state, side)]
    options = (*flights, Option(None, "All that have yet to fly"))
    return Choice("pass", "Circle", fields=(OneOf("unit", "Flight", options, options[0].value),))
