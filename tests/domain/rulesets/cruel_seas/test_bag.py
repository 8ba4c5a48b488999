import pytest

from decklog_domain.errors import Refusal
from tests.support.cruel_seas import Action, boat, gun, kinds, only, refused

DRAW = {"type": "draw"}


def two_against_one(**scenario):
    return Action([boat("A"), boat("B", 120)], boat("R", 300, 300), **scenario)


@pytest.mark.parametrize(("face", "side"), [(1, "blue"), (2, "blue"), (3, "red")])
def test_the_bag_holds_a_die_for_each_vessel(face, side):
    sea = two_against_one()
    assert only(sea.order("blue", DRAW, [face]), "DieDrawn").out_of == 4
    assert sea.waiting_for == (side,)


def test_item_5_the_last_die_is_the_torpedoes_and_with_none_running_the_draw_goes_on():
    sea = two_against_one()
    assert kinds(sea.order("blue", DRAW, [4, 3])) == ["TorpedoDieDrawn", "DieDrawn"]
    assert sea.waiting_for == ("red",)


def test_the_turn_ends_with_the_bag_and_the_next_begins_with_the_other_sides_draw():
    sea = two_against_one()
    sea.order("blue", DRAW, [4, 3])
    sea.order("red", {"type": "move", "unit": "r", "speed": 12})
    sea.order("blue", {"type": "move", "unit": "b", "speed": 12})
    assert "had its activation" in refused(
        "turn.activation", sea.order, "blue", {"type": "move", "unit": "b", "speed": 1}
    )
    assert kinds(sea.order("blue", {"type": "move", "unit": "a", "speed": 12}))[-1] == "TurnEnded"
    assert (sea.state.turns_played, sea.state.phase, sea.waiting_for) == (1, "draw", ("red",))


def test_a_sunk_vessel_has_no_die():
    sea = two_against_one()
    sea.set("B", status="sunk")
    with pytest.raises(Refusal) as refusal:
        sea.order("blue", DRAW)
    assert refusal.value.more["needs"]["die"] == "d3"


@pytest.mark.parametrize(
    "order",
    [
        DRAW,
        {"type": "run_torpedoes"},
        {"type": "engage", "unit": "a"},
        {"type": "move", "unit": "r", "speed": 12},
        {"type": "move", "unit": "nobody", "speed": 12},
    ],
)
def test_a_drawn_die_is_for_moving_one_of_ones_own_craft(order):
    sea = two_against_one()
    sea.order("blue", DRAW, [1])
    refused("turn.activation", sea.order, "blue", order)


def test_a_craft_with_a_target_is_asked_to_fire_and_no_other_may_do_it():
    sea = Action([boat("A", weapons=[gun()]), boat("B", 120)], boat("R", 100, 150))
    sea.order("blue", DRAW, [1])
    sea.order("blue", {"type": "move", "unit": "a", "speed": 12})
    assert (sea.state.phase, sea.state.active) == ("action", "a")
    refused("turn.activation", sea.order, "blue", {"type": "engage", "unit": "b"})


def test_a_craft_with_nothing_in_range_is_not_asked():
    assert "ActivationEnded" in kinds(Action(boat("A", weapons=[gun()])).move("A", 12))


def test_the_game_ends_at_the_turn_limit():
    sea = two_against_one(turn_limit=2)
    sea.end_turn()
    assert sea.result is None
    sea.end_turn()
    assert (sea.result.winner, sea.result.scores) == (None, {"blue": 0, "red": 0})
