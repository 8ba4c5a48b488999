"""The recorded games in tests/logs must audit for ever. Never record one again to make this pass."""

import json
from dataclasses import replace
from pathlib import Path

import msgspec
import pytest

from decklog_domain.kit.registry import Registry
from decklog_domain.log.audit.auditor import audit
from decklog_domain.rulesets import SHIPPED
from decklog_infra.keyring import verify
from tests.support.forgery import faults, forged
from tests.support.logbook import Logbook, refusal, under_way

LOGS = sorted((Path(__file__).parents[2] / "logs").glob("*.jsonl"))


@pytest.mark.parametrize("path", LOGS, ids=lambda path: path.stem)
def test_a_recorded_game_still_audits_and_replays_to_the_same_position(path):
    report, game = audit(path.read_bytes(), SHIPPED, verify)
    assert report.findings == []
    assert_still_holds(
        json.loads(path.with_suffix(".state.json").read_text()), json.loads(msgspec.json.encode(game.head.state))
    )


def assert_still_holds(recorded, now):
    """A later release may add fields to a position, but not change one."""
    if isinstance(recorded, dict):
        for key, value in recorded.items():
            assert_still_holds(value, now[key])
    elif isinstance(recorded, list):
        for pair in zip(recorded, now, strict=True):
            assert_still_holds(*pair)
    else:
        assert recorded == now


def test_every_revision_has_a_recorded_game():
    headers = [json.loads(path.read_bytes().partition(b"\n")[0])["data"] for path in LOGS]
    revisions = {(revision.id, revision.revision) for name in SHIPPED.ids for revision in SHIPPED.revisions(name)}
    assert {(header["ruleset"], header["revision"]) for header in headers} == revisions


def test_a_second_revision_can_be_added_while_a_game_under_the_first_replays_plays_on_and_audits():
    first = SHIPPED.latest("vas")

    def decide(play, side, order):
        play.dice.one("weather")
        first.decide(play, side, order)

    registry = Registry({"vas": lambda: (first, replace(first, revision=2, decide=decide))})
    old = under_way(turns=1)
    before, old.registry = old.state, registry
    old.game = old.replayed()
    assert (old.game.ruleset.revision, old.state) == (1, before)
    old.play()
    assert old.audit().valid
    assert b"weather" not in old.export()

    new = Logbook(registry=registry)
    new.play(turns=1)
    assert new.game.ruleset.revision == 2
    assert new.audit().valid
    with refusal("unknown_revision", "revision 2 of `vas`"):
        faults(new.export())
    events = new.events()
    events[0]["data"]["revision"] = 1
    assert "rules" in dict(faults(forged(events)))


def test_editing_a_data_file_never_changes_an_old_game():
    book = under_way(turns=1)
    edited = replace(SHIPPED.latest("vas"))
    edited.__dict__["tables_text"] = SHIPPED.latest("vas").tables_text.replace("beam = 1", "beam = 3")
    report, _ = audit(book.export(), Registry({"vas": lambda: (edited,)}), verify)
    assert report.valid
    assert "to_hit.beam" in "\n".join(report.notes)
