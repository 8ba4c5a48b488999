"""The current, hidden mines, and craft that are hard to see."""

import pytest
from msgspec import to_builtins

from tests.support.ironclads import (
    FORT,
    across,
    alpha,
    end_turn,
    fire,
    move,
    next_phase,
    refused,
    ship,
    table,
    where,
    zulu,
)
from tests.support.logbook import Logbook

SOUTH = {"current": {"towards": "south", "inches": 2}}
SITES = [across("contact_mines"), across("contact_mines", 20, 21), across("shore_mines", 24, 25)]
HIDDEN = {"terrain": SITES, "conditions": {"hidden_mines": {"side": "red", "fields": 1}}}


def test_the_current_carries_every_ship_afloat_but_no_battery():
    game = table([alpha(), ship("Bravo", 20, 12)], [zulu(**FORT)], conditions=SOUTH)
    assert 'The current carries Alpha and Bravo 2" to the south.' in game.told(end_turn(game))
    assert [where(game, unit)[1] for unit in ("alpha", "bravo", "zulu")] == [8000, 10_000, 30_000]


def test_the_current_carries_no_ship_onto_the_ground_or_onto_another():
    game = table([alpha(y=15), ship("Bravo", 20, 17)], terrain=[across("shoal")], conditions=SOUTH)
    end_turn(game)
    assert [where(game, unit)[1] for unit in ("alpha", "bravo", "zulu")] == [15_000, 17_000, 28_000]


def test_a_ship_that_is_carried_off_the_table_has_withdrawn():
    game = table([alpha(y=1)], conditions=SOUTH)
    end_turn(game)
    assert (game.unit("alpha").status, game.result.winner) == ("withdrawn", "red")


def across_the_first_site(sown, **more):
    game = table(phase="initiative", **HIDDEN, **more)
    game.order("red", {"type": "lay_mines", "sites": sown})
    next_phase(game, "movement")
    facts = move(game, 5, **({"sites": [1]} if more else {})) + move(game, 0, unit="zulu")
    return game, facts


def test_until_a_site_is_revealed_the_enemy_sees_the_same_wherever_the_mines_are():
    (one, one_facts), (other, other_facts) = across_the_first_site([1]), across_the_first_site([2])
    assert (one_facts, one.view("blue"), one.view(None)) == (other_facts, other.view("blue"), other.view(None))
    assert (one.view("red").sown, one.waiting_for) == ((1,), ("red",))


@pytest.mark.parametrize("more", [{}, {"positions": "declared"}])
@pytest.mark.parametrize(("sown", "dice", "left", "known"), [([1], [5, 1, 2, 3, 4], 50, (1,)), ([2], [], 60, ())])
def test_a_site_that_is_crossed_is_revealed_and_any_mines_there_then_act(sown, dice, left, known, more):
    game, _ = across_the_first_site(sown, **more)
    order = game.ruleset.routine(game.setup, game.view("red"), "red")
    game.order("red", to_builtins(order), dice)
    assert (game.unit("alpha").damage_left, game.view("blue").sown, game.state.phase) == (left, known, "attack")


def test_mines_are_laid_once_and_no_more_than_the_scenario_allows():
    game = table(phase="initiative", **HIDDEN)
    for sites in ([1, 2], [4]):
        with refused("torpedoes.hidden-mines", "up to 1 site"):
            game.order("red", {"type": "lay_mines", "sites": sites})
    game.order("red", {"type": "lay_mines", "sites": [3]})
    with refused("turn.phases"):
        game.order("blue", {"type": "lay_mines", "sites": [3]})


def test_the_order_that_lays_them_and_its_fact_are_their_owners_secret():
    book = Logbook("ironclads", "river-passage")
    order, laid, _ = (event.data for event in book.order("confederate", {"type": "lay_mines", "sites": [1, 4]}))
    assert order.seen_by == laid.seen_by == ("confederate",)


@pytest.mark.parametrize(("trait", "seen", "needs"), [("torpedo_launch", 8, 7), ("submarine", 3, 8)])
def test_a_small_craft_is_seen_only_close_to_and_is_hard_to_hit(trait, seen, needs):
    with refused("traits.small-craft", f'within {seen}"'):
        fire(table(red=[zulu(y=11 + seen, traits=[trait], weapons=[])], phase="attack"))
    game = table(red=[zulu(y=10 + seen, traits=[trait], weapons=[])], phase="attack")
    assert fire(game, [1])[0].needs == needs


@pytest.mark.parametrize(("trait", "dice", "left"), [("torpedo_launch", [], 60), ("submarine", [1, 1], 58)])
def test_each_has_a_spar_and_a_submarine_is_more_often_caught_by_its_own(trait, dice, left):
    game = table([alpha(traits=[trait], weapons=[])], [zulu(y=13)])
    move(game, 3, [3, *[1] * 7, 3, *dice], torpedoes="zulu")
    assert (game.unit("zulu").damage_left, game.unit("alpha").damage_left) == (53, left)
