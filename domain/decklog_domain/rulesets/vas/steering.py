"""Orders given by pointing at the plot."""

from msgspec.structs import replace

from decklog_domain.kit.choices import Roles
from decklog_domain.kit.facts import Order
from decklog_domain.kit.steering import Ending, Manoeuvre, either_way
from decklog_domain.rulesets.fleet_action.choices import SALVO_ROLES
from decklog_domain.rulesets.vas import flying, movement
from decklog_domain.rulesets.vas.orders import Fly, Move
from decklog_domain.rulesets.vas.state import Flight, VasShip, VasState
from decklog_domain.rulesets.vas.tables import VasSetup

ROLES: Roles = {
    "move": {"speed": "course", "turn": "course"},
    "fly": {"speed": "course", "heading": "course"},
    "fire": SALVO_ROLES,
    "special_action": {"over": "target"},
}


def _flying(setup: VasSetup, flight: Flight) -> Manoeuvre:
    def steer(speed: int, heading: int) -> Ending:
        order = Fly(flight.id, speed, heading)
        return Ending(order, flying.plot(setup, flight, order).track[-1], heading)

    return Manoeuvre("Flight", (range(setup.rules.air.of(flight.kind).speed + 1), range(360)), steer)


def manoeuvres(setup: VasSetup, state: VasState, ship: VasShip | Flight, begun: Order | None) -> list[Manoeuvre]:
    """The order that is begun keeps its turn at the end, and its change of depth."""
    if isinstance(ship, Flight):
        return [_flying(setup, ship)]
    base = begun if isinstance(begun, Move) and begun.unit == ship.id else Move(ship.id, 0)

    def steer(speed: int, turn: int) -> Ending:
        order = replace(base, speed=speed, turn=turn, second_turn=base.second_turn if speed else 0)
        course = movement.plot(setup, state, ship, order)
        return Ending(order, course.track[-1], course.heading)

    speeds = range(movement.top_speed(setup.rules, ship) + 1)
    return [Manoeuvre("Ahead", (speeds, either_way(movement.turn_limit(setup.rules, ship))), steer)]
