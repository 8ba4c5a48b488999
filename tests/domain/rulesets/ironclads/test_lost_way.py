import pytest

from tests.support.ironclads import WOOD, across, alpha, fire, move, next_phase, table, zulu


@pytest.mark.parametrize(("terrain", "needs"), [([], 5), ([across("shoal")], 4)])
def test_a_ship_that_ran_aground_is_no_fast_target(terrain, needs):
    game = table([alpha(speed=14, starting_speed=14)], terrain=terrain)
    move(game, 14)
    next_phase(game, "attack", "red")
    assert fire(game, [1], unit="zulu", target="alpha")[0].needs == needs


@pytest.mark.parametrize(("terrain", "run"), [([], '10"'), ([across("shoal")], '3" of its 10"')])
def test_the_narrative_gives_the_distance_that_was_really_run(terrain, run):
    game = table([alpha(starting_speed=10)], terrain=terrain)
    assert game.told(move(game, 10))[0] == f"Alpha makes {run} on a heading of 000°."


def test_a_ship_with_a_wrecked_wheel_is_a_stopped_target_for_a_ram_before_its_own_move():
    game = table(red=[zulu(y=14, starting_speed=5, traits=["side_wheel"], **WOOD)])
    game.arrange_unit("zulu", immobilised=True)
    ram = move(game, 4, [2], rams="zulu")[2]
    assert (ram.hits, ram.closing_speed) == (1, 4)
