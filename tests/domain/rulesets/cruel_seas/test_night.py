import pytest

from tests.support.cruel_seas import Action, boat, gun, kinds, only, refused

NIGHT, FOG = {"night": True}, {"night": True, "fog": True}


def night(at, speed=12, conditions=NIGHT, positions="tracked", **watcher):
    blue = boat("A", weapons=[gun("4in")], **watcher)
    return Action(
        blue, boat("T", 100, 100 + at, start_speed=speed, weapons=[gun("4in")]), positions, conditions=conditions
    )


def sees(sea, side="blue"):
    return [craft.name for craft in sea.view(side).units if craft.side != side]


@pytest.mark.parametrize(
    ("conditions", "speed", "limit"),
    [
        (NIGHT, 20, 100),
        (NIGHT, 21, 110),
        (NIGHT, 30, 110),
        (NIGHT, 31, 120),
        (NIGHT | {"visibility": 50}, 21, 60),
        (FOG, 36, 100),
    ],
)
@pytest.mark.parametrize("positions", ["tracked", "declared"])
def test_item_12_how_far_a_craft_is_seen(conditions, speed, limit, positions):
    assert sees(night(limit, speed, conditions, positions)) == ["T"]
    assert sees(night(limit + 0.001, speed, conditions, positions)) == []


def test_item_12_by_day_there_are_no_markers_and_no_secrets():
    sea = night(290, conditions={})
    assert (sees(sea), sea.ruleset.has_secrets(sea.setup)) == (["T"], False)


def test_item_12_a_craft_is_placed_when_it_comes_into_sight_and_is_a_marker_again_after():
    sea = night(110)
    assert kinds(sea.move("A", 12)).count("Sighted") == 2
    assert sees(sea) == ["T"]
    assert kinds(sea.move("T", 12)).count("LostFromSight") == 2
    assert sees(sea) == []


def test_item_12_a_craft_fires_only_at_what_it_sees_itself():
    sea = Action([boat("A", weapons=[gun("4in")]), boat("B", 100, 200)], boat("T", 100, 250), conditions=NIGHT)
    assert sees(sea) == ["T"]
    refused("item-12.visibility", sea.fire, "A", "T")


def test_item_12_a_burning_craft_is_seen_and_engaged_at_any_range_but_has_no_plus_1():
    sea = night(190)
    sea.set("T", fires=1)
    sea.move("A", 0)
    assert only(sea.fire("A", "T", [10]), "GunFired").needs == 3  # long range, and wallowing


def test_item_12_in_fog_not_even_a_fire_shows():
    sea = night(101, conditions=FOG)
    sea.set("T", fires=1)
    sea.move("A", 0)
    assert sees(sea) == []
    refused("item-12.visibility", sea.fire, "A", "T")


def test_item_12_a_declared_move_or_shot_measures_the_range():
    sea = night(200, positions="declared")
    sea.move("A", 12, ranges=[{"to": "red-1", "distance": 100_000}])
    assert sees(sea) == ["T"]
    sea.move("T", 12, ranges=[{"to": "blue-1", "distance": 101_000}])
    assert sees(sea) == []
    refused("item-12.visibility", sea.fire, "A", "T", distance=101_000, arc="fore")
    sea.fire("A", "T", [10], distance=90_000, arc="fore")
    assert sees(sea) == ["T"]


def test_item_13_both_ends_of_the_beam_are_lit_and_at_plus_1_until_the_turn_ends():
    red = [boat("T", 100, 150, weapons=[gun("4in")]), boat("Far", 250, 100, weapons=[gun("4in")])]
    sea = Action(boat("A", weapons=[gun("4in")], searchlight=True), red, conditions=NIGHT)
    refused("item-12.visibility", sea.fire, "Far", "A")
    sea.act("searchlight", "A", target=sea["T"].id)
    assert [sea.needs("A", "T"), sea.needs("T", "A"), sea.needs("Far", "A")] == [6, 6, 5]
    refused("item-13.searchlights", sea.act, "searchlight", "A", target=sea["T"].id)
    sea.end_turn()
    assert sea.needs("A", "T") == 5


def test_item_13_two_beams_are_still_plus_1():
    blue = [boat("A", weapons=[gun("4in")], searchlight=True), boat("B", 120, searchlight=True)]
    sea = Action(blue, boat("T", 100, 150), conditions=NIGHT)
    for name in "AB":
        sea.act("searchlight", name, target="red-1")
    assert sea.needs("A", "T") == 6


def test_item_13_the_target_must_be_spotted_or_held_by_radar_within_100_cm():
    dark = NIGHT | {"visibility": 50}
    for sea in (night(100, conditions=dark, searchlight=True), night(101, searchlight=True, radar=True), night(20)):
        refused("item-13.searchlights", sea.act, "searchlight", "A", target="red-1")
    sea = night(100, conditions=dark, searchlight=True, radar=True)
    sea.act("searchlight", "A", target="red-1")
    assert (sees(sea), sees(sea, "red")) == (["T"], ["A"])


def test_item_13_starshell_lights_20_cm_for_the_turn_without_a_plus_1():
    red = [boat("T", 100, 240), boat("Near", 120, 240), boat("Out", 100, 261, heading=180)]
    sea = Action(boat("A", weapons=[gun("4in")], starshell=True), red, conditions=NIGHT)
    sea.act("starshell", "A", target=sea["T"].id)
    assert (sorted(sees(sea)), sees(sea, "red"), sea.needs("A", "T")) == (["Near", "T"], [], 4)
    refused("item-13.starshell", sea.act, "starshell", "A", target=sea["T"].id)
    sea.move("Out", 1)
    assert len(sees(sea)) == 3
    sea.end_turn()
    assert sees(sea) == []


def test_item_13_starshell_reaches_150_cm():
    refused("item-13.starshell", night(151, starshell=True).act, "starshell", "A", target="red-1")


def test_item_13_with_declared_positions_the_players_say_who_is_lit():
    sea = Action(boat("A", starshell=True), [boat("T", 300, 300), boat("U", 350, 300)], "declared", conditions=NIGHT)
    sea.act("starshell", "A", target="red-1", distance=140_000, also_lit=["red-2"])
    assert sees(sea) == ["T", "U"]
    sea.move("T", 12)
    sea.move("U", 12, lit=True)
    assert sees(sea) == ["U"]


@pytest.mark.parametrize(("revision", "speed", "seen"), [(3, 5, ["T"]), (3, 22, []), (2, 22, ["T"])])
def test_item_13_the_beam_loses_a_target_that_runs_beyond_100_cm(revision, speed, seen):
    sea = night(95, conditions=NIGHT | {"visibility": 50}, searchlight=True, radar=True).under(revision)
    sea.act("searchlight", "A", target="red-1")
    sea.move("T", speed)
    assert (sees(sea), sees(sea, "red")) == (seen, ["A"])
