import pytest

from decklog_domain.importing.fleet import fleet_from_json, fleet_from_sheets
from decklog_domain.importing.house_rules import rules_with
from decklog_domain.kit.points import Worth
from decklog_domain.rulesets import SHIPPED
from decklog_infra.files import read_sheets
from tests.support.vas import alpha, gun

VAS = SHIPPED.latest("vas")


def test_a_ship_is_worth_the_root_of_its_firepower_times_its_staying_power():
    # (4 × 2 dice, at range 20 and all round, + 0.25) × (25 × 160% × 100%) is 330, and 5 × √330 is 90.8.
    ship = alpha(damage=25, weapons=[gun(range=20, attack_dice=4, damage_dice=2)])
    assert fleet_from_json(VAS, VAS.rules, [ship]).worths == [Worth(90, typed=False)]
    assert fleet_from_json(VAS, rules_with(VAS, {"points": {"scale": 1}}), [ship]).points == 18


@pytest.mark.parametrize(("cell", "typed", "notes"), [("120", True, 0), ("", False, 0), ("Raid", False, 1)])
def test_a_sheets_own_points_are_used_as_typed_and_an_older_use_of_that_heading_still_opens(cell, typed, notes):
    sheet = f"Name,Tons,Knots,Belt,Points\nExeter,8400,32,4,{cell}\n"
    fleet = fleet_from_sheets(VAS, VAS.rules, read_sheets(sheet.encode()))
    assert (fleet.worths[0].typed, fleet.points == 120, len(fleet.notes)) == (typed, typed, notes)
