"""Orders and replay, beside the two baselines, in alternating rounds."""

import gc
from collections.abc import Sequence
from statistics import median
from time import perf_counter

from benchmarks.library import Library
from benchmarks.load import CLIENTS, burst, percentile, request
from benchmarks.players import Player
from decklog.cache.games import GameCache
from decklog_domain.rulesets import SHIPPED
from decklog_infra.databases.postgres import Postgres
from decklog_infra.stores.logs import LogStore
from tests.support.server import Server

GAMES, WARM_UP, ROUNDS = 240, 30, 30
REPLAYED = 25
SCENARIOS = ("denmark-strait", "river-plate")


async def _replay(store: LogStore, games: Sequence[str]) -> float:
    cache, began = GameCache(store, SHIPPED, 2**30), perf_counter()
    async for _ in cache.several(games):
        pass
    return perf_counter() - began


async def measure(server: Server, bare: Server, library: Library) -> dict[str, float]:
    players: list[Player] = []
    oldest: list[Player] = []
    rates: dict[str, list[float]] = {"orders": [], "bare": [], "one thread": [], "many threads": []}
    latencies: list[float] = []
    for number in range(WARM_UP + ROUNDS):
        players = [player for player in players if not player.game.head.result]
        # Games join through the warm-up, so that each round has a true mix of orders.
        while len(players) < min(GAMES, GAMES * (number + 1) // WARM_UP):
            players.append(Player(server, SCENARIOS[len(players) % 2]))
            oldest += players[-1:] * (len(oldest) < REPLAYED)
            library.store([(players[-1].game.id, players[-1].game.head.lines)], 1)

        orders = [player.next_order() for player in players]
        answers, ours = await burst(server.port, orders)
        _, theirs = await burst(bare.port, [request("/insert", "", order.rpartition(b"\n")[2]) for order in orders])
        stored = [
            (player.game.id, player.answered(answer.body)) for player, answer in zip(players, answers, strict=True)
        ]
        threads, kind = ((1, "one thread"), (CLIENTS, "many threads"))[number % 2]
        commands = library.store(stored, threads)
        if number >= WARM_UP:
            latencies += [answer.seconds for answer in answers]
            for name, seconds in (("orders", ours), ("bare", theirs), (kind, commands)):
                rates[name].append(len(orders) / seconds)

    database = Postgres(server.variables["database_url"])
    await database.open()
    store = LogStore(database)
    gc.freeze()  # Neither side should pay for walking the players' copies of the games.
    games, events = [player.game.id for player in oldest], sum(player.game.head.seq for player in oldest)
    replays = [
        (events / await _replay(store, games), events / min(library.replay(games, threads) for threads in (1, 6)))
        for _ in range(9)
    ]
    await database.close()

    orders_rate, bare_rate = median(rates["orders"]), median(rates["bare"])
    library_rate = max(median(rates["one thread"]), median(rates["many threads"]))
    our_replay, library_replay = (median(column) for column in zip(*replays, strict=True))
    p50, p99 = percentile(latencies, 0.5), percentile(latencies, 0.99)
    return {
        "orders_vs_bare": orders_rate / bare_rate,
        "orders_vs_eventsourcing": orders_rate / library_rate,
        "replay_vs_eventsourcing": our_replay / library_replay,
        "p99_over_p50": p99 / p50,
        "orders_per_s": orders_rate,
        "bare_per_s": bare_rate,
        "eventsourcing_commands_per_s": library_rate,
        "replay_events_per_s": our_replay,
        "eventsourcing_replay_events_per_s": library_replay,
        "p50_ms": p50 * 1000,
        "p99_ms": p99 * 1000,
    }
