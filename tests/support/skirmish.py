"""Small skirmishes for tests. Blue's `a` stands at (10, 10) and acts before Red's `z`, unless a test says otherwise."""

import pytest

from decklog_domain.errors import IllegalOrder
from tests.support.tabletop import Tabletop


def arms(kind, count=1, **more):
    return {"name": kind, "kind": kind, "count": count, **more}


def squad(unit_id, x=10, y=10, figures=9, initiative=1, **more):
    line = {"name": unit_id.upper(), "figures": figures, "initiative": initiative, "morale": 7}
    return {"id": unit_id, "x": x, "y": y, **line, "weapons": [arms("rifle", figures)], **more}


def area(kind, west, south, east, north):
    return {"kind": kind, "outline": [[west, south], [east, south], [east, north], [west, north]]}


def field(blue, red, positions="tracked", house_rules=None, **scenario):
    sides = [{"name": "Blue", "units": blue}, {"name": "Red", "units": red}]
    return Tabletop("skirmish", {"sides": sides, "width": 72, "depth": 48, **scenario}, positions, house_rules)


def duel(gap=5, a=(), z=(), **more):
    """`z` is `gap` inches east of `a`."""
    return field([squad("a", **{"initiative": 5, **dict(a)})], [squad("z", x=10 + gap, **dict(z))], **more)


def act(table, kind, unit, dice=(), **more):
    return table.order(table.unit(unit).side, {"type": kind, "unit": unit, **more}, dice)


def move(table, unit, pace, inches, heading=90, dice=()):
    return act(table, "move", unit, dice, pace=pace, heading=heading, distance=round(inches * 1000))


def only(facts, name):
    (fact,) = [fact for fact in facts if type(fact).__name__ == name]
    return fact


def shifts(fact):
    return {reason.text: reason.value for reason in fact.explain}


def refusal(table, kind, unit=None, **more):
    """The rule, without its prefix, and the words. No dice are given, so it must come before the first."""
    order = {"type": kind, **({"unit": unit} if unit else {}), **more}
    with pytest.raises(IllegalOrder) as refused:
        table.order(table.waiting_for[0], order)
    assert refused.value.rule in {rule.id for rule in table.ruleset.rulebook}
    return refused.value.rule.removeprefix("skirmish."), refused.value.detail
