"""Learning from a game: its report, and forks of it."""

import asyncio

from litestar import get, post
from litestar.params import FromPath, JSONBody

from decklog.access.attempts import Attempt
from decklog.games.chances import ChancesAsked, ChancesPage, next_page
from decklog.games.forks import NewFork
from decklog.http.dependencies import ApiController, Injected
from decklog.http.guards import ANY_SEAT, Guard
from decklog.http.organising import CreatedGame, created
from decklog.workers.crowded import work_on
from decklog.workers.pool import WorkerPool
from decklog_domain.analysis.report import BattleReport, Reporter
from decklog_domain.kit.names import SPECTATOR
from decklog_domain.log.game import Game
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

    @get("/v1/games/{id:str}/chances", guards=[ANY_SEAT])
    async def get_chances(
        self, game: Injected[Game], params: Injected[ChancesAsked], workers: Injected[WorkerPool]
    ) -> ChancesPage:
        """Each side's chance of winning through a game that has a result, and the moments that moved it most.

        Each request does about a second of the work. Pass `next` back as `after` until the answer has `chances`.
        """
        return await next_page(self.decklog.registry, workers, game, params.after)

    @post("/v1/games/{id:str}/forks", guards=[_MAY_FORK])
    async def fork_game(self, id: FromPath[str], attempt: Injected[Attempt], data: JSONBody[NewFork]) -> CreatedGame:
        """Start a new game from one of this game's positions, with dice of its own, no clock and no tournament.

        This game is left untouched. It can have 20 forks, counting those of its forks.
        """
        return created(self.decklog.seats, await self.decklog.forks.fork(id, attempt, data))
