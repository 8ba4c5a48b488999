"""Work on a crowded game is done on another thread, so that other tables are served meanwhile."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar, TypeVarTuple

from decklog_domain.log.game import Game

T = TypeVar("T")
Args = TypeVarTuple("Args")
CROWDED_UNITS, CROWDED_BYTES = 20, 48_000
"""Up to a deployment of this size, the work takes about as long as handing it over would."""

# One thread, so that all such games together take half the process at most.
_thread = ThreadPoolExecutor(1, "crowded")


def is_crowded(game: Game) -> bool:
    return len(game.deployment) > CROWDED_UNITS or len(game.line_of_play.checkpoints[0].lines) > CROWDED_BYTES


async def in_thread(work: Callable[[*Args], T], *args: *Args) -> T:
    """The work may read a game, but not change it."""
    return await asyncio.get_running_loop().run_in_executor(_thread, work, *args)


async def work_on(game: Game, work: Callable[[*Args], T], *args: *Args) -> T:
    return await in_thread(work, *args) if is_crowded(game) else work(*args)
