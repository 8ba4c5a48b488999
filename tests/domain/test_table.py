import math
from itertools import product
from random import Random

import pytest

from decklog_domain.table.arcs import arcs_to
from decklog_domain.table.compass import COSINE, ONE, SINE, turn_between
from decklog_domain.table.measures import in_units, nearest
from decklog_domain.table.point import Point, advance, bearing, distance, within
from decklog_domain.table.shapes import Polygon, line_nears_track, lines_meet, passes_within

ORIGIN = Point(0, 0)
ELL = [Point(*xy) for xy in ((0, 0), (10, 0), (10, 4), (4, 4), (4, 10), (0, 10))]


def test_the_sines_agree_with_the_platforms():
    for degrees in range(360):
        assert SINE[degrees] == round(math.sin(math.radians(degrees)) * ONE)
        assert COSINE[degrees] == round(math.cos(math.radians(degrees)) * ONE)


def test_bearings_and_distances_agree_with_trigonometry():
    random = Random(1)
    for _ in range(2000):
        x, y = random.randint(-90000, 90000), random.randint(-90000, 90000)
        assert bearing(ORIGIN, Point(x, y)) == round(math.degrees(math.atan2(x, y))) % 360
        assert distance(ORIGIN, Point(x, y)) == round(math.hypot(x, y))


def test_headings_run_clockwise_from_north():
    assert advance(ORIGIN, 30, 6000) == Point(3000, 5196)
    assert advance(ORIGIN, 270, 2500) == Point(-2500, 0)
    assert [turn_between(350, wanted) for wanted in (10, 330, 170)] == [20, -20, 180]


@pytest.mark.parametrize(
    ("heading", "target", "arcs"),
    [
        (0, (1, 5), ("fore",)),
        (0, (5, 5), ("fore", "starboard")),
        (90, (0, 5), ("port",)),
        (45, (0, -5), ("starboard", "aft")),
    ],
)
def test_a_target_on_a_boundary_is_in_both_arcs(heading, target, arcs):
    assert arcs_to(ORIGIN, heading, Point(*target)) == arcs


def test_touching_counts_as_meeting():
    assert passes_within(ORIGIN, Point(10, 0), Point(5, 3), 3)
    assert not passes_within(ORIGIN, Point(10, 0), Point(13, 3), 4)
    assert lines_meet(ORIGIN, Point(4, 0), Point(4, 0), Point(9, 0))
    assert not lines_meet(ORIGIN, Point(4, 0), Point(5, 0), Point(9, 0))
    assert line_nears_track(ORIGIN, Point(10, 0), [Point(5, -9), Point(5, 9)], 0)


def test_a_polygon_may_be_concave():
    assert [Polygon(ELL).holds(Point(*xy)) for xy in ((2, 8), (8, 8), (4, 7), (-1, 4))] == [True, False, True, False]
    assert Polygon(ELL).meets(Point(8, 8), Point(8, -1))
    assert not Polygon(ELL).meets(Point(8, 8), Point(5, 5))


def test_halves_round_up():
    assert [nearest(5, 2), nearest(-5, 2), nearest(7, 3)] == [3, -2, 2]
    assert [in_units(12500), in_units(20000), in_units(0)] == ["12.5", "20", "0"]


def test_within_agrees_with_the_rounded_distance():
    for x, y, limit in product(range(12), range(12), range(-1, 17)):
        assert within(ORIGIN, Point(x, y), limit) == (distance(ORIGIN, Point(x, y)) <= limit)
