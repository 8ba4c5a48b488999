"""Tournaments: the first standings after a restart, and the memory that a large one takes."""

from statistics import median

from benchmarks.load import Connection, request, resident_megabytes
from tests.support.server import KEY, Server, ok
from tests.support.tournament import RemoteTournament

RESTARTS = 3
SIZES = {"small": (10, 4), "large": (100, 4), "largest": (500, 8)}
"""Players and rounds: 20, 200 and 2,000 games."""


def _played(server: Server, players: int, rounds: int) -> RemoteTournament:
    """Each game is ended by the umpire's calling time."""
    event = RemoteTournament(server, players)
    ring = event.players
    for number in range(1, rounds + 1):
        pairings = [[ring[seat], ring[(seat + 2 * number - 1) % players]] for seat in range(0, players, 2)]
        event.pair(*pairings)
        ok(event.post(f"/rounds/{number}/time", {"unstarted": True}))
    return event


async def _first_standings(server: Server, event: RemoteTournament) -> float:
    server.kill()
    server.start()
    connection = await Connection.to(server.port)
    await connection.send(request("/v1/tournaments", KEY))  # So that the standings don't pay for the first request too.
    return (await connection.send(request(f"{event.path}/standings", KEY))).seconds * 1000


async def measure(server: Server) -> dict[str, float]:
    small, large, largest = (_played(server, *size) for size in SIZES.values())
    samples = [[await _first_standings(server, event) for event in (small, large)] for _ in range(RESTARTS)]
    small_ms, large_ms = (median(column) for column in zip(*samples, strict=True))
    idle = resident_megabytes(server)
    largest_ms = await _first_standings(server, largest)
    largest.view()
    return {
        "standings_large_over_small": large_ms / small_ms,
        "standings_20_games_ms": small_ms,
        "standings_200_games_ms": large_ms,
        "standings_2000_games_ms": largest_ms,
        "server_at_rest_mb": idle,
        "tournament_2000_games_mb": resident_megabytes(server),
    }
