"""What every write to a game shares: idempotency, `expected_seq` and the receipt."""

from collections.abc import Callable
from typing import Annotated, TypeVar

from msgspec import Meta, Struct

from decklog.games.views import as_array
from decklog.http.call import Call
from decklog.http.schemas import Events
from decklog_domain.errors import Refusal
from decklog_domain.log.audit.signatures import Receipt
from decklog_domain.log.decisions import Decision
from decklog_domain.log.events import Count
from decklog_domain.log.game import Game
from decklog_domain.log.seat_view import SeatView


class Write(Struct, kw_only=True, forbid_unknown_fields=True):
    expected_seq: Annotated[Count | None, Meta(description="Refuse with `stale` unless the log ends here.")] = None


class Accepted(Struct):
    """The request's events, and the server's signed word that they are stored."""

    events: Events
    receipt: Receipt


WriteT = TypeVar("WriteT", bound=Write)


def check_expected(game: Game, body: Write) -> None:
    if body.expected_seq not in (None, game.head.seq):
        detail = f"The log ends at event {game.head.seq}, not {body.expected_seq}. Look at the game again."
        raise Refusal("stale", detail, seq=game.head.seq)


async def accept(call: Call, decide: Callable[[Game, str, str], Decision]) -> Accepted:
    """`decide` is given the game, the request's id and the time."""
    attempt = call.attempt()
    game, stored = await call.decklog.writer.write(call.path["id"], attempt, lambda g, at: decide(g, attempt.key, at))
    moment = game.head if game.head.seq == stored.last_seq else game.moment_ending(stored.last_seq)
    events = as_array(SeatView(game, call.seat.name).lines(moment))
    return Accepted(events, Receipt(game.id, stored.last_seq, stored.hash, stored.signature))


async def write(call: Call, kind: type[WriteT], decide: Callable[[Game, str, WriteT], Decision]) -> Accepted:
    """`decide` is given the game, the actor and the body, which is read late so that a retry is known first."""

    def checked(game: Game, request_id: str, at: str) -> Decision:
        body = call.body(kind)
        check_expected(game, body)
        return decide(game, call.seat.name, body)

    return await accept(call, checked)
