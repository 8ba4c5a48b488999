"""The built-in player's order, at the level of the game's terms."""

import secrets
from dataclasses import fields
from typing import Any

import structlog

from decklog.cache.games import CachedGame
from decklog.clock import now_ms
from decklog.duties.thinking import Thinking
from decklog.workers.crowded import work_on
from decklog_domain.analysis.admiral import admirals_order
from decklog_domain.analysis.cadet import cadets_order
from decklog_domain.analysis.moments import viewpoint_of
from decklog_domain.analysis.viewpoint import Viewpoint
from decklog_domain.kit.facts import Order
from decklog_domain.kit.registry import Registry
from decklog_domain.log.advice import Advice
from decklog_domain.log.game import Game
from decklog_domain.log.line_of_play import Checkpoint

_HURRIED_MS = 15_000
"""With less than this on a clock the captain gives the order, so that thinking never loses a game on time."""


def _think(registry: Registry, ruleset: str, revision: int, known: dict[str, Any]) -> Order:
    viewpoint = Viewpoint(registry.revision(ruleset, revision), **known)
    try:
        # A seed that a player could work out would let him work out the admiral's sealed plot.
        return admirals_order(viewpoint, secrets.token_hex(8))
    except Exception:
        # A fault in an imagined game must not stop the real one.
        structlog.get_logger().exception("admiral_failed", ruleset=ruleset)
        return viewpoint.suggested


def _at_once(game: Game, head: Checkpoint, seat: str) -> Order | Viewpoint | None:
    """Return the order if it takes no long thought, and otherwise what the admiral has to think about."""
    level, advice, due = game.created.level, Advice(game, head, seat), game.wait_state_at(head).due_at
    is_hurried = level == "admiral" and due is not None and due - now_ms() < _HURRIED_MS
    if level == "captain" or is_hurried or advice.routine():
        return advice.suggestion()
    viewpoint = viewpoint_of(game, head, seat)
    return cadets_order(viewpoint, secrets.token_hex(8)) if viewpoint and level == "cadet" else viewpoint


class BuiltInPlayer:
    def __init__(self, registry: Registry, thinking: Thinking) -> None:
        self._registry, self._thinking = registry, thinking

    async def order(self, cached: CachedGame, seat: str) -> Order | None:
        """Return the order for that seat, or None while the admiral is still thinking."""
        game, head = cached.game, cached.game.head
        found = await work_on(game, _at_once, game, head, seat)
        if not isinstance(found, Viewpoint):
            return found
        if game.head is not head:
            return None
        known = {field.name: getattr(found, field.name) for field in fields(found) if field.name != "ruleset"}
        job = _think, self._registry, game.ruleset.id, game.ruleset.revision, known
        return self._thinking.order(cached, seat, lambda: job)
