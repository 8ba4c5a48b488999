"""Craft and positions for the tests of Cruel Seas. The table is 400 cm square, and the sides are `blue` and `red`."""

import msgspec
import pytest

from decklog_domain.errors import IllegalOrder
from tests.support.tabletop import Tabletop


def gun(kind="20mm", **more):
    return {"name": kind, "gun": kind} | more


def boat(name, x=100, y=100, **more):
    """Medium, regular, 60 hull points, and heading north at 12 of its 36 knots: no modifier applies to it."""
    return {"name": name, "x": x, "y": y, "heading": 0, "size": "medium", "hull": 60, "speed": 36} | more


def plane(name, x=100, y=100, **more):
    return boat(name, x, y, **{"aircraft": True, "speed": 80, "hull": 20} | more)


def square(kind, west, south, east, north):
    return {"kind": kind, "outline": [[west, south], [east, south], [east, north], [west, north]]}


def only(facts, kind):
    (fact,) = (fact for fact in facts if type(fact).__name__ == kind)
    return fact


def kinds(facts):
    return [type(fact).__name__ for fact in facts]


def refused(rule, act, *args, **kwargs):
    """The message. With no dice given, a refusal that came after the first die would fail as `dice_needed`."""
    with pytest.raises(IllegalOrder) as refusal:
        act(*args, **kwargs)
    assert refusal.value.rule == f"cruel-seas.{rule}"
    return refusal.value.detail


class Action(Tabletop):
    """Craft go by name. Each helper rigs the bag, so that the only dice rolled are the ones under test."""

    def __init__(self, blue, red=None, positions="tracked", house_rules=None, **scenario):
        red = red or boat("Far", 390, 390)
        fleets = {"blue": blue, "red": red}
        sides = [{"name": side, "units": units if type(units) is list else [units]} for side, units in fleets.items()]
        super().__init__("cruel-seas", {"sides": sides, "width": 400, "depth": 400} | scenario, positions, house_rules)

    def __getitem__(self, name):
        return next(craft for craft in self.state.units if craft.name == name)

    def set(self, name, **changes):
        self.arrange_unit(self[name].id, **changes)

    def _alone_in_the_bag(self, name, phase):
        craft = self[name]
        friends = tuple(other.id for other in self.state.units if other.side == craft.side and other is not craft)
        active = craft.id if phase == "action" else None
        self.arrange(phase=phase, drawn=craft.side, active=active, activated=friends, torpedo_die_drawn=True)
        return craft

    def activate(self, kind, name, dice=(), **fields):
        craft = self._alone_in_the_bag(name, "move")
        return self.order(craft.side, {"type": kind, "unit": craft.id} | fields, dice)

    def move(self, name, speed, *turns, dice=(), **fields):
        turns = [{"point": point, "degrees": degrees} for point, degrees in enumerate(turns, 1)]
        return self.activate("move", name, dice, speed=speed, **{"turns": turns} | fields)

    def act(self, kind, name, dice=(), **fields):
        craft = self._alone_in_the_bag(name, "action")
        return self.order(craft.side, {"type": kind, "unit": craft.id} | fields, dice)

    def fire(self, name, target, dice=(), weapons=(1,), repair=False, **measured):
        shots = [{"weapon": weapon, "target": self[target].id} | measured for weapon in weapons]
        return self.act("engage", name, dice, shots=shots, repair=repair)

    def needs(self, name, target, weapon=1, **measured):
        """The score for that shot, by a dry run."""
        craft, aim = self[name], {"weapon": weapon, "target": self[target].id} | measured
        order = msgspec.convert({"type": "engage", "unit": craft.id, "shots": [aim]}, self.ruleset.order_type)
        return self.ruleset.preview(self.setup, self.view(craft.side), craft.side, order).shots[0].needs

    def _draw(self, activated, torpedo_die_drawn, dice=()):
        self.arrange(phase="draw", drawn=None, active=None, activated=activated, torpedo_die_drawn=torpedo_die_drawn)
        return self.order(self.waiting_for[0], {"type": "draw"}, dice)

    def end_turn(self, dice=()):
        return self._draw(tuple(craft.id for craft in self.state.units), True, dice)

    def run_torpedoes(self, dice=(), **fields):
        """Draw the torpedo die last of all, and run them."""
        self._draw(tuple(craft.id for craft in self.state.units), False)
        return self.order(self.waiting_for[0], {"type": "run_torpedoes"} | fields, dice)
