"""Copies of games in the worker processes, so that a question about one needn't carry the game with it."""

from collections import OrderedDict
from collections.abc import Callable, Sequence
from typing import Any

from msgspec import json

from decklog_domain.kit.registry import Registry
from decklog_domain.log.chain import NO_HASH
from decklog_domain.log.game import Game

_MOST_EVENTS, _EVENTS_EACH = 100_000, 200
_games: OrderedDict[str, Game] = OrderedDict()


def answer(
    registry: Registry, id: str, head: str, tail: Sequence[tuple[str, bytes]], job: Callable[..., Any], *args: Any
) -> bytes | None:
    """Run a job on the game as it is at `head`, and return JSON. None means that `tail` must begin earlier.

    `tail` has the log's last requests, each with the hash that it follows.
    """
    game = _games.pop(id, None)
    if tail and tail[0][0] == NO_HASH:
        game = Game.begun(registry, tail[0][1])
    if game is None:
        return None
    for follows, lines in tail:
        if follows == game.head.hash:
            game.add(lines)
    _games[id] = game
    while tail and len(_games) > 1 and sum(each.head.seq + _EVENTS_EACH for each in _games.values()) > _MOST_EVENTS:
        _games.popitem(last=False)
    return json.encode(job(game, *args)) if game.head.hash == head else None


def load(registry: Registry) -> None:
    for ruleset in registry.ids:
        registry.latest(ruleset)
