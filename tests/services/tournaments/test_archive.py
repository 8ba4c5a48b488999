import csv
import io
import json
import zipfile

import pytest

from decklog.tournaments import archive_file
from decklog.tournaments.archive_file import Archive
from decklog_domain.log.audit.signatures import Receipt
from decklog_domain.log.chain import seal_text
from decklog_domain.rulesets import SHIPPED
from decklog_infra.keyring import Keyring
from tests.support.forgery import as_file, first, hash_after
from tests.support.logbook import refusal
from tests.support.server import SECRET, Server, ok
from tests.support.terminal import decklog
from tests.support.tournament import RemoteTournament

KEYRING, LOG = Keyring(SECRET), "tournament.jsonl"


def zipped(files):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return packed.getvalue()


def audit(files, key=KEYRING.public_key, **more):
    return Archive.of_zip(zipped(files)).audit(SHIPPED, key, **more)


def faults(files, **more):
    return " ".join(finding.message for finding in audit(files, **more).findings)


def rewritten(content, change=lambda events: None, keyring=KEYRING):
    """What whoever holds a secret can make of a log."""
    *events, last = map(json.loads, content.splitlines())
    change(events)
    head = "0" * 64
    for seq, event in enumerate(events, 1):
        event["seq"] = seq
        event["hash"] = head = hash_after(head, event)
    seal = last["seal"] | {"seq": len(events), "hash": head, "public_key": keyring.public_key}
    seal["signature"] = keyring.sign(seal_text(seal["game"], seal["seq"], head, seal["at"]))
    return as_file(events, json.dumps({"seal": seal}).encode())


class Event:
    """Five players with fleets of their own: an annulled round, one by hand with a swap, and a Swiss one."""

    def __init__(self, server):
        self.cup = cup = RemoteTournament(server, scenario=None)
        a, b, c, d, _ = cup.enter("Player A", "Player B", "=Player C", "Player D", "Łukasz")
        fleet = ok(cup.upload("/fleets", server.get("/v1/rulesets/vas/fleet-template").content))
        for player in cup.players:
            ok(cup.post(f"/players/{player}/fleet", {"units": fleet["units"][:1]}, player), 201)
        cup.pair()
        ok(cup.post("/rounds/1/annulment", {"reason": "Too early."}), 201)
        cup.pair((b, a), (c, d))
        ok(cup.post("/rounds/1/swap", {"players": [a, b]}), 201)
        self.game = cup.game(cup.tables()[0])
        self.before_play = self.game.get("/export").content
        self.game.order(*self.game.suggestion())
        self.under_way = cup.archive()
        ok(self.game.post("/concession", "red", {}), 201)
        report = ok(cup.post("/rounds/1/tables/2/report", {"winner": c, "scores": {c: 9, d: 4}}, c), 201)["report"]
        ok(cup.post("/rounds/1/tables/2/confirmation", {"report": report}, d), 201)
        cup.pair()
        ok(cup.post("/rounds/2/time", {"unstarted": True}), 201)
        self.receipt = Receipt(**cup.set_result(2, 1, None)["receipt"])
        ok(cup.post("/closure"), 201)
        self.files = cup.archive()
        [self.file] = (name for name in self.files if self.game.id in name)

    def with_log(self, change):
        return self.files | {LOG: rewritten(self.files[LOG], change)}


@pytest.fixture(scope="module")
def event(embedded):
    return Event(embedded)


def test_an_honest_archive_gives_the_servers_standings_and_says_what_rests_on_the_organisers_word(event):
    report = audit(event.files, receipts=[event.receipt, Receipt(**event.game.receipts[0])])
    assert report.findings == []
    served = [(row["player"], row["rank"], row["points"]) for row in event.cup.standings().values()]
    assert [(row.player, row.rank, row.points) for row in report.standings] == served
    assert sum(row.points for row in report.standings) == 2 * 6
    told = " ".join(report.notes)
    for saying in (
        "Round 1 was annulled",
        "Player A and Player B changed places",
        "the two players' word",
        "set the result",
    ):
        assert saying in told
    assert [table.counts for table in report.tables].count(False) == 3


def test_an_archive_of_an_open_round_audits_and_an_earlier_copy_in_it_does_not(event):
    report = audit(event.under_way)
    assert report.valid and "2 tables have no result yet" in " ".join(report.notes)
    assert "earlier copy" in faults(event.under_way | {event.file: event.before_play})
    assert "that log is an earlier copy" in faults(event.under_way | {event.file: event.files[event.file]})


def test_it_audits_as_packed_again_on_a_mac_with_its_standings_saved_by_a_spreadsheet(event):
    saved = io.StringIO()
    rows = csv.reader(io.StringIO(event.files["standings.csv"].decode("utf-8-sig")))
    csv.writer(saved, delimiter=";").writerows(rows)
    files = event.files | {
        "standings.csv": saved.getvalue().encode("utf-16"),
        LOG: event.files[LOG].replace(b"\n", b"\r\n"),
    }
    assert faults({f"Cup/{name}": content for name, content in files.items()} | {"__MACOSX/Cup/._a.jsonl": b"\0"}) == ""


def test_a_missing_foreign_doubled_or_earlier_game_is_named(event, embedded):
    files, file = event.files, event.file
    without = {name: content for name, content in files.items() if name != file}
    assert "round 1, table 1, Player A v Player B, is missing" in faults(without)
    assert "foreign" in faults(files | {"extra.jsonl": embedded.game().get("/export").content})
    assert "in the archive already" in faults(files | {"twin.jsonl": files[file]})
    assert "earlier copy" in faults(files | {file: event.before_play})
    assert "cut off" in faults(files | {file: files[file][:-20]})
    assert "nothing says which games belong" in faults({name: files[name] for name in files if name != LOG})


def test_every_log_must_have_the_one_signer_even_if_no_key_is_given(event):
    other = Keyring("another secret, of more than 32 characters")
    assert "signed by" in faults(
        event.files | {event.file: rewritten(event.files[event.file], keyring=other)}, key=None
    )
    assert "signed by" in faults(event.files | {LOG: rewritten(event.files[LOG], keyring=other)})


def test_standings_that_say_otherwise_are_named_by_their_row(event):
    header, *rows = event.files["standings.csv"].splitlines()
    assert "Row 2 has" in faults(event.files | {"standings.csv": b"\n".join([header, rows[1], rows[0], *rows[2:]])})
    assert "missing" in faults({name: content for name, content in event.files.items() if name != "standings.csv"})


def last(events, kind):
    return first(events[::-1], kind)


def another_winner(events):
    paired = last(events, "RoundPaired")["data"]
    paired["closed"][0]["outcome"]["winner"] = first(events, "PlayersSwapped")["data"]["players"][1]


def another_fleet(events):
    sent = first(events, "FleetSent")["data"]
    sent["units"] = json.dumps(json.loads(sent["units"]) * 2)


@pytest.mark.parametrize(
    ("change", "saying"),
    [
        (another_winner, "recorded another result"),
        (another_fleet, "not the one that was sent"),
        (lambda events: first(events, "RoundPaired", method="given")["data"].update(tables=[]), "needs a table"),
        (lambda events: last(events, "RoundPaired")["data"].update(byes=[]), "The byes go to"),
        (lambda events: last(events, "RoundPaired")["data"]["closed"].pop(), "the head of each game"),
        (lambda events: events.remove(first(events, "ResultConfirmed")), "no result at table 2"),
        (
            lambda events: first(events, "ResultSet").update(actor=first(events, "FleetSent")["actor"]),
            "Only the organiser",
        ),
        (
            lambda events: first(events, "ResultConfirmed").update(actor=first(events, "ResultReported")["actor"]),
            "by the opponent",
        ),
        (lambda events: events.append(dict(first(events, "FleetSent"))), "has ended"),
        (lambda events: first(events, "FleetSent")["data"].update(units="{"), "no well-formed FleetSent"),
    ],
)
def test_whoever_holds_the_secret_cannot_seal_what_the_rules_refuse(event, change, saying):
    assert saying in faults(event.with_log(change))


def test_a_round_that_is_called_swiss_must_be_the_best_by_the_swiss_rules(event):
    def favour_the_leader(events):
        paired = last(events, "RoundPaired")["data"]
        top = paired["tables"][0]["players"]
        top[0], paired["byes"][0] = paired["byes"][0], top[0]

    assert "the Swiss rules give a better pairing" in faults(event.with_log(favour_the_leader))


def test_a_receipt_exposes_a_log_that_was_rewritten_whole(event):
    files = event.with_log(lambda events: first(events, "ResultSet")["data"].update(reason="Another reason."))
    assert faults(files) == ""
    assert "rewritten" in faults(files, receipts=[event.receipt])


def test_several_processes_give_the_same_report(event, monkeypatch):
    monkeypatch.setattr(archive_file, "_WORTH_PROCESSES", 0)
    assert audit(event.files, every_core=True) == audit(event.files)


def test_what_is_no_archive_is_refused_by_name(event):
    with refusal("unreadable_export", "damaged or cut off"):
        Archive.of_zip(zipped(event.files)[:-100])
    with refusal("unreadable_export", "no .jsonl file"):
        Archive.of_zip(zipped({"notes.txt": b"Hello"}))
    with refusal("unknown_revision", event.file):
        audit(
            event.files
            | {event.file: rewritten(event.files[event.file], lambda events: events[0]["data"].update(revision=99))}
        )
    with refusal("unknown_format", "format 2"):
        audit(event.with_log(lambda events: events[0]["data"].update(format=2)))


def test_the_command_reads_the_zip_or_its_folder_and_names_the_players(event, tmp_path):
    (tmp_path / "cup.zip").write_bytes(zipped(event.files))
    zipfile.ZipFile(tmp_path / "cup.zip").extractall(tmp_path / "cup")
    for path in (tmp_path / "cup.zip", tmp_path / "cup"):
        assert "Round 1, table 2: =Player C beat Player D, 9–4" in decklog("audit", path)
    (tmp_path / "cup" / event.file).unlink()
    assert json.loads(decklog("audit", tmp_path / "cup", "--json", status=1))["valid"] is False


def test_an_archive_and_its_old_receipts_still_audit_after_the_secret_has_changed(tmp_path):
    with Server(tmp_path) as server:
        cup = RemoteTournament(server, 2)
        cup.pair()
        receipt = Receipt(**cup.set_result(1, 1, None)["receipt"])
        ok(cup.post("/closure"), 201)
        server.kill()
        server.variables["secret"] = secret = "another secret, of more than 32 characters"
        assert server.operate("secret", "rotate", "--reason", "A leak.").exit_code == 0
        server.start()
        assert faults(cup.archive(), key=Keyring(secret).public_key, receipts=[receipt]) == ""


def test_a_receipt_for_a_game_that_the_archive_lacks_is_reported_as_that(event, embedded):
    game = embedded.game()
    game.order(*game.suggestion())
    [finding] = audit(event.files, receipts=[Receipt(**game.receipts[0])]).findings
    assert finding.file == f"{game.id}.jsonl" and "this archive lacks that game" in finding.message


def test_an_empty_file_of_receipts_is_no_fault(event, tmp_path):
    (tmp_path / "cup.zip").write_bytes(zipped(event.files))
    (tmp_path / "receipts.json").write_text("[]")
    decklog("audit", tmp_path / "cup.zip", "--key", KEYRING.public_key, "--receipt", tmp_path / "receipts.json")
