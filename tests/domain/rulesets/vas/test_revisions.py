"""What revision 2 changed, beside what revision 1 still does."""

from random import Random

import pytest

from decklog_domain.analysis.trial import Trial
from decklog_domain.importing.scenario import set_up, stat_line
from decklog_domain.kit.dice import EnteredDice
from decklog_domain.rulesets import SHIPPED
from decklog_domain.rulesets.fleet_action.orders import Fire, Salvo
from tests.support.vas import BOAT, alpha, gun, move, refused, table, zulu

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
    first, second = ({rule.id: rule.text for rule in each.rulebook} for each in SHIPPED.revisions("vas"))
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
