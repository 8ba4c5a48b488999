"""The messages that one webhook is owed from one log, ready to send."""

from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any, NamedTuple

from decklog.access.seats import Seat
from decklog.cache.tournaments import TournamentCache
from decklog.clock import now_ms
from decklog.games.standing_orders import Plan, Plans
from decklog.pictures import plots
from decklog.webhooks import chats, messages, words
from decklog.webhooks.messages import Message
from decklog.workers.pool import Processes
from decklog_domain.errors import Refusal
from decklog_domain.kit.names import SPECTATOR
from decklog_domain.log.game import Game
from decklog_domain.log.seat_view import SeatView, snapshot_at
from decklog_domain.log.times import milliseconds
from decklog_infra.stores.logs import LogStore
from decklog_infra.stores.webhooks import Cursor, WebhookRow

_HOLD_MS = 30_000
"""How long a wait goes untold while standing orders may yet answer it."""
_CHATS = {"discord": chats.for_discord, "slack": chats.for_slack}


class Parcel(NamedTuple):
    message: Message
    body: Any
    picture: Callable[[], Awaitable[bytes]] | None = None


def _side_of(game: Game, seat: Seat) -> str | None:
    if seat.organiser:
        return None
    players = game.created.fixture.players if game.created.fixture else {}
    return seat.name if seat.game else next(side for side, player in players.items() if player == seat.player)


def _may_yet_be_answered(game: Game, plans: dict[str, Plan]) -> bool:
    unread = any((row := plans[side].row) and row.looked_at < game.head.seq for side in game.wait_state.running)
    return unread and now_ms() - milliseconds(game.head.at) < _HOLD_MS


class Outbox:
    def __init__(self, plans: Plans, logs: LogStore, tournaments: TournamentCache, workers: Processes) -> None:
        self._plans, self._logs, self._tournaments, self._workers = plans, logs, tournaments, workers

    async def owed(self, webhook: WebhookRow, seat: Seat, cursor: Cursor) -> tuple[list[Parcel], int]:
        """And the seq that they bring the cursor to."""
        try:
            cached, plans = await self._plans.of(cursor.log)
        except Refusal as refusal:
            if refusal.code != "not_found":
                raise
            return await self._of_a_tournament(webhook, cursor), cursor.head
        game = cached.game
        if _may_yet_be_answered(game, plans):
            return [], cursor.told
        side = _side_of(game, seat)
        found = messages.of_a_game(game, plans, side, cursor.told, webhook.created_at)
        # A log can be shorter than its cursor after a restored backup.
        head = max(game.head.seq, cursor.head)
        if not (chat := _CHATS.get(webhook.format)):
            return [Parcel(message, message.body) for message in found], head
        # Others may read the channel, so it is told only what a spectator may know.
        reader, base = SeatView(game, SPECTATOR), webhook.link_base.decode()
        drawing = partial(plots.png, self._workers.share(webhook.owner), reader, snapshot_at(game))
        picture = drawing if webhook.format == "discord" else None
        return [
            Parcel(each, chat(words.about_a_game(each, reader, plans.get(side or ""), base)), picture) for each in found
        ], head

    async def _of_a_tournament(self, webhook: WebhookRow, cursor: Cursor) -> list[Parcel]:
        found: list[Message] = []
        after = cursor.told
        while after < cursor.head and (page := await self._logs.read(cursor.log, after + 1)):
            after = page[-1].last_seq
            found += (each for stored in page for each in messages.of_a_tournament(cursor.log, stored.lines))
        found = [message for message in found if message.seq <= cursor.head]
        if not (found and (chat := _CHATS.get(webhook.format))):
            return [Parcel(message, message.body) for message in found]
        name = (await self._tournaments.current(cursor.log)).tournament.settings.name
        base = webhook.link_base.decode()
        return [Parcel(each, chat(words.about_a_round(each, name, base))) for each in found]
