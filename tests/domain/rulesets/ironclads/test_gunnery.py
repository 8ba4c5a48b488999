import pytest

from tests.support.ironclads import (
    FORT,
    WOOD,
    alpha,
    end_turn,
    fire,
    gun,
    move,
    move_again,
    next_phase,
    preview,
    refused,
    repair,
    ship,
    table,
    zulu,
)
from tests.support.tabletop import procedure

BOW, SIDE, STERN = 180, 90, 0
"""Zulu's heading, to show Alpha that part of itself."""


def shooting(weapons=None, house_rules=None, **target):
    return table([alpha(weapons=weapons or [gun()])], [zulu(**target)], "attack", house_rules=house_rules)


def test_the_other_clubs_five_modifiers_are_off_until_house_rules_turn_them_on():
    def needs(house_rules):
        red = [zulu(y=14), ship("Yankee", 20, 12)]
        game = table([alpha(weapons=[gun(), gun("Other")])], red, "attack", house_rules=house_rules)
        game.arrange_unit("alpha", fires=1)
        salvos = [{"weapon": "gun", "target": "zulu"}, {"weapon": "other", "target": "yankee"}]
        shot = fire(game, [1, 1], salvos=salvos)[0]
        return shot.needs, len(shot.explain)

    assert needs(None) == (4, 0)
    assert needs({"to_hit": {"obscured": -1, "on_fire": -1, "split_fire": -1, "point_blank": 1, "slow_target": 1}}) == (
        5,
        5,
    )


def test_solid_hits_and_fires_cost_damage_and_no_crew():
    game = shooting()
    assert fire(game, [4, 5, 1])[1].crew == 0
    game.arrange_unit("zulu", fires=2)
    assert game.told(end_turn(game))[0] == "Zulu loses 2 damage to 2 fires."
    assert (game.unit("zulu").damage_left, game.unit("zulu").crew_left) == (57, None)


@pytest.mark.parametrize(("heading", "armour"), [(BOW, 6), (SIDE, 4), (STERN, 2), (135, 4), (45, 2)])
def test_front_and_rear_armour_replace_the_usual_from_their_arcs(heading, armour):
    game = shooting(heading=heading, thick_front_armour=6, poor_rear_armour=2)
    assert fire(game, [6, 1])[1].armour == armour


def test_a_fifteen_inch_guns_penetration_hurts_armour_eight():
    rolled = fire(shooting([gun(damage_dice=3, penetration=3)], armour=8), [6, 4, 5, 6, 1])[1]
    assert (rolled.glancing, rolled.solid) == (1, 1)


def test_shell_on_wood_adds_one_and_starts_a_fire_with_any_critical():
    game = shooting([gun(damage_dice=2, traits=["shell"])], **WOOD)
    fire(game, [6, 1, 2, 6, 2, 2])
    target = game.unit("zulu")
    assert (target.damage_left, target.fires, target.criticals[0].name) == (58, 1, "rudder")


@pytest.mark.parametrize("target", [{"armour": 2}, WOOD | {"thick_front_armour": 2, "heading": BOW}])
def test_shell_gains_nothing_on_iron_or_a_tinclads_front(target):
    game = shooting([gun(damage_dice=2, traits=["shell"])], **target)
    fire(game, [6, 1, 3, 6, 2, 2])
    assert (game.unit("zulu").damage_left, game.unit("zulu").fires) == (59, 0)


def test_a_dry_run_gives_the_armour_that_a_shot_would_meet():
    game = shooting([gun(traits=["shell"])], poor_rear_armour=1, **WOOD)
    found = preview(game, type="fire", unit="alpha", salvos=[{"weapon": "gun", "target": "zulu"}])
    assert found.notes == ("Gun: each hit rolls 1 DD (shell on wood +1, Poor Rear Armour) against armour 1.",)


@pytest.mark.parametrize(
    ("wheel", "arc", "damage", "dice", "immobilised"),
    [
        ("side", "port", 3, [2], True),
        ("side", "starboard", 3, [3], False),
        ("side", "port", 1, [1], False),
        ("side", "port", 0, [], False),
        ("side", "aft", 5, [], False),
        ("stern", "port", 5, [], False),
        ("stern", "aft", 7, [6], True),
    ],
)
def test_the_wheel_procedure(wheel, arc, damage, dice, immobilised):
    given = {"wheel": wheel, "arc": arc, "damage": damage}
    assert procedure("ironclads", "wheel", given, dice) == {"immobilised": immobilised}


@pytest.mark.parametrize(
    ("trait", "heading", "test", "immobilised"),
    [
        ("side_wheel", SIDE, [1], True),
        ("side_wheel", SIDE, [2], False),
        ("side_wheel", STERN, [], False),
        ("stern_wheel", STERN, [1], True),
        ("stern_wheel", SIDE, [], False),
    ],
)
def test_a_wheel_is_tested_once_on_all_of_one_attackers_damage(trait, heading, test, immobilised):
    game = shooting([gun(), gun("Other")], heading=heading, traits=[trait])
    fire(game, [6, 4, 6, 4, *test], salvos=[{"weapon": name, "target": "zulu"} for name in ("gun", "other")])
    assert game.unit("zulu").immobilised == immobilised


def test_an_immobilised_ship_stops_at_once_and_then_needs_no_move():
    game = table([alpha(starting_speed=10, traits=["side_wheel"])])
    game.arrange_unit("alpha", immobilised=True)
    with refused("traits.wheels", 'only 0"'):
        move(game, 5)
    move_again(game, 0)
    next_phase(game, "first_move")
    assert game.order("blue", {"type": "choose_first_mover", "side": "blue"})[0].ships == ("zulu",)


@pytest.mark.parametrize(
    ("dice", "name", "damage", "fires", "lasting"),
    [
        ([1, 1], "magazine", 60, 0, {}),
        ([1, 2], "pilot_house", 1, 0, {"no_special_actions": True}),
        ([2, 2], "rudder", 1, 0, {"no_turns": True}),
        ([2, 3], "main_gun", 1, 0, {"weapon": "gun"}),
        ([3, 3], "propulsion", 1, 0, {"speed": -1}),
        ([3, 4], "fire", 1, 1, {}),
        ([4, 4], "hull", 3, 0, {}),
        ([4, 5], "light_guns", 1, 0, {"weapon": "howitzer"}),
        ([5, 5], "gun_deck", 1, 0, {"to_hit": -1}),
        ([5, 6], "boilers_or_masts", 1, 1, {"speed": -2}),
        ([6, 6, 4], "explosions", 5, 2, {}),
    ],
)
def test_each_critical(dice, name, damage, fires, lasting):
    game = table(red=[zulu(weapons=[gun(), gun("Howitzer", kind="secondary")])], phase="attack")
    assert fire(game, [6, 6, 6, *dice])[2].name == name
    target = game.unit("zulu")
    assert (60 - target.damage_left, target.fires, len(target.criticals)) == (damage, fires, len(lasting))
    assert {effect: getattr(target.criticals[0], effect) for effect in lasting} == lasting


def test_a_hull_critical_floods_a_low_freeboard_until_it_is_repaired():
    game = table([alpha(traits=["low_freeboard"])], phase="attack")
    next_phase(game, "attack", "red")
    fire(game, [6, 6, 6, 4, 4], unit="zulu", target="alpha")
    end_turn(game)
    assert game.unit("alpha").damage_left == 60 - 1 - 2 - 1
    next_phase(game, "damage_control")
    repair(game, "flooding", [5])
    end_turn(game)
    assert game.unit("alpha").damage_left == 56


@pytest.mark.parametrize(("roll", "floods"), [(1, 1), (2, 0)])
def test_in_a_clubs_chart_it_is_the_effect_and_not_the_name_that_floods(roll, floods):
    rows = [{"roll": 1, "name": "Sprung planks", "holes": True}, {"roll": 2, "name": "hull", "crew": "d6"}]
    game = shooting(house_rules={"criticals": {"dice": "d2", "rows": rows}}, traits=["low_freeboard"])
    fire(game, [6, 6, 6, roll])
    assert len(game.unit("zulu").criticals) == floods


def test_a_battery_takes_no_criticals_and_is_silenced_without_a_roll():
    game = shooting([gun(damage_dice=2)], damage=2, **FORT)
    assert game.told(fire(game, [6, 6, 6]))[-1] == "Zulu is silenced (no damage points left)."
    assert game.result.scores == {"blue": 2, "red": 0}


def test_batteries_alone_go_straight_to_the_attack():
    game = table([alpha(**FORT)], [zulu(**FORT)], "first_move")
    game.order("blue", {"type": "choose_first_mover", "side": "blue"})
    assert (game.state.phase, game.state.pending) == ("attack", ("alpha", "zulu"))


def test_a_ship_at_seven_knots_is_no_fast_target():
    game = table(phase="attack")
    game.arrange_unit("zulu", speed=7)
    assert fire(game, [1])[0].needs == 4


@pytest.mark.parametrize(("revision", "needs"), [(2, 3), (3, 4)])
def test_a_fort_has_no_beam(revision, needs):
    game = table(red=[zulu(heading=90, **FORT)], phase="attack").under(revision)
    assert fire(game, [1])[0].needs == needs
