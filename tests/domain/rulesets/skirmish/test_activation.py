import pytest

from tests.support.skirmish import act, duel, field, move, refusal, squad


def test_the_highest_initiative_acts_first_counting_the_officers_grade():
    table = field([squad("a", initiative=4)], [squad("y", initiative=4), squad("z", initiative=3, officer=2)])
    assert table.waiting_for == ("red",)
    assert refusal(table, "hold", "y") == ("activation.initiative", "Z, with initiative 5, acts before Y, with 4.")
    assert table.told(act(table, "hold", "z")) == ["Z acts at initiative 5 (unit 3, officer +2)."]


def test_a_dead_officer_adds_nothing():
    table = field([squad("a", initiative=4)], [squad("z", initiative=3, officer=2)])
    table.arrange_unit("z", officer_alive=False)
    assert table.waiting_for == ("blue",)


def test_tied_units_alternate_beginning_against_the_side_that_acted_last():
    table = field([squad("a", initiative=5), squad("b"), squad("c")], [squad("y"), squad("z")])
    for unit in "azcyb":
        assert table.waiting_for == (table.unit(unit).side,)
        act(table, "hold", unit)
    assert table.state.turns_played == 1


def test_a_side_acts_twice_running_if_there_is_no_tie():
    table = field([squad("a", initiative=5), squad("b", initiative=4)], [squad("z")])
    act(table, "hold", "a")
    assert table.waiting_for == ("blue",)


@pytest.mark.parametrize(("face", "first"), [(1, "blue"), (3, "blue"), (4, "red"), (6, "red")])
def test_an_opening_tie_is_rolled_for(face, first):
    table = field([squad("a")], [squad("z")])
    assert refusal(table, "hold", "a")[0] == "activation.first-tie"
    table.order("blue", {"type": "roll"}, [face])
    assert table.waiting_for == (first,)


def test_the_next_turns_tie_goes_against_whoever_closed_this_one():
    table = field([squad("a"), squad("b", initiative=0)], [squad("z")])
    table.order("blue", {"type": "roll"}, [1])
    for unit in "azb":
        act(table, "hold", unit)
    assert (table.state.turn, table.waiting_for) == (2, ("red",))


def test_a_unit_acts_once_and_finishes_before_the_next_begins():
    table = field([squad("a", initiative=5), squad("b", initiative=5)], [squad("z", x=20)])
    move(table, "a", "normal", 1)
    assert refusal(table, "hold", "b") == ("activation.once", "A must finish its activation first.")
    assert refusal(table, "move", "a", pace="normal", heading=0, distance=1)[1] == "A has already moved this turn."
    act(table, "hold", "a")
    assert refusal(table, "hold", "a") == ("activation.once", "A has already acted this turn.")


@pytest.mark.parametrize("unit", ["z", "nobody"])
def test_a_side_orders_only_its_own_units(unit):
    assert refusal(duel(), "hold", unit) == ("activation.once", f"You have no unit `{unit}`.")


def test_there_is_nothing_to_roll_for_while_a_unit_is_due():
    assert refusal(duel(), "roll")[0] == "activation.once"
