"""What another table waits while the largest legal game of each ruleset is played, and while a shipped one is."""

import asyncio
from contextlib import suppress
from math import ceil
from random import Random
from statistics import median
from time import perf_counter
from typing import Any

from msgspec import Raw, Struct, json, to_builtins

from benchmarks.load import Connection, request
from benchmarks.players import Idler
from decklog_domain.errors import Refusal
from decklog_domain.importing.scenario import MOST_UNITS, set_up
from decklog_domain.rulesets import SHIPPED
from tests.support.server import RemoteGame, Server

SPELLS, SECONDS = 3, 1
_APART = {"inch": 1.5, "cm": 6, "yard": 300}


class _View(Struct):
    waiting_for: list[str]


class _Choices(Struct):
    suggested: Raw


async def step(connection: Connection, game: RemoteGame) -> bytes | None:
    """Learn whose move it is, get the choices and give the suggested order. None means that the game is over."""
    view = await connection.send(request(game.path, game.tokens["spectator"]))
    if not (waiting := json.decode(view.body, type=_View).waiting_for):
        return None
    token = game.tokens[waiting[0]]
    choices = await connection.send(request(f"{game.path}/choices", token))
    body = b'{"order":%b}' % json.decode(choices.body, type=_Choices).suggested
    await connection.send(request(f"{game.path}/orders", token, body))
    return body


def largest(ruleset_id: str) -> dict[str, Any]:
    """Forty of the best-armed shipped unit a side, at close range, with as many weapons as the rules will take."""
    for weapons in range(40, 0, -1):
        with suppress(Refusal):
            set_up(SHIPPED.latest(ruleset_id), scenario := _armed_with(ruleset_id, weapons), Random(0))
            return scenario
    raise AssertionError(f"{ruleset_id} takes no such fleet")


def _armed_with(ruleset_id: str, most: int) -> dict[str, Any]:
    ruleset = SHIPPED.latest(ruleset_id)
    setup, units = set_up(ruleset, ruleset.scenario_ids[0], Random(0))
    line = max((to_builtins(unit.line) for unit in units), key=lambda line: len(line["weapons"]))
    weapons = [weapon | ({"count": 1} if "count" in weapon else {}) for weapon in line["weapons"]]
    line["weapons"] = [weapons[n % len(weapons)] | {"name": f"Weapon {n}"} for n in range(most)]
    apart = _APART[ruleset.unit]

    def fleet(side: int) -> list[dict[str, Any]]:
        return [
            {key: value for key, value in line.items() if value is not None}
            | {
                "name": f"Unit {side}-{n}",
                "x": ceil(setup.width / 2 + (n % 10 - 5) * apart * 2),
                "y": ceil(setup.depth / 2 + (2 * side - 1) * (n // 10 + 2) * apart * 1.4),
                "heading": 90,
            }
            for n in range(MOST_UNITS)
        ]

    return {"sides": [{"name": name, "units": fleet(side)} for side, name in enumerate(("Blue", "Red"))]}


async def _worst_wait(server: Server, other: Idler, games: list[RemoteGame], ruleset: str, scenario: Any) -> float:
    """Of the other table's orders, while that game is played as fast as a client can."""
    busy, quiet = await Connection.to(server.port), await Connection.to(server.port)
    ends, waits = perf_counter() + SECONDS, []

    async def play() -> None:
        while perf_counter() < ends:
            if not await step(busy, games[0]):
                games[0] = await asyncio.to_thread(server.game, ruleset, scenario)

    playing = asyncio.create_task(play())
    while not playing.done():
        answer = await quiet.send(other.next_order())
        other.answered(answer.body)
        waits.append(answer.seconds)
        await asyncio.sleep(0.002)
    await playing
    return max(waits)


async def measure(server: Server) -> dict[str, float]:
    other, ratios, waits = Idler(server), {}, {}
    for ruleset in SHIPPED.ids:
        scenarios = SHIPPED.latest(ruleset).scenario_ids[0], largest(ruleset)
        games = [[server.game(ruleset, scenario)] for scenario in scenarios]
        spells = [
            [await _worst_wait(server, other, *each) for each in zip(games, [ruleset] * 2, scenarios, strict=True)]
            for _ in range(SPELLS)
        ]
        shipped, crowded = (median(column) for column in zip(*spells, strict=True))
        ratios[f"beside_largest_{ruleset}"] = crowded / shipped
        waits[f"beside_largest_{ruleset}_worst_ms"] = max(spell[1] for spell in spells) * 1000
    return {"beside_largest_game": max(ratios.values())} | ratios | waits
