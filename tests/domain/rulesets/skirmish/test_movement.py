import pytest

from decklog_domain.table.point import Point
from tests.support.skirmish import act, area, duel, field, move, only, refusal, shifts, squad


@pytest.mark.parametrize(("pace", "inches"), [("tactical", 3), ("normal", 9), ("rapid", 12)])
def test_each_pace_has_its_length(pace, inches):
    table = duel()
    assert refusal(table, "move", "a", pace=pace, heading=0, distance=inches * 1000 + 1) == (
        f"movement.{pace}",
        f'A may move {inches}" at a {pace} pace, not {inches}.001".',
    )
    move(table, "a", pace, inches, heading=0)
    assert table.unit("a").at == Point(10_000, 10_000 + inches * 1000)


@pytest.mark.parametrize("pace", ["tactical", "normal"])
def test_a_unit_fires_after_a_slower_move_and_counts_as_moving(pace):
    table = duel()
    move(table, "a", pace, 2)
    shot = only(act(table, "fire", "a", [3], target="z"), "VolleyFired")
    assert (shifts(shot), shot.hits) == ({"moving": -1}, 2)


def test_a_rapid_move_ends_the_activation_and_may_be_made_every_turn():
    table = duel()
    for _ in range(2):
        move(table, "a", "rapid", 12, heading=0)
        assert table.waiting_for == ("red",)
        act(table, "hold", "z")
    assert table.unit("a").at == Point(10_000, 34_000)


@pytest.mark.parametrize(
    ("pace", "terrain", "expected"),
    [
        ("tactical", [], {"creeping target": -1}),
        ("tactical", [area("soft_cover", 9, 9, 12, 12)], {"soft cover": -1}),
        ("tactical", [area("hard_cover", 9, 9, 12, 12)], {"hard cover": -2}),
        ("normal", [], {}),
        ("rapid", [], {"running target": -2}),
    ],
)
def test_how_a_targets_pace_protects_it(pace, terrain, expected):
    table = field([squad("a", initiative=5), squad("b", initiative=0)], [squad("z", x=15)], terrain=terrain)
    move(table, "a", pace, 1)
    if pace != "rapid":
        act(table, "hold", "a")
    assert shifts(only(act(table, "fire", "z", [3], target="a"), "VolleyFired")) == expected


def test_last_turns_move_still_protects_a_unit_but_does_not_hinder_its_fire():
    table = field([squad("a", initiative=5), squad("b", initiative=0)], [squad("z", x=15)])
    act(table, "hold", "a")
    move(table, "z", "rapid", 1)
    act(table, "hold", "b")
    assert shifts(only(act(table, "fire", "a", [3], target="z"), "VolleyFired")) == {"running target": -2}
    assert shifts(only(act(table, "fire", "z", [3], target="a"), "VolleyFired")) == {}


def test_a_mover_with_nothing_to_fire_at_is_not_asked():
    table = duel(gap=40)
    move(table, "a", "normal", 9)
    assert table.waiting_for == ("red",)


@pytest.mark.parametrize(("heading", "distance"), [(270, 10_001), (360, 1000), (-1, 1000), (0, 0), (0, -1000)])
def test_a_move_has_a_real_heading_and_length_and_stays_on_the_table(heading, distance):
    assert refusal(duel(), "move", "a", pace="rapid", heading=heading, distance=distance)[0] == "movement.straight"


@pytest.mark.parametrize("kind", ["wood", "building"])
def test_men_may_go_where_a_vehicle_may_not(kind):
    terrain = [area(kind, 12, 5, 14, 15)]
    lorry = duel(a={"vehicle": True}, terrain=terrain)
    assert refusal(lorry, "move", "a", pace="normal", heading=90, distance=9000)[0] == "vehicles.terrain"
    assert only(move(duel(terrain=terrain), "a", "normal", 9), "UnitMoved").track[-1] == Point(19_000, 10_000)
