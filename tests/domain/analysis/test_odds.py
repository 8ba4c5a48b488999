from fractions import Fraction
from math import comb

import msgspec
import pytest

from decklog.workers.procedures import count_odds
from decklog_domain.analysis.odds import odds
from decklog_domain.analysis.simulation import Played, difference, play_one, share, tally
from decklog_domain.kit.dice import Dice
from decklog_domain.rulesets import SHIPPED
from tests.support.logbook import refusal

SHOT = {"distance": 15000, "target_moved": 5}


def chances(ruleset, name, key, house_rules=None, **given):
    found = {}
    for outcome in count_odds(SHIPPED, ruleset, name, given, house_rules):
        found[outcome.result[key]] = found.get(outcome.result[key], 0) + Fraction(outcome.probability)
    return found


@pytest.mark.parametrize(
    ("target", "chance"), [(4, Fraction(1, 2)), (7, Fraction(1, 12)), (8, Fraction(1, 18)), (9, Fraction(1, 36))]
)
@pytest.mark.parametrize("dice", [1, 6])
def test_hits_follow_the_binomial(target, chance, dice):
    expected = {hits: comb(dice, hits) * chance**hits * (1 - chance) ** (dice - hits) for hits in range(dice + 1)}
    assert chances("vas", "to_hit", "hits", target=target, attack_dice=dice, **SHOT) == expected


def test_an_ap_die_on_hood_makes_a_critical_one_time_in_twelve():
    # A 5 beats the armour by 1 and needs a 6; a 6 beats it by 2 and needs a 5: 1/36 + 2/36.
    assert chances("vas", "damage", "criticals", armour=5, damage_dice=1, traits=["ap"])[1] == Fraction(1, 12)


def test_charts_and_other_dice_are_counted_too():
    assert chances("vas", "critical", "effect")["fire"] == Fraction(6, 36)
    assert chances("cas", "critical", "effect", table="surface")["light_aa"] == Fraction(10, 100)
    assert chances("skirmish", "fire", "casualties", firers=9) == {
        2: Fraction(1, 6),
        3: Fraction(4, 6),
        4: Fraction(1, 6),
    }


def test_odds_take_house_rules():
    assert chances("vas", "to_hit", "hits", {"to_hit": {"past_six": [2]}}, target=7, **SHOT)[1] == Fraction(5, 36)


def test_too_many_ways_are_refused():
    with refusal("too_many_outcomes"):
        chances("vas", "damage", "damage", armour=2, damage_dice=40)


@pytest.mark.parametrize("name", SHIPPED.ids)
def test_the_short_cuts_give_the_same_odds_as_counting_every_face_in_order(name):
    class InOrder(Dice):
        def __init__(self, counting):
            self.counting = counting

        def _fall(self, purpose, die, count):
            return self.counting.roll(purpose, count, die)

    ruleset = SHIPPED.latest(name)
    for procedure in ruleset.procedures:
        asked = ruleset.rules, msgspec.convert(procedure.example, procedure.input)
        quick = odds(lambda dice, run=procedure.run, asked=asked: run(*asked, dice))
        assert quick == odds(lambda dice, run=procedure.run, asked=asked: run(*asked, InOrder(dice)))
        assert sum(chance for _, chance in quick) == 1


def test_a_simulated_game_repeats_from_its_seed():
    def run(seed):
        return [play_one(SHIPPED.latest("vas"), "river-plate", None, seed, game) for game in range(8)]

    assert run(1) == run(1) != run(2)


def test_the_intervals_are_wilsons():
    # With no wins in n games, Wilson's upper bound is z² / (n + z²).
    none, half = share("a", 0, 100), share("a", 50, 100)
    assert (none.low, none.high) == pytest.approx((0, 3.8416 / 103.8416))
    assert (half.low, half.high) == pytest.approx((0.4038, 0.5962), abs=1e-4)
    assert difference(half, half) == pytest.approx((0, -0.136, 0.136), abs=1e-3)
    tallied = tally(["a", "b"], [Played("a", 3), Played(None, 9), Played("a", 6)])
    assert ([each.games for each in tallied.shares], tallied.mean_turns) == ([2, 0, 1], 6)
