"""Delivering webhooks: at least once, in order for each game, and by one server at a time."""

import asyncio
from collections.abc import Awaitable, Collection, Sequence
from contextlib import suppress
from hashlib import sha256
from typing import TypeVar

from msgspec import json

from decklog.access.seats import Seat, Seats
from decklog.clock import now, now_ms
from decklog.webhooks.hosts import checked_url
from decklog.webhooks.outbox import Outbox, Parcel
from decklog.webhooks.sending import Outcome, Sender, address
from decklog_domain.errors import Refusal
from decklog_infra.keyring import Keyring
from decklog_infra.stores.webhooks import WebhookRow, WebhookStore

T = TypeVar("T")
GIVE_UP_AFTER_MS = 24 * 3600_000
_HOLD_MS, _RENEW_SECONDS, _LONGEST_PAUSE = 8000, 3, 60
"""If the server that holds a webhook is killed, another takes over after this."""
_LONGEST_WAIT_MS, _LOGS_AT_A_TIME = 900_000, 100
_GONE = {"json": (410,), "discord": (401, 403, 404, 410), "slack": (403, 404, 410)}
"""Answers by which a receiver says that it will never take a message. Discord bans senders that go on."""
_BAD_MESSAGE = 400, 413
"""Answers by which a chat refuses one message, and may take the next."""


def after_failure(webhook: WebhookRow, failure: Outcome, at: int) -> WebhookRow:
    """The wait doubles from 2 s, unless the receiver has named one."""
    since = webhook.failing_since or at
    named = int(min(max(failure.wait * 1000, 0), GIVE_UP_AFTER_MS))
    return webhook._replace(
        next_try=at + (named or min(2000 * 2 ** min(webhook.failures, 20), _LONGEST_WAIT_MS)),
        failures=webhook.failures + 1,
        failing_since=since,
        last_error=(failure.error or "").encode(errors="replace"),
        given_up=int(failure.status in _GONE[webhook.format] or at - since >= GIVE_UP_AFTER_MS),
    )


class _Held:
    """A webhook that this server is delivering to."""

    def __init__(self, store: WebhookStore, row: WebhookRow) -> None:
        self._store, self.row = store, row

    async def record(self, row: WebhookRow, told: tuple[str, int] | None = None) -> bool:
        if kept := await self._store.record(self.row, row, told):
            self.row = row
        return kept

    async def keep(self, told: tuple[str, int] | None = None, outcome: Outcome | None = None) -> bool:
        """Hold it for longer, and note how far it has been told and what came of the last message."""
        row = self.row
        if outcome and outcome.error:
            row = row._replace(failures=1, failing_since=None, last_error=outcome.error.encode(errors="replace"))
        elif outcome:
            row = row._replace(failures=0, failing_since=None, delivered_at=now())
        return await self.record(row._replace(next_try=now_ms() + _HOLD_MS), told)

    async def during(self, work: Awaitable[T]) -> T | None:
        """Hold it for as long as the work takes. None means that it was removed, or taken over."""
        task = asyncio.ensure_future(work)
        try:
            while not (await asyncio.wait([task], timeout=_RENEW_SECONDS))[0]:
                if not await self.keep():
                    return None
            return task.result()
        finally:
            task.cancel()


class WebhookDuty:
    name, most_at_once = "webhooks", 200

    def __init__(
        self, store: WebhookStore, outbox: Outbox, sender: Sender, seats: Seats, keyring: Keyring, hosts: Sequence[str]
    ) -> None:
        self._store, self._outbox, self._sender = store, outbox, sender
        self._seats, self._keyring, self._hosts = seats, keyring, hosts

    async def find(self, watermark: int, in_hand: int) -> Collection[str]:
        if not await self._store.any():
            return ()
        await self._store.queue(watermark)
        return await self._store.due(now_ms())

    async def _check_still_wanted(self, webhook: WebhookRow, seat: Seat) -> None:
        checked_url(webhook.url, self._hosts)
        if not await self._seats.holds(seat):
            raise Refusal("unauthorised", "The token that made it no longer works.")
        if seat.game:
            await self._seats.game(seat, seat.game)

    async def do(self, job: str) -> None:
        if not (row := await self._store.hold(job, at := now_ms(), at + _HOLD_MS)):
            return
        held, seat = _Held(self._store, row), json.decode(row.seat, type=Seat)
        try:
            await self._check_still_wanted(row, seat)
        except Refusal as refusal:
            await held.record(row._replace(given_up=1, last_error=refusal.detail.encode()))
            return
        faults = []
        for cursor in await self._store.behind(job, now_ms(), _LOGS_AT_A_TIME):
            try:
                parcels, head = await self._outbox.owed(row, seat, cursor)
            except Exception as fault:
                # One game that can't be read must not silence the others.
                faults.append(fault)
                continue
            if not await self._deliver(held, parcels) or (
                head > cursor.told and not await held.keep((cursor.log, head))
            ):
                return
        await held.record(held.row._replace(next_try=0))
        if faults:
            raise faults[0]

    async def _deliver(self, held: _Held, parcels: list[Parcel]) -> bool:
        for parcel, following in zip(parcels, [*parcels[1:], None], strict=False):
            row, message, outcome = held.row, parcel.message, None
            if await self._is_first_to_tell(row, parcel):
                if not (outcome := await held.during(self._send(row, parcel))):
                    return False
                if outcome.error and (row.format == "json" or outcome.status not in _BAD_MESSAGE):
                    await held.record(after_failure(held.row, outcome, now_ms()))
                    return False
            is_last_of_its_seq = following is None or following.message.seq > message.seq
            if not await held.keep((message.log, message.seq) if is_last_of_its_seq else None, outcome):
                return False
            if outcome and outcome.wait > 0:
                await held.during(asyncio.sleep(min(outcome.wait, _LONGEST_PAUSE)))
        return True

    async def _is_first_to_tell(self, row: WebhookRow, parcel: Parcel) -> bool:
        """A chat that was added twice, by one token or by several, hears the same words once."""
        if row.format == "json":
            return True
        told = f"{address(row)} {parcel.message.id('')} ".encode() + json.encode(parcel.body)
        return await self._store.claim(sha256(told).hexdigest(), row.id, now_ms())

    async def _send(self, row: WebhookRow, parcel: Parcel) -> Outcome:
        picture = None
        # The words matter more than the picture.
        with suppress(Refusal):
            picture = await parcel.picture() if parcel.picture else None
        secret = self._keyring.webhook_secret(row.id)
        return await self._sender.send(row, secret, parcel.message.id(row.id), parcel.body, picture)
