"""One try at a write, as its sender made it."""

import secrets
from typing import NamedTuple

from decklog.access.seats import SERVER, Seat
from decklog_domain.errors import Refusal
from decklog_domain.log.acts import Signed
from decklog_infra.stores.answers import MOST_OF_AN_OWNER, AnswerStore


class Attempt(NamedTuple):
    """Who asks, under which idempotency key, and for what.

    `fingerprint` is a digest of the path and body, which tells a retry from another use of the key. `path` is what
    follows the game's or tournament's id, `body` the bytes as they were sent, and `signature` the sender's
    `Decklog-Signature` header. An order that the server gives for a keyed seat has that seat's signed `authority`.
    """

    seat: Seat
    key: str
    fingerprint: str = ""
    path: str = ""
    body: bytes = b""
    signature: str | None = None
    authority: Signed | None = None

    def check_same(self, fingerprint: str) -> None:
        if fingerprint != self.fingerprint:
            raise key_reused()


def key_reused() -> Refusal:
    detail = "This Idempotency-Key was used for another request. Use a new key for each new request."
    return Refusal("idempotency_key_reused", detail)


async def check_room(answers: AnswerStore, attempt: Attempt) -> None:
    """Refuse a seat that has used up its share of the keys that are kept outside the logs."""
    if not await answers.has_room(attempt.seat.owner):
        raise Refusal(
            "too_large", f"A seat may set standing orders and add webhooks {MOST_OF_AN_OWNER:,} times in all."
        )


def made_up_key() -> str:
    return f"server:{secrets.token_hex(12)}"


def by_the_server(seat: Seat = SERVER) -> Attempt:
    """Make the attempt for a write that no client asked for."""
    return Attempt(seat, made_up_key())
