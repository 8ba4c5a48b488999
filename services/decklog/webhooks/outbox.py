"""The messages that one webhook is owed from one log, ready to send."""

from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any, NamedTuple

from decklog.access.seats import Seat
from decklog.cache.tournaments import TournamentCache
from decklog.clock import now_ms
from decklog.games import talk
from decklog.games.standing_orders import Plan, Plans
from decklog.pictures import plots
from decklog.webhooks import chats, messages, words
from decklog.webhooks.messages import Message
from decklog.workers.pool import Processes
from decklog_domain.errors import Refusal
from decklog_domain.kit.names import SPECTATOR
from decklog_domain.log.game import Game
from decklog_domain.log.seat_view import SeatView, snapshot_at
from decklog_domain.log.shared_orders import awaited_since
from decklog_domain.log.times import milliseconds
from decklog_infra.stores.logs import LogStore
from decklog_infra.stores.talk import TalkStore
from decklog_infra.stores.webhooks import Cursor, WebhookRow, WebhookStore

_HOLD_MS = 30_000
"""How long a wait goes untold while standing orders may yet answer it."""
_CHATS = {"discord": chats.for_discord, "slack": chats.for_slack}


class Parcel(NamedTuple):
    message: Message
    body: Any
    picture: Callable[[], Awaitable[bytes]] | None = None


def _seat_in(game: Game, seat: Seat) -> str | None:
    if seat.organiser:
        return None
    players = game.created.fixture.players if game.created.fixture else {}
    return seat.name if seat.game else next(side for side, player in players.items() if player == seat.player)


def _may_yet_be_answered(game: Game, plans: dict[str, Plan]) -> bool:
    rows = (plan.row for plan in plans.values() if plan.row and plan.side in game.wait_state.running)
    return any(row.looked_at < game.head.seq for row in rows) and now_ms() - milliseconds(game.head.at) < _HOLD_MS


def _warning_time(game: Game, side: str) -> int | None:
    """Return when the side's running clock will have a quarter of its time left, unless its wait began with less."""
    wait_state, clock = game.wait_state, game.created.clock
    if not (clock and wait_state.clocks and side in wait_state.running):
        return None
    quarter, began = clock.seconds * 250, game.wait_state_at(game.checkpoint_ending(wait_state.awaited_since[side]))
    had_more = began.clocks and began.clocks.left[side] > quarter
    return wait_state.clocks.read_at + wait_state.clocks.left[side] - quarter if had_more else None


class Outbox:
    def __init__(
        self,
        plans: Plans,
        logs: LogStore,
        tournaments: TournamentCache,
        workers: Processes,
        webhooks: WebhookStore,
        talk: TalkStore,
    ) -> None:
        self._plans, self._logs, self._tournaments, self._workers = plans, logs, tournaments, workers
        self._webhooks, self._talk = webhooks, talk

    async def owed(self, webhook: WebhookRow, owner: Seat, cursor: Cursor) -> tuple[list[Parcel], int]:
        """Return the parcels, and the place that they bring the cursor to."""
        kind, _, log = cursor.log.rpartition(":")
        try:
            cached, plans = await self._plans.of(log)
        except Refusal as refusal:
            if refusal.code != "not_found":
                raise
            return await self._of_a_tournament(webhook, cursor), cursor.head
        game, seat = cached.game, _seat_in(cached.game, owner)
        if kind == "talk" and seat:
            found, head = await self._talk_for(SeatView(game, seat), cursor), cursor.head
        elif kind == "clock" and seat:
            found = await self._warning(webhook, game, plans[seat])
            head = found[0].seq if found else cursor.told
        elif _may_yet_be_answered(game, plans):
            return [], cursor.told
        else:
            found = messages.of_a_game(game, plans, seat, cursor.told, webhook.created_at)
            # A log can be shorter than its cursor after a restored backup.
            head = max(game.head.seq, cursor.head)
            if seat and (when := _warning_time(game, side := game.side_of(seat))):
                await self._webhooks.remind(webhook.id, f"clock:{log}", game.wait_state.awaited_since[side], when)
        return [self._parcel(webhook, game, plans.get(seat or ""), each) for each in found], head

    def _parcel(self, webhook: WebhookRow, game: Game, own: Plan | None, message: Message) -> Parcel:
        if not (chat := _CHATS.get(webhook.format)):
            return Parcel(message, message.body)
        # Others may read the channel, so it is told only what a spectator may know.
        reader = SeatView(game, SPECTATOR)
        body = chat(words.about_a_game(message, reader, own, webhook.link_base.decode()), webhook.mention)
        if webhook.format != "discord" or message.body.type == "game.talk":
            return Parcel(message, body)
        return Parcel(message, body, partial(plots.png, self._workers.share(webhook.owner), reader, snapshot_at(game)))

    async def _talk_for(self, reader: SeatView, cursor: Cursor) -> list[Message]:
        rows = talk.readable(reader, await self._talk.of(reader.game.id))
        new = (row for row in rows if cursor.told < row.number <= cursor.head and row.seat != reader.seat)
        return [messages.of_talk(row.game, row.number, talk.shown(reader, row)) for row in new]

    async def _warning(self, webhook: WebhookRow, game: Game, plan: Plan) -> list[Message]:
        """Warn a seat that has yet to act, or put the warning off if its side has been given time meanwhile."""
        log, when = f"clock:{game.id}", _warning_time(game, plan.side)
        if when is None or plan.built_in or not awaited_since(game, plan.seat):
            await self._webhooks.forget(webhook.id, log)
            return []
        since = game.wait_state.awaited_since[plan.side]
        await self._webhooks.remind(webhook.id, log, since, when)
        return (
            [messages.about(game, "game.running_out", since, plan.seat)._replace(log=log)] if when <= now_ms() else []
        )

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
        return [Parcel(each, chat(words.about_a_round(each, name, base), webhook.mention)) for each in found]
