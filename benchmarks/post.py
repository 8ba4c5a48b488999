"""Games by post: many open feeds, and many idle games whose clocks are running."""

from statistics import median

from msgspec import json

from benchmarks.load import Connection, burst, request, resident_megabytes, room_for_streams
from benchmarks.players import Idler
from tests.support.server import KEY, Server
from tests.support.tournament import RemoteTournament

FEEDS, IDLE_GAMES, ORDERS = 1000, 2000, 500


async def _feeds(server: Server) -> float:
    """Each player of two tournaments follows his game."""
    room_for_streams()
    events, open_feeds = [RemoteTournament(server, FEEDS // 2) for _ in range(2)], []
    for event in events:
        event.pair(*zip(event.players[::2], event.players[1::2], strict=True))
    server.kill()
    server.start()
    for token in (token for event in events for token in event.tokens.values()):
        open_feeds.append(feed := await Connection.to(server.port))
        feed.writer.write(request("/v1/feed", token))
        await feed.reader.readuntil(b"up to date")
    megabytes = resident_megabytes(server)
    for feed in open_feeds:
        feed.writer.close()
    return megabytes


async def measure(server: Server, empty: Server) -> dict[str, float]:
    """`empty` is a server on a database of its own, and the two take orders in turn."""
    terms = json.encode({"ruleset": "vas", "scenario": "river-plate", "clock": {"seconds": 86_400}})
    await burst(server.port, [request("/v1/games", KEY, terms) for _ in range(IDLE_GAMES)])
    feeds_mb = await _feeds(server)
    tables = [(Idler(each), await Connection.to(each.port), list[float]()) for each in (server, empty)]
    for _ in range(ORDERS):
        for player, connection, waits in tables:
            answer = await connection.send(player.next_order())
            player.answered(answer.body)
            waits.append(answer.seconds)
    return {"feeds_mb": feeds_mb, "beside_idle_clocks": median(tables[0][2]) / median(tables[1][2])}
