"""The end of the action, objectives, latecomers, islands and points."""

from decklog_domain.kit.points import worth
from tests.support.cruel_seas import Action, boat, gun, kinds, only, plane, refused, square

HARBOUR = {"name": "The harbour", "outline": square("", 90, 105, 110, 130)["outline"]}


def wrecked(hunter, excess=2):
    sea = Action(hunter, boat("T", 100, 104, hull=10, heading=90, points=40))
    sea.set("T", status="wrecked", damage_taken=10 + excess, speed=0)
    return sea


def items(sea, side=None):
    state = sea.view(side) if side else sea.state
    return [(item.side, item.points, item.text) for item in sea.ruleset.itemised(sea.setup, state)]


def test_item_11_the_game_goes_on_until_the_last_wreck_is_boarded():
    sea = wrecked(boat("A"))
    sea.move("A", 0)
    sea.end_turn()
    assert sea.result is None
    sea.activate("board", "A", [2, 1], target="t")
    assert sea.result.scores == {"blue": 60, "red": 0}
    assert items(sea) == [("blue", 60, "T taken as a prize")]


def test_item_11_but_not_for_a_wreck_that_nobody_could_board():
    for sea in (wrecked(boat("A"), excess=12), wrecked(plane("A")), wrecked(boat("A", speed=0))):
        sea.end_turn()
        assert sea.result.winner == "blue"


def test_item_11_the_game_goes_on_until_the_victors_own_survivors_are_saved():
    sea = Action([boat("A"), boat("W", 100, 104)], boat("T", 300, 300))
    sea.set("W", status="wrecked", damage_taken=75, speed=0)
    sea.set("T", status="sunk")
    sea.end_turn()
    assert sea.result is None
    assert "Rescued" in kinds(sea.move("A", 0))
    assert sea.result is not None


def test_the_turn_limit_ends_the_game_whatever_is_left_to_board():
    sea = wrecked(boat("A"))
    sea.arrange(turns_played=sea.setup.turn_limit - 1)
    sea.end_turn()
    assert sea.result.winner == "blue"


def test_a_craft_that_leaves_by_its_objectives_edge_scores_its_value_and_yields_nothing():
    objective = {"kind": "leave", "name": "Home", "side": "blue", "edge": "north"}
    sea = Action(
        [boat("A", 100, 395, value=33), boat("B", 5, 100, heading=270, value=40), boat("C")], objectives=[objective]
    )
    sea.move("A", 12)
    sea.move("B", 12, dice=[])
    assert items(sea) == [("red", 30, "B driven off"), ("blue", 33, "Home: A left by the north edge")]


def test_an_area_is_held_turn_by_turn_on_either_kind_of_table():
    objective = HARBOUR | {"kind": "hold", "points": 4, "each_turn": True}
    for positions, said in (("tracked", {}), ("declared", {"areas": ["the-harbour"]})):
        sea = Action(boat("A"), positions=positions, objectives=[objective])
        sea.move("A", 12, **said)
        sea.end_turn()
        sea.end_turn()
        assert items(sea) == [("blue", 8, "The harbour: held for 2 turns")]


def test_a_latecomer_is_unknown_to_the_enemy_by_night_and_arrives_as_a_marker():
    sea = Action([boat("A"), boat("Late", 20, 20, arrives=2)], conditions={"night": True})
    assert (len(sea.view("blue").reserves), sea.view("red").reserves) == (1, ())
    late = only(sea.end_turn(), "UnitArrived").unit
    assert late in [marker.id for marker in sea.view("red").markers]


def test_an_island_stops_a_vessel_and_hides_one_from_another_but_not_from_the_air():
    island = square("island", 90, 108, 110, 112)
    sea = Action(
        [boat("A", weapons=[gun()]), plane("P", 100, 118, weapons=[gun()])], boat("T", 100, 120), terrain=[island]
    )
    assert "hides T from A" in refused("table.islands", sea.fire, "A", "T")
    assert sea.needs("P", "T") == 5
    assert "RanAground" in kinds(sea.move("A", 12, dice=[1, 1]))


def test_points_follow_the_root_of_firepower_times_staying_power_unless_they_are_typed():
    sea = Action([boat("A", hull=100, speed=20, weapons=[gun()]), boat("B", points=7)])
    # 3 dice and 1 for the craft itself, and 100 hull points: 2.65 times the root of 400.
    assert [worth(sea.ruleset, sea.setup.rules, sea[name].line).points for name in "AB"] == [53, 7]


def test_its_own_side_is_told_of_a_markers_move_once():
    sea = Action(boat("A"), conditions={"night": True})
    assert sea.told(sea.move("A", 12)) == ["A moves 12 cm, heading 000°."]
