"""Writing a simulated game as an export, so that it can be watched."""

import secrets

from msgspec import json

from decklog.clock import now
from decklog_domain.analysis.simulation import Move
from decklog_domain.kit.names import ORGANISER
from decklog_domain.kit.registry import Registry
from decklog_domain.log import decisions, orders
from decklog_domain.log.audit.signatures import Seal
from decklog_domain.log.chain import seal_text
from decklog_domain.log.decisions import Decision
from decklog_domain.log.game import Game
from decklog_infra.keyring import Keyring


def _salt() -> str:
    return secrets.token_hex(16)


def export_of(registry: Registry, created: Decision, moves: list[Move], keyring: Keyring) -> bytes:
    """Log those moves after a game's first request. Their dice were the simulator's, so they go in as entered."""
    at = now()
    game = Game.begun(registry, decisions.write(created, ORGANISER, at, _salt).lines)
    for number, (side, order, faces) in enumerate(moves, 1):
        decided = orders.give_order(game, side, order, f"simulated-{number}", faces, keyring, at)
        written = decisions.write(decided, side, at, _salt, game.head.seq, game.head.hash)
        game.add(written.lines, written.events, decided.state)
    signed = game.id, game.head.seq, game.head.hash, at
    seal = json.encode({"seal": Seal(*signed, keyring.public_key, keyring.sign(seal_text(*signed)))})
    return b"\n".join([*(checkpoint.lines for checkpoint in game.line_of_play.checkpoints), seal, b""])
