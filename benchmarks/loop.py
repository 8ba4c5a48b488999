"""A client's whole step, in each ruleset: learn whose move it is, get the choices, and give the suggested order."""

import asyncio
from collections.abc import Iterator
from statistics import median
from time import perf_counter

from msgspec import Raw, Struct, json

from benchmarks.load import CLIENTS, Connection, burst, request
from decklog_domain.rulesets import SHIPPED
from tests.support.server import RemoteGame, Server

GAMES, WARM_UP, ROUNDS, CALLS = 64, 20, 16, 3


class _View(Struct):
    waiting_for: list[str]


class _Choices(Struct):
    suggested: Raw


async def step(connection: Connection, game: RemoteGame) -> bytes | None:
    """Gives the order's body, or None if the game is over."""
    view = await connection.send(request(game.path, game.tokens["spectator"]))
    if not (waiting := json.decode(view.body, type=_View).waiting_for):
        return None
    token = game.tokens[waiting[0]]
    choices = await connection.send(request(f"{game.path}/choices", token))
    body = b'{"order":%b}' % json.decode(choices.body, type=_Choices).suggested
    await connection.send(request(f"{game.path}/orders", token, body))
    return body


async def _round(port: int, games: list[RemoteGame]) -> tuple[dict[int, bytes | None], float]:
    connections = [await Connection.to(port) for _ in range(CLIENTS)]
    given: dict[int, bytes | None] = {}

    async def client(connection: Connection, due: Iterator[tuple[int, RemoteGame]]) -> None:
        for number, game in due:
            given[number] = await step(connection, game)

    due, began = enumerate(games), perf_counter()
    await asyncio.gather(*(client(connection, due) for connection in connections))
    seconds = perf_counter() - began
    for connection in connections:
        connection.writer.close()
    return given, seconds


async def _ruleset(server: Server, bare: Server, ruleset: str) -> float:
    scenarios, games, ours, theirs = SHIPPED.latest(ruleset).scenario_ids, list[RemoteGame](), [], []
    for number in range(WARM_UP + ROUNDS):
        # Games join through the warm-up, so that each round has a true mix of orders.
        while len(games) < min(GAMES, GAMES * (number + 1) // WARM_UP):
            games.append(server.game(ruleset, scenarios[len(games) % len(scenarios)]))
        given, seconds = await _round(server.port, games)
        games = [game for number, game in enumerate(games) if given[number]]
        bodies = [request("/insert", "", body) for body in given.values() if body] * CALLS
        _, bare_seconds = await burst(bare.port, bodies)
        if number >= WARM_UP:
            ours.append(len(bodies) / seconds)
            theirs.append(len(bodies) / bare_seconds)
    return median(ours) / median(theirs)


async def measure(server: Server, bare: Server) -> dict[str, float]:
    ratios = {f"loop_vs_bare_{ruleset}": await _ruleset(server, bare, ruleset) for ruleset in SHIPPED.ids}
    return {"loop_vs_bare": min(ratios.values())} | ratios
