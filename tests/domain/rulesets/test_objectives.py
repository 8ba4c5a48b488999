"""Objectives, values, late arrivals and islands, which every ruleset takes from the kit. These use `vas`."""

from random import Random

import pytest

from decklog_domain.errors import BadDocument
from decklog_domain.importing.fleet import fleet_from_json
from decklog_domain.importing.scenario import set_up, with_fleets
from decklog_domain.rulesets import SHIPPED
from tests.support.vas import alpha, amend, end_turn, fire, move, next_phase, refused, ship, table, zulu

VAS = SHIPPED.latest("vas")
BOX = [[15, 12], [15, 18], [25, 18], [25, 12]]
BRAVO = ship("Bravo", 50, 10)
ISLAND = [{"kind": "island", "name": "Rock", "outline": BOX}]


def score(game):
    return [(item.side, item.points, item.text) for item in game.ruleset.itemised(game.setup, game.state)]


def test_an_area_is_held_only_while_the_enemy_has_no_ship_in_it():
    game = table(phase="movement", objectives=[{"kind": "hold", "name": "Bay", "outline": BOX, "points": 7}])
    assert score(game) == []
    move(game, 4)
    assert score(game) == [("blue", 7, "Bay: held")]
    amend(game, "zulu", y=17_000)
    assert score(game) == []


def test_an_area_can_score_for_each_turn_and_keeps_what_it_has_scored():
    bay = {"kind": "hold", "name": "Bay", "outline": BOX, "points": 3, "each_turn": True}
    game = table([alpha(y=15)], objectives=[bay])
    end_turn(game)
    assert game.told(end_turn(game))[-2] == "Blue scores 3 points: Bay."
    amend(game, "alpha", y=1000)
    end_turn(game)
    assert score(game) == [("blue", 6, "Bay: held for 2 turns")]


def test_a_side_that_runs_away_gives_up_every_turn_that_is_left():
    bay = {"kind": "hold", "name": "Bay", "outline": BOX, "points": 3, "each_turn": True}
    game = table([alpha(y=1, heading=180)], phase="movement", objectives=[bay], turn_limit=5)
    move(game, 2)
    assert game.result.scores == {"blue": 0, "red": 8 + 15}


def test_a_unit_scores_once_for_reaching_an_area():
    game = table(
        phase="movement", objectives=[{"kind": "reach", "name": "Bay", "outline": BOX, "points": 2, "percent": 10}]
    )
    move(game, 3)
    next_phase(game, "movement")
    move(game, 1)
    assert score(game) == [("blue", 5, "Bay: Alpha got there")]


@pytest.mark.parametrize(
    ("y", "heading", "group", "items"),
    [
        (47, 0, "cargo", [("blue", 12, "The north edge: Alpha left by the north edge")]),
        (1, 180, "cargo", [("red", 3, "Alpha withdrawn")]),
        (47, 0, "escort", [("red", 3, "Alpha withdrawn")]),
    ],
)
def test_only_the_right_group_by_the_right_edge_gets_through(y, heading, group, items):
    blue = [alpha(y=y, heading=heading, group=group, value=12), BRAVO | {"group": "cargo"}]
    game = table(
        blue, phase="movement", objectives=[{"kind": "leave", "edge": "north", "side": "blue", "group": "cargo"}]
    )
    move(game, 2)
    assert score(game) == items


def test_a_ship_that_an_umpire_brings_back_has_not_got_through():
    game = table([alpha(y=47), BRAVO], phase="movement", objectives=[{"kind": "leave", "edge": "north"}])
    move(game, 2)
    amend(game, "alpha", withdrawn=False)
    assert score(game) == []


def test_with_declared_positions_a_move_says_where_it_ends_and_how_it_leaves():
    objectives = [{"kind": "hold", "name": "The Bay", "outline": BOX, "points": 7}, {"kind": "leave", "edge": "east"}]
    game = table([alpha(), BRAVO], phase="movement", positions="declared", objectives=objectives)
    with refused("victory.objectives", "Did you mean `the-bay`?"):
        move(game, 1, areas=["thebay"])
    move(game, 1, areas=["the-bay"])
    assert score(game) == [("blue", 7, "The Bay: held")]
    next_phase(game, "movement")
    move(game, 1, leaves_by="east")
    assert score(game) == [("blue", 30, "The east edge: Alpha left by the east edge")]


def test_a_latecomer_takes_no_part_until_its_turn():
    game = table([alpha(), BRAVO | {"arrives": 3}])
    end_turn(game)
    assert [unit.id for unit in game.state.units] == ["alpha", "zulu"]
    assert "Bravo arrives in turn 3" in game.ruleset.scene(game.setup, game.state).notes
    assert game.told(end_turn(game))[-1] == "Bravo arrives on the table."
    assert [unit.id for unit in game.state.units] == ["alpha", "bravo", "zulu"]


def test_an_island_stops_ships_and_shots():
    with refused("movement.islands", "would run onto Rock"):
        move(table(phase="movement", terrain=ISLAND), 3)
    with refused("attack.islands", "can't see Zulu across Rock"):
        fire(table(phase="attack", terrain=ISLAND))


def test_the_built_in_player_steers_round_an_island_to_its_objective():
    beyond = {"kind": "reach", "side": "blue", "outline": [[10, 24], [10, 34], [30, 34], [30, 24]]}
    blue, red = [alpha(y=3, turning=2, weapons=[])], [zulu(x=70, y=45, speed=0, weapons=[])]
    game = table(blue, red, terrain=ISLAND, objectives=[beyond], turn_limit=10)
    assert game.play_out(Random(0)).scores == {"blue": 30, "red": 0}


@pytest.mark.parametrize(
    ("scenario", "words"),
    [
        ({"objectives": [{"kind": "leave"}]}, "needs an `edge`"),
        ({"objectives": [{"kind": "hold", "outline": BOX}]}, "needs `points`"),
        ({"objectives": [{"kind": "leave", "edge": "east", "side": "bleu"}]}, "Did you mean `blue`?"),
        ({"objectives": [{"kind": "leave", "edge": "east", "side": "red", "group": "x"}]}, "has the group `x`"),
        ({"objectives": [{"kind": "reach", "outline": [[0, 0], [0, 9], [99, 9]]}]}, "goes off the table"),
        ({"blue": [alpha(arrives=2)]}, "needs one on the table from the start"),
        ({"blue": [alpha(), BRAVO | {"arrives": 11}], "turn_limit": 10}, "turn 10 is the last"),
        ({"blue": [alpha(y=15)], "terrain": ISLAND}, "starts on dry land"),
    ],
)
def test_a_scenario_that_makes_no_sense_is_refused_with_the_reason(scenario, words):
    with pytest.raises(BadDocument) as refusal:
        table(**scenario)
    assert words in refusal.value.detail


def test_a_club_fleet_takes_over_an_objective_for_a_group_that_it_lacks():
    setup, _ = set_up(VAS, with_fleets(VAS, "convoy", {"convoy": [alpha()]}), Random(0))
    assert [(each.side, each.group) for each in setup.objectives] == [("convoy", None)]


def test_a_players_own_fleet_cannot_say_what_it_is_worth_to_the_enemy():
    with pytest.raises(BadDocument, match="value` is not a known key"):
        fleet_from_json(VAS, VAS.rules, [alpha(value=0)])


def test_how_to_win_names_each_objective():
    assert VAS.how_to_win(set_up(VAS, "convoy", Random(0))[0])[0] == (
        "Get the merchants through: for each unit of the merchants group that leaves by the east edge, "
        "Convoy scores 300% of its value."
    )


def test_a_side_that_has_got_through_is_not_told_that_it_has_no_ship_left():
    game = table([alpha(y=47)], phase="movement", objectives=[{"kind": "leave", "edge": "north", "side": "blue"}])
    move(game, 2)
    assert (game.result.winner, game.result.summary) == ("blue", "Alpha got through for Blue.")
