"""What a player feels: his order while others drag ships or admirals think, a reply, and a witness."""

import asyncio
import re
from collections.abc import AsyncIterator, Callable
from contextlib import AbstractAsyncContextManager, asynccontextmanager
from hashlib import sha256
from random import Random
from statistics import median
from time import perf_counter
from typing import Any

from msgspec import json
from nacl.signing import SigningKey

from benchmarks.load import Connection, percentile, request
from benchmarks.players import Idler, Player
from tests.support.server import Server, ok

SPELLS, ORDERS_A_SPELL, DRAGGERS, ADMIRALS, REPLIES, WITNESSED = 3, 200, 64, 8, 100, 100
_BETWEEN_ORDERS = 0.01
"""It keeps a seat within the rate limit."""
_BETWEEN_DRAGS = 0.045
"""As the page waits, after each answer."""


async def _timed_order(connection: Connection, player: Player) -> float:
    await asyncio.sleep(_BETWEEN_ORDERS)
    answer = await connection.send(player.next_order())
    player.answered(answer.body)
    return answer.seconds


async def _beside(
    server: Server, name: str, others: Callable[[], AbstractAsyncContextManager[None]]
) -> dict[str, float]:
    """Spells alone and beside the others take turns."""
    player, connection, alone, beside = Idler(server), await Connection.to(server.port), [], []
    for _ in range(SPELLS):
        alone += [await _timed_order(connection, player) for _ in range(ORDERS_A_SPELL)]
        async with others():
            beside += [await _timed_order(connection, player) for _ in range(ORDERS_A_SPELL)]
    slow, usual = percentile(beside, 0.99), percentile(alone, 0.99)
    return {name: slow / usual, f"{name}_p99_ms": slow * 1000, f"{name}_alone_p99_ms": usual * 1000}


async def dragging(server: Server) -> dict[str, float]:
    ships, random, waits, spent = [], Random(0), list[float](), list[float]()
    for _ in range(DRAGGERS):
        player = Player(server, "river-plate")
        player.remote.play_until("british", "move")
        ship = player.remote.suggestion()[1]["unit"]
        ships.append(
            (player.remote, next(unit for unit in player.remote.view()["state"]["units"] if unit["id"] == ship))
        )

    async def drag(game: Any, unit: Any, stop: asyncio.Event) -> None:
        connection = await Connection.to(server.port)
        while not stop.is_set():
            await asyncio.sleep(_BETWEEN_DRAGS * random.uniform(0.5, 1.5))
            body = {"unit": unit["id"], "to": {axis: unit["at"][axis] + random.randint(-6000, 6000) for axis in "xy"}}
            answer = await connection.send(request(f"{game.path}/towards", game.tokens["british"], json.encode(body)))
            waits.append(answer.seconds)
        connection.writer.close()

    @asynccontextmanager
    async def draggers() -> AsyncIterator[None]:
        stop, began = asyncio.Event(), perf_counter()
        drags = asyncio.gather(*(drag(*ship, stop) for ship in ships))
        await asyncio.sleep(0.3)
        yield
        stop.set()
        await drags
        spent.append(perf_counter() - began)

    async with draggers():
        await asyncio.sleep(4)  # Until the server has started the processes that answer them.
    waits.clear()
    figures = await _beside(server, "beside_dragging", draggers)
    return figures | {"drags_per_s": len(waits) / sum(spent[1:]), "drag_p50_ms": median(waits) * 1000}


async def admirals(server: Server) -> dict[str, float]:
    """He takes both sides, so that he is always thinking."""
    given = []

    @asynccontextmanager
    async def games() -> AsyncIterator[None]:
        made = [server.game(built_in=["british", "german"], level="admiral") for _ in range(ADMIRALS)]
        await asyncio.sleep(1 if given else 3)  # The first time, until his processes have started.
        yield
        for game in made:
            given.append(len(game.orders()))
            game.post("/time", "umpire", {"reason": "The spell is over."})
        await asyncio.sleep(3)  # Until he has finished the thoughts that he had begun.

    figures = await _beside(server, "beside_admirals", games)
    assert sum(given) > len(given), "the admiral gave hardly any orders"
    return figures


async def reply(server: Server) -> dict[str, float]:
    """From sending an order that hands the move to the captain, until his arrives on the sender's stream."""
    orders, replies = list[float](), list[float]()
    while len(replies) < REPLIES:
        game = server.game("vas", "river-plate", built_in=["german"])
        connection, stream = await Connection.to(server.port), await Connection.to(server.port)
        stream.writer.write(request(f"{game.path}/stream", game.tokens["british"]))
        while len(replies) < REPLIES and not (view := game.view())["result"]:
            await asyncio.sleep(2 * _BETWEEN_ORDERS)
            if view["waiting_for"] != ["british"]:
                continue
            body = json.encode({"order": ok(game.get("/choices", "british"))["suggested"]})
            began = perf_counter()
            answer = await connection.send(request(f"{game.path}/orders", game.tokens["british"], body))
            accepted = json.decode(answer.body)
            if accepted["waiting_for"] == ["german"]:
                await stream.reader.readuntil(b"id: %d\n" % (accepted["receipt"]["seq"] + 1))
                replies.append(perf_counter() - began)
            else:
                # Nothing runs behind this one, so it is what an order costs.
                orders.append(answer.seconds)
        stream.writer.close()
    return {"reply_over_order": median(replies) / median(orders), "reply_ms": median(replies) * 1000}


class _Signer(Player):
    """Both seats are claimed with a key."""

    def __init__(self, server: Server, scenario: str) -> None:
        super().__init__(server, scenario)
        self.key = SigningKey.generate()
        for side in self.remote.sides:
            claimed = self.remote.post("/claim", side, {"public_key": self.key.verify_key.encode().hex()})
            self.remote.tokens[side] = ok(claimed)["token"]
            self.answered(claimed.content)

    def send(self, side: str, order: Any) -> bytes:
        head, _, body = super().send(side, order).partition(b"\r\n\r\n")
        key, seen = re.findall(rb"Idempotency-Key: (\w+)", head)[0].decode(), self.game.head
        text = f"decklog/1 act {self.game.id} {side} {seen.seq} {seen.hash} /orders {key} {sha256(body).hexdigest()}"
        signature = self.key.sign(text.encode()).signature.hex()
        return head + f"\r\nDecklog-Signature: {seen.seq}:{signature}\r\n\r\n".encode() + body


async def witnessed(plain: Server, witnessed: Server) -> dict[str, float]:
    """Only orders that roll dice count, since no other goes to the witness."""
    waits: dict[type[Player], list[float]] = {Player: [], _Signer: []}
    tables = {
        Player: (plain, await Connection.to(plain.port)),
        _Signer: (witnessed, await Connection.to(witnessed.port)),
    }
    players = {kind: kind(server, "river-plate") for kind, (server, _) in tables.items()}
    while min(map(len, waits.values())) < WITNESSED:
        for kind, (server, connection) in tables.items():
            if players[kind].game.head.result:
                players[kind] = kind(server, "river-plate")
            seconds = await _timed_order(connection, players[kind])
            if b'"SeedRevealed"' in (lines := players[kind].game.head.lines):
                assert (b'"OrderLodged"' in lines) == (kind is _Signer)
                waits[kind].append(seconds)
    ours, usual = median(waits[_Signer]), median(waits[Player])
    return {"witnessed_over_plain": ours / usual, "witnessed_ms": ours * 1000, "plain_ms": usual * 1000}
