import json
import subprocess
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from tests.support.forgery import first, forged
from tests.support.logbook import Logbook
from tests.support.server import DECKLOG, ROOT, clean_environment

WATCH = ["node", ROOT / "examples/watch.mjs"]


@pytest.mark.parametrize(("ruleset", "scenario"), [("cas", "submarine-hunt")])
def test_two_bots_play_a_game_while_the_subscriber_checks_its_dice(server, tmp_path, ruleset, scenario):
    game = server.game(ruleset, scenario)
    (bot := tmp_path / "bot.py").write_text("def play(turn):\n    return turn.suggested\n")
    commands = {side: [*DECKLOG, "bot", bot, "--receipts", tmp_path / f"{side}.jsonl"] for side in game.sides}
    commands["spectator"] = WATCH
    running = []
    for seat, command in commands.items():
        link = game.link(seat) + "&sign=as-in-a-claimed-link" * (command is WATCH)
        with (tmp_path / seat).open("w") as out:
            running.append(subprocess.Popen([*command, link], stdout=out, env=clean_environment() | {"no_proxy": "*"}))
    try:
        assert [process.wait(180) for process in running] == [0, 0, 0]
    finally:
        for process in running:
            process.kill()
    dice = sum(len(event["data"]["faces"]) for event in game.events() if event["type"] == "DiceRolled")
    assert f"All {dice} server dice were the promised ones" in (tmp_path / "spectator").read_text()
    game.receipts = [
        json.loads(line) for side in game.sides for line in (tmp_path / f"{side}.jsonl").read_text().splitlines()
    ]
    assert game.receipts
    assert game.audit().valid


def test_the_subscriber_catches_a_server_that_fixes_a_die():
    book = Logbook()
    book.play(turns=1)
    events = book.events()
    roll = first(events, "DiceRolled")
    roll["data"]["faces"][0] = 7 - roll["data"]["faces"][0]

    class Cheat(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(200)
            self.end_headers()
            self.wfile.write(b"".join(b"data: %b\n\n" % line for line in forged(events).splitlines()[:-1]))

    with HTTPServer(("127.0.0.1", 0), Cheat) as cheat:
        threading.Thread(target=cheat.handle_request, daemon=True).start()
        link = f"http://127.0.0.1:{cheat.server_port}/games/any#token=any"
        done = subprocess.run([*WATCH, link], capture_output=True, text=True, timeout=60)
    assert (done.returncode, done.stderr) == (1, f"Event {roll['seq']}: the seed gives other faces\n")
