import pytest

from tests.support.skirmish import act, area, arms, duel, field, move, only, refusal, shifts, squad


def watching(**more):
    table = field(
        [squad("a", initiative=5), squad("b", x=70, initiative=0)], [squad("y", x=40), squad("z", x=40)], **more
    )
    act(table, "stand_to", "a")
    return table


def test_it_fires_once_at_the_first_enemy_that_moves_in_range():
    table = watching()
    facts = move(table, "y", "normal", 9, heading=270, dice=[5])
    assert table.told(facts)[-1] == (
        'A opens up from overwatch on Y, 21" away, with 9 firers (long range −2) and rolls 5: 2 casualties.'
    )
    act(table, "hold", "y")
    move(table, "z", "rapid", 12, heading=270)
    assert (table.unit("y").casualties, table.unit("z").casualties) == (2, 0)


def test_it_waits_through_a_move_out_of_range_and_into_the_next_turn():
    table = field([squad("a")], [squad("z", x=44, initiative=5)])
    act(table, "hold", "z")
    act(table, "stand_to", "a")
    move(table, "z", "normal", 9, heading=270)
    assert (table.state.turn, table.unit("a").standing_to) == (2, True)
    act(table, "hold", "a")
    assert not table.unit("a").standing_to


def test_it_catches_a_dash_across_a_gap_at_the_last_inch_seen():
    walls = [area("building", 14, 0, 16, 9.8), area("building", 14, 10.2, 16, 20)]
    table = field([squad("a", initiative=5), squad("b", initiative=0)], [squad("z", x=20, y=5)], terrain=walls)
    act(table, "stand_to", "a")
    shot = only(move(table, "z", "rapid", 12, heading=0, dice=[5]), "VolleyFired")
    assert (shot.distance, shifts(shot), shot.hits) == (10_000, {"medium range": -1, "running target": -2}, 1)


def test_it_does_not_fire_at_what_it_cannot_see():
    table = watching(terrain=[area("wood", 14, 0, 16, 20)])
    move(table, "y", "rapid", 12, heading=270)
    assert table.unit("a").standing_to


def test_only_a_unit_that_has_not_moved_and_has_small_arms_stands_to():
    table = duel()
    move(table, "a", "tactical", 1)
    assert refusal(table, "stand_to", "a")[0] == "movement.stand-to"
    assert refusal(duel(a={"weapons": [arms("mortar")]}), "stand_to", "a")[0] == "movement.overwatch"


def test_with_declared_positions_the_watching_side_says_what_it_saw():
    table = watching(positions="declared")
    act(table, "move", "y", pace="normal")
    assert table.waiting_for == ("blue",)
    assert refusal(table, "hold", "b")[0] == "movement.overwatch"
    facts = table.order("blue", {"type": "roll", "sightings": [{"unit": "a", "distance": 7000, "cover": "soft"}]}, [3])
    assert only(facts, "VolleyFired").hits == 1
    assert (table.waiting_for, table.state.active) == (("red",), "y")


def test_a_declared_move_that_nobody_saw_leaves_the_watch_standing():
    table = watching(positions="declared")
    act(table, "move", "y", pace="rapid")
    assert table.told(table.order("blue", {"type": "roll"})) == ["Nobody on overwatch had Y in sight and range."]
    assert (table.unit("a").standing_to, table.state.active) == (True, None)


@pytest.mark.parametrize(
    ("seen", "rule"),
    [
        ([("b", 1000)], "movement.overwatch"),
        ([("a", 1000), ("a", 1000)], "movement.overwatch"),
        ([("a", 24_001)], "range.bands"),
        ([("a", -1)], "game.positions"),
    ],
)
def test_a_declared_sighting_must_be_one_that_could_happen(seen, rule):
    table = watching(positions="declared")
    act(table, "move", "y", pace="normal")
    sightings = [{"unit": unit, "distance": distance, "cover": "none"} for unit, distance in seen]
    assert refusal(table, "roll", sightings=sightings)[0] == rule
