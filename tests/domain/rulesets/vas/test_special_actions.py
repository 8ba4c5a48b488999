import pytest

from decklog_domain.rulesets.vas.state import Spotter
from tests.support.vas import BOAT, act, alpha, end_turn, fire, gun, move, next_phase, refused, ship, table, zulu

RAMMING = {"options": {"ramming_speed": True}}
NEEDS = {
    "all_hands_on_deck": 8,
    "come_about": 9,
    "create_smoke": 7,
    "evasive": 8,
    "flank_speed": 7,
    "launch_aircraft": 7,
    "crash_dive": 9,
    "silent_running": 9,
    "ramming_speed": 9,
}


@pytest.mark.parametrize(("action", "needs"), NEEDS.items())
def test_each_action_needs_its_score_on_a_die_plus_command(action, needs):
    for face, succeeded in ((needs - 5, False), (needs - 4, True)):
        boat = alpha(**BOAT, aircraft=1, starts_submerged=action == "silent_running")
        game = table([boat], phase="movement", house_rules=RAMMING)
        assert act(game, action, [face])[0].succeeded is succeeded
        assert (game.unit("alpha").action == action) is succeeded


def test_only_a_high_command_makes_an_action_automatic():
    assert act(table([alpha(command=6)], phase="movement"), "flank_speed", [])[0].succeeded
    assert not act(table([alpha(command=5)], phase="movement"), "flank_speed", [1])[0].succeeded


def test_a_ship_has_one_attempt_and_then_moves_next():
    game = table([alpha(), ship("Bravo", 30, 10)], phase="movement")
    act(game, "flank_speed", [1])
    with refused("actions.command-roll"):
        act(game, "evasive")
    with refused("movement.steps", "Alpha has declared"):
        move(game, 1, unit="bravo")
    with refused("movement.steps", 'to 6"'):
        move(game, 7)
    assert [choice.label for choice in game.ruleset.choices(game.setup, game.state, "blue")] == ["Move Alpha"]


def test_a_third_of_the_crew_takes_no_special_actions():
    game = table(phase="movement")
    game.arrange_unit("alpha", crew_left=10)
    with refused("crew.skeleton"):
        act(game, "evasive")
    game.arrange_unit("alpha", crew_left=11)
    assert act(game, "evasive")[0].succeeded


@pytest.mark.parametrize("action", ["launch_aircraft", "crash_dive", "silent_running", "ramming_speed"])
def test_an_ordinary_ship_cannot_attempt_these(action):
    with refused(f"actions.{action.replace('_', '-')}"):
        act(table(phase="movement"), action)


@pytest.mark.parametrize(("action", "speed", "turn"), [("flank_speed", 7, 30), ("come_about", 6, 60)])
def test_flank_speed_and_come_about_last_one_turn(action, speed, turn):
    game = table(phase="movement")
    act(game, action)
    with refused("movement.steps"):
        move(game, speed + 1)
    with refused("movement.turning"):
        move(game, speed, turn=turn + 1)
    move(game, speed, turn=turn)
    end_turn(game)
    assert game.unit("alpha").action is None


def test_smoke_obscures_along_the_track_until_the_end_of_the_turn():
    game = table([alpha(), ship("Bravo", 17, 15, 90)], phase="movement")
    act(game, "create_smoke", unit="bravo")
    move(game, 6, unit="bravo")
    assert [mark.kind for mark in game.ruleset.scene(game.setup, game.state).marks] == ["smoke"]
    game.arrange_unit("zulu", speed=5)
    for needs in (5, 4):
        next_phase(game, "attack")
        assert fire(game, [1])[0].needs == needs
        end_turn(game)


@pytest.mark.parametrize("evading", [["alpha"], ["zulu"], ["alpha", "zulu"]])
def test_hits_on_and_by_an_evading_ship_are_rolled_again_once(evading):
    game = table([alpha(weapons=[gun(attack_dice=3)])], phase="attack")
    for unit in evading:
        game.arrange_unit(unit, action="evasive")
    assert fire(game, [4, 5, 1, 3, 4, 1])[0].hits == 1


def test_an_evading_ship_fires_no_torpedoes():
    game = table([alpha(weapons=[gun(kind="torpedo")])], phase="attack")
    game.arrange_unit("alpha", action="evasive")
    with refused("actions.evasive"):
        fire(game)


def test_a_side_has_one_spotter_up_for_three_turns():
    game = table([alpha(aircraft=2)], phase="movement")
    act(game, "launch_aircraft", over="zulu")
    assert game.unit("alpha").aircraft_left == 1
    for _ in range(2):
        end_turn(game)
        next_phase(game, "movement")
        with refused("initiative.spotter"):
            act(game, "launch_aircraft")
    end_turn(game)
    assert game.state.spotters == ()


@pytest.mark.parametrize(("dice", "still_up"), [([5, 5], True), ([1, 6], False)])
def test_aa_in_range_shoots_the_spotter_down_on_a_six(dice, still_up):
    game = table([alpha(weapons=[gun(kind="aa", range=5, attack_dice=2)]), ship("Bravo", 25, 10)], phase="attack")
    game.arrange(spotters=(Spotter("red", "bravo", 3),))
    fire(game, dice, target="spotter")
    assert bool(game.state.spotters) is still_up


def test_aa_needs_a_spotter_in_range_and_fires_at_nothing_else():
    game = table([alpha(weapons=[gun(kind="aa", range=5)]), ship("Bravo", 26, 10)], phase="attack")
    for target in ("zulu", "spotter"):
        with refused("attack.anti-aircraft"):
            fire(game, target=target)
    game.arrange(spotters=(Spotter("red", "bravo", 3),))
    with refused("attack.range"):
        fire(game, target="spotter")


def test_a_rammer_ends_on_its_target_and_both_take_damage_dice():
    game = table([alpha(damage=10)], [zulu(y=16, **BOAT)], "movement", house_rules=RAMMING)
    act(game, "ramming_speed")
    # Alpha rolls 2 + 10 / 5 dice at +1 against armour 2, and the boat 2 + 9 / 5 against armour 4.
    move(game, 6, [1, 1, 1, 1, 4, 3, 3])
    assert (game.unit("alpha").damage_left, game.unit("zulu").damage_left) == (9, 5)


def test_a_friend_cannot_be_rammed():
    game = table([alpha(), ship("Bravo", 20, 16)], phase="movement", house_rules=RAMMING)
    act(game, "ramming_speed")
    with refused("movement.hulls"):
        move(game, 6)


@pytest.mark.parametrize(("face", "told"), [(5, "Red 5 (2 + 2, spotter +1)"), (6, "Red 4 (2 + 2)")])
def test_a_spotter_helps_the_next_initiative_only_if_the_aa_missed(face, told):
    game = table([alpha(weapons=[gun(kind="aa", range=5)])], phase="attack")
    game.arrange(spotters=(Spotter("red", "alpha", 3),))
    fire(game, [face], target="spotter")
    end_turn(game)
    rolled = game.order("blue", {"type": "roll_initiative"}, [1, 1, 2, 2])
    assert game.told(rolled) == [f"Blue 2 (1 + 1), {told}: the initiative goes to Red."]
