"""The second baseline: the eventsourcing library, given the same events, with no HTTP, rules, hashes or signatures."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from time import perf_counter
from typing import Any
from urllib.parse import urlsplit
from uuid import UUID

from eventsourcing.application import Application
from eventsourcing.domain import Aggregate, event
from msgspec import json

from benchmarks.load import CLIENTS


class Battle(Aggregate):
    @event("Happened")
    def happen(self, logged: dict[str, Any]) -> None:
        self.turn = logged["turn"]


class Library:
    def __init__(self, url: str) -> None:
        place = urlsplit(url)
        environment = {
            "PERSISTENCE_MODULE": "eventsourcing.postgres",
            "POSTGRES_DBNAME": place.path[1:],
            "POSTGRES_HOST": "127.0.0.1",
            "POSTGRES_PORT": str(place.port),
            "POSTGRES_USER": "postgres",
            "POSTGRES_PASSWORD": "unused",
            "POSTGRES_POOL_SIZE": "8",
        }
        # With its cache on, as ours is, so that a command doesn't replay its whole game.
        self.warm = Application[UUID](environment | {"AGGREGATE_CACHE_MAXSIZE": "10000"})
        self.cold = Application[UUID](environment)
        self.ids: dict[str, UUID] = {}

    def _command(self, command: tuple[str, list[Any]]) -> None:
        battle: Battle = self.warm.repository.get(self.ids[command[0]])
        for logged in command[1]:
            battle.happen(logged)
        self.warm.save(battle)

    def store(self, requests: Sequence[tuple[str, bytes]], threads: int = CLIENTS) -> float:
        """Each request is one command: get the aggregate, add its events, save. Gives the time for all."""
        for game in {game for game, _ in requests} - set(self.ids):
            self.warm.save(battle := Battle())
            self.ids[game] = battle.id
        commands = [(game, json.Decoder().decode_lines(lines)) for game, lines in requests]
        with ThreadPoolExecutor(threads) as pool:
            began = perf_counter()
            list(pool.map(self._command, commands))
            return perf_counter() - began

    def replay(self, games: Sequence[str], threads: int) -> float:
        """Load each game with an empty cache. Gives the time for all."""
        with ThreadPoolExecutor(threads) as pool:
            began = perf_counter()
            list(pool.map(self.cold.repository.get, [self.ids[game] for game in games]))
            return perf_counter() - began

    def close(self) -> None:
        self.warm.close()
        self.cold.close()
