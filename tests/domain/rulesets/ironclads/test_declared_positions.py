import pytest

from tests.support.ironclads import FORT, WOOD, alpha, fire, gun, move, next_phase, refused, score, table, zulu


def declared(blue=None, red=None, phase="movement", **scenario):
    return table(blue, red, phase, "declared", **scenario)


@pytest.mark.parametrize(
    ("speed", "order"),
    [
        (5, {"turn": 10}),
        (5, {"turn_after": 4}),
        (5, {"rams": "zulu"}),
        (5, {"aspect": "port"}),
        (5, {"meets": ["bank"], "leaves_by": "east"}),
        (0, {"leaves_by": "east"}),
        (0, {"stops_short": True}),
    ],
)
def test_a_move_that_steers_or_contradicts_itself_is_refused(speed, order):
    with refused("table.declared"):
        move(declared(), speed, **order)


@pytest.mark.parametrize(
    "order", [{"meets": ["shoal"]}, {"leaves_by": "east"}, {"off_wind": 0}, {"aspect": "aft"}, {"stops_short": True}]
)
def test_a_tracked_game_takes_no_measurements(order):
    with refused("table.declared"):
        move(table(), 5, **order)


def test_momentum_still_holds():
    with refused("movement.momentum"):
        move(declared(), 6)


def test_a_sailing_ship_gives_its_angle_to_the_wind():
    game = declared([alpha(speed=4, traits=["sail"])])
    with refused("table.declared", "off_wind"):
        move(game, 2)
    with refused("sail.speed"):
        move(game, 3, off_wind=90)
    assert move(game, 4, off_wind=91)[0].speed == 4


def test_a_ram_gives_the_arc_that_it_strikes():
    game = declared(red=[zulu(**WOOD)])
    move(game, 4, [6], rams="zulu", aspect="aft")
    assert [unit.damage_left for unit in game.state.units] == [56, 54]


def test_terrain_is_declared():
    game = declared(red=[zulu(mines=1, **FORT)])
    move(game, 4, [5, 1, 1, 1, 1], meets=["contact_mines", "shore_mines", "shoal"])
    assert (game.unit("alpha").damage_left, game.unit("alpha").aground) == (56, "shoal")
    next_phase(game, "attack", "red")
    assert "fire_mine" in [choice.type for choice in game.ruleset.choices(game.setup, game.state, "red")]


def test_the_passage_is_declared():
    game = declared(scoring={"passage": {"side": "blue", "edge": "east"}})
    move(game, 4, leaves_by="east")
    assert score(game) == {"blue": 60, "red": 0}


def test_the_declared_aspect_gives_the_armour_and_exposes_the_wheel():
    game = declared([alpha(weapons=[gun(damage_dice=2)])], [zulu(poor_rear_armour=2, traits=["stern_wheel"])], "attack")
    fire(game, [4, 2, 2, 1], distance=5000, arc="fore", aspect="aft")
    assert game.unit("zulu").immobilised


def test_choices_say_what_to_measure():
    game = declared([alpha(traits=["sail"])])
    ram = next(choice for choice in game.ruleset.choices(game.setup, game.state, "blue") if "ram" in choice.label)
    assert [field.name for field in ram.fields if field.measured] == ["rams", "aspect", "meets", "off_wind", "close_to"]


def test_a_ship_that_can_go_no_slower_may_stop_short_at_a_hull_and_so_loses_its_way():
    game = declared([alpha(starting_speed=9)])
    offered = [
        choice for choice in game.ruleset.choices(game.setup, game.state, "blue") if "stop short" in choice.label
    ]
    assert [(choice.given["stops_short"], choice.fields[0].default) for choice in offered] == [(True, 4)]
    with refused("movement.hulls", 'can slow to 4"'):
        move(game, 5, stops_short=True)
    move(game, 4, stops_short=True)
    next_phase(game, "movement")
    with refused("movement.momentum", 'from 0" to 5"'):
        move(game, 6)
