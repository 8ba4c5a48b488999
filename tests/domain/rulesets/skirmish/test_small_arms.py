import pytest

from tests.support.skirmish import act, area, arms, duel, move, only, refusal, shifts
from tests.support.tabletop import procedure


def shot(table, face=3, **more):
    return only(act(table, "fire", "a", [face], target="z", **more), "VolleyFired")


@pytest.mark.parametrize(
    ("weapon", "distance", "band"),
    [
        ("rifle", 6000, "short"),
        ("rifle", 6001, "medium"),
        ("rifle", 12_000, "medium"),
        ("rifle", 12_001, "long"),
        ("rifle", 24_000, "long"),
        ("rifle", 24_001, "out"),
        ("smg", 12_000, "medium"),
        ("smg", 12_001, "out"),
        ("sniper", 36_000, "long"),
        ("sniper", 36_001, "out"),
        ("hmg", 36_000, "long"),
        ("hmg", 36_001, "out"),
    ],
)
def test_range_bands(weapon, distance, band):
    assert procedure("skirmish", "range_band", {"weapon": weapon, "distance": distance}) == {"band": band}


@pytest.mark.parametrize(("gap", "hits"), [(6, 3), (12, 2), (24, 1)])
def test_each_band_beyond_short_costs_a_casualty(gap, hits):
    assert shot(duel(gap)).hits == hits


def test_a_target_out_of_reach_is_refused_with_the_bound():
    assert refusal(duel(25), "fire", "a", target="z") == ("range.bands", 'A may fire 24", not 25".')


def test_an_option_gives_smgs_no_limit():
    table = duel(60, a={"weapons": [arms("smg", 9)]}, house_rules={"options": {"smg_unlimited_range": True}})
    assert shifts(shot(table)) == {"an SMG each": 1, "long range": -2}


@pytest.mark.parametrize(("kind", "firers"), [("sniper", 9), ("hmg", 12)])
def test_support_weapons_count_as_many_firers(kind, firers):
    assert shot(duel(36, a={"figures": 3, "weapons": [arms(kind), arms("rifle", 2)]})).firers == firers


@pytest.mark.parametrize(("gap", "firers"), [(12, 9), (13, 3)])
def test_only_weapons_that_reach_are_counted(gap, firers):
    assert shot(duel(gap, a={"weapons": [arms("smg", 6), arms("rifle", 3)]})).firers == firers


@pytest.mark.parametrize(("left", "expected"), [(7, {}), (6, {"an SMG each": 1}), (4, {"an SMG each": 1})])
def test_survivors_keep_the_first_weapons_and_an_smg_each_is_a_bonus(left, expected):
    table = duel(a={"weapons": [arms("smg", 6), arms("rifle", 3)]})
    table.arrange_unit("a", figures=left)
    fired = shot(table)
    assert (fired.firers, shifts(fired)) == (left, expected)


@pytest.mark.parametrize("gun", [{"weapons": [arms("hmg", mounted=True)]}, {"weapons": [arms("hmg")], "vehicle": True}])
def test_moving_offsets_a_mounted_weapons_bonus(gun):
    halted, moving = duel(a=gun), duel(a=gun)
    move(moving, "a", "normal", 1)
    assert (shot(halted).hits, shot(moving).hits) == (5, 4)


def test_armour_is_a_shift_for_each_point():
    assert shot(duel(z={"vehicle": True, "armour": 2})).shift == -2


@pytest.mark.parametrize(("armour", "casualties"), [(0, [6, 7, 7, 8]), (2, [0, 0, 0, 1]), (3, [0, 0, 0, 0])])
def test_rifles_and_an_hmg_seldom_hurt_a_light_vehicle_and_never_a_tank(armour, casualties):
    firers = {"figures": 10, "weapons": [arms("hmg"), arms("rifle", 9)]}
    tables = [duel(a=firers, z={"vehicle": True, "armour": armour}) for _ in range(4)]
    fired = [only(act(table, "fire", "a", [face], target="z"), "VolleyFired") for face, table in enumerate(tables, 2)]
    assert [volley.hits for volley in fired] == casualties


def test_a_unit_that_stands_to_does_not_waste_its_fire_on_a_tank():
    table = duel(z={"vehicle": True, "armour": 3})
    act(table, "stand_to", "a")
    move(table, "z", "normal", 1)
    assert table.unit("a").standing_to


@pytest.mark.parametrize(("revision", "shift"), [(2, -2), (3, 0)])
def test_a_pinned_squad_is_not_running(revision, shift):
    table = duel().under(revision)
    table.arrange_unit("z", pace="rapid", nerve="pinned")
    assert shot(table).shift == shift


@pytest.mark.parametrize(
    ("kind", "hits"), [("road", 3), ("soft_cover", 2), ("wood", 2), ("hard_cover", 1), ("building", 1)]
)
def test_the_target_has_the_cover_that_it_stands_in(kind, hits):
    assert shot(duel(terrain=[area(kind, 14, 9, 16, 11)])).hits == hits


@pytest.mark.parametrize("kind", ["wood", "building"])
def test_one_sees_out_of_a_wood_or_building_but_not_through_it(kind):
    through = duel(terrain=[area(kind, 12, 9, 13, 11)])
    assert refusal(through, "fire", "a", target="z") == ("terrain.sight", f"Z is hidden from A by {kind}.")
    assert shot(duel(terrain=[area(kind, 9, 9, 13, 11)])).hits == 3


def test_a_scenario_may_limit_visibility():
    assert refusal(duel(9, conditions={"visibility": 8}), "fire", "a", target="z")[0] == "terrain.sight"
    assert shot(duel(8, conditions={"visibility": 8})).hits == 2


def test_a_grenade_adds_one_and_is_used_up():
    table = duel(6, a={"grenades": 1})
    assert (shot(table, grenade=True).hits, table.unit("a").grenades) == (4, 0)


def test_a_grenade_needs_one_in_hand_and_short_range():
    assert refusal(duel(), "fire", "a", target="z", grenade=True)[0] == "shifts.grenade"
    assert refusal(duel(7, a={"grenades": 1}), "fire", "a", target="z", grenade=True) == (
        "shifts.grenade-range",
        'A may throw a grenade 6", not 7".',
    )


def test_fire_is_simultaneous_so_the_doomed_fire_back_at_full_strength():
    table = duel(z={"figures": 3})
    shot(table, face=5)
    assert (table.unit("z").figures, table.unit("z").casualties) == (3, 3)
    assert only(act(table, "fire", "z", [3, 1, 1], target="a"), "VolleyFired").firers == 3
    assert (table.unit("a").figures, table.unit("z").figures) == (8, 0)


@pytest.mark.parametrize("target", ["a", "nobody"])
def test_the_target_is_an_enemy(target):
    assert refusal(duel(), "fire", "a", target=target)[0] == "fire.target"


def test_declared_measurements_are_judged_as_tracked_ones_are():
    tracked = shot(duel(10, terrain=[area("soft_cover", 19, 9, 21, 11)]))
    assert shot(duel(positions="declared"), distance=10_000, cover="soft") == tracked


@pytest.mark.parametrize(
    ("positions", "order"),
    [
        ("tracked", {"kind": "fire", "target": "z", "distance": 5000}),
        ("tracked", {"kind": "move", "pace": "normal"}),
        ("declared", {"kind": "fire", "target": "z", "cover": "none"}),
        ("declared", {"kind": "fire", "target": "z", "distance": 5000}),
        ("declared", {"kind": "move", "pace": "normal", "heading": 0, "distance": 1000}),
    ],
)
def test_an_order_must_suit_the_games_positions(positions, order):
    assert refusal(duel(positions=positions), unit="a", **order)[0] == "game.positions"
