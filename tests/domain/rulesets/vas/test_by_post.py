"""Orders with nothing to decide in them, and standing orders that events overtake."""

from decklog_domain.rulesets.fleet_action.orders import ChooseFirstMover, Fire, Pass, Repair, RollInitiative, Salvo
from decklog_domain.rulesets.fleet_action.state import Critical
from tests.support.vas import alpha, amend, gun, ship, table, zulu

RUDDER = (Critical("rudder", "rudder", no_turns=True),)


def routine(game):
    return game.ruleset.routine(game.setup, game.state, "blue")


def test_the_initiative_is_routine_but_moving_and_firing_are_not():
    assert [routine(table(phase=phase)) for phase in ("initiative", "first_move", "movement", "attack")] == [
        RollInitiative(),
        None,
        None,
        None,
    ]


def test_holding_fire_is_routine_once_no_ship_has_a_target():
    assert routine(table([alpha(weapons=[gun(range=5)])], phase="attack")) == Pass()


def test_a_repair_is_routine_unless_there_is_work_to_choose_between():
    game = table(phase="damage_control")
    game.arrange_unit("alpha", fires=2)
    assert routine(game) == Repair("alpha", "fire")
    game.arrange_unit("alpha", criticals=RUDDER)
    assert routine(game) is None
    assert game.ruleset.still_meant(game.state, Repair("alpha", "all")) == Repair("alpha", "fire")
    game.arrange_unit("alpha", action="all_hands_on_deck")
    assert routine(game) == Repair("alpha", "all")


def test_a_standing_order_loses_what_it_says_of_ships_that_are_sunk():
    blue, red = [alpha(weapons=[gun("A"), gun("B")]), ship("Bravo", 30, 10)], [zulu(), ship("Yankee", 30, 20)]
    game, at_zulu, at_yankee = table(blue, red, "attack"), Salvo("a", "zulu"), Salvo("b", "yankee")
    amend(game, "zulu", damage_left=0)
    amend(game, "bravo", damage_left=0)
    orders = Fire("alpha", (at_zulu, at_yankee)), Fire("alpha", (at_zulu,)), Fire("bravo", (at_yankee,))
    assert [game.ruleset.still_meant(game.state, order) for order in orders] == [
        Fire("alpha", (at_yankee,)),
        Pass("alpha"),
        None,
    ]


def test_a_standing_order_that_was_not_needed_lapses_but_a_mistaken_one_is_left_to_be_refused():
    game, mistaken = table(phase="movement"), Fire("nobody", ())
    orders = ChooseFirstMover("red"), Repair("alpha", "all"), mistaken
    assert [game.ruleset.still_meant(game.state, order) for order in orders] == [None, None, mistaken]
