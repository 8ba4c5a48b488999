import pytest

from tests.support.ironclads import (
    FORT,
    WOOD,
    across,
    alpha,
    amend,
    move,
    move_again,
    next_phase,
    preview,
    refused,
    ship,
    table,
    where,
    zulu,
)

RAM = {"starting_speed": 6, "traits": ["ram_bow"]}
SPAR = {"starting_speed": 6, "damage": 6, "traits": ["spar_torpedo"]}
BEAM_ON = {"y": 15, "heading": 90}


def losses(game):
    return [unit.line.damage - unit.damage_left for unit in game.state.units]


def test_virginias_one_blow_on_the_beam_sinks_a_wooden_sloop_and_costs_her_little():
    cumberland = {"name": "Zulu", "x": 20, "length_ft": 175, "displacement": 1726, "knots": 5} | BEAM_ON
    game = table([alpha(**RAM)], [cumberland])
    move(game, 6, [2, 3], rams="zulu")
    assert (game.unit("zulu").status, game.unit("alpha").damage_left) == ("sunk", 58)


@pytest.mark.parametrize(
    ("rammer", "target", "expected"),
    [
        ({}, {}, [2, 36]),
        ({"traits": []}, {}, [5, 18]),
        ({"damage": 30}, {}, [1, 18]),
        ({}, {"wooden": False}, [2, 9]),
        ({}, {"heading": 180, "starting_speed": 4}, [3, 30]),
        ({}, {"heading": 0, "starting_speed": 4}, [1, 6]),
        ({}, {"heading": 0, "starting_speed": 9}, [0, 0]),
    ],
)
def test_a_ram_goes_by_speed_angle_weight_and_bow(rammer, target, expected):
    game = table([alpha(**RAM | rammer)], [zulu(**WOOD | BEAM_ON | target)])
    move(game, 6, [6], rams="zulu")
    assert losses(game) == expected


@pytest.mark.parametrize(("speed", "face", "hits"), [(0, 1, 0), (0, 2, 1), (1, 3, 0), (1, 4, 1)])
def test_the_command_check_is_easier_against_a_stopped_ship(speed, face, hits):
    game = table([alpha(**RAM)], [zulu(starting_speed=speed, **BEAM_ON)])
    move(game, 6, [face], rams="zulu")
    assert losses(game) == [2 * hits, 9 * hits]


def test_a_rammer_stops_at_the_contact_and_needs_a_new_run():
    game = table([alpha(starting_speed=10)], [zulu(**BEAM_ON)])
    move(game, 10, [1], rams="zulu", turn=30)
    assert where(game) == (20_000, 13_999, 0)
    for speed, rule, more in (
        (5, "ramming.contact", {"rams": "zulu"}),
        (6, "movement.momentum", {}),
        (-1, "movement.astern", {}),
    ):
        with refused(rule):
            move_again(game, speed, **more)
    assert move_again(game, 0)[0].speed == 0


@pytest.mark.parametrize(
    ("target", "order", "rule", "words"),
    [
        ({"y": 18}, {"rams": "zulu"}, "ramming.contact", "does not bring"),
        ({"x": 20.9, "y": 14}, {"rams": "zulu"}, "ramming.contact", "graze"),
        ({"y": 12.5}, {"rams": "zulu"}, "ramming.contact", 'run of 2" to ram, not 1.5"'),
        ({"y": 15} | FORT, {"rams": "zulu"}, "ramming.contact", "not an enemy ship"),
        ({"y": 15}, {"rams": "alpha"}, "ramming.contact", "not an enemy ship"),
        ({"y": 15}, {"rams": "zulu", "torpedoes": "zulu"}, "ramming.contact", "not both"),
        ({"y": 15}, {"torpedoes": "zulu"}, "torpedoes.spar", "no spar torpedo"),
    ],
)
def test_an_attack_that_cannot_be_made_is_refused(target, order, rule, words):
    with refused(rule, words):
        move(table([alpha(**RAM)], [zulu(**target)]), 6, **order)


def test_a_shoal_in_the_way_or_a_hit_on_the_pilot_house_rules_out_a_ram():
    game = table([alpha(**RAM)], [zulu(y=16)], terrain=[across("shoal")])
    with refused("ramming.contact", "does not bring"):
        move(game, 6, rams="zulu")
    amend(game, "alpha", add_critical="pilot_house")
    with refused("criticals.chart"):
        move(game, 6, rams="zulu")


def test_a_dry_run_tells_what_a_ram_would_do():
    game = table([alpha(**RAM)], [zulu(**BEAM_ON)])
    assert preview(game, type="move", unit="alpha", speed=6, rams="zulu").notes == (
        "Alpha would ram Zulu on the starboard beam, needing 8 on a D6 (Command +4, target stopped +2), "
        "for 9 damage and 2 to itself.",
    )


def test_a_ram_floods_a_low_freeboard_but_not_the_rammers_own():
    game = table([alpha(starting_speed=6, traits=["low_freeboard"])], [zulu(traits=["low_freeboard"], **BEAM_ON)])
    move(game, 6, [6], rams="zulu")
    assert [[critical.flooding for critical in unit.criticals] for unit in game.state.units] == [[], [1]]


def test_a_spar_torpedo_that_fails_is_spent():
    game = table([alpha(**SPAR)], [zulu(y=12)])
    move(game, 6, [2], torpedoes="zulu")
    assert losses(game) == [0, 0]
    with refused("torpedoes.spar"):
        move_again(game, 1, torpedoes="zulu")


def test_a_spar_torpedo_ignores_armour_and_floods_a_low_freeboard():
    game = table([alpha(**SPAR)], [zulu(y=15, armour=20, traits=["low_freeboard"])])
    move(game, 6, [3, *[2] * 7, 4], torpedoes="zulu")
    assert (losses(game), game.unit("zulu").criticals[0].flooding) == ([0, 14], 1)


def test_a_spar_torpedo_can_sink_a_sloop_and_its_user():
    game = table([alpha(**SPAR)], [zulu(y=15, damage=25, **WOOD)])
    move(game, 6, [3, *[4] * 7, 3, 5, 3, 3, 3], torpedoes="zulu")
    assert [unit.status for unit in game.state.units] == ["sunk", "sunk"]


@pytest.mark.parametrize(("speed", "dice", "lost"), [(2, [], 0), (5, [4], 0), (5, [5, 1, 2, 3, 4], 10)])
def test_a_move_through_contact_mines_rolls_once(speed, dice, lost):
    game = table(terrain=[across("contact_mines")])
    move(game, speed, dice)
    assert losses(game) == [lost, 0]


def test_a_ship_that_lies_still_among_contact_mines_is_safe():
    assert len(move(table(terrain=[across("contact_mines", 9, 11)]), 0)) == 1


def mined_channel():
    game = table(red=[zulu(mines=1, **FORT), ship("Yankee", 40, 40)], terrain=[across("shore_mines")])
    move(game, 5)
    return game


def fire_mine(game, dice=()):
    next_phase(game, "attack", "red")
    return game.order("red", {"type": "fire_mine", "unit": "zulu", "target": "alpha"}, dice)


@pytest.mark.parametrize(("dice", "lost"), [([3], 0), ([4, 2, 2, 3, 3], 10)])
def test_a_battery_spends_a_mine_and_its_go_on_a_ship_that_crossed_the_field(dice, lost):
    game = mined_channel()
    fire_mine(game, dice)
    assert (losses(game)[0], game.state.pending) == (lost, ("alpha", "yankee"))
    with refused("torpedoes.shore-mines", "no mine"):
        fire_mine(game)


def test_the_chance_is_gone_once_the_ship_has_moved_on():
    game = mined_channel()
    move_again(game, 5)
    with refused("torpedoes.shore-mines", "over the mines"):
        fire_mine(game)
