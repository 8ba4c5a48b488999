"""A league: one round that holds every fixture, to be played in any order. Some of them become overdue."""

from collections.abc import Collection
from itertools import combinations
from typing import Literal, NamedTuple

from decklog_domain.tournament.events import Outcome
from decklog_domain.tournament.records import Pair, Round, Table
from decklog_domain.tournament.state import Tournament

MOST_PLAYERS = 40
PATIENCE = 14 * 86_400_000
"""How many milliseconds a player who has turned up waits for his opponent, before their fixture is overdue."""


class Overdue(NamedTuple):
    """Why a table is overdue, and the result that settles it. Without one, its game is scored as it stands."""

    why: Literal["withdrawn", "deadline", "no_show"]
    outcome: Outcome | None


def _can_be_seated(tournament: Tournament, paired: Round | None, player: str) -> bool:
    settings, fleet = tournament.settings_in(paired), tournament.fleet_in(paired, player)
    return not settings.own_fleets or (fleet is not None and fleet.points <= (settings.points_limit or fleet.points))


def fixtures_owed(tournament: Tournament, paired: Round | None = None) -> list[Pair]:
    """Return the fixtures that an open league round lacks, or all those of the next round.

    Each player has the first side in half of his games, and the next round has the return games.
    """
    number = paired.number if paired else len(tournament.rounds) + 1
    place = {player: n for n, player in enumerate(tournament.players)}
    ready = [player.id for player in tournament.active if _can_be_seated(tournament, paired, player.id)]
    seated = {frozenset(table.players) for table in paired.tables} if paired else set()
    return [
        (one, other) if (place[one] + place[other] + number) % 2 == 0 else (other, one)
        for one, other in combinations(ready, 2)
        if frozenset((one, other)) not in seated
    ]


def overdue(tournament: Tournament, table: Table, absent: Collection[str], idle: int, now: int) -> Overdue | None:
    """Judge a table that has no result. `absent` players have not turned up, and nothing has happened for `idle` ms.

    Whoever has withdrawn or stayed away forfeits. Outside a league, only a withdrawal makes a table overdue.
    """

    def against(losers: Collection[str]) -> Outcome | None:
        winners = [player for player in table.players if player not in losers]
        if len(winners) == 2:
            return None
        return Outcome(winners[0], (0, 0), forfeit=True) if winners else Outcome(None, (0, 0), both_lose=True)

    paired = tournament.round(table.round)
    if table.reports:
        return None
    if withdrawn := [player for player in table.players if tournament.players[player].withdrawn]:
        return Overdue("withdrawn", against(withdrawn))
    if paired.method != "league":
        return None
    if paired.timer and paired.timer.seconds_left(now) == 0:
        return Overdue("deadline", against(absent))
    return Overdue("no_show", against(absent)) if len(absent) == 1 and idle > PATIENCE else None
