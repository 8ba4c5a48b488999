"""The recorded games in tests/logs must audit for ever. Never record one again to make this pass."""

import json
from dataclasses import replace
from pathlib import Path

import msgspec
import pytest

from decklog_domain.importing.house_rules import rules_with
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


FIRST_ONLY = Registry({"vas": lambda: (SHIPPED.revision("vas", 1),)})


def test_a_game_under_the_first_revision_replays_plays_on_and_audits_with_no_note_on_its_tables():
    old = Logbook(registry=FIRST_ONLY)
    old.play(turns=1)
    before, old.registry = old.state, SHIPPED
    old.game = old.replayed()
    assert (old.game.ruleset.revision, old.state) == (1, before)
    old.play()
    report = old.audit()
    assert report.valid
    assert not [note for note in report.notes if "tables differ" in note or "ships it" in note]


def test_a_later_revision_is_refused_by_name_where_it_is_unknown():
    with refusal("unknown_revision", "revision 3 of `vas`"):
        audit(under_way(turns=1).export(), FIRST_ONLY, verify)


def test_a_log_cannot_claim_one_revision_and_be_played_under_another():
    events = under_way(turns=1).events()
    events[0]["data"]["setup"]["rules"]["revision"] = 1
    assert "rules" in dict(faults(forged(events)))


def test_house_rules_cannot_choose_the_revision():
    with refusal("invalid_house_rules", "can't choose another"):
        rules_with(SHIPPED.latest("vas"), {"revision": 1})


def test_editing_a_data_file_never_changes_an_old_game():
    book = under_way(turns=1)
    edited = replace(SHIPPED.latest("vas"))
    edited.__dict__["tables_text"] = SHIPPED.latest("vas").tables_text.replace("beam = 1", "beam = 3")
    report, _ = audit(book.export(), Registry({"vas": lambda: (edited,)}), verify)
    assert report.findings == []
    assert "to_hit.beam" in "\n".join(report.notes)
