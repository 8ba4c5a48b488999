"""What each revision changed, beside what the one before it still does."""

from random import Random

import pytest

from decklog_domain.analysis.trial import Trial
from decklog_domain.importing.scenario import set_up, stat_line
from decklog_domain.kit.dice import EnteredDice
from decklog_domain.rulesets import SHIPPED
from decklog_domain.rulesets.fleet_action.orders import Fire, Salvo
from tests.support.vas import BOAT, act, alpha, fire, gun, move, next_phase, refused, table, zulu

VAS = SHIPPED.latest("vas")


@pytest.mark.parametrize(("revision", "needs"), [(1, 5), (2, 6)])
def test_a_submerged_submarine_is_at_point_blank_range_only_under_the_first_revision(revision, needs):
    boat = alpha(**BOAT, starts_submerged=True, weapons=[gun(kind="torpedo")])
    game = table([boat], [zulu(y=14, target=6)], "attack")
    ruleset = SHIPPED.revision("vas", revision)
    sides = [{"name": "Blue", "units": [boat]}, {"name": "Red", "units": [zulu()]}]
    trial = Trial(ruleset, *set_up(ruleset, {"sides": sides}, Random(0)))
    trial.state = game.state
    assert trial.give("blue", Fire("alpha", (Salvo("gun", "zulu"),)), EnteredDice([1]))[0].needs == needs


def test_each_revision_has_its_own_words_for_a_rule_that_changed():
    first, second = ({rule.id: rule.text for rule in each.rulebook} for each in SHIPPED.revisions("vas")[:2])
    assert ["shooter" in book["vas.to-hit.point-blank"] for book in (first, second)] == [False, True]
    assert ["vas.carriers.deck" in book for book in (first, second)] == [False, True]


def test_turning_at_speed_0_is_an_option():
    with refused("movement.turning", "speed 0"):
        move(table(phase="movement"), 0, turn=30)
    game = table(phase="movement", house_rules={"options": {"turn_at_speed_0": True}})
    move(game, 0, turn=30)
    assert game.unit("alpha").heading == 30


@pytest.mark.parametrize(
    ("tons", "belt", "calibre", "ratings"),
    [
        (29_000, 13.5, 14, (5, 33, 3, "ap")),
        (42_000, 12, 15, (5, 35, 3, "ap")),
        (65_000, 16.1, 18.1, (6, 40, 4, "super_ap")),
    ],
    ids=["Nevada", "Hood", "Yamato"],
)
def test_the_design_tables_tell_the_great_ships_apart(tons, belt, calibre, ratings):
    turret = {"name": "A", "kind": "main", "barrels": 2, "calibre_inches": calibre}
    written = {"name": "Ship", "standard_tons": tons, "knots": 27, "belt_inches": belt, "weapons": [turret]}
    line = stat_line(VAS, VAS.rules, written, "", [])
    assert (line.armour, line.weapons[0].range, line.weapons[0].damage_dice, *line.weapons[0].traits) == ratings


def depth_charging(revision, **boat):
    """The boat lies beam on, 2" ahead."""
    hunter = alpha(weapons=[gun(kind="depth_charge")])
    return table([hunter], [zulu(y=12, heading=90, starts_submerged=True, **BOAT | boat)], "attack").under(revision)


@pytest.mark.parametrize(("revision", "dice", "needs"), [(2, [6, 1], 6), (3, [6, 1], 7)])
def test_a_submerged_boat_has_no_beam(revision, dice, needs):
    assert fire(depth_charging(revision), dice)[1].needs == needs


@pytest.mark.parametrize(("revision", "dice", "status"), [(2, [6, 6, 2, 1], "adrift"), (3, [6, 6, 6, 2, 1], "sunk")])
def test_a_submerged_boat_is_never_left_adrift(revision, dice, status):
    game = depth_charging(revision, damage=1)
    fire(game, dice)
    assert game.unit("zulu").status == status


TURRET_HIT = [6, 6, 6, 2, 3]


@pytest.mark.parametrize(
    ("revision", "ship", "name", "lasting"),
    [(2, {"fighters": 1}, "turret", 0), (3, {"fighters": 1}, "flight_deck", 1), (3, {}, "upperworks", 0)],
)
def test_a_ship_without_turrets_takes_no_turret_critical(revision, ship, name, lasting):
    game = table(red=[zulu(weapons=[], **ship)], phase="attack").under(revision)
    assert (fire(game, TURRET_HIT)[2].name, len(game.unit("zulu").criticals)) == (name, lasting)


def test_a_holed_flight_deck_launches_nothing_until_it_is_repaired():
    game = table(red=[zulu(weapons=[], fighters=1)], phase="attack")
    fire(game, TURRET_HIT)
    next_phase(game, "movement", "red")
    with refused("carriers.deck", "flight deck"):
        act(game, "launch_aircraft", unit="zulu", flights=["zulu-fighters-1"])
    next_phase(game, "damage_control", "red")
    game.order("red", {"type": "repair", "unit": "zulu", "job": "flight-deck"}, [6])
    next_phase(game, "movement", "red")
    act(game, "launch_aircraft", unit="zulu", flights=["zulu-fighters-1"])
    assert game.state.flights[0].aloft
