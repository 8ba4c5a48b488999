"""Starting, backing up, restoring, and changing the secret."""

import stat

import psycopg
import pytest

from decklog_domain.log.audit.signatures import Receipt
from tests.support.forgery import faults, first
from tests.support.server import SECRET, Server, ok, refused

ANOTHER_SECRET = "another secret, also of more than 32 characters"


def test_an_embedded_server_makes_its_secret_and_key_once_and_keeps_them_private(tmp_path):
    with Server(tmp_path, secret=None, organiser_key=None) as server:
        key = server.run("keys", "show").stdout.strip()
        game = server.game(token=key)
        server.kill()
        server.start()
        assert game.order(*game.suggestion())
        assert server.log.read_text().count(f"Organiser key   {key}") == 2
        assert server.log.read_text().count(f"/solo#key={key}") == 2
    assert [stat.S_IMODE((tmp_path / "data" / name).stat().st_mode) for name in ("secret", "organiser-key")] == [
        0o600
    ] * 2


@pytest.mark.parametrize(
    ("variables", "flags", "saying"),
    [
        ({"DECKLOG_SECRET": ANOTHER_SECRET}, [], "does not match this database"),
        ({"DECKLOG_SECRET": "short"}, [], "32 characters"),
        ({"DECKLOG_RATE_LIMIT": "fast"}, [], "whole number"),
        ({"DECKLOG_DATABASE_URL": "no such thing"}, [], "Can't open the store"),
        ({"DECKLOG_DATABASE_URL": "postgresql://", "DECKLOG_SECRET": ""}, [], "set DECKLOG_SECRET"),
        ({}, ["--workers", "2"], "serves one process"),
    ],
)
def test_a_server_that_cannot_start_says_why(embedded, variables, flags, saying):
    done = embedded.run("serve", "--port", Server(embedded.folder).port, *flags, **variables)
    assert (done.returncode, saying in done.stderr, "Traceback" in done.stderr) == (2, True, False)


def test_a_port_in_use_is_named(embedded):
    assert f"Can't listen on 127.0.0.1:{embedded.port}" in embedded.run("serve", "--port", embedded.port).stderr


def test_a_restored_backup_plays_on_and_retiring_its_seeds_hides_dice_that_were_seen(tmp_path, postgres, urls):
    name = urls["database_url"].rpartition("/")[2]
    with Server(tmp_path, **urls) as server:
        game = server.game_under_way(turns=1)
        backed_up, kept = game.events(), list(game.receipts)
        postgres.shell(f"pg_dump --format=custom --file={name}.dump {name}")
        move = game.suggestion()
        seen = first(game.order(*move)["events"], "SeedRevealed")["data"]["seed"]

        # The server stays up, with a cache that is now ahead of the store.
        postgres.shell(f"dropdb --force {name}; createdb {name}; pg_restore --exit-on-error -d {name} {name}.dump")
        assert game.events() == backed_up
        assert [finding.check for finding in game.audit().findings] == ["receipt"]
        with psycopg.connect(urls["database_url"]) as db, pytest.raises(psycopg.Error, match="append-only"):
            db.execute("DELETE FROM requests")

        assert server.run("seeds", "retire", "--reason", "Restored from a backup.").returncode == 0
        game.receipts = kept
        assert first(game.order(*move)["events"], "SeedRevealed")["data"]["seed"] != seen
        report = game.audit()
        assert report.valid
        assert "retires the pending seed: “Restored from a backup.”" in "\n".join(report.notes)


@pytest.mark.parametrize("store", ["postgres", "embedded"])
def test_the_secret_can_be_changed_while_old_exports_and_receipts_still_verify(tmp_path, urls, store):
    with Server(tmp_path, **(urls if store == "postgres" else {"secret": None})) as server:
        game = server.game_under_way(turns=1)
        answer = game.order(*(move := game.suggestion()), key="before")
        old_key, old_export = ok(server.get("/v1/key"))["public_key"], game.get("/export").content
        ok(server.post("/v1/webhooks", {"url": f"{server.url}/health"}, game.tokens["german"]))
        server.kill()
        if store == "postgres":
            assert "uses that secret now" in server.run("secret", "rotate", "--reason", "No change.").stderr
            server.variables["secret"] = ANOTHER_SECRET
        assert server.run("secret", "rotate", "--reason", "It leaked.").returncode == 0
        assert "does not match" in server.run("keys", "list", DECKLOG_SECRET=SECRET).stderr
        server.start()

        keys = ok(server.get("/v1/key"))
        assert keys["former_keys"] == [old_key] != [keys["public_key"]]
        refused(game.get(), 401, "unauthorised")
        tokens = ok(server.get(f"{game.path}/tokens"))
        game.tokens = tokens.pop("sides") | tokens
        assert ok(server.get("/v1/webhooks", game.tokens["german"]))["webhooks"][0]["status"] == "given_up"
        assert game.order(*move, key="before") == answer
        assert faults(old_export, key=old_key, receipts=[Receipt(**kept) for kept in game.receipts]) == []
        game.play(turns=2)
        report = game.audit()
        assert report.findings == []
        assert "changes the secret" in "\n".join(report.notes)
