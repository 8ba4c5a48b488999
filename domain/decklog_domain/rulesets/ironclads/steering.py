"""Orders given by pointing at the plot."""

from msgspec.structs import replace

from decklog_domain.kit.choices import Roles
from decklog_domain.kit.facts import Order
from decklog_domain.kit.steering import Ending, Manoeuvre, either_way
from decklog_domain.rulesets.fleet_action.choices import SALVO_ROLES
from decklog_domain.rulesets.ironclads import way
from decklog_domain.rulesets.ironclads.course import plot
from decklog_domain.rulesets.ironclads.orders import Move
from decklog_domain.rulesets.ironclads.state import IroncladState, Vessel
from decklog_domain.rulesets.ironclads.tables import IroncladSetup

ROLES: Roles = {
    "move": {"speed": "course", "turn": "course", "turn_after": "course", "rams": "target", "torpedoes": "target"},
    "fire": SALVO_ROLES,
}


def manoeuvres(setup: IroncladSetup, state: IroncladState, ship: Vessel, begun: Order | None) -> list[Manoeuvre]:
    """The order that is begun keeps its victim, and turns late only if it did. With none, any move may do."""
    rules, base = setup.rules, begun if isinstance(begun, Move) and begun.unit == ship.id else Move(ship.id, 0)
    allowed = way.speeds(rules, ship, way.off_wind(setup, ship.heading))
    ahead, astern = range(max(1, allowed[0]), allowed[-1] + 1), range(allowed[0], min(-1, allowed[-1]) + 1)
    turns = either_way(way.turn_limit(rules, ship, 1))

    def steer(speed: int, turn: int, after: int | None = None) -> Ending:
        second = base.second_turn if speed > 0 and after is None else 0
        order = replace(base, speed=speed, turn=turn, second_turn=second, turn_after=after)
        course = plot(setup, state, ship, order)
        return Ending(order, course.track[-1], course.heading)

    def steer_astern(speed: int, turn: int) -> Ending:
        return steer(speed, base.turn if base.speed < 0 else turn)

    plain = [Manoeuvre("Ahead", (ahead, turns), steer)] if ahead else []
    late = [Manoeuvre("Ahead, turning late", (ahead, turns, range(1, ahead.stop)), steer)] if ahead else []
    if base.turn_after is not None:
        return late
    if base.rams or base.torpedoes:
        return plain
    if 0 in allowed:
        plain.append(Manoeuvre("Stopped", (range(1), either_way(way.turn_limit(rules, ship, 0))), steer))
    if astern:
        plain.append(Manoeuvre("Astern", (astern, range(1)), steer_astern))
    return plain if begun else plain + late
