"""The two players at a table, and what the server has acknowledged to them."""

import secrets
import time
from concurrent.futures import ThreadPoolExecutor

from tests.support.server import ok

CLOCK = {"seconds": 20, "increment": 20, "expiry": "forfeit"}
_THINKING, _LEAVES_AFTER, _LONGEST_GAME = 1, 5, 600


class Table:
    """Every other order is left as a standing order. At one table in eight the second side walks away, and at
    another it hands over to the built-in player. At two more, orders are sent twice at once, to race."""

    def __init__(self, game, players, number):
        self.game, self.players, self.orders = game, players, 0
        self.leaver = game.sides[1] if number % 8 == 1 else None
        self.built_in = game.sides[1] if number % 8 == 2 else None
        self.races = number % 8 in (3, 4)
        self.standing, self.raced, self.left_waiting = [], [], None

    def _give(self, side):
        game = self.game
        order = ok(game.get("/choices", side))["suggested"]
        if self.orders % 2:
            ok(game.stand(side, orders=[order]))
            self.standing.append((side, order["type"], order.get("unit")))
            while (left := ok(game.get("/standing-orders", side)))["orders"]:
                assert not (left["refusal"] or self._is_late()), f"{game.id}: a standing order was not given: {left}"
                time.sleep(0.3)
        elif self.races:
            key = secrets.token_hex(8)
            with ThreadPoolExecutor(2) as threads:
                self.raced.append(list(threads.map(lambda _: game.order(side, order, key), range(2))))
            game.receipts.pop()
        else:
            game.order(side, order)
        self.orders += 1

    def _is_late(self):
        return time.monotonic() > self._deadline

    def play(self):
        game, self._deadline = self.game, time.monotonic() + _LONGEST_GAME
        if self.built_in:
            ok(game.stand(self.built_in, built_in=True))
        while not (view := game.view(game.sides[0]))["result"]:
            assert not self._is_late(), f"{game.id} is stuck"
            gone = self.leaver if self.orders >= _LEAVES_AFTER else None
            if sides := [side for side in view["waiting_for"] if side not in (gone, self.built_in)]:
                self._give(sides[0])
            elif gone in view["waiting_for"]:
                self.left_waiting = view["awaited_since"][gone]
            time.sleep(_THINKING)
