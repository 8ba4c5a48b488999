import pytest

from tests.support.vas import BOAT, act, alpha, fire, gun, move, next_phase, refused, table, zulu

DIVED = BOAT | {"starts_submerged": True}
CHARGES = [gun(kind="depth_charge")]


def test_a_submarine_is_target_seven_offset_by_being_slow():
    game = table(red=[zulu(**BOAT, target=5)], phase="attack")
    game.arrange_unit("zulu", speed=3)
    (shot,) = fire(game, [1])
    assert (shot.rating, shot.needs) == (7, 6)


def test_a_boat_moves_at_the_speed_of_its_depth_and_changes_depth_at_the_end():
    game = table([alpha(**BOAT)], phase="movement")
    move(game, 4, change_depth=True)
    assert game.unit("alpha").submerged
    next_phase(game, "movement")
    with refused("movement.steps", 'to 2"'):
        move(game, 3, change_depth=True)
    with refused("submarines.depth"):
        move(table(phase="movement"), 1, change_depth=True)


@pytest.mark.parametrize(("action", "boat", "speed"), [("crash_dive", BOAT, 2), ("silent_running", DIVED, 1)])
def test_a_crash_dive_comes_before_the_move_and_silent_running_halves_it(action, boat, speed):
    game = table([alpha(**boat)], phase="movement")
    act(game, action)
    assert game.unit("alpha").submerged and not game.unit("alpha").just_dived
    with refused("movement.steps", f'to {speed}"'):
        move(game, speed + 1)


def test_a_ship_may_stop_over_a_submerged_boat_which_then_cannot_surface():
    game = table(red=[zulu(y=15, **DIVED)], phase="movement")
    move(game, 5)
    with refused("movement.hulls"):
        move(game, 0, unit="zulu", change_depth=True)


def test_submerged_it_fires_only_torpedoes():
    game = table([alpha(**DIVED, weapons=[gun(), gun("Tubes", kind="torpedo")])], phase="attack")
    with refused("submarines.depth"):
        fire(game)
    assert fire(game, [1], weapon="tubes")[0].needs == 4


@pytest.mark.parametrize(
    ("weapons", "boat"),
    [([gun()], zulu(y=12, **DIVED)), (CHARGES, zulu(y=12, **BOAT)), (CHARGES, zulu(y=13.001, **DIVED))],
    ids=["guns", "surfaced", "over three inches"],
)
def test_only_depth_charges_within_three_inches_attack_a_submerged_boat(weapons, boat):
    with refused("submarines.depth-charges"):
        fire(table([alpha(weapons=weapons)], [boat], "attack"))


@pytest.mark.parametrize(
    ("traits", "boat", "face"),
    [([], {}, 4), (["sub_hunter"], {}, 3), ([], {"action": "silent_running"}, 5), ([], {"just_dived": True}, 3)],
)
def test_detection_needs_eight_and_the_boat_is_never_at_point_blank(traits, boat, face):
    def attack(dice):
        game = table([alpha(weapons=CHARGES, traits=traits)], [zulu(y=13, **DIVED)], "attack")
        game.arrange_unit("zulu", speed=2, **boat)
        facts = fire(game, dice)
        assert "alpha" not in game.state.pending
        return facts

    assert [fact.found for fact in attack([face - 1])] == [False]
    assert attack([face, 1])[1].needs == 6
