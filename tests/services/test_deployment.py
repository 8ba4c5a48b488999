"""The Compose file, and the commands that the manual gives for it. No Docker engine is needed."""

import re
import shlex
import subprocess

import psycopg
import pytest

from tests.support.backing import Postgres
from tests.support.server import ROOT, Server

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


def follow(holding, postgres, server):
    """The manual's block of commands that has that word, with local programs in place of the containers."""
    [block] = (block for block in re.findall(r"```sh\n(.*?)```", MANUAL, re.DOTALL) if holding in block)
    steps = {"stop decklog": server.kill, "up --detach --wait postgres": postgres.answers, "up --detach": server.start}
    for line in block.replace("\\\n", "").split("&&\n"):
        command = line.strip().removeprefix("docker compose ")
        if command.startswith("exec -T postgres "):
            postgres.shell(command.removeprefix("exec -T postgres "))
        elif command.startswith("run --rm decklog "):
            assert server.run(*shlex.split(command)[3:]).returncode == 0
        else:
            steps[command]()


def test_the_manuals_backup_and_restore_work_twice_and_a_damaged_dump_loses_nothing(tmp_path):
    with Postgres() as postgres:
        with psycopg.connect(postgres.url(), autocommit=True) as db:
            db.execute("CREATE ROLE decklog SUPERUSER LOGIN")
            db.execute("CREATE DATABASE decklog OWNER decklog")
        with Server(tmp_path, database_url=postgres.url("decklog").replace("postgres@", "decklog@")) as server:
            game = server.game()
            backed_up = game.events()
            follow("pg_dump", postgres, server)
            for _ in range(2):
                game.order(*game.suggestion())
                follow("pg_restore", postgres, server)
                *restored, last = game.events()
                assert (restored, last["type"]) == (backed_up, "SeedsRetired")
            game.order(*game.suggestion())
            played = game.events()
            postgres.shell("head -c 9000 decklog.dump > cut; mv cut decklog.dump")
            with pytest.raises((subprocess.CalledProcessError, AssertionError), match="pg_restore"):
                follow("pg_restore", postgres, server)
            server.start()
            assert game.events() == played
