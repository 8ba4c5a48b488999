"""Numbers at their bounds, odd fleets, random orders and amendments must never crash or stall a game."""

from contextlib import suppress
from random import Random

import msgspec
import pytest
from msgspec import inspect

from decklog_domain.errors import IllegalOrder
from decklog_domain.importing.documents import bare
from decklog_domain.kit.choices import fill_at_random
from decklog_domain.kit.dice import RandomDice
from decklog_domain.kit.play import Play
from decklog_domain.rulesets import SHIPPED
from tests.support.tabletop import Tabletop

RULESET = SHIPPED.latest("cruel-seas")


def at_the_bounds(value, kind, random):
    kind = bare(kind)
    if isinstance(kind, inspect.StructType):
        types = {field.encode_name: field.type for field in kind.fields}
        return {key: at_the_bounds(item, types[key], random) for key, item in value.items()}
    if isinstance(kind, inspect.DictType):
        return {key: at_the_bounds(item, kind.value_type, random) for key, item in value.items()}
    if random.random() < 0.7:
        return value
    if isinstance(kind, inspect.IntType):
        return random.choice((kind.ge, kind.le))
    return not value if isinstance(kind, inspect.BoolType) else value


def odd_scenario(random):
    scenario = RULESET.scenarios[random.choice(RULESET.scenario_ids)]
    sides = [
        side | {"units": [unit | {"speed": random.choice((1, 2, 30, 500)), "start_speed": 1} for unit in side["units"]]}
        for side in scenario["sides"]
    ]
    conditions = {"night": random.random() < 0.7, "fog": random.random() < 0.3}
    return scenario | {"sides": random.choice((sides, scenario["sides"])), "conditions": conditions, "turn_limit": 5}


def amend_at_random(game, random):
    unit = random.choice(game.state.units).id
    form = RULESET.amendable(game.setup, game.state, unit)
    play = Play(game.setup, game.state, RandomDice(random), RULESET.evolve)
    RULESET.amend(play, unit, fill_at_random(tuple(random.sample(form, 2)), random))
    game.state = play.state
    return play.ending


@pytest.mark.parametrize("seed", range(12))
@pytest.mark.parametrize("positions", ["tracked", "declared"])
def test_the_game_ends_and_the_suggestion_is_always_legal(seed, positions):
    random = Random(seed)
    house_rules = at_the_bounds(RULESET.tables, inspect.type_info(RULESET.part_type("rules")), random)
    game, dice = Tabletop("cruel-seas", odd_scenario(random), positions, house_rules), RandomDice(random)
    for _ in range(1000):
        if game.result or (random.random() < 0.05 and amend_at_random(game, random)):
            return
        (side,) = game.waiting_for
        view, order = game.view(side), game.suggestion(side)
        choice = random.choice(RULESET.choices(game.setup, view, side))
        if random.random() < 0.3:
            drawn = {"type": choice.type} | choice.given | fill_at_random(choice.fields, random)
            with suppress(IllegalOrder):
                candidate = msgspec.convert(drawn, RULESET.order_type)
                RULESET.decide(Play(game.setup, game.state, dice, RULESET.evolve), side, candidate)
                order = candidate
        RULESET.preview(game.setup, view, side, order)
        assert game.told([order, *game.give(side, order, dice)])
    pytest.fail("the game does not end")
