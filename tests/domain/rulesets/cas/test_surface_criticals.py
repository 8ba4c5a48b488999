import pytest

from tests.support.cas import CRUISER, NO_CRITICAL, ONE_CRITICAL, Action, of_type, refused, weapon


# The die after the D100 picks among the flak (1) and the torpedo tubes (2), or the radar (1) and searchlight (2).
@pytest.mark.parametrize(
    ("dice", "troubles", "damage"),
    [
        ([1], ["director main"], 10),
        ([3], ["mount turrets"], 10),
        ([11, 1], ["mount flak"], 10),
        ([19, 2], ["mount fish"], 10),
        ([20, 1], ["mount flak"], 10 + 4 * 6),
        ([20, 2], ["mount fish"], 10 + 80 // 2),
        ([21], ["director area_aa"], 10),
        ([23], ["mount flak"], 10),
        ([30], ["mount flak"], 10 + 4 * 6),
        ([31], ["light_aa"], 10),
        ([51, 1], ["sensor radar"], 10),
        ([60, 2], ["sensor searchlight"], 10),
        ([91], ["rudder"], 10),
    ],
)
def test_what_a_shell_puts_out_of_action(dice, troubles, damage):
    action = Action()
    action.shell(*dice)
    assert (action.troubles(), action.target.damage) == (troubles, damage)


@pytest.mark.parametrize(
    ("surface", "underwater", "hazard", "severity"),
    [
        (41, 31, "flooding", "minor"),
        (46, 46, "flooding", "major"),
        (49, 56, "flooding", "severe"),
        (81, 21, "fire", "minor"),
        (86, 26, "fire", "major"),
        (89, 29, "fire", "severe"),
    ],
)
def test_fires_and_floods_start_from_either_table(surface, underwater, hazard, severity):
    for facts in (Action().shell(surface), Action().shoot("tubes", 1, ONE_CRITICAL, 1, underwater)):
        started = of_type(facts, "HazardStarted")[-1]
        assert (started.hazard, started.severity) == (hazard, severity)


def test_the_main_magazine_destroys_the_ship_and_wins_the_game():
    action = Action()
    action.shell(10)
    assert (action.target.fate, action.result.scores) == ("blown_up", {"blue": 1000, "red": 0})


def test_a_shell_that_does_not_penetrate_reaches_only_what_is_unstarred():
    action = Action()
    action.shoot("light", 1, ONE_CRITICAL, 10)
    action.shoot("light", 1, ONE_CRITICAL, 1)
    assert (action.target.fate, action.troubles()) == (None, ["director main"])


@pytest.mark.parametrize(("roll", "damage"), [(21, 10), (29, 10), (30, 50)])
def test_a_minor_combatant_loses_another_weapon_from_21_to_30(roll, damage):
    action = Action(CRUISER | {"size": "C"})
    action.shell(roll, 2)
    assert (action.troubles(), action.target.damage) == (["mount fish"], damage)


@pytest.mark.parametrize("roll", [1, 3, 10, 11, 20, 21, 23, 30, 31, 51])
def test_a_hit_on_something_that_she_lacks_does_nothing(roll):
    action = Action(CRUISER | {"weapons": [], "sensors": [], "main_directors": 0, "aa_directors": 0})
    (critical,) = of_type(action.shell(roll), "CriticalRolled")
    assert (critical.outcome, action.troubles(), action.target.damage) == ("nothing_there", [], 10)


@pytest.mark.parametrize(
    ("role", "damage", "fires"), [("asw", 15, ()), ("secondary", 50, ()), ("aircraft", 10, ("major",))]
)
def test_other_magazines(role, damage, fires):
    action = Action(CRUISER | {"weapons": [weapon("store", role, 10)]})
    action.shell(20)
    assert (action.target.damage, action.target.fires) == (damage, fires)


def test_a_lost_mount_rolls_no_more():
    action = Action()
    action.reply("turrets", 100, 100)
    action.shell(3)
    action.reply("turrets", 100)
    action.shell(3)
    with refused("cas.critical.weapon"):
        action.reply("turrets")


def test_a_battery_goes_to_local_control_with_its_last_director():
    action = Action(CRUISER | {"main_directors": 2})
    needs = []
    for roll in (1, 21, 1):
        action.shell(roll)
        shots = action.reply("turrets", 100, 100) + action.reply("flak", 100)
        needs.append([fired.needs for fired in of_type(shots, "Fired")])
    assert needs == [[50, 50], [50, 25], [25, 25]]


def test_light_aa_loses_a_quarter_of_its_original_strength_each_time():
    action = Action()
    for damage in (6, 4, 2):
        action.shell(31)
        assert of_type(action.reply("pom-poms", 1, NO_CRITICAL), "Damaged")[0].points == damage
    action.shell(31)
    with refused("cas.critical.light-aa"):
        action.reply("pom-poms")


def test_an_engineering_hit_takes_a_level_of_speed_and_starts_a_fire():
    action = Action()
    action.afflict(damage=250)
    action.shell(61)
    assert action.target.fires == ("minor",)
    with refused("cas.critical.engineering", "Target may make 0 to 16 knots, not 17, because her engines are hit."):
        action.plot(speed=17)
    action.shoot("tubes", 1, ONE_CRITICAL, 1, 90)
    assert (action.may_plot()["speed"], action.target.fires) == ((0, 8), ("minor", "minor"))


@pytest.mark.parametrize(("roll", "turn"), [(71, 0), (77, 45), (79, -45)])
def test_a_bridge_hit_takes_the_helm_for_d6_turns(roll, turn):
    action = Action()
    action.afflict(speed=20)
    action.shell(roll, 2)
    for _ in range(2):
        assert action.may_plot() == {"speed": (20, 20), "turn": (turn, turn)}
        with refused("cas.critical.bridge"):
            action.plot(speed=20, turn=turn + 1)
        action.end_turn()
    assert (action.may_plot(), action.troubles()) == ({"speed": (0, 32), "turn": (-90, 90)}, ["signals"])


def test_loss_of_control_comes_before_the_wind_but_not_before_a_speed_limit_or_the_rudder():
    action = Action(conditions={"wind_from": 270})
    action.afflict(("bridge", "starboard", 1, 5), speed=30, fires=("major",))
    assert action.may_plot() == {"speed": (15, 15), "turn": (45, 45)}
    action.shell(91)
    assert action.may_plot() == {"speed": (10, 10), "turn": (15, 15)}


def test_a_rudder_hit_leaves_a_third_of_her_undamaged_speed_and_fifteen_degrees():
    action = Action()
    action.afflict(damage=500)
    action.shoot("tubes", 1, NO_CRITICAL, 1, 100)
    assert action.may_plot() == {"speed": (0, 10), "turn": (-15, 15)}
    with refused("cas.critical.rudder"):
        action.plot(speed=10, turn=16)


# The mounts are two turrets, the flak and the tubes.
@pytest.mark.parametrize(
    ("mount", "d10", "lost", "damage"),
    [(2, 9, "turrets", 63), (2, 10, "turrets", 1000), (3, 10, "flak", 63 + 24), (4, 10, "fish", 63 + 40)],
)
def test_an_underwater_hit_takes_any_mount_and_its_magazine_on_a_ten(mount, d10, lost, damage):
    action = Action()
    action.shoot("tubes", 1, ONE_CRITICAL, 1, 20, mount, d10)
    assert (action.troubles(), action.target.damage) == ([f"mount {lost}"], damage)


@pytest.mark.parametrize(("revision", "fate"), [(2, None), (3, "blown_up")])
def test_the_main_magazine_outlasts_the_last_gun(revision, fate):
    action = Action().under(revision)
    action.afflict(("mount", "turrets", 2))
    action.shell(10)
    assert action.target.fate == fate


def test_a_ship_that_never_had_a_main_battery_has_no_main_magazine():
    action = Action(CRUISER | {"weapons": []})
    action.shell(10)
    assert action.target.fate is None
