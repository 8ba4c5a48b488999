"""Learning from a game: its report, its survivors, and forks of it."""

import asyncio
from typing import Any

from litestar import Response, get, post
from litestar.params import FromPath, JSONBody
from msgspec import Struct, to_builtins

from decklog.access.attempts import Attempt
from decklog.games.chances import ChancesAsked, ChancesPage, next_page
from decklog.games.forks import NewFork
from decklog.http.answers import CSV, file
from decklog.http.dependencies import ApiController, Injected
from decklog.http.guards import ANY_SEAT, Guard
from decklog.http.organising import CreatedGame, created
from decklog.http.request import ApiRequest
from decklog.workers.crowded import work_on
from decklog.workers.pool import WorkerPool
from decklog_domain.analysis.report import BattleReport, Reporter
from decklog_domain.analysis.survivors import survivors_of
from decklog_domain.importing.fleet import survivors_sheet
from decklog_domain.kit.names import SPECTATOR, Id
from decklog_domain.log.game import Game
from decklog_domain.log.seat_view import SeatView
from decklog_infra.files import as_csv

_MAY_FORK = Guard("the umpire, or a side once there is a result", lambda seat: seat.name != SPECTATOR)


class WhoseSurvivors(Struct):
    side: Id


class Survivors(Struct):
    """A fleet in JSON. Its `units` can be given in the `fleets` of a new game."""

    units: list[dict[str, Any]]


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

    @get("/v1/games/{id:str}/survivors", guards=[ANY_SEAT])
    async def get_survivors(self, game: Injected[Game], params: Injected[WhoseSurvivors]) -> Survivors:
        """One side's units that can fight again, with their damage, criticals and spent weapons, after the result."""
        return Survivors(to_builtins(survivors_of(game, params.side)))

    @get("/v1/games/{id:str}/survivors.csv", guards=[ANY_SEAT], media_type=CSV)
    async def get_survivors_sheet(
        self, request: ApiRequest, game: Injected[Game], params: Injected[WhoseSurvivors]
    ) -> Response[bytes]:
        """The same as a fleet sheet, to repair or reinforce in a spreadsheet and field in the next battle."""
        rows = survivors_sheet(game.ruleset, survivors_of(game, params.side))
        return file(request, as_csv(rows).encode("utf-8-sig"), f"{params.side}-survivors.csv")

    @post("/v1/games/{id:str}/forks", guards=[_MAY_FORK])
    async def fork_game(self, id: FromPath[str], attempt: Injected[Attempt], data: JSONBody[NewFork]) -> CreatedGame:
        """Start a new game from one of this game's positions, with dice of its own, no clock and no tournament.

        This game is left untouched. It can have 20 forks, counting those of its forks.
        """
        return created(self.decklog.seats, await self.decklog.forks.fork(id, attempt, data))
