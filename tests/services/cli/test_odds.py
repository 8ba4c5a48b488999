import re

from tests.support.server import ROOT
from tests.support.terminal import decklog


def test_outcomes_that_look_alike_in_the_chart_share_a_row():
    """The club's chart is one D6: a fire on 1 or 2, and each of the rest on one face, whatever it leads to."""
    chart = decklog("odds vas critical --house-rules", ROOT / "examples/club/house-rules.toml")
    assert [tuple(re.split(" {2,}", row)[:2]) for row in chart.splitlines()[1:]] == [
        ("flash", "1/6"),
        ("galley fire", "1/3"),
        ("shaft bent", "1/6"),
        ("splinters", "1/6"),
        ("turret jammed", "1/6"),
    ]
