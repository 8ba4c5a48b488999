import pytest

from tests.support.ironclads import (
    WOOD,
    across,
    alpha,
    amend,
    move,
    move_again,
    refused,
    score,
    ship,
    table,
    where,
    zulu,
)


@pytest.mark.parametrize(
    ("kind", "traits", "y", "aground"),
    [
        ("shoal", [], 12_999, "shoal"),
        ("bank", [], 12_999, "bank"),
        ("shoal", ["shallow_draught"], 15_000, None),
        ("bank", ["shallow_draught"], 12_999, "bank"),
    ],
)
def test_a_ship_grounds_at_the_edge_of_what_is_too_shallow_for_it(kind, traits, y, aground):
    game = table([alpha(traits=traits)], terrain=[across(kind)])
    move(game, 5)
    assert (where(game), game.unit("alpha").aground) == ((20_000, y, 0), aground)


def test_it_grounds_on_the_first_that_it_meets_and_makes_no_later_turn():
    game = table(terrain=[across("bank"), across("shoal", 11, 12)])
    move(game, 5, turn=20, second_turn=20)
    assert (where(game), game.unit("alpha").aground) == ((20_000, 10_999, 0), "shoal")


def test_it_grounds_going_astern_too():
    game = table(terrain=[across("shoal", 7, 8)])
    move(game, -3, turn=20)
    assert where(game) == (20_000, 8001, 0)


@pytest.mark.parametrize(("kind", "needs"), [("shoal", 4), ("bank", 6)])
def test_it_stays_until_it_rolls_to_get_off_and_can_then_back_away(kind, needs):
    game = table(terrain=[across(kind)])
    move(game, 5)
    move_again(game, 0, [needs - 1])
    with refused("waters.aground"):
        move_again(game, -1)
    move_again(game, 0, [needs])
    move_again(game, -3)
    assert where(game) == (20_000, 9999, 0)


def test_an_umpire_can_float_a_ship_off():
    game = table(terrain=[across("shoal")])
    move(game, 5)
    amend(game, "alpha", aground=None, y=13_500)
    move_again(game, 2)
    assert where(game) == (20_000, 15_500, 0)


@pytest.mark.parametrize(("edge", "points"), [("west", {"blue": 30, "red": 0}), ("east", {"blue": 0, "red": 15})])
def test_only_the_scenarios_edge_forces_the_passage(edge, points):
    passage = {"side": "blue", "edge": edge, "percent": 50}
    game = table([alpha(x=2, heading=270), ship("Bravo", 30, 10)], scoring={"passage": passage})
    move(game, 5)
    assert score(game) == points


def test_a_scenario_may_pay_for_wooden_ships_that_are_saved():
    assert score(table(red=[zulu(**WOOD)], scoring={"wooden_afloat": 50})) == {"blue": 0, "red": 30}
