import msgspec
import pytest

from decklog_domain.errors import BadDocument
from decklog_domain.rulesets.vas import LATEST as VAS
from tests.support.vas import alpha, gun, table


def designed(**particulars):
    given = {"name": "Ship", "belt_inches": 0, "standard_tons": 1000, "knots": 20} | particulars
    return VAS.design(VAS.rules, msgspec.convert(given, VAS.particulars_type))


@pytest.mark.parametrize(
    ("tons", "knots", "belt", "ratings"),
    [
        (42_000, 30, 12, (6, 1, 4, 5, 43, 60)),
        (35_000, 28, 15, (6, 1, 4, 5, 36, 50)),
        (41_700, 30, 13, (6, 1, 4, 5, 43, 60)),
        (20_000, 27.5, 11, (6, 1, 4, 5, 21, 29)),
        (19_999, 27.4, 10.9, (5, 2, 5, 4, 21, 29)),
        (14_800, 32, 3.2, (6, 2, 5, 3, 16, 22)),
        (8400, 32, 6, (6, 2, 5, 4, 10, 14)),
        (4000, 32, 2, (6, 2, 5, 3, 5, 7)),
        (2100, 36, 0, (7, 2, 6, 2, 4, 5)),
        (500, 12, 1.9, (2, 2, 6, 2, 3, 4)),
    ],
)
def test_a_hull_from_its_particulars(tons, knots, belt, ratings):
    line = designed(standard_tons=tons, knots=knots, belt_inches=belt)
    assert (line.speed, line.turning, line.target, line.armour, line.damage, line.crew) == ratings
    assert ("agile" in line.traits) is (tons < 4000)


@pytest.mark.parametrize(
    ("calibre", "ratings"),
    [
        (14, (33, 3, ("ap",))),
        (11, (30, 2, ("ap",))),
        (8, (26, 1, ())),
        (6, (20, 1, ("weak",))),
        (5.9, (12, 1, ("super_weak",))),
    ],
)
def test_a_gun_from_its_calibre(calibre, ratings):
    (weapon,) = designed(weapons=[{"name": "A", "kind": "main", "barrels": 3, "calibre_inches": calibre}]).weapons
    assert (weapon.attack_dice, weapon.range, weapon.damage_dice, weapon.traits) == (3, *ratings)


def test_a_submarine_from_its_particulars():
    line = designed(knots=17.7, submerged_knots=7.6, weapons=[{"name": "Bow", "kind": "torpedo", "barrels": 4}])
    assert (line.target, line.speed, line.submerged_speed, line.weapons[0].traits) == (7, 4, 2, ("super_ap",))


@pytest.mark.parametrize(
    ("ratings", "words"),
    [
        ({"crippled_at": 30}, "crippled at fewer"),
        ({"skeleton_at": 30}, "skeleton crew"),
        ({"starts_submerged": True}, "starts submerged"),
        ({"weapons": [gun(traits=["ap", "weak"])]}, "both ap and weak"),
        ({"weapons": [gun(damage_dice=0)]}, "at least 1 damage die"),
        ({"weapons": [gun(attack_dice=20, damage_dice=10), gun()]}, "201 damage dice"),
    ],
)
def test_a_stat_line_that_contradicts_itself_is_refused(ratings, words):
    with pytest.raises(BadDocument, match=words):
        table([alpha(**ratings)])


def test_a_second_edition_sheet_is_told_so():
    assert "second edition" in VAS.foreign_sheet(frozenset({"name", "hull", "flank_speed", "armour"}))
    assert VAS.foreign_sheet(frozenset({"name", "hull", "flank_speed", "target", "turning", "crew"})) is None
