import pytest

from decklog_domain.rulesets.vas.state import Spotter
from tests.support.vas import alpha, amend, end_turn, fire, move, refused, ship, table, zulu

ROLL = {"type": "roll_initiative"}


def test_the_higher_roll_takes_the_initiative_and_a_tie_is_rolled_again():
    game = table()
    facts = game.order("blue", ROLL, [3, 4, 5, 2, 1, 1, 1, 2])
    assert [fact.winner for fact in facts] == [None, "red"]
    assert game.waiting_for == ("red",)


@pytest.mark.parametrize(("spotter", "commanders", "total"), [(1, 0, 3), (0, 1, 4), (1, 1, 5), (0, 2, 4)])
def test_a_spotter_adds_one_and_a_fleet_commander_two(spotter, commanders, total):
    fleet = [ship(f"Flag {n}", 30 + 5 * n, 10, traits=["fleet_commander"]) for n in range(commanders)]
    game = table([alpha(), *fleet])
    game.arrange(spotters=(Spotter("blue", "zulu", 3),) * spotter)
    assert [roll.total for roll in game.order("blue", ROLL, [1, 1, 6, 6])[0].rolls] == [total, 12]


def test_a_fleet_commander_whose_ship_is_lost_adds_nothing():
    game = table([alpha(traits=["fleet_commander"]), ship("Bravo", 30, 10)])
    amend(game, "alpha", damage_left=0)
    assert game.order("blue", ROLL, [1, 1, 6, 6])[0].rolls[0].total == 2


def test_the_winner_names_the_first_mover_the_sides_alternate_and_the_winner_fires_first():
    game = table([alpha(), ship("Bravo", 30, 10), ship("Charlie", 40, 10)])
    game.order("blue", ROLL, [1, 1, 6, 6])
    game.order("red", {"type": "choose_first_mover", "side": "blue"})
    for unit in ("bravo", "zulu", "alpha", "charlie"):
        move(game, 0, unit=unit)
    assert (game.state.phase, game.waiting_for) == ("attack", ("red",))


def test_the_phases_come_in_order_and_the_last_order_ends_the_turn():
    game = table(phase="movement")
    game.arrange_unit("zulu", fires=1)
    move(game, 0)
    move(game, 0, unit="zulu")
    phases = []
    for side in ("blue", "red", "red"):
        phases.append(game.state.phase)
        game.order(side, {"type": "pass"})
    assert phases == ["attack", "attack", "damage_control"]
    assert (game.state.turns_played, game.state.phase, game.state.initiative) == (1, "initiative", None)


def test_phases_with_nothing_to_decide_are_skipped():
    game = table([alpha(weapons=[])], [zulu(weapons=[])], "movement")
    move(game, 0)
    move(game, 0, unit="zulu")
    assert game.state.turns_played == 1


def test_orders_out_of_phase_or_for_the_wrong_ship_are_refused():
    game = table([alpha(), ship("Bravo", 30, 10)], phase="movement")
    with refused("turn.phases", "time to move"):
        fire(game)
    with refused("turn.phases"):
        game.order("blue", {"type": "pass"})
    for unit, words in (("zulu", "enemy"), ("alfa", "no ship")):
        with refused("turn.alternation", words):
            game.order("blue", {"type": "move", "unit": unit, "speed": 1})
    move(game, 0)
    move(game, 0, unit="zulu")
    with refused("turn.alternation", "nothing more"):
        move(game, 0)


def test_the_game_ends_after_the_last_turn():
    game = table(turn_limit=2)
    end_turn(game)
    assert game.result is None
    end_turn(game)
    assert (game.result.winner, game.result.scores) == (None, {"blue": 0, "red": 0})


def test_ships_that_sit_still_and_hold_fire_play_on():
    game = table(turn_limit=10_000)
    for _ in range(200):
        game.order("blue", ROLL, [6, 6, 1, 1])
        game.order("blue", {"type": "choose_first_mover", "side": "blue"})
        move(game, 0)
        move(game, 0, unit="zulu")
        game.order("blue", {"type": "pass"})
        game.order("red", {"type": "pass"})
    assert (game.state.turns_played, game.result) == (200, None)
