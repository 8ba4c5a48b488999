import struct
from xml.etree import ElementTree

import pytest

from decklog.pictures.labels import Box, place
from decklog_domain.rulesets import SHIPPED
from tests.support.server import ok, refused


def texts(answer):
    assert answer.headers["content-type"] == "image/svg+xml"
    return [element.text for element in ElementTree.fromstring(answer.content).iter("{http://www.w3.org/2000/svg}text")]


@pytest.mark.parametrize("ruleset", SHIPPED.ids)
def test_a_picture_names_the_units_that_the_seat_can_see_and_no_others(server, ruleset):
    game = server.game(ruleset, SHIPPED.latest(ruleset).scenario_ids[1], title="<b>&\x01")
    names = {piece["name"] for piece in ok(game.get("/frame"))["pieces"] if len(piece["name"]) < 16}
    for seat in (*game.sides, "spectator", "umpire"):
        drawn, seen = (
            texts(game.get("/plot.svg", seat)),
            {piece["name"] for piece in ok(game.get("/frame", seat))["pieces"]},
        )
        assert drawn.count("<b>&") == 1
        assert {name for name in names if any(text.lstrip("0123456789 ") == name for text in drawn)} == names & seen


def test_a_png_is_drawn_for_any_moment_and_without_positions(server):
    game = server.game_under_way(turns=1)
    now, before = game.get("/plot.png").content, game.get("/plot.png", turn=0).content
    assert (now[:4], struct.unpack(">I", now[16:20]), now != before) == (b"\x89PNG", (800,), True)
    assert "Hood" in texts(server.game(positions="declared").get("/plot.svg"))
    refused(game.get("/plot.png", turn=9), 404, "not_found")


def test_labels_in_a_crowd_keep_apart_and_on_the_plot():
    plot, units = Box(400, 300, 800, 600), [Box(30 + n, 300, 36, 36) for n in range(16)]
    taken = list(units)
    labels = [place(unit, 150, 26, plot, taken) for unit in units]
    assert all(label.x >= 75 and 13 <= label.y <= 587 for label in labels)
    assert not any(abs(a.x - b.x) < 150 and abs(a.y - b.y) < 26 for n, a in enumerate(labels) for b in labels[:n])
