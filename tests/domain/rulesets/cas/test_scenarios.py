"""Objectives, islands, latecomers, worth, and the largest battles."""

import msgspec
import pytest

from decklog_domain.kit.choices import choice_of
from decklog_domain.kit.points import worth
from decklog_domain.table.point import Point
from tests.support.cas import CRUISER, GUNSHIP, Action, of_type, refused, weapon
from tests.support.tabletop import Tabletop, procedure

ISLAND = {
    "kind": "island",
    "name": "Savo",
    "outline": [[11_950, 9000], [13_000, 9000], [13_000, 11_000], [11_950, 11_000]],
}
HOME = {"kind": "leave", "name": "Home", "side": "red", "edge": "north"}


def items(action):
    return [(item.side, item.points, item.text) for item in action.ruleset.itemised(action.setup, action.state)]


def test_the_items_of_the_score_add_up_to_the_thousandths_taken():
    action = Action(consort=CRUISER | {"name": "Consort", "points": 2000})
    action.afflict(fate="blown_up")
    action.arrange_unit("consort", damage=1000)
    assert items(action) == [("blue", 333, "Target blown up"), ("blue", 167, "Consort damaged, 1000 points of 2000")]


@pytest.mark.parametrize(("positions", "said"), [("tracked", {}), ("declared", {"leaves_by": "north"})])
def test_a_ship_leaves_by_her_objectives_edge_and_scores_her_value(positions, said):
    action = Action(CRUISER | {"y": 39_000, "value": 70}, positions=positions, objectives=[HOME])
    assert of_type(action.plot(speed=20, **said), "ShipLeft")
    assert action.result.scores == {"blue": 0, "red": 70}


def test_any_other_ship_is_held_at_the_edge():
    action = Action(CRUISER | {"y": 39_000}, objectives=[HOME | {"side": "blue"}])
    action.plot(speed=20)
    assert (action.target.at, action.target.left_by) == (Point(14_000_000, 40_000_000), None)


def test_an_island_stops_a_ship_and_her_fire_and_is_no_minefield():
    action = Action(CRUISER | {"heading": 270}, terrain=[ISLAND])
    with refused("cas.plot.islands", "Gunship can't attack Target across Savo."):
        action.shoot("heavy")
    action.arrange(to_attack=())
    move = of_type(action.plot(speed=30), "Moved")[1]
    assert (move.track[-1], move.stopped_by, move.in_minefield) == (Point(13_100_000, 10_000_000), "Savo", False)


def test_the_lot_scatters_a_ship_within_her_bounds_and_never_onto_an_island():
    sides = [{"name": "Blue", "units": [GUNSHIP]}, {"name": "Red", "units": [CRUISER | {"x": 13_100, "scatter": 1000}]}]
    places = {Tabletop("cas", {"sides": sides, "terrain": [ISLAND]}, seed=seed).unit("target").at for seed in range(20)}
    assert len(places) == 20
    assert all(13_000_000 < at.x <= 14_100_000 and abs(at.y - 10_000_000) <= 1_000_000 for at in places)


def test_a_side_with_a_ship_still_to_come_is_not_beaten():
    action = Action(consort=CRUISER | {"name": "Consort", "arrives": 2})
    action.afflict(fate="sunk")
    assert of_type(action.end_turn(), "UnitArrived")
    assert action.result is None


def test_an_option_has_protection_absorb_a_third_of_the_hit_up_to_its_rating():
    option, hit = {"torpedoes": {"absorbs_share_of_hit": True}}, {"damage": 70, "run": "deep", "size": "A"}
    left = [procedure("cas", "torpedo", hit | {"protection": rating}, (), option)["damage"] for rating in (100, 10)]
    assert left == [47, 60]


def test_a_ships_cost_overrides_the_formula_and_her_damage_points_do_not():
    unarmed = {"name": "Target", "size": "B", "points": 400, "speed": 10}
    action = Action(unarmed, GUNSHIP | {"cost": 123})
    assert [worth(action.ruleset, action.setup.rules, ship.line).points for ship in action.state.units] == [123, 40]


def test_each_secondary_battery_of_the_cruiser_action_bears_on_one_beam():
    ships = Tabletop("cas", "cruiser-action").state.units
    arcs = [each.arcs for ship in ships for each in ship.line.weapons if each.role == "area_aa"]
    assert arcs == [("port",), ("starboard",)] * 5


@pytest.mark.parametrize("positions", ["tracked", "declared"])
def test_forty_ships_a_side_have_short_forms_and_a_suggestion_that_can_be_sent(positions):
    guns = [weapon(f"gun {n}", "main", 1, short_range=20_000) for n in range(16)]
    fleets = [
        [CRUISER | {"name": f"Ship {x} {n}", "x": x, "y": 100 * n, "weapons": guns} for n in range(40)]
        for x in (1000, 5000)
    ]
    table = Tabletop(
        "cas", {"sides": [{"name": "Blue", "units": fleets[0]}, {"name": "Red", "units": fleets[1]}]}, positions
    )
    table.arrange(to_attack=("blue", "red"))
    choices, order = table.ruleset.offer(table.setup, table.view("blue"), "blue"), table.suggestion("blue")
    assert len(msgspec.json.encode(choices)) < 2**20
    assert len(choices[0].fields[0].more["target"]) == 40
    assert (len(order.attacks), choice_of(choices, order)) == (640, 0)
    assert len(msgspec.json.encode(order)) < 100_000
    assert len(of_type(table.order("blue", msgspec.to_builtins(order), [100] * 640), "Fired")) == 640
