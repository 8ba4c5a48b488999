"""The Compose file, and the commands that the manual gives for it. No Docker engine is needed."""

import os
import re
import shlex
import shutil
import subprocess
from pathlib import Path

import pytest

from tests.support.backing import program
from tests.support.forgery import first
from tests.support.server import ROOT, RemoteGame, Server, ok, refused

MANUAL = (ROOT / "docs/operations.md").read_text()
SETTINGS = (ROOT / "services/decklog/settings.py").read_text()


def test_compose_passes_on_every_variable_that_the_server_reads_and_the_manual_has_each():
    read = {f"DECKLOG_{name}" for name in re.findall(r'_(?:variable|number|url)\("(\w+)"', SETTINGS)}
    assert set(re.findall(r"^\| `([A-Z_]+)` \|", MANUAL, re.MULTILINE)) == read | {"FORWARDED_ALLOW_IPS"}
    service = (ROOT / "docker-compose.yml").read_text().partition("\n  postgres:")[0]
    passed_on = set(re.findall(r"^      (\w+): \$\{\1:[-?]", service, re.MULTILINE))
    stores = {"DECKLOG_DATABASE_URL", "DECKLOG_REDIS_URL"}
    assert passed_on == read - stores - {"DECKLOG_DATA_DIR"} | {"FORWARDED_ALLOW_IPS"}
    assert all(f"      {name}: " in service for name in stores)


def manual_block(holding):
    [block] = (block for block in re.findall(r"```sh\n(.*?)```", MANUAL, re.DOTALL) if holding in block)
    return block


def backed_up(server, postgres):
    """As the manual says, with local programs in place of the containers."""
    if url := server.variables.get("database_url"):
        assert "pg_dump -U decklog --format=custom" in manual_block("pg_dump")
        subprocess.run([program("pg_dump"), "--format=custom", "--file", server.folder / "backup", url], check=True)
        return server.folder / "backup", server.folder / "backup"
    server.kill()
    backup = shutil.copytree(server.folder / "data", server.folder / "backup")
    server.start()
    return backup, backup / "decklog.sqlite"


@pytest.mark.parametrize("store", ["postgres", "embedded"])
def test_one_command_restores_a_backup_so_that_no_seed_or_link_of_the_lost_play_comes_back(tmp_path, postgres, store):
    *_, command, dash, flag, reason = shlex.split(manual_block("decklog restore").splitlines()[1].partition("<")[0])
    variables = {"database_url": postgres.new_database()} if store == "postgres" else {"secret": None}
    path = f"{Path(program('pg_restore')).parent}{os.pathsep}{os.environ['PATH']}"
    with Server(tmp_path, **variables) as server:
        game = server.game()
        before, move, (backup, file) = game.events(), game.suggestion(), backed_up(server, postgres)
        seen = first(game.order(*move)["events"], "SeedRevealed")["data"]["seed"]
        lost_fork = RemoteGame(server, ok(game.post("/forks", "umpire", {"turn": 0})))

        def restore():
            with file.open("rb") as dump:
                return server.run(command, dash if store == "postgres" else backup, flag, reason, stdin=dump, PATH=path)

        assert "Stop it first" in restore().stderr
        server.kill()
        done = restore()
        assert "retired the pending seed of 1 game." in done.stdout, done.stderr
        file.write_bytes(file.read_bytes()[:3000])
        Path(f"{file}-wal").unlink(missing_ok=True)
        damaged = restore()
        assert (damaged.returncode, "Traceback" in damaged.stderr) == (2, False)

        server.start()
        *restored, last = game.events()
        assert (restored, last["type"], last["data"]["reason"]) == (before, "SeedsRetired", reason)
        assert first(game.order(*move)["events"], "SeedRevealed")["data"]["seed"] != seen
        ok(game.post("/forks", "umpire", {"turn": 0}))
        refused(lost_fork.get(), 404, "not_found")


def test_a_server_retires_the_seeds_of_a_dump_that_was_loaded_by_hand_once(tmp_path, postgres):
    url, copy = postgres.new_database(), postgres.new_database()
    with Server(tmp_path, database_url=url) as server:
        game = server.game()
        server.kill()
        postgres.shell(f"pg_dump {url.rpartition('/')[2]} | psql --quiet {copy.rpartition('/')[2]}")
        server.variables["database_url"] = copy
        server.start().kill()
        postgres.shell(f"psql --quiet -c 'VACUUM FULL FREEZE' {copy.rpartition('/')[2]}")
        server.start()
        assert [event["type"] for event in game.events()[2:]] == ["SeedsRetired"]
