"""The cadet and the admiral. Their strength over many games is measured by scripts/levels.py."""

from dataclasses import replace
from random import Random

from decklog_domain.analysis import admiral
from decklog_domain.analysis.admiral import admirals_order
from decklog_domain.analysis.simulation import play_one
from decklog_domain.analysis.trial import Trial
from decklog_domain.analysis.viewpoint import Viewpoint
from decklog_domain.importing.scenario import set_up, shipped_scenario
from decklog_domain.kit.dice import RandomDice
from decklog_domain.rulesets import SHIPPED
from decklog_domain.rulesets.fleet_action.orders import Fire, Pass
from tests.support.duel import duel

VAS = SHIPPED.latest("vas")


def at_the_first(kind, scenario):
    trial, dice = Trial(VAS, *set_up(VAS, scenario, Random(0))), RandomDice(Random(0))
    while (order := trial.suggestion(side := trial.waiting_for[0])).__struct_config__.tag != kind:
        trial.give(side, order, dice)
    return Viewpoint.of(trial, side)


def test_the_admiral_overrules_a_captain_who_would_hold_his_fire():
    timid = replace(at_the_first("fire", duel(6)), suggested=Pass())
    assert [type(admirals_order(timid, seed, 20_000)) for seed in range(3)] == [Fire] * 3


def test_a_seed_repeats_his_order_and_another_may_change_it():
    viewpoint = at_the_first("move", "river-plate")
    first = admirals_order(viewpoint, 0, 100_000)
    assert first == admirals_order(viewpoint, 0, 100_000)
    assert any(admirals_order(viewpoint, seed, 100_000) != first for seed in range(1, 20))


def test_his_work_is_bounded_in_the_largest_battle(monkeypatch):
    written, spent, play_on = shipped_scenario(VAS, "denmark-strait"), [], admiral.play_on
    lines = [{k: v for k, v in s["units"][0].items() if k not in ("id", "x", "y")} for s in written["sides"]]
    sides = [{"name": f"Side {n}", "units": [line] * 40} for n, line in enumerate(lines)]
    viewpoint = at_the_first("move", {"sides": sides, "width": 200, "depth": 200, "turn_limit": 10_000})
    monkeypatch.setattr(admiral, "play_on", lambda *given: spent.append(play_on(*given)) or spent[-1])
    admirals_order(viewpoint, 1, 100_000)
    assert 100_000 <= sum(spent) <= 250_000


def test_the_cadet_loses_most_games_to_the_captain():
    sides = ["british", "german"] * 20
    winners = [play_one(VAS, "river-plate", None, 1, game, {side: "cadet"}).winner for game, side in enumerate(sides)]
    assert 1 <= sum(winner == side for winner, side in zip(winners, sides, strict=True)) <= 14
