"""Guns, armour, anti-tank weapons and transport."""

import pytest

from decklog_domain.errors import BadDocument
from tests.support.skirmish import act, arms, duel, field, move, only, refusal, shifts, squad

TANK = {"vehicle": True, "armour": 4, "figures": 4, "weapons": [arms("gun"), arms("hmg")]}
HUNTERS = {"weapons": [arms("anti_tank"), arms("rifle", 8)]}


def lorry(**more):
    return squad("v", **{"vehicle": True, "seats": 9, "figures": 2, "initiative": 4} | more)


def convoy(enemy_at=60, **more):
    return field([squad("a", initiative=5, rides_in="V"), lorry()], [squad("z", x=enemy_at)], **more)


def test_a_vehicles_gun_is_mounted_unless_it_has_moved_and_hits_harder_than_its_hmg():
    burst = only(act(duel(5, a=TANK), "shell", "a", [6, 3], target="z"), "BurstStruck")
    volley = only(act(duel(5, a=TANK), "fire", "a", [3], target="z"), "VolleyFired")
    assert (burst.hits, shifts(burst), volley.hits) == (7, {"mounted": 1}, 5)
    table = duel(8, a=TANK)
    move(table, "a", "normal", 2)
    assert shifts(only(act(table, "shell", "a", [6, 3], target="z"), "BurstStruck")) == {"mounted": 1, "moving": -1}


def test_rifles_have_no_minimum_against_armour():
    assert only(act(duel(5, z=TANK), "fire", "a", [5], target="z"), "VolleyFired").hits == 0


def test_an_anti_tank_weapon_fires_alone_at_armour_and_pierces_three_points_of_it():
    volley = only(act(duel(5, a=HUNTERS, z=TANK), "fire", "a", [3], target="z"), "VolleyFired")
    assert (volley.firers, shifts(volley), volley.hits) == (9, {"armour not pierced": -1}, 2)


def test_beyond_its_reach_or_at_men_on_foot_it_adds_little():
    assert only(act(duel(13, a=HUNTERS, z=TANK), "fire", "a", [3], target="z"), "VolleyFired").firers == 8
    assert only(act(duel(5, a=HUNTERS), "fire", "a", [3], target="z"), "VolleyFired").firers == 9


def test_a_squad_boards_rides_and_gets_off_by_moving():
    table = field([squad("a", x=5, initiative=5), lorry()], [squad("z", x=70)])
    assert refusal(table, "embark", "a", target="v") == (
        "vehicles.transport",
        'A must be within 3" of V to board, not 5".',
    )
    move(table, "a", "tactical", 2)
    act(table, "embark", "a", target="v")
    move(table, "v", "rapid", 12)
    act(table, "hold", "z")
    assert table.unit("a").at.x == 22_000
    assert only(move(table, "a", "normal", 9), "Disembarked").transport == "v"
    assert (table.unit("a").at.x, table.unit("a").aboard, table.unit("v").at.x) == (31_000, None, 22_000)


def test_a_transport_takes_one_squad_that_fits():
    table = field([squad("b", initiative=9), squad("a", rides_in="V"), lorry()], [squad("z")])
    assert refusal(table, "embark", "b", target="v")[1] == "V is carrying A."
    table = field([squad("b", initiative=9, figures=10), lorry()], [squad("z")])
    assert refusal(table, "embark", "b", target="v")[1] == "V has 9 seats, and B needs 10."


def test_passengers_neither_fire_nor_are_fired_on():
    table = convoy(15)
    assert refusal(table, "fire", "a", target="z")[0] == "vehicles.transport"
    act(table, "hold", "a")
    act(table, "hold", "v")
    assert refusal(table, "fire", "z", target="a")[0] == "vehicles.transport"


def test_they_bail_out_of_a_wreck_with_casualties_and_test_their_morale():
    table = convoy(15)
    act(table, "hold", "a")
    act(table, "hold", "v")
    facts = act(table, "fire", "z", [3, 5, 6, 6], target="v")
    assert only(facts, "BailedOut").casualties == 3
    assert (table.unit("a").figures, table.unit("a").aboard, table.unit("a").nerve) == (6, None, "pinned")


@pytest.mark.parametrize(
    ("rider", "saying"),
    [({"rides_in": "W"}, "no transport of its side"), ({"figures": 10}, "V seats 9"), ({"arrives": 2}, "same turn")],
)
def test_a_scenario_cannot_put_a_squad_where_it_could_not_ride(rider, saying):
    with pytest.raises(BadDocument, match=saying):
        field([squad("a", **{"rides_in": "V"} | rider), lorry()], [squad("z")])


@pytest.mark.parametrize(
    ("positions", "way"), [("tracked", {"heading": 270, "distance": 12_000}), ("declared", {"leaves_by": "west"})]
)
def test_a_transport_takes_its_passengers_off_by_their_edge(positions, way):
    table = convoy(positions=positions, objectives=[{"kind": "leave", "side": "blue", "edge": "west"}])
    act(table, "hold", "a")
    act(table, "move", "v", pace="rapid", **way)
    act(table, "hold", "z")
    assert table.result.scores == {"blue": 9 + 2 + 5, "red": 0}


def test_nobody_leaves_by_an_edge_that_is_not_his_objective():
    table = convoy(objectives=[{"kind": "leave", "side": "blue", "edge": "west"}])
    assert refusal(table, "move", "a", pace="rapid", heading=180, distance=12_000)[0] == "movement.straight"


def test_the_game_waits_for_a_sides_latecomers():
    table = field([squad("a", initiative=5)], [squad("z", x=15, figures=1), squad("y", x=60, arrives=2)])
    act(table, "fire", "a", [3], target="z")
    assert only(act(table, "hold", "z"), "UnitArrived").unit == "y"
    assert table.result is None


def test_on_a_real_table_a_unit_that_is_placed_on_an_objective_holds_it_without_moving():
    post = {"kind": "hold", "name": "Post", "outline": [[5, 5], [12, 5], [12, 12], [5, 12]], "points": 3}
    table = duel(20, positions="declared", objectives=[post])
    assert table.ruleset.scores(table.setup, table.state) == {"blue": 3, "red": 0}
