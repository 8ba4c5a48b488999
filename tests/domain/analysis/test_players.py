"""The simulator's players do as their names say, in every ruleset."""

from random import Random

import pytest

from decklog_domain.analysis.players import PLAYERS
from decklog_domain.analysis.simulation import play_one
from decklog_domain.analysis.trial import Trial
from decklog_domain.importing.scenario import set_up
from decklog_domain.kit.dice import RandomDice
from decklog_domain.kit.facts import Shot
from decklog_domain.rulesets import SHIPPED
from decklog_domain.table.point import distance


def played(name, player, turns):
    """The first side's units at the start and now, and how many shots it fired by its own orders."""
    ruleset, random, shots = SHIPPED.latest(name), Random(1), 0
    trial = Trial(ruleset, *set_up(ruleset, ruleset.scenario_ids[0], random))
    own = trial.setup.side_ids[0]
    start = {unit.id: unit.at for unit in trial.state.units if unit.side == own}
    while trial.result is None and trial.state.turn <= turns:
        side = trial.waiting_for[0]
        offered = PLAYERS[player if side == own else "built-in"](trial, side, random)
        facts = trial.give(side, trial.copy().give_first(side, offered, RandomDice(Random(0))), RandomDice(random))
        shots += sum(isinstance(fact, Shot) and fact.unit in start for fact in facts) * (side == own)
    return [(start[unit.id], unit.at) for unit in trial.state.units if unit.id in start and unit.at], shots


@pytest.mark.parametrize("name", SHIPPED.ids)
def test_a_runner_makes_ground_towards_its_edge_and_holds_its_fire(name):
    (north, shots), (south, _) = played(name, "run-north", 6), played(name, "run-south", 6)
    assert sum(now.y for _, now in north) > sum(now.y for _, now in south)
    assert shots == 0


@pytest.mark.parametrize(("player", "fires"), [("still", False), ("sniper", True)])
def test_a_sniper_fires_from_where_it_began_and_a_still_player_does_not_even_fire(player, fires):
    places, shots = played("vas", player, 10)
    assert [distance(*pair) for pair in places] == [0, 0]
    assert (shots > 0) == fires


@pytest.mark.parametrize(
    ("name", "scenario", "side", "player"),
    [
        ("vas", "convoy", "convoy", "run-west"),
        ("vas", "convoy", "u-boats", "still"),
        ("vas", "coral-sea", "japanese", "random"),
        ("ironclads", "hampton-roads", "union", "still"),
        ("ironclads", "hampton-roads", "union", "run-east"),
    ],
)
def test_a_side_that_does_not_fight_seldom_wins(name, scenario, side, player):
    winners = [play_one(SHIPPED.latest(name), scenario, None, 1, game, {side: player}).winner for game in range(10)]
    assert winners.count(side) <= 2
