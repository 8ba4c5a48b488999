import pytest

from decklog_domain.kit.state import get
from tests.support.vas import act, alpha, amend, gun, move, next_phase, refused, table, zulu

DIVE, TORPEDO, COVER = "alpha-dive-bombers-1", "alpha-torpedo-bombers-1", "zulu-fighters-1"
CARRIER = {"fighters": 1, "dive_bombers": 1, "torpedo_bombers": 1, "weapons": []}
FLAK = gun("AA", kind="aa", range=5, attack_dice=2, damage_dice=0)


def flight(game, unit=DIVE):
    return get(game.state.flights, unit)


def in_the_air(*flights, positions="tracked", **red):
    """Each carrier launches one of those flights, or two, and moves 4" north. Blue's is the first order in the air."""
    game = table([alpha(**CARRIER)], [zulu(**{"fighters": 1, "weapons": []} | red)], "movement", positions)
    for unit in ("alpha", "zulu"):
        if own := [each for each in flights if each.startswith(unit)]:
            act(game, "launch_aircraft", unit=unit, flights=own)
        move(game, 4, unit=unit)
    return game


def strike(game, dice, unit=DIVE, target="zulu", **more):
    return game.order(flight(game, unit).side, {"type": "air_strike", "unit": unit, "target": target, **more}, dice)


def test_launch_aircraft_puts_two_flights_up_where_the_carrier_lies_and_they_go_after_the_ships():
    game = in_the_air(DIVE, TORPEDO)
    assert (game.state.phase, game.state.pending) == ("air", (DIVE, TORPEDO))
    assert (flight(game).at.x, flight(game).at.y) == (20_000, 10_000)


def test_a_failed_command_roll_launches_nothing():
    game = table([alpha(**CARRIER)], phase="movement")
    act(game, "launch_aircraft", [2], flights=[DIVE])
    assert not flight(game).aloft


def test_three_flights_are_too_many_and_a_crippled_carrier_launches_none():
    game = table([alpha(**CARRIER)], phase="movement")
    with refused("carriers.deck", "2 flights in a turn, not 3"):
        act(game, "launch_aircraft", flights=[DIVE, TORPEDO, "alpha-fighters-1"])
    game.arrange_unit("alpha", crippled=True)
    with refused("carriers.deck", "crippled"):
        act(game, "launch_aircraft", flights=[DIVE])


def test_a_flight_flies_any_way_up_to_its_speed_but_not_off_the_table():
    game = in_the_air(DIVE)
    with refused("carriers.air-phase", 'from 0" to 20", not 21"'):
        game.order("blue", {"type": "fly", "unit": DIVE, "speed": 21, "heading": 90})
    with refused("carriers.air-phase", "may not leave"):
        game.order("blue", {"type": "fly", "unit": DIVE, "speed": 11, "heading": 180})
    game.order("blue", {"type": "fly", "unit": DIVE, "speed": 20, "heading": 90})
    assert (flight(game).at.x, flight(game).at.y) == (40_000, 10_000)


def test_fighters_and_then_aa_fire_first_and_what_is_left_bombs_with_the_ordinary_damage_dice():
    game = in_the_air(DIVE, COVER, weapons=[FLAK])
    # Fighters need 4 and AA 6, which leaves two of four. They need 4 − 1, and AP and plunging add 2 against armour 4.
    strike(game, [4, 3, 1, 6, 5, 3, 2, 1, 2, 3, 1])
    assert (flight(game).strength, flight(game).armed, flight(game, COVER).armed) == (2, False, False)
    assert (game.unit("zulu").damage_left, game.unit("zulu").crew_left) == (28, 29)


def test_a_flight_that_is_shot_down_makes_no_attack():
    game = in_the_air(DIVE, COVER, weapons=[FLAK])
    told = game.told(strike(game, [4, 5, 6, 6, 1]))
    assert told[2].endswith("1 hit, and it is shot down.")
    assert game.unit("zulu").damage_left == 30


def test_a_torpedo_belt_counts_against_torpedo_bombers():
    game = in_the_air(TORPEDO, traits=["torpedo_belt"])
    strike(game, [4, 3, 3, 3, 3, 2, 2, 2], TORPEDO)
    assert game.unit("zulu").damage_left == 29


def test_fighters_that_are_attacked_fire_back_at_the_same_moment():
    game = in_the_air("alpha-fighters-1", COVER)
    strike(game, [6, 6, 6, 4, 4, 1], "alpha-fighters-1", COVER)
    assert (flight(game, "alpha-fighters-1").strength, flight(game, COVER).strength) == (0, 1)


def test_a_flight_attacks_once_and_must_land_near_its_carrier_to_rearm():
    game = in_the_air(DIVE)
    strike(game, [1, 1, 1, 1])
    game.arrange(phase="air", pending=(DIVE,), next_side="blue", initiative="blue")
    with refused("carriers.strike", "must land to rearm"):
        strike(game, [])
    next_phase(game, "movement")
    with refused("carriers.deck", 'within 6"'):
        act(game, "launch_aircraft", flights=[DIVE])
    game.arrange_unit("alpha", at=flight(game).at)
    act(game, "launch_aircraft", flights=[DIVE])
    assert (flight(game).aloft, flight(game).armed) == (False, True)


@pytest.mark.parametrize(("covered_by", "dice", "strength"), [([], [1] * 4, 4), ([COVER], [4, 1, 1, 1, 1, 1], 3)])
def test_with_declared_positions_the_attacker_says_which_fighters_are_near(covered_by, dice, strength):
    game = in_the_air(DIVE, COVER, positions="declared")
    strike(game, dice, covered_by=covered_by)
    assert flight(game).strength == strength


def test_an_umpire_amends_a_flight_through_its_carrier_and_the_game_goes_on():
    game = in_the_air(DIVE)
    amend(game, "alpha", dive_bombers_1_strength=0)
    assert (flight(game).strength, game.state.pending) == (0, ())
    game.order("blue", {"type": "pass"})
    assert game.state.turn == 2
