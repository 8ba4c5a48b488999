"""Orders given by pointing at the plot."""

from msgspec.structs import replace

from decklog_domain.kit.choices import Roles
from decklog_domain.kit.facts import Order
from decklog_domain.kit.state import find
from decklog_domain.kit.steering import Ending, Manoeuvre, either_way
from decklog_domain.rulesets.cruel_seas import helm
from decklog_domain.rulesets.cruel_seas.movement import course_of
from decklog_domain.rulesets.cruel_seas.orders import Fly, Move, Turn
from decklog_domain.rulesets.cruel_seas.state import Craft, Sea
from decklog_domain.rulesets.cruel_seas.tables import Waters

ROLES: Roles = {
    "move": {"speed": "course", "turns": "course", "ram": "target"},
    "fly": {"speed": "course", "heading": "course"},
    "engage": {"bomb": "target", "distance": "measurement", "arc": "measurement", "obscured": "measurement"},
}


def manoeuvres(waters: Waters, sea: Sea, craft: Craft, begun: Order | None) -> list[Manoeuvre]:
    """A vessel turns alike at every turning point. With no order begun, it may also turn differently at each."""
    rules, (least, most) = waters.rules, helm.speeds(craft)
    speeds = range(least, most + 1)
    base = begun if isinstance(begun, Move) and begun.unit == craft.id else Move(craft.id, 0)
    if craft.status != "fighting" or (base.ram and not find(sea.units, base.ram)):
        return []

    def ending(order: Move | Fly) -> Ending:
        course = course_of(waters, sea, craft, order)
        return Ending(order, course.track[-1], course.heading)

    def steer(speed: int, *degrees: int) -> Ending:
        """The last angle given serves for the turning points that are left."""
        count = len(helm.turn_points(rules, craft.line.size, speed))
        angles = [*degrees, *degrees[-1:] * count][:count]
        turns = tuple([Turn(point, angle) for point, angle in enumerate(angles, 1) if angle])
        return ending(replace(base, speed=speed, turns=turns))

    if craft.line.aircraft:
        return [Manoeuvre("Flight", (speeds, range(360)), lambda speed, heading: ending(Fly(craft.id, speed, heading)))]
    turns = either_way(helm.turn_angle(rules, craft.line) if helm.can_turn(rules, craft) else 0)
    even = Manoeuvre("Ahead", (speeds, turns), steer)
    return [even] if begun else [even, Manoeuvre("Weaving", (speeds, turns, turns), steer)]
