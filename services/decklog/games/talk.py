"""Talk at the table. It is kept outside the log, so that it can be deleted and is never published."""

from collections.abc import Callable
from hashlib import sha256
from typing import Annotated, Literal

from msgspec import Meta, Struct

from decklog.access.attempts import Attempt, key_reused
from decklog.access.seats import Seats
from decklog.clock import now
from decklog_domain.errors import Refusal
from decklog_domain.kit.names import ORGANISER, SPECTATOR, UMPIRE, did_you_mean
from decklog_domain.log.events import TokenReplaced
from decklog_domain.log.game import Game
from decklog_domain.log.seat_view import SeatView
from decklog_domain.log.times import milliseconds
from decklog_infra.stores.talk import TalkRow, TalkStore
from decklog_infra.stores.webhooks import telling_of_talk

LONGEST, KEPT_FOR_A_SEAT, KEPT_FOR_A_SIDE = 500, 100, 400
MOST_AT_ONCE, AT_ONCE_MS = 10, 30_000


class NewMessage(Struct, forbid_unknown_fields=True):
    """A message `to` the `side` is its secret, from the umpire too. The `table` is both sides and the umpire."""

    text: Annotated[str, Meta(min_length=1, max_length=LONGEST)]
    to: Literal["side", "table"]


class TalkMessage(Struct):
    """`side` is the speaker's, or null for the umpire."""

    id: str
    seat: str
    side: str | None
    name: str
    to: Literal["side", "table"]
    text: str
    at: str


class TalkPage(Struct):
    """The messages that you may read, oldest first, and the seats that the umpire has `silenced`."""

    messages: list[TalkMessage]
    silenced: list[str]


def readable(reader: SeatView, rows: list[TalkRow]) -> list[TalkRow]:
    since = _last_freed(reader)
    kept = [row for row in rows if row.text is not None and reader.seat != SPECTATOR]
    return [row for row in kept if row.side is None or (row.side == reader.side and row.at > since)]


def _last_freed(reader: SeatView) -> str:
    """An umpire could keep a replaced link for himself, so it opens none of what the side said before."""
    freed = (
        each.at
        for each in reversed(reader.game.line_of_play.checkpoints)
        if each.opener is TokenReplaced and reader.game.read(each.lines)[0].data.seat in (reader.seat, reader.side)
    )
    return next(freed, "")


def shown(reader: SeatView, row: TalkRow) -> TalkMessage:
    game, side = reader.game, reader.game.side_of(row.seat)
    if side not in game.sides:
        return TalkMessage(row.id, row.seat, None, f"The {row.seat}", "table", (row.text or b"").decode(), row.at)
    # A commander who speaks to the table gives his name away, and no more.
    name = game.created.billing.players.get(row.seat) or game.name_of(row.seat)
    return TalkMessage(
        row.id, row.seat, side, name, "side" if row.side else "table", (row.text or b"").decode(), row.at
    )


def _message_id(game: str, attempt: Attempt) -> str:
    """It follows from the key, so that a retry finds its message."""
    return sha256(f"{game} {attempt.seat.scope} {attempt.key}".encode()).hexdigest()[:16]


def _oldest(game: Game, seat: str, rows: list[TalkRow]) -> list[TalkRow]:
    """List the messages that must go to make room for this seat's next. They are never another side's."""
    own = [row for row in rows if row.seat == seat]
    sides = [row for row in rows if game.side_of(row.seat) == game.side_of(seat)]
    return own[: 1 - KEPT_FOR_A_SEAT] or sides[: 1 - KEPT_FOR_A_SIDE]


def _scopes(game: Game) -> list[str]:
    fixture = game.created.fixture
    players = [f"player:{fixture.tournament}:{player}" for player in fixture.players.values()] if fixture else []
    return [f"game:{game.id}", *players]


async def talk_for(store: TalkStore, reader: SeatView, after: str | None = None) -> TalkPage:
    rows, silenced = await store.of(reader.game.id), await store.silenced(reader.game.id)
    since = next((row.number for row in rows if row.id == after), 0)
    messages = [shown(reader, row) for row in readable(reader, rows) if row.number > since]
    return TalkPage(messages, silenced if reader.seat != SPECTATOR else [])


class Talk:
    def __init__(self, store: TalkStore, seats: Seats, changed: Callable[[str], None]) -> None:
        self._store, self._seats, self._changed = store, seats, changed

    async def say(self, game_id: str, attempt: Attempt, asked: NewMessage) -> TalkMessage:
        game, seat = await self._seats.game(attempt.seat, game_id), attempt.seat.name
        speaker, message_id = SeatView(game, seat), _message_id(game_id, attempt)
        if seat == SPECTATOR or (asked.to == "side" and not speaker.side):
            raise Refusal(
                "wrong_seat", "A side and its commanders may talk to it or the table, and the umpire to the table."
            )
        if not asked.text.strip():
            raise Refusal("malformed_request", "`text` is blank.")
        side, text = speaker.side if asked.to == "side" else None, asked.text.encode()
        while True:
            rows = await self._store.of(game_id)
            if first := next((row for row in rows if row.id == message_id), None):
                if first.side != side or first.text not in (None, text):
                    raise key_reused()
                return shown(speaker, first._replace(text=text))
            row = TalkRow(game_id, rows[-1].number + 1 if rows else 1, message_id, seat, side, now(), text)
            await self._check_may_speak(speaker, row, rows)
            if await self._store.add(
                row, _oldest(game, seat, rows), [telling_of_talk(game_id, row.number, _scopes(game))]
            ):
                self._changed(game_id)
                return shown(speaker, row)

    async def _check_may_speak(self, speaker: SeatView, row: TalkRow, rows: list[TalkRow]) -> None:
        silenced = await self._store.silenced(row.game)
        # A side that is silenced can't go on talking to the table through a new commander.
        if row.seat in silenced or (row.side is None and speaker.side in silenced):
            raise Refusal("silenced", "The umpire has silenced this seat.")
        since = milliseconds(row.at) - AT_ONCE_MS
        if sum(each.seat == row.seat and milliseconds(each.at) > since for each in rows) >= MOST_AT_ONCE:
            raise Refusal("too_many_requests", f"A seat may say {MOST_AT_ONCE} things in {AT_ONCE_MS // 1000} s.")

    async def delete(self, reader: SeatView, message_id: str) -> None:
        rows = await self._store.of(reader.game.id)
        row = next((row for row in readable(reader, rows) if row.id == message_id), None)
        if row is None:
            raise Refusal("not_found", "There is no such message.")
        if reader.seat not in (row.seat, UMPIRE, ORGANISER):
            raise Refusal("wrong_seat", "Only its speaker or the umpire may delete a message.")
        await self._store.delete(row)
        self._changed(row.game)

    async def set_silenced(self, game: Game, seat: str, silenced: bool) -> None:
        if seat not in (*game.sides, *game.seating.commanders):
            raise Refusal("not_found", f"This game has no seat `{seat}`. {did_you_mean(seat, game.sides)}")
        await (self._store.silence if silenced else self._store.let_speak)(game.id, seat)
        self._changed(game.id)
