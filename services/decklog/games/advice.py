"""What a side may do, and what the built-in player would. For a crowded table it is worked out in another process."""

from typing import Any

from decklog.workers import advice
from decklog.workers.advice import Asked
from decklog.workers.pool import WorkerPool
from decklog_domain.kit.facts import Order
from decklog_domain.kit.registry import Registry
from decklog_domain.log.game import Game

CROWDED = 20
"""Units. Up to here the work takes less time than handing it over would."""


def _asked(game: Game, side: str) -> Asked:
    view = game.ruleset.view(game.setup, game.head.state, side)
    return Asked(game.ruleset.id, game.ruleset.revision, game.setup, view, side, game.head.seq)


class Advisor:
    def __init__(self, registry: Registry, workers: WorkerPool) -> None:
        self._registry, self._workers = registry, workers

    async def _work_out(self, job: Any, game: Game, side: str) -> Any:
        if len(game.head.state.units) > CROWDED:
            return await self._workers.run(job, self._registry, _asked(game, side))
        return job(self._registry, _asked(game, side))

    async def choices(self, game: Game, side: str) -> bytes:
        """A `Choices`, as JSON."""
        if side not in game.waiting_for:
            return advice.no_choices(game.head.seq)
        encoded: bytes = await self._work_out(advice.choices, game, side)
        return encoded

    async def suggestion(self, game: Game, side: str) -> Order:
        order: Order = await self._work_out(advice.suggestion, game, side)
        return order

    async def routine(self, game: Game, side: str) -> Order | None:
        order: Order | None = await self._work_out(advice.routine, game, side)
        return order
