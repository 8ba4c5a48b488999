import pytest

from tests.support.cas import BOAT, CRUISER, Action, of_type, refused

BETTER, SAME, WORSE = 4, 5, 9
both_kinds = pytest.mark.parametrize("kind", ["fires", "floods"])
SIXTEEN_PERCENT = ("severe", "severe", "major")


def suffering(target=CRUISER, **hazards):
    action = Action(target)
    action.afflict(**hazards)
    return action


@both_kinds
@pytest.mark.parametrize(("severity", "cost"), [("minor", 3), ("major", 5), ("severe", 7)])
def test_each_costs_its_share_of_the_original_points_rounded_up(kind, severity, cost):
    action = suffering(CRUISER | {"points": 110}, damage=50, **{kind: (severity,)})
    action.intermediate_turn(SAME)
    assert action.target.damage == 50 + cost


@both_kinds
def test_each_rolls_for_itself_before_it_is_paid_for(kind):
    action = suffering(**{kind: ("major", "major", "minor")})
    action.intermediate_turn(BETTER, WORSE, BETTER)
    assert (getattr(action.target, kind), action.target.damage) == (("severe", "minor"), 80)


def test_the_intermediate_turn_comes_with_every_tenth_tactical_turn():
    action = suffering(fires=("minor",))
    for _ in range(9):
        action.end_turn()
    assert action.target.damage == 0
    action.end_turn(SAME)
    assert action.target.damage == 20


def test_the_national_modifier_works_in_a_game():
    action = suffering(CRUISER | {"damage_control": -4}, fires=("minor", "minor"))
    assert action.told(action.intermediate_turn(8, 10))[1] == (
        "Target fights her fires (national modifier −4): minor rolls 8 and is now out; minor rolls 10 and is now major."
    )


def test_a_fire_can_burn_her_last_points():
    action = suffering(damage=980, fires=("minor",), floods=("minor",))
    action.intermediate_turn(SAME)
    assert action.target.fate == "abandoned"


@pytest.mark.parametrize(("revision", "fate"), [(2, "sunk"), (3, "capsized")])
def test_a_ship_whose_last_points_go_to_flooding_capsizes(revision, fate):
    action = suffering(damage=980, floods=("minor",)).under(revision)
    action.intermediate_turn(SAME)
    assert action.target.fate == fate


@pytest.mark.parametrize(("revision", "more", "fate"), [(2, [1], "capsized"), (3, [], None)])
def test_a_submerged_boat_does_not_capsize(revision, more, fate):
    action = Action(BOAT).under(revision)
    action.afflict(floods=("major",) * 4)
    action.intermediate_turn(*[SAME] * 4, *more)
    assert action.target.fate == fate


def test_after_the_last_turn_a_conflagration_runs_its_course_and_is_scored():
    action = Action(turn_limit=1)
    action.afflict(fires=("severe",) * 3)
    action.end_turn(*[SAME] * 3)
    assert (action.target.fate, action.result.scores["blue"]) == ("abandoned", 1000)


def test_a_fire_burns_for_four_intermediate_turns_after_the_action_at_most():
    action = Action(turn_limit=1)
    action.afflict(fires=("minor",))
    action.end_turn(*[SAME] * 4)
    assert (action.target.damage, action.target.fate) == (80, None)


def test_the_last_plot_of_a_game_rolls_nothing_for_the_aftermath():
    action = Action(CRUISER | {"x": 39_000}, turn_limit=1)
    action.afflict(fires=("minor",))
    action.plot(speed=0)
    assert action.waiting_for == ("red",)


@pytest.mark.parametrize(("kind", "rule"), [("fires", "cas.fire.speed"), ("floods", "cas.flooding.speed")])
def test_a_major_or_severe_one_holds_her_to_fifteen_knots(kind, rule):
    assert suffering(**{kind: ("minor",)}).may_plot() == {"speed": (0, 32), "turn": (-90, 90)}
    for severity in ("major", "severe"):
        with refused(rule):
            suffering(**{kind: (severity,)}).plot(speed=16)
        suffering(**{kind: (severity,)}).plot(speed=15)


@pytest.mark.parametrize("severity", ["major", "severe"])
@pytest.mark.parametrize(("heading", "turns"), [(0, (-30, 30)), (280, (50, 90)), (150, (-90, -90))])
def test_a_big_fire_puts_the_wind_on_her_bow_or_as_near_as_she_can(severity, heading, turns):
    action = suffering(fires=(severity,), heading=heading)
    assert action.may_plot()["turn"] == turns
    with refused("cas.fire.wind"):
        action.plot(speed=10, turn=turns[0] + 61 if turns[0] < 0 else 0)


@pytest.mark.parametrize(("last_roll", "fate"), [(SAME, "abandoned"), (BETTER, None)])
def test_a_conflagration_that_is_not_brought_below_fifteen_percent_ends_her(last_roll, fate):
    action = suffering(fires=SIXTEEN_PERCENT)
    action.intermediate_turn(SAME, SAME, last_roll)
    assert action.target.fate == fate


def test_fires_that_grow_into_a_conflagration_have_one_more_intermediate_turn():
    action = suffering(fires=("severe", "severe", "minor"))
    action.intermediate_turn(SAME, SAME, WORSE)
    assert action.target.fate is None
    action.intermediate_turn(SAME, SAME, SAME)
    assert action.target.fate == "abandoned"


def test_the_chance_of_capsizing_grows_by_a_quarter_each_intermediate_turn():
    action = suffering(floods=SIXTEEN_PERCENT)
    for face in (26, 51, 76):
        action.intermediate_turn(SAME, SAME, SAME, face)
        assert action.target.fate is None
    action.intermediate_turn(SAME, SAME, SAME, 100)
    assert action.target.fate == "capsized"


def test_the_count_starts_again_once_the_flooding_has_been_below_fifteen_percent():
    action = suffering(floods=SIXTEEN_PERCENT)
    action.intermediate_turn(SAME, SAME, SAME, 26)
    action.intermediate_turn(SAME, SAME, BETTER)
    action.intermediate_turn(SAME, SAME, WORSE)
    (check,) = of_type(action.intermediate_turn(SAME, SAME, SAME, 25), "CapsizeChecked")
    assert (check.chance, action.target.fate) == (25, "capsized")
