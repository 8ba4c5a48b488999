"""Learning from a game: its report, and forks of it."""

import asyncio

from decklog.access.seats import Seats
from decklog.games.crowds import work_on
from decklog.games.forks import Forks, NewFork
from decklog.games.writer import Attempt
from decklog.http.guards import ANY_SEAT, Guard
from decklog.http.organising import CreatedGame, created
from decklog.http.routes import Routes
from decklog_domain.analysis.report import BattleReport, Reporter
from decklog_domain.kit.names import SPECTATOR
from decklog_domain.log.seat_view import SeatView

routes = Routes("Learning from a game")
_MAY_FORK = Guard("the umpire, or a side once there is a result", lambda seat: seat.name != SPECTATOR)


@routes.get("/v1/games/{id}/report", ANY_SEAT)
async def get_report(seat_view: SeatView) -> BattleReport:
    """Each side's strength turn by turn, who hurt whom, and hits against hits expected, on the line of play."""
    reporter = Reporter(seat_view)
    for checkpoint in reporter.standing:
        await work_on(seat_view.game, reporter.take, checkpoint)
        if checkpoint.index % 16 == 0:
            # A long game must not hold up other tables.
            await asyncio.sleep(0)
    return reporter.report()


@routes.post("/v1/games/{id}/forks", _MAY_FORK, status=201)
async def fork_game(forks: Forks, seats: Seats, id: str, attempt: Attempt, data: NewFork) -> CreatedGame:
    """Start a new game from one of this game's positions, with dice of its own, no clock and no tournament.

    This game is left untouched. It can have 20 forks, counting those of its forks.
    """
    return created(seats, await forks.fork(id, attempt, data))
