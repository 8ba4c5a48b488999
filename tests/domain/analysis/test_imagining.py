"""An imagined table agrees with what the side knows, and owes nothing to what it does not."""

from functools import cache
from random import Random

import pytest
from msgspec.structs import replace

from decklog_domain.analysis.admiral import admirals_order
from decklog_domain.analysis.candidates import candidates
from decklog_domain.analysis.players import at_random, built_in
from decklog_domain.analysis.trial import Start, Trial
from decklog_domain.analysis.viewpoint import Viewpoint
from decklog_domain.importing.scenario import set_up, shipped_scenario
from decklog_domain.kit.dice import RandomDice
from decklog_domain.kit.state import get, with_unit
from decklog_domain.rulesets import SHIPPED
from decklog_domain.rulesets.cas.orders import Helm, Plot
from decklog_domain.rulesets.cas.state import Datum
from decklog_domain.rulesets.ironclads.orders import LayMines
from decklog_domain.table.point import Point, distance

SCENARIOS = [(name, scenario) for name in SHIPPED.ids for scenario in SHIPPED.latest(name).scenario_ids]


def trial_of(name, scenario, seed=0):
    ruleset = SHIPPED.latest(name)
    return Trial(ruleset, *set_up(ruleset, scenario, Random(seed)))


@cache
def moments(name, scenario, club=False):
    """Each position of one game, in which every fourth order or so is a random one."""
    written = shipped_scenario(SHIPPED.latest(name), scenario) | ({"id": "custom"} if club else {})
    trial, random, found = trial_of(name, written), Random(1), []
    while trial.result is None:
        found.append(trial.copy())
        side, player = random.choice(trial.waiting_for), at_random if random.random() < 0.25 else built_in
        trial.give_first(side, player(trial, side, random), RandomDice(random))
    return found


def changed(trial, **parts):
    return Trial.at(trial.ruleset, Start(trial.setup, replace(trial.state, **parts), trial.turn, None, trial.past))


def assert_alike_to(side, one, other):
    """They differ, and yet the side imagines, considers and does the same in both. Its guesses do vary by seed."""
    assert one.state != other.state
    views = Viewpoint.of(one, side), Viewpoint.of(other, side)
    guesses = [[view.imagine(seed).state for seed in range(12)] for view in views]
    assert guesses[0] == guesses[1]
    assert any(guess != guesses[0][0] for guess in guesses[0])
    assert candidates(views[0]) == candidates(views[1])
    assert admirals_order(views[0], 1, 30_000) == admirals_order(views[1], 1, 30_000)


def test_a_sealed_plot_is_not_read():
    one, other = trial_of("cas", "cruiser-action"), trial_of("cas", "cruiser-action")
    ship = one.state.afloat("japan")[0]
    for trial, turn in ((one, 20), (other, -20)):
        trial.give("japan", Plot((Helm(ship.id, ship.speed, turn),)), RandomDice(Random(0)))
    assert_alike_to("us", one, other)


def test_a_hidden_submarine_is_not_found():
    one, other = trial_of("cas", "submarine-hunt", 1), trial_of("cas", "submarine-hunt", 2)
    boats = [replace(ship, speed=1, depth="deep") if ship.hidden else ship for ship in other.state.units]
    assert_alike_to("britain", one, changed(other, units=tuple(boats)))


def test_mines_are_not_found():
    one, other = trial_of("ironclads", "river-passage"), trial_of("ironclads", "river-passage")
    for trial, sites in ((one, (1, 2)), (other, (3,))):
        trial.give("confederate", LayMines(sites), RandomDice(Random(0)))
        while "union" not in trial.waiting_for:
            trial.give("confederate", trial.suggestion("confederate"), RandomDice(Random(0)))
    assert_alike_to("union", one, other)


def test_a_marker_is_not_looked_under():
    one = next(t for t in moments("cruel-seas", "channel-convoy") if t.waiting_for == ("british",) and t.state.drawn)
    unseen = [craft for craft in one.state.units if craft.side == "german" and not craft.seen]
    disguise = one.state.units[0].line
    others = [replace(c, name="Decoy", line=disguise, speed=0, loaded=0) if c in unseen else c for c in one.state.units]
    assert_alike_to("british", one, changed(one, units=tuple(others)))


@pytest.mark.parametrize("club", [False, True], ids=["shipped", "club"])
@pytest.mark.parametrize(("name", "scenario"), [each for each in SCENARIOS if each[0] not in ("vas", "skirmish")])
def test_a_side_would_see_an_imagined_table_just_as_it_sees_the_real_one_and_can_play_it_out(name, scenario, club):
    for number, trial in list(enumerate(moments(name, scenario, club)))[::3]:
        for side in trial.waiting_for:
            imagined = Viewpoint.of(trial, side).imagine(number)
            assert imagined.view(side) == trial.view(side)
            assert imagined.waiting_for == trial.waiting_for
            if number % 45 == 0:
                assert imagined.play_out(Random(number))


def test_a_craft_that_was_seen_is_known_again_under_its_marker():
    trial = trial_of("cruel-seas", shipped_scenario(SHIPPED.latest("cruel-seas"), "channel-convoy") | {"id": "custom"})
    boat = next(craft for craft in trial.state.units if craft.side == "german" and not craft.seen)
    line = replace(boat.line, name="One of a kind")
    trial.past.append(with_unit(trial.state, boat.id, seen=True, damage_taken=3, line=line))
    guessed = get(Viewpoint.of(trial, "british").imagine(0).state.units, boat.id)
    assert (guessed.line, guessed.damage, guessed.seen) == (line, 3, False)


def test_a_lost_boat_is_put_within_her_reach_of_where_she_was_last_located():

    trial, datum = trial_of("cas", "submarine-hunt"), Datum(Point(3_000_000, 15_000_000), 90, 0)
    units = [replace(ship, last_located=datum) if ship.hidden else ship for ship in trial.state.units]
    viewpoint = Viewpoint.of(changed(trial, units=tuple(units), clock=2), "britain")
    places = [ship.at for seed in range(20) for ship in viewpoint.imagine(seed).state.units if ship.hidden]
    # Two turns at 7 knots, and a knot is 100 yards a turn.
    assert len(places) == 40 and 700_000 < max(distance(at, datum.at) for at in places) <= 1_400_001


@pytest.mark.parametrize(("name", "scenario"), SCENARIOS)
def test_candidates_are_few_distinct_and_legal_on_the_real_table(name, scenario):
    kinds, most = set(), 0
    for trial in moments(name, scenario)[::7]:
        side = trial.waiting_for[-1]
        found = candidates(Viewpoint.of(trial, side))
        assert found[0] == trial.suggestion(side) and len(set(found)) == len(found) <= 36
        for order in found:
            trial.copy().give(side, order, RandomDice(Random(0)))
        kinds, most = kinds | set(map(type, found)), max(most, len(found))
    assert most >= 10 and len(kinds) >= 2
