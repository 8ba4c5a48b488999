"""The built-in player's carriers and flights."""

from decklog_domain.kit.facts import Order
from decklog_domain.kit.state import find
from decklog_domain.rulesets.fleet_action.orders import Pass
from decklog_domain.rulesets.fleet_action.special_actions import objection_to_any
from decklog_domain.rulesets.fleet_action.state import enemies
from decklog_domain.rulesets.fleet_action.victory import value
from decklog_domain.rulesets.vas import air_strikes, carriers, flying
from decklog_domain.rulesets.vas.orders import AirStrike, Fly, SpecialAction
from decklog_domain.rulesets.vas.state import Flight, VasShip, VasState
from decklog_domain.rulesets.vas.tables import VasSetup
from decklog_domain.table.measures import UNIT
from decklog_domain.table.point import Point, advance, bearing, distance


def deck_order(setup: VasSetup, state: VasState, carrier: VasShip) -> Order | None:
    """A fighter goes up with the first bomber, and then the other bombers. With none to launch, it lands the spent."""
    rules = setup.rules
    if not carrier.line.has_flight_deck or carrier.deck_is_holed or objection_to_any(rules, carrier):
        return None
    covered = any(each.kind == "fighters" and each.flying and each.armed for each in carriers.air_group(state, carrier))
    ready = carriers.ready_to_launch(state, carrier)
    fighters = [flight for flight in ready if flight.kind == "fighters"]
    bombers = sorted((flight for flight in ready if flight not in fighters), key=lambda flight: -flight.strength)
    spent = [flight for flight in carriers.ready_to_land(rules, state, carrier) if not flight.armed]
    spent.sort(key=lambda flight: (flight.kind == "fighters", -flight.strength))
    flights = [*bombers, *fighters] if covered else [*fighters[:1], *bombers, *fighters[1:]]
    if not carrier.crippled and not bombers and len(spent) >= len(flights):
        flights = spent
    chosen = [flight.id for flight in flights[: rules.air.flights_at_once]]
    in_order = tuple([flight.id for flight in state.flights if flight.id in chosen])
    return SpecialAction(carrier.id, "launch_aircraft", flights=in_order) if chosen else None


def _towards(setup: VasSetup, flight: Flight, to: Point | None) -> Order:
    if flight.at is None or to is None:
        return Pass(flight.id)
    heading = bearing(flight.at, to)
    speed = min(setup.rules.air.of(flight.kind).speed, distance(flight.at, to) // UNIT)
    on_table = setup.on_table(advance(flight.at, heading, speed * UNIT))
    return Fly(flight.id, speed, heading) if speed and on_table else Pass(flight.id)


def _prize(state: VasState, ship: VasShip) -> int:
    """Carriers that can still launch, above all; and what is valuable and nearly done for."""
    deck = 3 if ship.line.has_flight_deck and not ship.crippled else 2
    return deck * value(ship) * 100 // (ship.damage_left + 10 + 5 * len(air_strikes.flak(state, ship)))


def _order(setup: VasSetup, state: VasState, flight: Flight) -> Order:
    carrier = find(state.units, flight.carrier)
    home = carrier.at if carrier and carrier.in_action else None
    in_reach = air_strikes.targets(setup.rules, state, flight)
    if flight.kind == "fighters":
        # They keep over their carrier, unless there are armed bombers that they can get at.
        bombers = [each for each in in_reach if isinstance(each, Flight) and each.armed and each.kind != "fighters"]
        if bombers:
            return AirStrike(flight.id, max(bombers, key=lambda each: each.strength).id)
        return _towards(setup, flight, home)
    ships = [ship for ship in enemies(state.units, flight.side) if ship.on_surface]
    if not flight.armed or not ships:
        return _towards(setup, flight, home)
    best = max(ships, key=lambda ship: _prize(state, ship))
    near = [ship for ship in ships if ship in in_reach]
    if near and (best in near or state.turn == setup.turn_limit):
        return AirStrike(flight.id, max(near, key=lambda ship: _prize(state, ship)).id)
    return _towards(setup, flight, best.at)


def air_order(setup: VasSetup, state: VasState, side: str) -> Order:
    """Fighters go last, to meet bombers that have come in range."""
    return _order(setup, state, min(flying.pending_flights(state, side), key=lambda flight: flight.kind == "fighters"))
