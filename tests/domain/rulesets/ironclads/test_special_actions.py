from tests.support.ironclads import alpha, fire, move, next_phase, refused, repair, ship, table, where, zulu
from tests.support.vas import act


def test_flank_speed_adds_an_inch_on_a_seven():
    for face, speed in ((2, 10), (3, 11)):
        game = table([alpha(starting_speed=10)])
        act(game, "flank_speed", [face])
        with refused("movement.speed"):
            move(game, speed + 1)
        move(game, speed)


def test_come_about_adds_a_point_to_both_turns():
    game = table()
    act(game, "come_about", [5])
    move(game, 4, turn=90, second_turn=90)
    assert where(game)[2] == 180


def test_a_ship_that_evades_has_its_hits_rolled_again_and_cannot_ram():
    game = table(red=[zulu(y=14)])
    act(game, "evasive", [4])
    with refused("actions.evasive"):
        move(game, 5, rams="zulu")
    next_phase(game, "attack")
    assert fire(game, [6, 1])[0].hits == 0


def test_all_hands_fight_every_fire():
    game = table()
    act(game, "all_hands_on_deck", [4])
    game.arrange_unit("alpha", fires=3)
    next_phase(game, "damage_control")
    assert [fact.repaired for fact in repair(game, "all", [3, 3, 3])[:3]] == [True] * 3


def test_the_ship_that_declares_one_moves_next_and_a_sailing_ship_has_no_flank_speed():
    game = table([alpha(traits=["sail"]), ship("Bravo", 30, 10)])
    with refused("actions.flank-speed", "under sail"):
        act(game, "flank_speed")
    act(game, "come_about")
    with refused("actions.command-roll", "moves next"):
        move(game, 1, unit="bravo")
