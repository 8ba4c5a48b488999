"""What the Python interface raises."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from decklog_domain.errors import Refusal


class Refused(Refusal):
    """A table or a server said no, and nothing has changed.

    `code` is the API's, `detail` says why in words, and `more` holds any other fields, such as `needs` or `problems`.
    """

    @property
    def rule(self) -> str | None:
        """The id of the rule that an order broke, if it broke one."""
        return self.more.get("rule")


class IllegalOrder(Refused):
    """The rules forbid that order."""


class OutOfTurn(Refused):
    """The game is not waiting for that order: it has moved on, is paused or over, or waits for somebody else."""


class NotAllowed(Refused):
    """The token or the signature is wrong, or its seat may not do that."""


class Unreachable(Exception):
    """No answer came. A write may still have been stored: send it again with this `key` to find out."""

    def __init__(self, message: str, key: str | None = None) -> None:
        super().__init__(message)
        self.key = key


class BotFailed(Exception):
    """A bot could not be loaded, raised an error, or returned an order that can't be given."""


_KINDS: dict[str, type[Refused]] = {
    **dict.fromkeys(("illegal_order", "not_your_unit"), IllegalOrder),
    **dict.fromkeys(("stale", "not_your_turn", "game_paused", "game_finished", "round_closed"), OutOfTurn),
    **dict.fromkeys(("unauthorised", "wrong_seat", "seat_claimed", "bad_signature"), NotAllowed),
}


def refused(code: str, detail: str, **more: Any) -> Refused:
    """Return the kind of error that goes with that code."""
    return _KINDS.get(code, Refused)(code, detail, **more)


@contextmanager
def publicly() -> Iterator[None]:
    """Raise the domain's refusals as the public ones."""
    try:
        yield
    except Refusal as refusal:
        raise refused(refusal.code, refusal.detail, **refusal.more) from None
