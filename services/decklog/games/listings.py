"""Lists of games, from their summaries."""

from collections.abc import Sequence

import structlog
from msgspec import Raw

from decklog.cache.games import GameCache
from decklog.games.summaries import GameSummary, read_summary, summary_row
from decklog_domain.errors import Refusal
from decklog_infra.rows import SummaryRow
from decklog_infra.stores.summaries import GameFilter, SummaryStore

log = structlog.get_logger()


class Listings:
    def __init__(self, summaries: SummaryStore, cache: GameCache) -> None:
        self._summaries, self._cache = summaries, cache

    async def page(self, wanted: GameFilter, limit: int, after: int) -> tuple[list[Raw], int | None]:
        """Summaries as they are stored, and the `after` for the next page."""
        found = await self._summaries.find(wanted, limit + 1, after)
        return [Raw(game.summary) for game in found[:limit]], found[-2].number if len(found) > limit else None

    async def find(self, wanted: GameFilter, limit: int) -> list[GameSummary]:
        """Oldest first."""
        return [read_summary(game.summary) for game in await self._summaries.find(wanted, limit)]

    async def of(self, games: Sequence[str]) -> dict[str, GameSummary]:
        return {row.game: read_summary(row.summary) for row in await self._summaries.of(games)}

    async def rebuild(self, every: bool = False) -> int:
        """Those that are missing or out of step, as after an upgrade, or every one. Returns how many."""
        after = count = 0
        while page := await self._summaries.out_of_step(after, 200):
            after = page[-1][0]
            if rows := [row for _, game, wrong in page if (wrong or every) and (row := await self._row(game))]:
                await self._summaries.restore(rows)
                count += len(rows)
        return count

    async def _row(self, game: str) -> SummaryRow | None:
        try:
            cached = await self._cache.current(game)
        except Refusal as refusal:
            # One game that this release can't read must not keep the server from starting.
            log.error("summary_not_rebuilt", game=game, cause=refusal.detail)
            return None
        return summary_row(cached.game, cached.organiser)
