"""What the body and the answer of every write to a game share."""

from typing import Annotated

from msgspec import Meta, Struct

from decklog.games.shapes import Events
from decklog_domain.errors import Refusal
from decklog_domain.log.audit.signatures import Receipt
from decklog_domain.log.decisions import not_once_closed
from decklog_domain.log.events import Count
from decklog_domain.log.game import Game


class Write(Struct, kw_only=True, forbid_unknown_fields=True):
    expected_seq: Annotated[Count | None, Meta(description="Refuse with `stale` unless the log ends here.")] = None

    def check(self, game: Game) -> None:
        not_once_closed(game)
        if not game.ends_at(self.expected_seq):
            raise Refusal("stale", "The game has moved on meanwhile. Look at it again.", seq=game.head.seq)


class Accepted(Struct):
    """The request's events, and the server's signed word that they are stored."""

    events: Events
    receipt: Receipt
