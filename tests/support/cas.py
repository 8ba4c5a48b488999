"""A small Command at Sea position: Blue's gunship, and 4,000 yards off her starboard beam Red's target."""

from contextlib import contextmanager

import pytest

from decklog_domain.errors import IllegalOrder
from decklog_domain.rulesets.cas.state import Trouble
from tests.support.tabletop import Tabletop

NO_CRITICAL, ONE_CRITICAL = 5, 6
"""The D6 for a hit of under a tenth of the points left."""


def weapon(name, role, damage, **more):
    return {"name": name, "role": role, "short_range": 5000, "short_hit": 50, "short_damage": damage} | more


GUNSHIP = {
    "name": "Gunship",
    "size": "B",
    "points": 1000,
    "speed": 30,
    "x": 10_000,
    "y": 10_000,
    "heading": 0,
    "sensors": ["sonar"],
    "weapons": [
        weapon("heavy", "main", 10, short_penetration=11),
        weapon("light", "secondary", 10, short_penetration=10),
        weapon("tubes", "torpedo", 70),
        weapon("charges", "asw", 40),
    ],
}
CRUISER = {
    "name": "Target",
    "size": "B",
    "points": 1000,
    "speed": 32,
    "belt": 10,
    "deck": 3,
    "x": 14_000,
    "y": 10_000,
    "heading": 0,
    "main_directors": 1,
    "aa_directors": 1,
    "sensors": ["radar", "searchlight"],
    "weapons": [
        weapon("turrets", "main", 20, mounts=2, short_penetration=1),
        weapon("flak", "area_aa", 6, short_penetration=1),
        weapon("fish", "torpedo", 80),
        weapon("pom-poms", "light_aa", 8, short_penetration=1),
    ],
}
BOAT = {
    "name": "Target",
    "size": "E",
    "points": 1000,
    "speed": 18,
    "submerged_speed": 8,
    "starting_depth": "shallow",
    "x": 11_000,
    "y": 10_000,
    "heading": 0,
    "sensors": ["periscope", "sonar"],
    "weapons": [weapon("fish", "torpedo", 80), weapon("deck gun", "main", 4)],
}


class Action(Tabletop):
    """A submerged boat begins in view, unless she is not to be `found`.

    Torpedoes arrive at once, unless the `rules` give them a run, so that a test of a hit takes one order.
    """

    def __init__(
        self, target=CRUISER, gunship=GUNSHIP, *, consort=None, positions="tracked", rules=None, found=True, **scenario
    ):
        sides = [{"name": "Blue", "units": [gunship]}, {"name": "Red", "units": [target, *filter(None, [consort])]}]
        scenario = {"sides": sides, "width": 40_000, "depth": 40_000, "turn_limit": 100} | scenario
        rules = rules or {}
        super().__init__("cas", scenario, positions, rules | {"torpedoes": {"run": 0} | rules.get("torpedoes", {})})
        for ship in self.state.units if found else ():
            self.arrange_unit(ship.id, hidden=False)

    @property
    def target(self):
        return self.unit("target")

    def afflict(self, *troubles, **changes):
        """Each trouble is the arguments of a Trouble."""
        self.arrange_unit("target", troubles=tuple(Trouble(*trouble) for trouble in troubles), **changes)

    def attack(self, side, *attacks, dice=(), kind="attacks"):
        """Go straight to that side's attacks, which are the last of the turn."""
        self.arrange(to_attack=(side,))
        return self.order(side, {"type": "attack", kind: list(attacks)}, dice)

    def shoot(self, weapon, *dice, **more):
        return self.attack("blue", {"unit": "gunship", "weapon": weapon, "target": "target"} | more, dice=dice)

    def reply(self, weapon, *dice, **more):
        return self.attack("red", {"unit": "target", "weapon": weapon, "target": "gunship"} | more, dice=dice)

    def shell(self, roll, *dice):
        """One penetrating hit of 10 points, with one critical."""
        return self.shoot("heavy", 1, ONE_CRITICAL, roll, *dice)

    def depth_charge(self, blast, roll, *dice):
        """One hit of that class, with one critical."""
        return self.shoot("charges", {"lethal": 1, "major": 10, "minor": 25}[blast], ONE_CRITICAL, roll, *dice)

    def end_turn(self, *dice):
        return self.attack("blue", dice=dice)

    def intermediate_turn(self, *dice):
        self.order("blue", {"type": "move_clock_on"})
        return self.order("red", {"type": "move_clock_on"}, dice)

    def plot(self, **helm):
        """The target's plot, with the gunship stopped."""
        self.order("red", {"type": "plot", "ships": [{"unit": "target"} | helm]})
        return self.order("blue", {"type": "plot", "ships": [{"unit": "gunship", "speed": 0}]})

    def may_plot(self):
        """The target's speeds, turns and depths, as her form offers them."""
        entry = self.ruleset.choices(self.setup, self.view("red"), "red")[0].fields[0].entries[0]
        return {
            field.name: [o.value for o in field.options] if field.name == "depth" else (field.least, field.most)
            for field in entry.fields
        }

    def troubles(self):
        return [f"{trouble.kind} {trouble.part}".strip() for trouble in self.target.troubles]


@contextmanager
def refused(rule, message=None):
    with pytest.raises(IllegalOrder) as refusal:
        yield
    assert refusal.value.rule == rule
    assert message in (None, refusal.value.detail)


def of_type(facts, name):
    return [fact for fact in facts if type(fact).__name__ == name]
