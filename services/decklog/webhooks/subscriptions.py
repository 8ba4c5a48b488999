"""Making, listing and removing a token's webhooks."""

import re
import secrets
from collections.abc import Callable, Sequence
from typing import Annotated, Literal, TypeAlias
from urllib.parse import urlsplit

from msgspec import Meta, Struct, json

from decklog.access.attempts import Attempt, check_room
from decklog.access.seats import Seat, Seats
from decklog.clock import as_time, now
from decklog.games.feeds import scope_of
from decklog.webhooks.hosts import checked_url
from decklog_domain.errors import Refusal
from decklog_infra.keyring import Keyring
from decklog_infra.stores.answers import Answer, AnswerStore
from decklog_infra.stores.webhooks import WebhookRow, WebhookStore

MOST_WEBHOOKS = 5
Format: TypeAlias = Literal["json", "discord", "slack"]


class NewWebhook(Struct, forbid_unknown_fields=True):
    """`json` is for a program. `discord` and `slack` are messages in words, for that service's incoming webhook."""

    url: Annotated[str, Meta(max_length=2000)]
    format: Format = "json"
    mention: Annotated[
        str | None, Meta(description="Your own user id in that chat, which its messages to you then mention.")
    ] = None

    def checked_mention(self) -> str | None:
        form = {"discord": r"[0-9]{15,22}", "slack": r"[UW][A-Z0-9]{6,20}"}.get(self.format)
        mention = (self.mention or "").strip().removeprefix("<@").removesuffix(">")
        if mention and not (form and re.fullmatch(form, mention)):
            detail = "`mention` is an id, not a name: in Discord, Copy User ID; in Slack, Copy member ID."
            raise Refusal("malformed_request", detail if form else "Only a chat can mention anybody.")
        return mention or None


class WebhookMade(Struct):
    """`secret` verifies its messages, as Standard Webhooks 1.0 says."""

    id: str
    secret: str


class Webhook(Struct):
    """Only its `host` is shown, since the rest of a chat's address is a password."""

    id: str
    host: str
    format: str
    status: Literal["working", "failing", "given_up"]
    created_at: str
    delivered_at: str | None
    failing_since: str | None
    last_error: str | None
    mention: str | None


def _shown(row: WebhookRow) -> Webhook:
    return Webhook(
        row.id,
        urlsplit(row.url).netloc,
        row.format,
        "given_up" if row.given_up else "failing" if row.failures else "working",
        row.created_at,
        row.delivered_at,
        as_time(row.failing_since) if row.failing_since else None,
        row.last_error.decode() if row.last_error else None,
        row.mention,
    )


class Subscriptions:
    def __init__(
        self,
        store: WebhookStore,
        answers: AnswerStore,
        seats: Seats,
        keyring: Keyring,
        hosts: Sequence[str],
        wake_duties: Callable[[], None],
    ) -> None:
        self._store, self._answers, self._seats, self._keyring = store, answers, seats, keyring
        self._hosts, self._wake_duties = hosts, wake_duties

    async def _checked_owner(self, seat: Seat) -> str:
        if seat.game:
            await self._seats.game(seat, seat.game)
        return seat.owner

    async def first_answer(self, attempt: Attempt) -> str | None:
        if first := await self._answers.find(await self._checked_owner(attempt.seat), attempt.key):
            attempt.check_same(first.fingerprint)
        return first.answer.decode() if first else None

    async def make(self, attempt: Attempt, asked: NewWebhook, link_base: str) -> WebhookMade:
        seat, owner = attempt.seat, attempt.seat.owner
        while not (made := await self.first_answer(attempt)):
            url = checked_url(asked.url, self._hosts)
            await check_room(self._answers, attempt)
            free = set(range(MOST_WEBHOOKS)) - {row.slot for row in await self._store.of(owner)}
            if not free:
                raise Refusal("too_many_webhooks", f"A token has {MOST_WEBHOOKS} webhooks at most. Remove one first.")
            made, base = f"wh_{secrets.token_hex(10)}", link_base.encode()
            row = WebhookRow(made, owner, min(free), scope_of(seat), json.encode(seat), url, asked.format, base, now())
            row = row._replace(mention=asked.checked_mention())
            if await self._store.add(row, [Answer(owner, attempt.key, attempt.fingerprint, made.encode()).insert]):
                self._wake_duties()
                break
        return WebhookMade(made, self._keyring.webhook_secret(made))

    async def of(self, seat: Seat) -> list[Webhook]:
        return [_shown(row) for row in await self._store.of(await self._checked_owner(seat))]

    async def remove(self, seat: Seat, webhook: str) -> None:
        owner = await self._checked_owner(seat)
        if not (webhook.isascii() and webhook.isidentifier() and await self._store.remove(owner, webhook)):
            raise Refusal("not_found", "This token has no such webhook.")
