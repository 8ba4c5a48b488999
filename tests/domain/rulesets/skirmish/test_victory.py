import pytest

from decklog_domain.errors import BadDocument
from tests.support.skirmish import act, area, arms, duel, move, refusal

HILL = [area("objective", 9, 14, 16, 20)]


def test_at_the_turn_limit_losses_and_objectives_are_scored():
    table = duel(terrain=HILL, turn_limit=1)
    move(table, "a", "tactical", 3, heading=0)
    act(table, "hold", "a")
    act(table, "hold", "z")
    assert (table.result.winner, table.result.scores) == (None, {"blue": 0, "red": 0})
    table = duel(terrain=HILL, turn_limit=1)
    move(table, "a", "normal", 5, heading=0)
    act(table, "hold", "a")
    act(table, "fire", "z", [3, 1, 1], target="a")
    assert (table.result.winner, table.result.scores) == ("blue", {"blue": 10, "red": 2})


def test_an_objective_with_both_sides_on_it_is_nobodys():
    table = duel(terrain=HILL, turn_limit=1)
    move(table, "a", "rapid", 5, heading=0)
    move(table, "z", "rapid", 5, heading=0)
    assert table.result.scores == {"blue": 0, "red": 0}


def test_a_declared_move_names_the_objective_that_it_ends_on():
    table = duel(terrain=HILL, turn_limit=1, positions="declared", scoring={"objective": 4})
    assert refusal(table, "move", "a", pace="rapid", objective=2)[0] == "game.score"
    act(table, "move", "a", pace="rapid", objective=1)
    act(table, "hold", "z")
    assert table.result.scores == {"blue": 4, "red": 0}


def test_a_side_that_is_driven_off_loses_however_dearly_it_sold_itself():
    table = duel(z={"figures": 1, "vehicle": True, "weapons": [arms("hmg", 1)]}, a={"figures": 20})
    table.arrange_unit("a", figures=9)
    act(table, "fire", "a", [3], target="z")
    act(table, "fire", "z", [3, 1, 1], target="a")
    assert (table.result.winner, table.result.scores) == ("blue", {"blue": 6, "red": 0})


def test_a_rout_counts_every_figure():
    table = duel()
    table.arrange_unit("z", nerve="pinned")
    act(table, "fire", "a", [2], target="z")
    act(table, "hold", "z", [6, 6])
    assert (table.result.scores["blue"], table.result.summary) == (9, "No unit of Red is left in action.")


@pytest.mark.parametrize(
    ("line", "problem"),
    [({"weapons": [arms("rifle", 10)]}, "10 weapons, but figures for only 9"), ({"armour": 1}, "only a vehicle")],
)
def test_a_stat_line_that_cannot_be_is_refused(line, problem):
    with pytest.raises(BadDocument, match=problem):
        duel(a=line)
