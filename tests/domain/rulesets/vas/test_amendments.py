from decklog_domain.table.point import Point
from tests.support.vas import act, amend, fire, move, refused, ship, table, zulu


def test_damage_cripples_sinks_and_raises_a_ship_without_dice():
    game = table(phase="attack")
    assert amend(game, "zulu", damage_left=10) is None
    assert game.unit("zulu").crippled
    assert amend(game, "zulu", damage_left=0) == "No ship is left in action for Red."
    assert amend(game, "zulu", damage_left=11) is None
    assert (game.unit("zulu").status, game.unit("zulu").crippled) == ("in_action", False)


def test_a_ship_that_is_no_longer_crippled_has_its_turrets_back():
    game = table(red=[zulu(crippled_at=29)], phase="attack")
    fire(game, [4, 4, 6])
    amend(game, "zulu", damage_left=30)
    assert fire(game, [1], unit="zulu", target="alpha")[0].weapon == "Gun"


def test_criticals_are_added_and_cleared_and_a_ship_is_put_back():
    game = table(phase="movement")
    amend(game, "alpha", add_critical="rudder", x=5000, heading=90)
    with refused("movement.turning"):
        move(game, 2, turn=5)
    amend(game, "alpha", clear_criticals=["rudder"])
    assert move(game, 2, turn=5)[0].track[:2] == (Point(5000, 10_000), Point(6000, 10_000))


def test_sinking_the_last_ship_that_had_to_move_leaves_a_pass():
    game = table(red=[zulu(), ship("Yankee", 40, 20)], phase="movement")
    move(game, 0)
    move(game, 0, unit="yankee")
    act(game, "evasive", unit="zulu")
    amend(game, "zulu", crew_left=0)
    (side,) = game.waiting_for
    assert [choice.type for choice in game.ruleset.choices(game.setup, game.state, side)] == ["pass"]
    game.order(side, {"type": "pass"})
    assert game.state.phase == "attack"
