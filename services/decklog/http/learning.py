"""Learning from a game: its report, and forks of it."""

import asyncio

from litestar import get, post
from litestar.params import FromPath, JSONBody

from decklog.access.attempts import Attempt
from decklog.games.forks import NewFork
from decklog.http.dependencies import ApiController, Injected
from decklog.http.guards import ANY_SEAT, Guard
from decklog.http.organising import CreatedGame, created
from decklog.workers.crowded import work_on
from decklog_domain.analysis.report import BattleReport, Reporter
from decklog_domain.kit.names import SPECTATOR
from decklog_domain.log.seat_view import SeatView

_MAY_FORK = Guard("the umpire, or a side once there is a result", lambda seat: seat.name != SPECTATOR)


class LearningController(ApiController):
    tags = ["Learning from a game"]

    @get("/v1/games/{id:str}/report", guards=[ANY_SEAT])
    async def get_report(self, seat_view: Injected[SeatView]) -> BattleReport:
        """Each side's strength turn by turn, who hurt whom, and hits against hits expected, on the line of play."""
        reporter = Reporter(seat_view)
        for checkpoint in reporter.standing:
            await work_on(seat_view.game, reporter.take, checkpoint)
            if checkpoint.index % 16 == 0:
                # A long game must not hold up other tables.
                await asyncio.sleep(0)
        return reporter.report()

    @post("/v1/games/{id:str}/forks", guards=[_MAY_FORK])
    async def fork_game(self, id: FromPath[str], attempt: Injected[Attempt], data: JSONBody[NewFork]) -> CreatedGame:
        """Start a new game from one of this game's positions, with dice of its own, no clock and no tournament.

        This game is left untouched. It can have 20 forks, counting those of its forks.
        """
        return created(self.decklog.seats, await self.decklog.forks.fork(id, attempt, data))
