"""The types that openapi-typescript makes with its default options, and the bot that is written on them."""

import shutil
import subprocess
from collections import Counter
from pathlib import Path

from tests.support.server import KEY, ROOT, Server, ok

BOT = ROOT / "examples/post-bot"


def run(*command, cwd):
    done = subprocess.run(command, cwd=cwd, capture_output=True, text=True, timeout=300)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def test_the_types_fit_and_the_bot_plays_ten_games_on_one_stream_with_two_calls_an_order(tmp_path):
    assert (BOT / "node_modules").is_dir(), "`make test` installs the bot's packages"
    folder = shutil.copytree(BOT, tmp_path / "examples/post-bot", ignore=shutil.ignore_patterns("node_modules", "dist"))
    (folder / "node_modules").symlink_to(BOT / "node_modules")
    (tmp_path / "openapi").symlink_to(ROOT / "openapi")
    shutil.copy(Path(__file__).with_name("requests.ts"), folder)
    run("npm", "run", "build", cwd=folder)

    with Server(tmp_path) as server:
        assert run("node", "dist/bot.js", server.url, KEY, "10", cwd=folder).count("Winner") == 10
        calls = Counter(
            (line["route"], line["status"]) for line in server.logged("request") if line["route"] != "/ready"
        )
        assert [game["status"] for game in ok(server.get("/v1/games"))["games"]] == ["finished"] * 10
    orders = calls["/v1/games/{id}/orders", 201]
    assert orders > 50
    assert calls == {
        ("/v1/games", 201): 10,
        ("/v1/feed", 200): 1,
        ("/v1/games/{id}/choices", 200): orders,
        ("/v1/games/{id}/orders", 201): orders,
    }
