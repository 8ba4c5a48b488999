"""What every write that a seat asks for shares: `expected_seq`, a closed round, and the receipt."""

from typing import Annotated

from msgspec import Meta, Struct

from decklog.games.crowds import work_on
from decklog.games.shapes import Events
from decklog.games.views import as_array
from decklog.games.writer import Attempt, Decide, GameWriter
from decklog_domain.errors import Refusal
from decklog_domain.log.audit.signatures import Receipt
from decklog_domain.log.decisions import Decision, not_once_closed
from decklog_domain.log.events import Count, OutageAllowed
from decklog_domain.log.game import Game
from decklog_domain.log.line_of_play import Checkpoint
from decklog_domain.log.seat_view import SeatView


class Write(Struct, kw_only=True, forbid_unknown_fields=True):
    expected_seq: Annotated[Count | None, Meta(description="Refuse with `stale` unless the log ends here.")] = None

    def check(self, game: Game) -> None:
        not_once_closed(game)
        head = game.head
        # The server may have allowed for an outage a moment ago, on this very request's account.
        if self.expected_seq not in (None, head.seq, head.seq - (head.opener is OutageAllowed)):
            detail = f"The log ends at event {head.seq}, not {self.expected_seq}. Look at the game again."
            raise Refusal("stale", detail, seq=head.seq)


class Accepted(Struct):
    """The request's events, and the server's signed word that they are stored."""

    events: Events
    receipt: Receipt


class Writes:
    def __init__(self, writer: GameWriter) -> None:
        self._writer = writer

    async def store(self, game_id: str, attempt: Attempt, decide: Decide) -> tuple[Game, Checkpoint, Accepted]:
        """The checkpoint is this request's, even for a retry that comes long after."""
        game, stored = await self._writer.write(game_id, attempt, decide)
        checkpoint = game.head if game.head.seq == stored.last_seq else game.checkpoint_ending(stored.last_seq)
        view = SeatView(game, attempt.seat.name)
        events = as_array(view.lines(checkpoint) if view.sees_all else await work_on(game, view.lines, checkpoint))
        return game, checkpoint, Accepted(events, Receipt(game.id, stored.last_seq, stored.hash, stored.signature))

    async def accept(self, game_id: str, attempt: Attempt, asked: Write, decide: Decide) -> Accepted:
        def checked(game: Game, at: str) -> Decision:
            asked.check(game)
            return decide(game, at)

        return (await self.store(game_id, attempt, checked))[2]
