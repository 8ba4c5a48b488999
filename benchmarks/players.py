"""Real games, whose next orders are worked out here so that the clock runs only while orders are sent."""

import time
from typing import Any

from msgspec import Raw, Struct, json

from benchmarks.load import request
from decklog_domain.log.game import Game
from decklog_domain.rulesets import SHIPPED
from tests.support.server import Server


class _Events(Struct):
    events: list[Raw]


def _lines(answer: bytes) -> bytes:
    return b"\n".join(json.decode(answer, type=_Events).events)


class Player:
    """Takes both sides of one vas game, and keeps its own copy of the log."""

    def __init__(self, server: Server, scenario: Any, **terms: Any) -> None:
        # An organiser's key has a rate limit too.
        time.sleep(0.005)
        self.remote = server.game("vas", scenario, **terms)
        self.game = Game.begun(SHIPPED, _lines(self.remote.get("/events").content))

    def send(self, side: str, order: Any) -> bytes:
        return request(f"{self.remote.path}/orders", self.remote.tokens[side], json.encode({"order": order}))

    def next_order(self) -> bytes:
        side = self.game.waiting_for[0]
        return self.send(side, self.game.ruleset.suggest(self.game.setup, self.game.head.state, side))

    def answered(self, answer: bytes) -> bytes:
        return self.game.add(_lines(answer)).lines


class Idler(Player):
    """Two ships lie stopped and out of range, so the game runs as long as is wanted."""

    def __init__(self, server: Server, **terms: Any) -> None:
        ship = {"standard_tons": 8400, "knots": 32, "belt_inches": 4}
        sides = [{"name": name, "units": [{"name": f"{name} cruiser", **ship}]} for name in ("Blue", "Red")]
        super().__init__(server, {"sides": sides, "turn_limit": 10_000}, **terms)

    def next_order(self) -> bytes:
        game, side = self.game, self.game.waiting_for[0]
        for choice in game.ruleset.choices(game.setup, game.head.state, side):
            if choice.type == "move":
                return self.send(side, {"type": "move", **choice.given, "speed": 0})
        return super().next_order()
