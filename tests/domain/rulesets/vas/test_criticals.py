from random import Random

import pytest

from decklog_domain.kit.dice import RandomDice
from decklog_domain.rulesets.fleet_action.orders import Fire, Salvo
from tests.support.vas import act, alpha, end_turn, fire, gun, move, next_phase, refused, repair, ship, table, zulu

ARMED = [gun(), gun("Aft"), gun("Light", kind="secondary", attack_dice=2), gun("Flak", kind="aa")]


def struck(*dice, then="movement", house_rules=None):
    """Alpha has taken a solid hit, for 1 damage and 1 crew, and a critical with those dice."""
    game = table([alpha(weapons=ARMED)], phase="attack", house_rules=house_rules)
    next_phase(game, "attack", "red")
    fire(game, [4, 6, 5, *dice], unit="zulu", target="alpha")
    next_phase(game, then)
    return game


def card(game):
    hit = game.unit("alpha")
    return hit.damage_left, hit.crew_left, hit.fires


def test_2_magazine():
    assert struck(1, 1).unit("alpha").status == "exploded"


def test_3_bridge():
    with refused("criticals.chart"):
        act(struck(1, 2), "flank_speed")


def test_4_rudder_even_with_come_about():
    game = struck(2, 2)
    act(game, "come_about")
    with refused("movement.turning", "may turn 0°"):
        move(game, 6, turn=1)


def test_5_turret_chosen_by_die():
    game = struck(2, 3, 2, then="attack")
    with refused("attack.ready"):
        fire(game, weapon="aft")
    assert fire(game, [1])[0].weapon == "Gun"


@pytest.mark.parametrize(("dice", "speed", "fires"), [((3, 3), 5, 0), ((5, 6), 4, 1)])
def test_6_engines_and_11_boilers(dice, speed, fires):
    game = struck(*dice)
    assert card(game) == (29, 29, fires)
    with refused("movement.steps", f'to {speed}"'):
        move(game, speed + 1)


@pytest.mark.parametrize(("dice", "left"), [((3, 4), (29, 29, 1)), ((4, 4), (27, 28, 0)), ((6, 6, 5, 3), (24, 26, 2))])
def test_7_fire_8_hull_and_12_explosions(dice, left):
    game = struck(*dice)
    assert (card(game), game.unit("alpha").criticals) == (left, ())


def test_9_secondaries():
    game = struck(4, 5, then="attack")
    with refused("attack.ready"):
        fire(game, weapon="flak", target="spotter")
    assert fire(game, [1], weapon="light")[0].volleys[0].faces == (1,)


def test_10_fire_control():
    assert fire(struck(5, 5, then="attack"), [1])[0].needs == 5


@pytest.mark.parametrize(
    ("job", "face", "left"),
    [("fire", 2, (1, 1)), ("fire", 3, (0, 1)), ("boilers", 4, (1, 1)), ("boilers", 5, (1, 0))],
)
def test_damage_control_needs_seven_for_a_fire_and_nine_for_a_critical(job, face, left):
    game = struck(5, 6, then="damage_control")
    repair(game, job, [face])
    assert (game.unit("alpha").fires, len(game.unit("alpha").criticals)) == left


def test_a_ship_makes_one_attempt():
    game = struck(5, 6, then="damage_control")
    for job in ("all", "rudder"):
        with refused("damage-control.one-attempt"):
            repair(game, job)
    repair(game, "fire", [1])
    assert "alpha" not in game.state.pending


def test_all_hands_on_deck_gives_an_attempt_on_each_fire_and_critical():
    game = struck(5, 6)
    game.arrange_unit("alpha", fires=3)
    act(game, "all_hands_on_deck")
    next_phase(game, "damage_control")
    repair(game, "all", [3, 1, 6, 5])
    assert (game.unit("alpha").fires, game.unit("alpha").criticals) == (1, ())


def test_a_clubs_own_chart_works_by_its_effects():
    further = {"dice": "d2", "rows": [{"roll": "1-2", "name": "Galley", "crew": 4}]}
    row = {"roll": "1-6", "name": "Below the waterline", "flooding": 2, "permanent": True, "further": further}
    game = struck(3, 1, then="damage_control", house_rules={"criticals": {"dice": "d6", "rows": [row]}})
    with refused("damage-control.one-attempt"):
        repair(game, "below-the-waterline")
    end_turn(game)
    assert card(game) == (27, 25, 0)


def test_the_worst_chart_rolls_a_bounded_number_of_dice():
    class Counted(RandomDice):
        rolled = 0

        def _fall(self, purpose, die, count):
            self.rolled += count
            return super()._fall(purpose, die, count)

    row = {"roll": "20-40", "name": "Again", "again": 3, "damage": "20d2-99", "crew": "20d2-99", "fires": "20d2"}
    rules = {"criticals": {"dice": "20d2", "rows": [row]}, "damage": {"critical_needs": 1}}
    heavy = alpha(weapons=[gun(attack_dice=20, damage_dice=10)])
    game = table([heavy], [zulu(armour=1, target=1, damage=1000, crew=2000)], "attack", house_rules=rules)
    dice = Counted(Random(0))
    game.give("blue", Fire("alpha", (Salvo("gun", "zulu"),)), dice)
    assert 1000 < dice.rolled < 2100


def test_a_chain_of_explosions_comes_to_an_end():
    rules = {"destruction": {"rows": [{"roll": "1-6", "name": "Bang", "fate": "explodes"}]}, "blast": {"within": 99}}
    fleet = [ship(f"Hulk {n}", 1 + n, 30, damage=1, armour=1) for n in range(39)]
    game = table(red=[zulu(damage=1), *fleet], phase="attack", house_rules=rules)
    # Each of the 10 explosions spends two of the 20 blasts: one does nothing to Alpha, and one sets off the next hulk.
    fire(game, [4, 4, 1] + [1, 1, 1, 1, 1] * 10)
    assert sum(unit.status == "exploded" for unit in game.state.units) == 11
