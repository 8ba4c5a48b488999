import json
from pathlib import Path

from decklog_domain.log import remedies
from decklog_domain.log.events import Amendment
from tests.support.logbook import Logbook
from tests.support.terminal import decklog

LOGS = Path(__file__).parents[2] / "logs"


def simulate(file, flags, status=0):
    return decklog(f"simulate -n 10 --seed 1 --jobs 1 {flags} --from", str(file), status=status)


def test_one_request_is_weighed_by_the_odds_before_and_after_it(tmp_path):
    book = Logbook("vas", "denmark-strait")
    wrecks = [Amendment(unit.id, {"damage_left": 1}) for unit in book.state.units if unit.side == "british"]
    seq = book.do(remedies.amend, "umpire", wrecks, "Mined.")[0].seq
    (log := tmp_path / "game.jsonl").write_bytes(book.export())
    told = json.loads(simulate(log, f"--json --order {seq}"))
    british = [told[when]["shares"][0]["games"] for when in ("before", "after")]
    assert british[0] > british[1] == 0
    assert json.loads(simulate(log, "--json --turn 0"))["position"] == told["after"]
    assert "The umpire amends Hood" in simulate(log, f"--order {seq}")


def test_a_released_game_plays_on_under_its_own_revision_and_a_finished_one_has_its_winner():
    log = LOGS / "vas-river-plate.jsonl"
    assert json.loads(simulate(log, "--json --turn 5"))["position"]["fewest_turns"] >= 6
    assert [share["games"] for share in json.loads(simulate(log, "--json"))["position"]["shares"]] == [0, 10, 0]


def test_mistakes_are_named():
    log = LOGS / "vas-river-plate.jsonl"
    assert "no turn 40" in simulate(log, "--turn 40", status=2)
    assert "part of the set-up" in simulate(log, "--order 2", status=2)
    assert "Give either" in simulate(log, "vas", status=2)
    assert "were declared" in simulate(LOGS / "vas-at-the-table.jsonl", "", status=2)
