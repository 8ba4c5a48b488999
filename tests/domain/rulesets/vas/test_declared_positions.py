import pytest

from tests.support.vas import act, alpha, fire, gun, move, next_phase, refused, ship, table, zulu

MEASURED = {"distance": 10_000, "arc": "fore", "aspect": "aft"}


def test_a_move_gives_its_speed_and_no_turn():
    game = table(phase="movement", positions="declared")
    with refused("table.declared"):
        move(game, 6, turn=10)
    move(game, 6)
    assert (game.unit("alpha").at, game.unit("alpha").speed) == (None, 6)


@pytest.mark.parametrize(
    ("measured", "needs"),
    [({}, 4), ({"distance": 5000}, 3), ({"distance": 20_001}, 5), ({"aspect": "port"}, 3), ({"obscured": True}, 5)],
)
def test_the_players_measurements_are_judged_by_the_same_rules(measured, needs):
    assert fire(table(phase="attack", positions="declared"), [1], **MEASURED | measured)[0].needs == needs


@pytest.mark.parametrize(
    ("measured", "rule"),
    [
        ({"distance": None}, "table.declared"),
        ({"distance": -1}, "table.declared"),
        ({"aspect": None}, "table.declared"),
        ({"distance": 40_001}, "attack.range"),
        ({"distance": 30_001}, "attack.horizon"),
        ({"arc": "aft"}, "attack.arcs"),
    ],
)
def test_a_shot_that_is_unmeasured_or_out_of_reach_is_refused(measured, rule):
    with refused(rule):
        fire(table([alpha(weapons=[gun(arcs=["fore"])])], phase="attack", positions="declared"), **MEASURED | measured)


def test_a_tracked_game_takes_no_measurements():
    with refused("table.declared"):
        fire(table(phase="attack"), **MEASURED)
    with refused("table.declared"):
        move(table(phase="movement"), 1, leaves_table=True)


def test_choices_say_what_to_measure():
    game = table(phase="attack", positions="declared")
    (entry,) = game.ruleset.choices(game.setup, game.state, "blue")[0].fields[0].entries
    assert [field.name for field in entry.fields if field.measured] == ["distance", "arc", "aspect", "obscured"]
    assert entry.fields[1].most == 30_000


def test_leaving_the_table_is_declared():
    game = table(phase="movement", positions="declared")
    move(game, 1, leaves_table=True)
    assert (game.unit("alpha").status, game.result.winner) == ("withdrawn", "red")


def test_a_ram_is_declared():
    rules = {"options": {"ramming_speed": True}}
    game = table([alpha(damage=4)], [zulu(damage=4)], "movement", "declared", rules)
    with refused("actions.ramming-speed"):
        move(game, 6, rams="zulu")
    act(game, "ramming_speed")
    move(game, 6, [3, 3, 4, 1], rams="zulu")
    assert [unit.damage_left for unit in game.state.units] == [3, 2]


@pytest.mark.parametrize(("still_close", "blast", "left"), [(["alpha"], [4, 4], 28), ([], [], 30)])
def test_a_blast_reaches_the_ships_that_the_later_move_ended_close_to(still_close, blast, left):
    game = table(red=[zulu(damage=1), ship("Yankee", 40, 20)], phase="movement", positions="declared")
    move(game, 5, close_to=["zulu"])
    move(game, 5, unit="zulu", close_to=still_close)
    next_phase(game, "attack")
    fire(game, [4, 4, 6, *blast], **MEASURED)
    assert game.unit("alpha").damage_left == left
