"""Small Victory at Sea positions. Blue's Alpha and Red's Zulu are plain ships with nothing to modify a shot."""

from contextlib import contextmanager

import pytest

from decklog_domain.errors import IllegalOrder
from decklog_domain.kit.dice import EnteredDice
from decklog_domain.kit.play import Play
from tests.support.tabletop import Tabletop

HULL = {"speed": 6, "turning": 1, "target": 4, "armour": 4, "damage": 30, "crew": 30}
BOAT = {"speed": 4, "submerged_speed": 2, "turning": 2, "armour": 2, "damage": 9}


def gun(name="Gun", **ratings):
    return {"name": name, "kind": "main", "range": 40, "attack_dice": 1, "damage_dice": 1} | ratings


def ship(name, x, y, heading=0, **ratings):
    return {"name": name, "x": x, "y": y, "heading": heading, "weapons": [gun()]} | HULL | ratings


def alpha(x=20, y=10, heading=0, **ratings):
    return ship("Alpha", x, y, heading, **ratings)


def zulu(x=20, y=20, heading=0, **ratings):
    """Ten inches dead ahead of Alpha, and stern on."""
    return ship("Zulu", x, y, heading, **ratings)


def table(blue=None, red=None, phase="initiative", positions="tracked", house_rules=None, **scenario):
    """In any later phase Blue has the initiative and is next, no ship has acted, and in the attack all moved 5"."""
    sides = [{"name": "Blue", "units": blue or [alpha()]}, {"name": "Red", "units": red or [zulu()]}]
    game = Tabletop("vas", {"sides": sides, **scenario}, positions, house_rules)
    if phase != "initiative":
        game.arrange(phase=phase, initiative="blue", pending=tuple(unit.id for unit in game.state.units))
    for unit in game.state.units if phase == "attack" else ():
        game.arrange_unit(unit.id, speed=5)
    return game


def move(game, speed, dice=(), unit="alpha", **more):
    return game.order(game.unit(unit).side, {"type": "move", "unit": unit, "speed": speed, **more}, dice)


def act(game, action, dice=(6,), unit="alpha", **more):
    return game.order(game.unit(unit).side, {"type": "special_action", "unit": unit, "action": action, **more}, dice)


def fire(game, dice=(), unit="alpha", salvos=None, **salvo):
    salvos = [{"weapon": "gun", "target": "zulu"} | salvo] if salvos is None else salvos
    return game.order(game.unit(unit).side, {"type": "fire", "unit": unit, "salvos": salvos}, dice)


def repair(game, job, dice=()):
    return game.order("blue", {"type": "repair", "unit": "alpha", "job": job}, dice)


def end_turn(game, dice=()):
    """Go straight to the End Phase."""
    game.arrange(phase="damage_control", initiative="blue", next_side="blue", pending=())
    return game.order("blue", {"type": "pass"}, dice)


def next_phase(game, phase, side="blue"):
    pending = tuple(unit.id for unit in game.state.units if unit.in_action)
    game.arrange(phase=phase, initiative=side, next_side=side, pending=pending)


def amend(game, unit, **changes):
    """Gives the reason why the game is then over, if it is."""
    play = Play(game.setup, game.state, EnteredDice(()), game.ruleset.evolve)
    game.ruleset.amend(play, unit, changes)
    game.state, game.result = play.state, None
    return play.ending


@contextmanager
def refused(rule, words=""):
    with pytest.raises(IllegalOrder) as caught:
        yield
    assert caught.value.rule == f"vas.{rule}"
    assert words in caught.value.detail
