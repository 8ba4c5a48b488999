"""Bots: files with a function `play(turn)` that returns an order. They run only on their author's machine."""

import sys
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from hashlib import sha256
from pathlib import Path
from random import Random
from types import ModuleType
from typing import Any

from decklog.client.errors import BotFailed
from decklog.client.table import Turn
from decklog_domain.analysis.trial import Trial
from decklog_domain.analysis.viewpoint import Viewpoint
from decklog_domain.errors import Refusal
from decklog_domain.importing.orders import read_order
from decklog_domain.kit.facts import Order
from decklog_domain.log.orders import check_legal


def _traced(error: BaseException) -> str:
    """Return the traceback without Decklog's own frames, which come first and say nothing to the bot's author."""
    frames = error.__traceback__
    while frames and frames.tb_frame.f_globals is globals():
        frames = frames.tb_next
    return "".join(traceback.format_exception(type(error), error, frames)).rstrip()


@contextmanager
def _beside(folder: Path) -> Iterator[None]:
    """Let a bot import the modules beside it, and then forget them, since its rival may have others of those names."""
    known = set(sys.modules)
    sys.path.insert(0, str(folder))
    try:
        yield
    finally:
        for name in set(sys.modules) - known:
            file, top = Path(getattr(sys.modules[name], "__file__", None) or ""), folder / name.partition(".")[0]
            if file.is_relative_to(top) or file == top.with_suffix(".py"):
                del sys.modules[name]


@cache
def _play_of(path: Path) -> Callable[[Turn], Any]:
    if not path.is_file():
        raise BotFailed(f"There is no file {path}.")
    module = ModuleType(f"bot_{sha256(bytes(path.resolve())).hexdigest()[:12]}")
    module.__file__, sys.modules[module.__name__] = str(path), module
    try:
        with _beside(path.resolve().parent):
            exec(compile(path.read_bytes(), path, "exec"), vars(module))
    except (Exception, SystemExit) as error:
        raise BotFailed(f"{path} could not be loaded.\n{_traced(error)}") from None
    play: Callable[[Turn], Any] | None = getattr(module, "play", None)
    if not callable(play):
        raise BotFailed(f"{path} has no `def play(turn)`, which must return an order.")
    return play


class Bot:
    """A bot's file. It is loaded once in each process that plays it."""

    def __init__(self, path: Path) -> None:
        self.path = path
        _play_of(path)

    def _failure(self, viewpoint: Viewpoint, what: str) -> BotFailed:
        return BotFailed(f"{self.path}, playing {viewpoint.side} in turn {viewpoint.view.turn}, {what}")

    def rejected(self, turn: Turn, order: object, refusal: Refusal) -> BotFailed:
        rule = f" (rule {refusal.more['rule']})" if refusal.more.get("rule") else ""
        why = f"{refusal.detail.rstrip('. ')}{rule}."
        return self._failure(turn._viewpoint, f"returned {order!r:.300}, which is refused: {why}")

    def order_for(self, turn: Turn) -> tuple[Any, Order]:
        """Ask the bot, and return its order both as it wrote it and as the rules read it."""
        try:
            written = _play_of(self.path)(turn)
        except (Exception, SystemExit) as error:
            raise self._failure(turn._viewpoint, f"raised an error.\n{_traced(error)}") from None
        try:
            return written, read_order(turn._viewpoint.ruleset, written)
        except Refusal as refusal:
            raise self.rejected(turn, written, refusal) from None

    def __call__(self, trial: Trial, side: str, random: Random) -> Iterator[Order]:
        """Play as one of the simulator's players."""
        turn = Turn(Viewpoint.of(trial, side))
        written, order = self.order_for(turn)
        try:
            check_legal(trial.ruleset, trial.setup, trial.state, side, order)
        except Refusal as refusal:
            raise self.rejected(turn, written, refusal) from None
        yield order
