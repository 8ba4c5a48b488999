import pytest

from decklog_domain.table.point import Point
from tests.support.skirmish import act, area, arms, duel, field, move, only, refusal, squad
from tests.support.tabletop import procedure

MORTAR, GUN = {"weapons": [arms("mortar")]}, {"weapons": [arms("gun")]}


@pytest.mark.parametrize("face", [5, 6])
def test_two_faces_of_the_deviation_die_are_hits(face):
    table = duel(20, a=MORTAR)
    assert only(act(table, "shell", "a", [face, 3], target="z"), "ShellLanded").at == Point(30_000, 10_000)
    assert table.unit("z").casualties == 3


@pytest.mark.parametrize(
    ("dice", "at"),
    [
        ([1, 6, 12], Point(30_000, 13_000)),
        ([2, 5, 3], Point(32_500, 10_000)),
        ([3, 3, 6], Point(30_000, 8_500)),
        ([4, 4, 11], Point(29_000, 11_732)),
    ],
)
def test_the_other_four_land_half_a_d6_off_by_the_clock(dice, at):
    table = duel(20, a=MORTAR)
    assert only(act(table, "shell", "a", dice, target="z"), "ShellLanded").at == at
    assert table.unit("z").casualties == 0


@pytest.mark.parametrize("direction", range(1, 13))
def test_a_burst_two_inches_across_reaches_a_target_one_inch_off(direction):
    assert only(act(duel(20, a=MORTAR), "shell", "a", [1, 2, direction, 5], target="z"), "BurstStruck").hits == 4


def test_moving_doubles_the_deviation_and_does_not_shorten_the_range():
    table = duel(37, a=GUN)
    move(table, "a", "normal", 1)
    assert table.told(act(table, "shell", "a", [2, 5, 9], target="z")) == [
        'A shells Z and rolls 2 (Deviates): the round lands 5" off (×2 for moving), on a bearing of 270°.',
        "The burst catches nobody.",
    ]


def test_a_stray_round_catches_friend_and_foe_and_cover_helps():
    blue, red = [squad("a", initiative=5, **MORTAR), squad("b", x=33)], [squad("y", x=34), squad("z", x=30)]
    table = field(blue, red, terrain=[area("hard_cover", 33.5, 9, 35, 11)])
    act(table, "shell", "a", [1, 6, 3, 3, 3], target="z")
    assert [table.unit(unit).casualties for unit in "byz"] == [3, 1, 0]


def test_a_mortar_fires_over_a_wood_and_a_gun_does_not():
    wood = [area("wood", 15, 5, 18, 15)]
    assert only(act(duel(20, a=MORTAR, terrain=wood), "shell", "a", [6, 3], target="z"), "BurstStruck").hits == 3
    assert refusal(duel(20, a=GUN, terrain=wood), "shell", "a", target="z")[0] == "terrain.sight"
    declared = duel(a=GUN, positions="declared")
    assert refusal(declared, "shell", "a", target="z", distance=20_000, hidden=True)[0] == "terrain.sight"


@pytest.mark.parametrize(("gap", "unit"), [(5, MORTAR), (49, MORTAR), (37, GUN), (10, {})])
def test_shelling_needs_a_weapon_in_range(gap, unit):
    assert refusal(duel(gap, a=unit), "shell", "a", target="z")[0] == "explosive.weapons"


def test_with_declared_positions_the_firer_says_whom_the_burst_catches():
    table = field([squad("a", initiative=5, **MORTAR)], [squad("y"), squad("z")], "declared")
    act(table, "shell", "a", [6], target="z", distance=20_000)
    y, z = {"unit": "y", "cover": "soft"}, {"unit": "z", "cover": "none"}
    assert refusal(table, "roll", caught=[y]) == ("explosive.burst", "The round hit Z, so it is under the burst.")
    assert refusal(table, "roll", caught=[z, z])[0] == "explosive.burst"
    table.order("blue", {"type": "roll", "caught": [z, y]}, [2, 5])
    assert (table.unit("y").casualties, table.unit("z").casualties, table.waiting_for) == (1, 4, ("red",))


def test_a_clubs_own_deviation_chart_adds_up_its_further_rolls():
    gust = {"dice": "d2", "rows": [{"roll": 1, "name": "Calm"}, {"roll": 2, "name": "Gust", "drift": 3}]}
    rows = [{"roll": "1-9", "name": "Plumb"}, {"roll": 10, "name": "Wild", "drift": "2d6", "further": gust}]
    house_rules = {"high_explosive": {"deviation": {"dice": "d10", "rows": rows}}}
    assert procedure("skirmish", "deviation", {}, [10, 4, 4, 2, 3], house_rules) == {"drift": 5500, "direction": 90}
    assert procedure("skirmish", "deviation", {}, [9], house_rules) == {"drift": 0, "direction": None}
