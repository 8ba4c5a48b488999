import pytest

from decklog_domain.table.point import Point
from tests.support.cruel_seas import Action, boat, gun, kinds, only, refused, square

ONE = [{"tube": 1}]


def launched(*others, friends=(), **scenario):
    sea = Action([boat("A", tubes=2), *friends], list(others) or None, **scenario)
    sea.act("engage", "A", launches=ONE)
    return sea


def test_item_5_every_torpedo_moves_on_the_one_die_and_not_before():
    sea = Action(boat("A", tubes=2), boat("R", 200, 100, heading=90, tubes=1))
    sea.act("engage", "A", launches=ONE)
    sea.act("engage", "R", launches=ONE)
    sea.end_turn()
    assert [torpedo.at for torpedo in sea.state.torpedoes] == [Point(100_000, 100_000), Point(200_000, 100_000)]
    sea.run_torpedoes()
    assert [torpedo.at for torpedo in sea.state.torpedoes] == [Point(100_000, 140_000), Point(240_000, 100_000)]


def test_item_5_a_torpedo_outlives_its_boat_and_runs_until_it_leaves_the_table():
    sea = launched()
    sea.set("A", status="sunk")
    for _ in range(7):
        sea.run_torpedoes()
    assert (sea.state.torpedoes[0].at, sea.result) == (Point(100_000, 380_000), None)
    sea.run_torpedoes()
    assert (sea.state.torpedoes, sea.result.winner) == ((), "red")


def test_item_22_a_torpedo_does_16d6_and_counts_as_a_4_inch_gun():
    sea = launched(boat("T", 100, 130, size="huge", steel=True))
    sea.run_torpedoes([8, 2, *[2] * 15, 6, 6])
    assert (sea["T"].damage, sea["T"].crew_hit, sea.state.torpedoes) == (36, True, ())


def test_a_torpedo_is_a_dud_on_a_1():
    sea = launched(boat("T", 100, 130))
    assert only(sea.run_torpedoes([1, 1]), "TorpedoStruck").dud
    assert (sea["T"].damage, sea.state.torpedoes) == (0, ())


@pytest.mark.parametrize(("size", "heading", "dice"), [("large", 90, [1, 1]), ("large", 0, []), ("medium", 90, [])])
def test_a_long_hull_across_the_track_is_struck_where_a_short_or_bow_on_one_is_missed(size, heading, dice):
    facts = launched(boat("T", 109, 130, size=size, heading=heading)).run_torpedoes(dice)
    assert ("TorpedoStruck" in kinds(facts)) == bool(dice)


def test_it_strikes_the_first_hull_though_that_is_a_friend():
    sea = launched(boat("T", 100, 135), friends=[boat("B", 100, 120)])
    assert only(sea.run_torpedoes([1, 1]), "TorpedoStruck").target == "b"


@pytest.mark.parametrize(
    ("size", "runs", "needs"),
    [
        ("huge", 0, 8),
        ("large", 0, 7),
        ("medium", 0, 5),
        ("small", 0, 4),
        ("tiny", 0, 2),
        ("large", 2, 3),
        ("huge", 4, 1),
    ],
)
def test_it_hits_less_easily_the_farther_it_has_run_and_the_smaller_the_hull(size, runs, needs):
    sea = launched(boat("T", 100, 130 + 40 * runs, size=size, heading=90))
    for _ in range(runs):
        sea.run_torpedoes()
    facts = sea.run_torpedoes([needs + 1])
    assert (only(facts, "TorpedoCrossed").needs, sea["T"].damage, len(sea.state.torpedoes)) == (needs, 0, 1)


def test_one_that_misses_runs_on_to_the_next_hull_and_never_rolls_twice_against_one():
    sea = launched(boat("T", 100, 115), boat("U", 100, 140))
    assert [fact.target for fact in sea.run_torpedoes([10, 10]) if hasattr(fact, "roll")] == ["t", "u"]
    assert "TorpedoCrossed" not in kinds(sea.run_torpedoes())


def test_land_stops_it():
    sea = launched(boat("T", 100, 135), terrain=[square("land", 90, 110, 110, 120)])
    assert only(sea.run_torpedoes(), "TorpedoRan").gone


def test_a_launch_needs_a_loaded_tube_and_a_small_angle():
    sea = Action(boat("A", tubes=1))
    for launches in ([{"tube": 2}], ONE * 2, [{"tube": 1, "angle": 16}]):
        refused("torpedoes.launch", sea.act, "engage", "A", launches=launches)
    sea.act("engage", "A", launches=[{"tube": 1, "angle": -15}])
    assert (sea.state.torpedoes[0].heading, sea["A"].loaded) == (345, 0)


def test_a_great_salvo_runs_sixteen_at_a_time():
    sea = Action([boat("A", tubes=10), boat("B", 200, tubes=10)])
    for name in "AB":
        sea.act("engage", name, launches=[{"tube": tube} for tube in range(1, 11)])
    assert kinds(sea.run_torpedoes()) == ["TorpedoRan"] * 16
    assert kinds(sea.order("blue", {"type": "run_torpedoes"})) == ["TorpedoRan"] * 4 + ["TurnEnded"]


def test_with_declared_positions_the_players_say_what_it_struck():
    sea, torpedo = launched(boat("T"), positions="declared"), {"torpedo": "a-torpedo-1"}
    refused("item-5.torpedo-die", sea.run_torpedoes, runs=[{"torpedo": "other"}])
    refused("torpedoes.hits", sea.run_torpedoes, runs=[torpedo | {"strikes": "a"}])
    sea.run_torpedoes()
    sea.run_torpedoes([3, 3, *[1] * 16], runs=[torpedo | {"strikes": "t"}])
    assert sea["T"].damage == 16
    refused("table.measuring", launched().run_torpedoes, runs=[torpedo])


def empty_tubes(**more):
    sea = Action(boat("A", tubes=2, reloads=2, weapons=[gun()], **more), boat("R", 120, 120, weapons=[gun()]))
    sea.set("A", loaded=0, launched=2)
    return sea


@pytest.mark.parametrize(("crew", "needs"), [("veteran", 3), ("regular", 4), ("inexperienced", 5)])
@pytest.mark.parametrize("speed", [0, 12])
def test_item_17_one_tube_is_reloaded_on_a_skill_test_at_plus_1(crew, needs, speed):
    sea = empty_tubes(crew=crew)
    sea.move("A", speed)
    sea.end_turn([needs - 1])
    assert sea["A"].loaded == 0
    sea.end_turn([needs])
    assert (sea["A"].loaded, sea["A"].reloads) == (1, 1)


@pytest.mark.parametrize(
    "spoil",
    [
        lambda sea: sea.move("A", 13),
        lambda sea: sea.move("A", 12, 10, -10),
        lambda sea: sea.fire("A", "R", [10]),
        lambda sea: sea.fire("R", "A", [10]),
        lambda sea: sea.set("A", reloads=0),
    ],
    ids=["too fast", "turned", "fired", "shot at and missed", "no reloads"],
)
def test_item_17_no_reload_unless_slow_straight_silent_and_unmolested(spoil):
    sea = empty_tubes()
    spoil(sea)
    assert kinds(sea.end_turn()) == ["TurnEnded"]
