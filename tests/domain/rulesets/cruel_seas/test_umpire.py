"""Scoring, amendments, stat lines and the rulebook."""

import pytest

from decklog_domain.errors import BadDocument
from decklog_domain.kit.dice import EnteredDice
from decklog_domain.kit.play import Play
from decklog_domain.rulesets import SHIPPED
from decklog_domain.table.point import Point
from tests.support.cruel_seas import Action, boat, gun, plane, square


def amend(sea, name, **changes):
    play = Play(sea.setup, sea.state, EnteredDice(()), sea.ruleset.evolve)
    sea.ruleset.amend(play, sea[name].id, changes)
    sea.state = play.state
    return play


def scores(sea):
    return sea.ruleset.scores(sea.setup, sea.state)


def test_damage_scores_half_in_proportion():
    sea = Action(boat("A", points=100))
    sea.set("A", damage_taken=30)
    assert scores(sea) == {"blue": 0, "red": 25}


@pytest.mark.parametrize(("heading", "blue", "red"), [(90, 30, 0), (0, 0, 45)])
def test_a_merchant_ship_scores_only_by_the_exit_edge_and_is_driven_off_by_any_other(heading, blue, red):
    merchant = boat("M", 395, 395, heading=heading, merchant=True, points=60)
    sea = Action(merchant, scoring={"merchant_percent": 50, "exit_edge": "east"})
    sea.move("M", 12)
    assert sea.result.scores == {"blue": blue, "red": red}


def test_a_side_that_is_wiped_out_loses_whatever_it_sank():
    sea = Action([boat("A", weapons=[gun()]), boat("Prize", 300, points=500)], boat("T", 100, 120, hull=3))
    sea.set("Prize", status="sunk")
    sea.fire("A", "T", [1, 5, 5, 5])
    assert sea.result.winner == "blue"


def test_an_amendment_wrecks_sinks_and_refloats():
    sea = Action(boat("A"))
    assert amend(sea, "A", damage=63).ending is None
    assert (sea["A"].status, sea["A"].excess) == ("wrecked", 3)
    assert amend(sea, "A", sunk=True).ending
    assert sea["A"].status == "sunk"
    assert amend(sea, "A", damage=59).ending is None
    assert sea["A"].status == "fighting"


def test_an_amendment_adds_and_clears_criticals_and_moves_a_craft_into_sight():
    sea = Action(boat("A", weapons=[gun()]), conditions={"night": True})
    assert amend(sea, "A", add_criticals=[2, 4], crew="veteran").facts[0].seen_by == ("blue",)
    amend(sea, "A", clear_criticals=[2], x=350_000, y=350_000, heading=45)
    craft = sea["A"]
    assert (craft.guns, len(craft.troubles), craft.line.crew) == ({}, 1, "veteran")
    assert (craft.at, craft.heading, craft.seen) == (Point(350_000, 350_000), 45, True)


def test_wrecking_the_active_craft_ends_its_activation():
    sea = Action([boat("A", tubes=1), boat("B", 200)])
    sea.move("A", 12)
    amend(sea, "A", damage=60)
    assert (sea.state.phase, sea.suggestion("blue").__class__.__name__) == ("draw", "Draw")


def test_sinking_the_only_craft_that_a_drawn_die_could_activate_sets_the_die_aside():
    sea = Action([boat("A"), boat("B", 200)])
    amend(sea, "B", damage=60)
    sea.arrange(phase="move", drawn="blue", activated=("a",))
    amend(sea, "B", sunk=True)
    assert (sea.state.phase, sea.state.drawn) == ("draw", None)


@pytest.mark.parametrize(
    ("craft", "complaint"),
    [
        (boat("A", reloads=1), "no tubes"),
        (boat("A", start_speed=37), "top speed is 36"),
        (boat("A", bombs=1), "no aircraft"),
        (plane("A", tubes=1), "guns and bombs"),
        (boat("A", weapons=[gun("40mm", s_boat_bow=True)]), "which is a 20mm"),
        (boat("A", 10, 10), "ashore"),
    ],
)
def test_a_craft_that_makes_no_sense_is_refused(craft, complaint):
    with pytest.raises(BadDocument, match=complaint):
        Action(craft, terrain=[square("land", 0, 0, 20, 20)])


def test_every_numbered_item_has_a_rule():
    sections = {rule.id.split(".")[1] for rule in SHIPPED.latest("cruel-seas").rulebook}
    assert {f"item-{number}" for number in (*range(1, 23), "16a")} <= sections
