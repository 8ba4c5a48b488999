import pytest

from tests.support.cas import BOAT, NO_CRITICAL, Action, of_type, refused


def boat_at(depth, **line):
    return Action(BOAT | {"starting_depth": depth} | line)


@pytest.mark.parametrize(
    ("blast", "roll", "hazard", "severity", "deepest"),
    [
        ("minor", 1, "flooding", "minor", "shallow"),
        ("major", 20, "flooding", "major", "shallow"),
        ("lethal", 20, "flooding", "severe", "surface"),
        ("minor", 51, "fire", "minor", "surface"),
        ("major", 70, "fire", "major", "surface"),
    ],
)
def test_fire_and_flooding_force_her_up_as_fast_as_she_can(blast, roll, hazard, severity, deepest):
    action = boat_at("deep")
    action.depth_charge(blast, roll)
    assert action.target.hazards(hazard) == (severity,)
    assert action.may_plot()["depth"] == ["int-2"]
    action.arrange_unit("target", depth=deepest)
    with refused(f"cas.submarine.{hazard}"):
        action.plot(speed=1, depth="int-1" if deepest == "shallow" else "periscope")


@pytest.mark.parametrize(("fire", "depths"), [("minor", ["surface", "periscope"]), ("major", ["surface"])])
def test_a_snorkel_ventilates_only_a_minor_fire(fire, depths):
    action = boat_at("periscope", snorkel=True)
    action.afflict(fires=(fire,))
    assert action.may_plot()["depth"] == depths


@pytest.mark.parametrize(("d6", "turns"), [(1, 1), (2, 1), (3, 2), (6, 3)])
def test_the_switchboard_stops_her_for_half_a_d6_turns(d6, turns):
    action = boat_at("shallow")
    action.depth_charge("minor", 21, d6)
    for _ in range(turns):
        assert action.may_plot() == {"speed": (0, 0), "turn": (0, 0), "depth": ["shallow"]}
        with refused("cas.submarine.switchboard"):
            action.plot(speed=1)
        with refused("cas.submarine.switchboard"):
            action.reply("fish")
        told = action.told(action.end_turn())
    assert told == ["Target has power again."]
    action.reply("fish", 100)


@pytest.mark.parametrize(
    ("blast", "roll", "trouble"),
    [
        ("minor", 31, "sensor periscope"),
        ("major", 71, "sensor periscope"),
        ("minor", 81, "mount fish"),
        ("major", 90, "mount fish"),
    ],
)
def test_a_sensor_or_weapon_is_out_for_d6_turns(blast, roll, trouble):
    action = boat_at("shallow")
    action.depth_charge(blast, roll, 1, 4)
    for _ in range(4):
        assert action.troubles() == [trouble]
        action.end_turn()
    assert action.troubles() == []


@pytest.mark.parametrize("blast", ["minor", "major"])
def test_an_engineering_hit_slows_her_and_starts_no_fire(blast):
    action = boat_at("shallow")
    action.depth_charge(blast, 91)
    assert (action.may_plot()["speed"], action.target.fires) == ((0, 6), ())


@pytest.mark.parametrize(
    ("start", "dice", "end"),
    [
        ("shallow", [21], "shallow"),
        ("shallow", [20, 5], "periscope"),
        ("shallow", [1, 6], "int-1"),
        ("deep", [1, 10], "deep"),
    ],
)
def test_jammed_planes_change_her_depth_at_five_percent_a_knot(start, dice, end):
    action = boat_at(start)
    action.afflict(speed=4)
    action.depth_charge("minor", 71, 1, *dice)
    assert action.target.depth == end


def test_the_planes_roll_before_each_of_d6_plots_but_not_when_she_is_stopped():
    action = boat_at("shallow")
    action.depth_charge("minor", 80, 3, 100)
    action.end_turn(100)
    action.arrange_unit("target", speed=0)
    action.end_turn()
    action.arrange_unit("target", speed=4)
    assert action.told(action.end_turn()) == ["Target has freed her diving planes."]


def test_she_broaches_from_periscope_depth_and_may_dive_again_barring_another_up():
    action = boat_at("periscope")
    action.depth_charge("minor", 71, 6, 1, 1)
    with refused("cas.submarine.planes"):
        action.plot(speed=4, depth="periscope")
    action.end_turn(1, 5)
    assert action.may_plot()["depth"] == ["surface"]
    action.end_turn(1, 6)
    assert action.may_plot()["depth"] == ["surface", "periscope"]


@pytest.mark.parametrize(
    ("before", "d6", "after"),
    [((200, 100), 4, (170, 70)), ((200, 100), 1, (192, 93)), ((290, 10), 6, (210, 0)), ((10, 290), 6, (0, 210))],
)
def test_a_battery_hit_splits_its_loss_between_charged_and_depleted_cells(before, d6, after):
    action = boat_at("shallow")
    action.afflict(charged=before[0], depleted=before[1])
    action.depth_charge("major", 21, d6)
    assert (action.target.charged, action.target.depleted) == after


@pytest.mark.parametrize(
    ("depth", "snorkel", "charged"), [("periscope", False, 0), ("periscope", True, 8), ("surface", False, 8)]
)
def test_she_runs_her_battery_down_unless_she_has_air(depth, snorkel, charged):
    action = boat_at(depth, snorkel=snorkel)
    action.afflict(charged=3, depleted=297)
    assert (action.may_plot()["speed"] == (0, 3)) == (charged == 0)
    action.plot(speed=3)
    assert action.target.charged == charged


@pytest.mark.parametrize(
    ("earlier", "depth", "dice", "fate"),
    [
        (0, "int-1", [], None),
        (0, "int-2", [25], "crushed"),
        (0, "deep", [26, 26], None),
        (1, "shallow", [], None),
        (1, "int-1", [30], "crushed"),
        (1, "deep", [31, 31, 31], None),
    ],
)
def test_a_deformed_hull_rolls_once_for_each_zone_below_its_limit(earlier, depth, dice, fate):
    action = boat_at(depth)
    action.afflict(*[("deformation",)] * earlier)
    action.depth_charge("major", 31, *dice)
    assert action.target.fate == fate


@pytest.mark.parametrize(("count", "limit", "below"), [(1, "int-1", "int-2"), (2, "shallow", "int-1")])
def test_a_deformed_hull_limits_her_depth_and_the_planes_can_carry_her_past_it(count, limit, below):
    action = boat_at(limit)
    action.afflict(*[("deformation",)] * count, ("planes", "", 1, 9))
    with refused("cas.submarine.deformation"):
        action.plot(speed=1, depth=below)
    action.end_turn(1, 6, 25)
    assert action.target.fate == "crushed"


def test_the_third_deformation_is_a_penetration():
    action = boat_at("shallow")
    action.afflict(("deformation",), ("deformation",))
    action.depth_charge("major", 50, 10)
    assert (action.target.depth, "sinking" in action.troubles()) == ("surface", True)


@pytest.mark.parametrize("depth", ["periscope", "shallow", "int-1"])
def test_a_holed_boat_surfaces_and_sinks_after_d10_times_five_minutes(depth):
    action = boat_at(depth)
    action.depth_charge("lethal", 21, 2)
    assert action.ruleset.scores(action.setup, action.state)["blue"] == 1000
    for _ in range(4):
        assert (action.target.fate, action.may_plot()["depth"]) == (None, ["surface"])
        action.end_turn()
    assert (action.target.fate, action.result.winner) == ("sunk", "blue")


@pytest.mark.parametrize("depth", ["int-2", "deep"])
def test_a_boat_holed_any_deeper_is_lost_with_all_hands(depth):
    action = boat_at(depth)
    action.depth_charge("lethal", 100)
    assert action.target.fate == "lost_with_all_hands"


@pytest.mark.parametrize(("roll", "trouble"), [(3, "mount fish"), (11, "mount deck-gun"), (23, "mount deck-gun")])
def test_surfaced_she_is_a_minor_combatant_with_her_tubes_for_a_main_battery(roll, trouble):
    action = boat_at("surface", size="A")
    action.shell(roll)
    assert action.troubles() == [trouble]


def test_surfaced_she_takes_the_surface_table_even_from_a_torpedo():
    action = boat_at("surface")
    action.afflict(damage=300)
    facts = action.shoot("tubes", 1, NO_CRITICAL, 1, 91)
    assert of_type(facts, "CriticalRolled")[-1].table == "surface"
