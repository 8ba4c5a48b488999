import pytest

from decklog_domain.table.point import Point
from tests.support.tabletop import Tabletop
from tests.support.vas import alpha, end_turn, fire, gun, move, next_phase, refused, ship, table, zulu


def lost(game, unit="zulu"):
    hit = game.unit(unit)
    return hit.line.damage - hit.damage_left, hit.line.crew - hit.crew_left


@pytest.mark.parametrize(("dice", "loss"), [([3], (0, 0)), ([4], (1, 0)), ([5, 5], (1, 1)), ([6, 4], (1, 1))])
def test_below_the_armour_is_nothing_equal_glances_and_above_is_solid(dice, loss):
    game = table(phase="attack")
    fire(game, [4, *dice])
    assert lost(game) == loss


@pytest.mark.parametrize(("dice", "fires"), [([4], 0), ([5, 3, 4], 1)])
def test_the_sources_example_of_bismarck_on_hood(dice, fires):
    game = Tabletop("vas", "denmark-strait")
    hood = game.unit("hood")
    game.arrange_unit("bismarck", at=Point(hood.at.x, hood.at.y + 15_000), heading=180)
    next_phase(game, "attack", "german")
    fire(game, [6, 1, 3, 4, 6, *dice], unit="bismarck", weapon="anton-turret", target="hood")
    assert (lost(game, "hood"), game.unit("hood").fires) == ((2, 1), fires)


@pytest.mark.parametrize(
    ("weapon", "target", "glances_on"),
    [
        ({"traits": ["ap"]}, {}, 3),
        ({"traits": ["super_ap"]}, {}, 2),
        ({"traits": ["weak"]}, {}, 5),
        ({"traits": ["super_weak"]}, {}, 6),
        ({"kind": "torpedo"}, {}, 2),
        ({"kind": "torpedo", "traits": ["ap"]}, {"y": 31}, 2),
        ({"kind": "torpedo"}, {"traits": ["torpedo_belt"]}, 2),
        ({"kind": "torpedo"}, {"traits": ["torpedo_belt"], "heading": 90}, 3),
        ({}, {"traits": ["torpedo_belt"], "heading": 90}, 4),
        ({}, {"y": 30}, 4),
        ({}, {"y": 31}, 3),
        ({}, {"y": 31, "traits": ["armoured_deck"]}, 4),
    ],
)
def test_what_is_added_to_a_damage_die(weapon, target, glances_on):
    game = table([alpha(weapons=[gun(**weapon)])], [zulu(**target)], "attack")
    fire(game, [6, glances_on])
    assert lost(game) == (1, 0)


def test_each_hit_rolls_all_the_weapons_damage_dice():
    game = table([alpha(weapons=[gun(attack_dice=2, damage_dice=3)])], phase="attack")
    fire(game, [4] * 8)
    assert lost(game) == (6, 0)


def test_at_a_third_rounded_down_a_ship_is_crippled_and_loses_each_turret_on_a_four():
    weapons = [gun("A"), gun("B"), gun("C", kind="secondary")]
    game = table([alpha(weapons=[gun("A"), gun("B")])], [zulu(damage=11, weapons=weapons)], "attack")
    game.arrange_unit("zulu", damage_left=5)
    facts = fire(game, [4, 4, 4, 4, 3, 4], salvos=[{"weapon": w, "target": "zulu"} for w in "ab"])
    assert game.told(facts)[-1].startswith("Zulu is crippled (down to 3 of 11")
    assert [mount.wrecked for mount in game.unit("zulu").mounts] == [False, True, False]
    assert game.ruleset.scores(game.setup, game.state) == {"blue": 6, "red": 0}
    with refused("attack.ready"):
        fire(game, unit="zulu", weapon="b", target="alpha")


def test_a_stat_line_may_give_its_own_thresholds():
    game = table(red=[zulu(crippled_at=29, skeleton_at=29, weapons=[])], phase="attack")
    fire(game, [4, 5, 1])
    assert game.unit("zulu").crippled and game.unit("zulu").skeleton_crew


@pytest.mark.parametrize(("roll", "status"), list(enumerate(["adrift"] * 2 + ["sunk"] * 3 + ["exploded"], 1)))
def test_the_destruction_table(roll, status):
    game = table(red=[zulu(damage=1)], phase="attack")
    fire(game, [4, 4, roll])
    assert game.unit("zulu").status == status
    assert (game.result.winner, game.result.scores) == ("blue", {"blue": 1, "red": 0})


def test_an_explosion_rolls_two_damage_dice_on_friend_and_foe_within_two_inches():
    red = [zulu(damage=1), ship("Yankee", 22, 20), ship("X-ray", 20, 22.001)]
    game = table([alpha(), ship("Bravo", 18, 20)], red, "attack")
    fire(game, [4, 4, 6, 4, 1, 4, 4])
    assert [lost(game, unit) for unit in ("bravo", "yankee", "x-ray")] == [(1, 0), (2, 0), (0, 0)]


def test_a_weapon_whose_target_is_already_lost_does_not_fire():
    weapons = [gun("A"), gun("B", traits=["one_shot"])]
    game = table([alpha(weapons=weapons)], [zulu(damage=1), ship("Yankee", 40, 20)], "attack")
    fire(game, [4, 4, 3], salvos=[{"weapon": w, "target": "zulu"} for w in "ba"])
    assert not game.unit("alpha").mounts[1].spent
    assert game.state.pending == ("yankee",)


def test_a_hulk_is_still_in_the_way():
    game = table(red=[zulu(y=14, damage=1), ship("Yankee", 40, 20)], phase="attack")
    fire(game, [4, 4, 1])
    next_phase(game, "movement")
    with refused("movement.hulls"):
        move(game, 4)


def test_each_fire_costs_one_damage_and_two_crew_in_the_end_phase():
    game = table()
    game.arrange_unit("zulu", fires=3)
    end_turn(game)
    assert (lost(game), game.unit("zulu").fires) == ((3, 6), 3)


def test_fire_can_destroy_a_ship_or_leave_it_with_no_crew():
    game = table([alpha(damage=1)], [zulu(crew=2)])
    for unit in ("alpha", "zulu"):
        game.arrange_unit(unit, fires=1)
    end_turn(game, [4])
    assert [unit.status for unit in game.state.units] == ["sunk", "adrift"]
    assert game.result.scores == {"blue": 30, "red": 1}


@pytest.mark.parametrize(("scoring", "winner"), [({}, "blue"), ({"last_afloat_wins": False}, "red")])
def test_a_side_that_is_wiped_out_loses_whatever_it_has_sunk(scoring, winner):
    game = table([alpha(), ship("Bravo", 40, 10)], [zulu(damage=1)], "attack", scoring=scoring)
    game.arrange_unit("bravo", status="sunk", damage_left=0)
    fire(game, [4, 4, 3])
    assert game.result.winner == winner


def test_a_scenario_may_score_merchants_that_are_still_afloat():
    game = table([alpha(traits=["merchant"]), ship("Bravo", 40, 10)], turn_limit=1, scoring={"merchant_afloat": 50})
    end_turn(game)
    assert game.result.scores == {"blue": 15, "red": 0}
