"""Small Victory on the Rivers positions. Blue's Alpha and Red's Zulu are plain iron steamers, lying stopped."""

from contextlib import contextmanager

import msgspec
import pytest

from decklog_domain.errors import IllegalOrder
from tests.support.tabletop import Tabletop
from tests.support.vas import amend, end_turn, fire, move, next_phase, repair

__all__ = ["amend", "end_turn", "fire", "move", "next_phase", "repair"]

HULL = {"speed": 10, "turning": 2, "target": 4, "armour": 4, "damage": 60}
WOOD = {"armour": 2, "wooden": True}
FORT = {"speed": 0, "turning": 0, "traits": ["battery"]}


def gun(name="Gun", **ratings):
    return {"name": name, "range": 40, "attack_dice": 1, "damage_dice": 1} | ratings


def ship(name, x, y, heading=0, **ratings):
    return {"name": name, "x": x, "y": y, "heading": heading, "weapons": [gun()]} | HULL | ratings


def alpha(x=20, y=10, heading=0, **ratings):
    return ship("Alpha", x, y, heading, **ratings)


def zulu(x=20, y=30, heading=0, **ratings):
    """Twenty inches dead ahead of Alpha, and stern on."""
    return ship("Zulu", x, y, heading, **ratings)


def across(kind, south=13, north=14):
    """A strip of terrain across Alpha's bows."""
    return {"kind": kind, "outline": [[10, south], [30, south], [30, north], [10, north]]}


def table(blue=None, red=None, phase="movement", positions="tracked", house_rules=None, **scenario):
    """Blue has the initiative and is next, and no ship has acted."""
    sides = [{"name": "Blue", "units": blue or [alpha()]}, {"name": "Red", "units": red or [zulu()]}]
    game = Tabletop("ironclads", {"sides": sides, **scenario}, positions, house_rules)
    if phase != "initiative":
        next_phase(game, phase)
    return game


def move_again(game, speed, dice=(), **more):
    """Alpha's move in the next turn."""
    next_phase(game, "movement")
    return move(game, speed, dice, **more)


def where(game, unit="alpha"):
    found = game.unit(unit)
    return found.at.x, found.at.y, found.heading


def preview(game, **order):
    return game.ruleset.preview(game.setup, game.state, "blue", msgspec.convert(order, game.ruleset.order_type))


def score(game):
    return game.ruleset.scores(game.setup, game.state)


@contextmanager
def refused(rule, words=""):
    with pytest.raises(IllegalOrder) as caught:
        yield
    assert (caught.value.rule, words in caught.value.detail) == (f"ironclads.{rule}", True), caught.value.detail
