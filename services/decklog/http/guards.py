"""Who may call a route."""

from collections.abc import Callable
from typing import Literal, NamedTuple

from decklog.access.seats import PLAYER, Seat
from decklog_domain.kit.names import ORGANISER, UMPIRE
from decklog_domain.tournament.events import ENTRANT


class Guard(NamedTuple):
    """With an `optional` token the handler takes `Seat | None`; a wrong token is still refused."""

    who: str
    allows: Callable[[Seat], bool] = lambda seat: True
    token: Literal["needed", "optional", "unused"] = "needed"


ANYONE = Guard("anyone", token="unused")
ANY_SEAT = Guard("any seat")
A_SIDE = Guard("a side", lambda seat: seat.is_side)
THE_UMPIRE = Guard("the umpire", lambda seat: seat.name in (UMPIRE, ORGANISER))
AN_ORGANISER = Guard("an organiser", lambda seat: seat.name == ORGANISER)
AN_ORGANISER_OR_PLAYER = Guard("an organiser or a tournament's player", lambda seat: seat.name in (ORGANISER, PLAYER))
A_PLAYER = Guard("a tournament's player", lambda seat: seat.name == PLAYER)
AN_ORGANISER_OR_ENTRANT = Guard(
    "an organiser, or whoever has the entry link",
    lambda seat: seat.name == ORGANISER or (seat.name == ENTRANT and seat.game is None),
)
ITS_READERS = Guard("its organiser and players, or anyone if it is public", token="optional")
