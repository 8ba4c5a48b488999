"""Plays one side of a game, with nothing but the standard library.

    python examples/bot.py 'http://127.0.0.1:8000/games/GAME#token=TOKEN' > receipts.jsonl

It gives the suggested order each time. To write a better player, change `choose`.
"""

import json
import secrets
import sys
import time
from typing import Any
from urllib.error import HTTPError
from urllib.request import Request, urlopen

page, _, token = sys.argv[1].partition("#token=")
url = page.replace("/games/", "/v1/games/")


def call(path: str, body: Any = None) -> Any:
    # The key is random, so the server can't choose our dice; and the same on a retry, so nothing is done twice.
    headers = {"Authorization": f"Bearer {token}", "Idempotency-Key": secrets.token_hex(16)}
    request = Request(url + path, json.dumps(body).encode() if body else None, headers)
    for _ in range(60):
        try:
            with urlopen(request, timeout=10) as answer:
                return json.load(answer)
        except HTTPError as error:
            if error.code == 409:  # The game moved on, or was paused: look again.
                return None
            if error.code not in (429, 503):
                sys.exit(json.load(error)["detail"])
        except OSError:
            pass
        time.sleep(1)
    sys.exit("The server does not answer.")


def choose(state: Any, offered: Any) -> Any:
    return offered["suggested"]


while (game := call(""))["status"] != "finished":
    offered = call("/choices")
    if not offered["suggested"]:
        time.sleep(0.1)
    elif done := call("/orders", {"order": choose(game["state"], offered), "expected_seq": offered["seq"]}):
        print(json.dumps(done["receipt"]), flush=True)
print(game["result"]["summary"], file=sys.stderr)
