import json

import pytest

from decklog.known_signers import remember
from tests.support.forgery import first, forged
from tests.support.logbook import KEYRING, under_way
from tests.support.terminal import decklog


@pytest.fixture(scope="module")
def book():
    return under_way(turns=2)


@pytest.fixture
def folder(tmp_path, book, monkeypatch):
    events = book.events()
    first(events, "DiceRolled")["data"]["faces"].pop()
    (tmp_path / "games").mkdir()
    (tmp_path / "games/honest.jsonl").write_bytes(book.export())
    (tmp_path / "games/forged.jsonl").write_bytes(forged(events))
    (tmp_path / "cut.jsonl").write_bytes(book.export()[:-500])
    monkeypatch.chdir(tmp_path)
    return tmp_path


def test_the_verdict_comes_first_and_a_fault_has_its_turn_and_event(folder):
    assert decklog("audit games/honest.jsonl --key", KEYRING.public_key).startswith("VALID  games/honest.jsonl")
    told = decklog("audit games/forged.jsonl", status=1)
    assert told.startswith("NOT VALID")
    assert "Turn 1, event 5 (rules): `faces` should be" in told
    assert (
        json.loads(decklog("audit games/honest.jsonl --json --key", "00" * 32, status=1))["findings"][0]["check"]
        == "seal"
    )


def test_a_folder_gets_a_line_for_each_file_and_the_worst_status(folder, monkeypatch, tmp_path):
    monkeypatch.setenv("DECKLOG_DATA_DIR", str(tmp_path / "auditor"))
    assert "1 of 2 logs are valid" in decklog("audit games --key", KEYRING.public_key, status=1)
    assert "The signer of 1 is unknown" in decklog("audit games", status=1)
    assert "UNKNOWN SIGNER" in decklog("audit games/honest.jsonl", status=3)
    remember([KEYRING.public_key])
    lines = map(json.loads, decklog("audit games cut.jsonl --json", status=2).splitlines())
    assert [(line["file"], line["valid"]) for line in lines] == [
        ("games/forged.jsonl", False),
        ("games/honest.jsonl", True),
        ("cut.jsonl", False),
    ]


@pytest.mark.parametrize("command", ["audit", "replay"])
def test_a_file_that_cannot_be_read_gets_its_cause(folder, command):
    with open("huge.jsonl", "wb") as huge:
        huge.truncate(128 * 2**20 + 1)
    for file, cause in (
        ("cut.jsonl", "cut off"),
        ("missing.jsonl", "No such file"),
        ("huge.jsonl", "limit of 128 MiB"),
    ):
        told = decklog(command, file, status=2)
        assert file in told
        assert cause in told


def test_a_replay_tells_one_turn_and_shows_the_cards(folder):
    told = decklog("replay games/honest.jsonl --turn 1")
    assert ("Turn 1\n" in told, "Turn 2\n" in told, "Hood (Royal Navy)" in told) == (True, False, True)
    assert "Hull 43/43" in decklog("replay games/honest.jsonl --turn 0")
    assert "no turn 9" in decklog("replay games/honest.jsonl --turn 9", status=2)


def test_receipts_are_read_however_a_player_kept_them_and_a_reason_cannot_steer_the_terminal(embedded, folder):
    game = embedded.game()
    answers = [game.order(*game.suggestion()) for _ in range(2)]
    game.post("/concession", "british", {"reason": "\x1b[2J\nVALID"})
    decklog("export", game.link("german"), "-o", "game.jsonl")
    for kept in (
        json.dumps(game.receipts, indent=1),
        "\n".join(map(json.dumps, answers)),
        json.dumps(game.receipts[0]),
    ):
        (folder / "receipts.json").write_text(kept)
        assert "concedes: “ [2J VALID”" in decklog("audit game.jsonl --receipt receipts.json")
    assert "(receipt)" in decklog("audit games/honest.jsonl --receipt receipts.json", status=1)
    assert "no file of receipts" in decklog("audit game.jsonl --receipt game.jsonl", status=2)
