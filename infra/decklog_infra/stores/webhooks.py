"""Webhooks, and how far each has been told of each log.

A scope is `all`, `organiser:NAME`, `player:TOURNAMENT:PLAYER` or `game:GAME`. Besides a log, a cursor may follow
a game's talk, `talk:GAME`, or wait to warn of its clock, `clock:GAME`.
"""

from collections.abc import Sequence
from itertools import starmap
from typing import NamedTuple

from decklog_infra.databases.base import Database, Statement, marks

_SCOPES_OF_A_GAME = (
    "'all'",
    "'organiser:' || summaries.organiser",
    "'game:' || summaries.game",
    "'player:' || tournament_id || ':' || player_1",
    "'player:' || tournament_id || ':' || player_2",
)
_CLAIMS_LAST_MS = 2 * 24 * 3600_000
_MOVING_ON = "ON CONFLICT (webhook, log) DO UPDATE SET head = excluded.head WHERE webhook_cursors.head < excluded.head"


class WebhookRow(NamedTuple):
    """`seat` is JSON: who made it. `link_base` is the address in its messages' links."""

    id: str
    owner: str
    slot: int
    scope: str
    seat: bytes
    url: str
    format: str
    link_base: bytes
    created_at: str
    mention: str | None = None
    next_try: int = 0
    failures: int = 0
    failing_since: int | None = None
    last_error: bytes | None = None
    given_up: int = 0
    delivered_at: str | None = None


class Cursor(NamedTuple):
    log: str
    told: int
    head: int


_COLUMNS = ", ".join(WebhookRow._fields)
_PROGRESS = WebhookRow._fields[WebhookRow._fields.index("next_try") :]


def _queueing(games: str) -> str:
    matches = " UNION ".join(
        f"""SELECT webhooks.id AS webhook, summaries.game AS log, seq AS head
            FROM summaries JOIN webhooks ON scope = {scope} WHERE given_up = 0 AND {games}"""
        for scope in _SCOPES_OF_A_GAME
    )
    return f"""INSERT INTO webhook_cursors (webhook, log, told, head)
        SELECT webhook, log, 0, head FROM ({matches}) AS due
        WHERE NOT EXISTS (SELECT 1 FROM webhook_cursors AS known
                          WHERE known.webhook = due.webhook AND known.log = due.log AND known.head >= due.head)
        ORDER BY webhook, log {_MOVING_ON}"""


def announcing(tournament: str, organiser: str, first_seq: int, last_seq: int) -> Statement:
    """Stored with a tournament's request, it has the organiser's and the players' webhooks read those events."""
    sql = f"""INSERT INTO webhook_cursors (webhook, log, told, head)
        SELECT id, %s, %s, %s FROM webhooks
        WHERE given_up = 0 AND (scope IN ('all', %s) OR scope BETWEEN %s AND %s) ORDER BY id {_MOVING_ON}"""
    scopes = f"organiser:{organiser}", f"player:{tournament}:", f"player:{tournament};"
    return Statement(sql, (tournament, first_seq - 1, last_seq, *scopes))


def telling_of_talk(game: str, number: int, scopes: Sequence[str]) -> Statement:
    """Stored with a message, it has the webhooks of the game's seats look at it."""
    sql = f"""INSERT INTO webhook_cursors (webhook, log, told, head)
        SELECT id, %s, %s, %s FROM webhooks WHERE given_up = 0 AND scope IN ({marks(len(scopes))})
        ORDER BY id {_MOVING_ON}"""
    return Statement(sql, (f"talk:{game}", number - 1, number, *scopes))


class WebhookStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def add(self, row: WebhookRow, also: Sequence[Statement]) -> bool:
        """It begins with the waits that stand. False if its slot or its id is taken."""
        adding = Statement(f"INSERT INTO webhooks ({_COLUMNS}) VALUES ({marks(len(row))})", row)
        waits = Statement(_queueing("unfinished = 1 AND webhooks.id = %s"), [row.id] * len(_SCOPES_OF_A_GAME))
        return await self._database.all_or_nothing([*also, adding, waits])

    async def remove(self, owner: str, webhook: str) -> bool:
        return await self._database.all_or_nothing(
            [
                Statement("DELETE FROM webhooks WHERE owner = %s AND id = %s", (owner, webhook), required=True),
                Statement("DELETE FROM webhook_cursors WHERE webhook = %s", (webhook,)),
                Statement("DELETE FROM chat_messages WHERE webhook = %s", (webhook,)),
            ]
        )

    async def give_up_on_tokens(self, why: bytes) -> None:
        """On all that a game's or a player's token made, as against an organiser's key."""
        sql = "UPDATE webhooks SET given_up = 1, last_error = %s WHERE substr(owner, 1, 10) <> 'organiser:'"
        await self._database.change(sql, (why,))

    async def _where(self, column: str, value: str) -> list[WebhookRow]:
        sql = f"SELECT {_COLUMNS} FROM webhooks WHERE {column} = %s ORDER BY created_at"
        return list(starmap(WebhookRow, await self._database.rows(sql, (value,))))

    async def of(self, owner: str) -> list[WebhookRow]:
        return await self._where("owner", owner)

    async def any(self) -> bool:
        return bool(await self._database.rows("SELECT 1 FROM webhooks WHERE given_up = 0 LIMIT 1"))

    async def queue(self, watermark: int) -> None:
        """Note the heads of the games that have changed since then."""
        await self._database.change(_queueing("touched >= %s"), [watermark] * len(_SCOPES_OF_A_GAME))

    async def due(self, now: int) -> list[str]:
        sql = """SELECT DISTINCT webhook FROM webhook_cursors JOIN webhooks ON id = webhook
            WHERE told < head AND not_before <= %s AND next_try <= %s AND given_up = 0"""
        return [webhook for (webhook,) in await self._database.rows(sql, (now, now))]

    async def hold(self, webhook: str, now: int, until: int) -> WebhookRow | None:
        """None if another server holds it, or it is not due."""
        sql = "UPDATE webhooks SET next_try = %s WHERE id = %s AND next_try <= %s AND given_up = 0"
        held = await self._database.change(sql, (until, webhook, now)) and await self._where("id", webhook)
        return held[0] if held and held[0].next_try == until else None

    async def behind(self, webhook: str, now: int, limit: int) -> list[Cursor]:
        sql = """SELECT log, told, head FROM webhook_cursors
            WHERE webhook = %s AND told < head AND not_before <= %s LIMIT %s"""
        return list(starmap(Cursor, await self._database.rows(sql, (webhook, now, limit))))

    async def remind(self, webhook: str, log: str, head: int, when: int) -> None:
        """Have a cursor fall due at that time, unless it has been told of that head already."""
        sql = """INSERT INTO webhook_cursors VALUES (%s, %s, 0, %s, %s)
            ON CONFLICT (webhook, log) DO UPDATE SET head = excluded.head, not_before = excluded.not_before"""
        await self._database.change(sql, (webhook, log, head, when))

    async def forget(self, webhook: str, log: str) -> None:
        await self._database.change("DELETE FROM webhook_cursors WHERE webhook = %s AND log = %s", (webhook, log))

    async def claim(self, message: str, webhook: str, now: int) -> bool:
        """Say whether that webhook is the first to come with a chat's message, which is then its to deliver."""
        sql = "DELETE FROM chat_messages WHERE webhook = %s AND claimed_at < %s"
        await self._database.change(sql, (webhook, now - _CLAIMS_LAST_MS))
        sql = """INSERT INTO chat_messages VALUES (%s, %s, %s) ON CONFLICT (digest)
            DO UPDATE SET claimed_at = excluded.claimed_at WHERE chat_messages.webhook = excluded.webhook"""
        return bool(await self._database.change(sql, (message, webhook, now)))

    async def record(self, held: WebhookRow, now: WebhookRow, told: tuple[str, int] | None = None) -> bool:
        """False if it was removed, or another server has taken it over."""
        sql = f"UPDATE webhooks SET {' = %s, '.join(_PROGRESS)} = %s WHERE id = %s AND next_try = %s"
        statements = [Statement(sql, (*now[-len(_PROGRESS) :], held.id, held.next_try), required=True)]
        if told:
            sql = "UPDATE webhook_cursors SET told = %s WHERE webhook = %s AND log = %s AND told < %s"
            statements.append(Statement(sql, (told[1], held.id, *told)))
        if now.given_up:
            statements.append(Statement("DELETE FROM webhook_cursors WHERE webhook = %s", (held.id,)))
            statements.append(Statement("DELETE FROM chat_messages WHERE webhook = %s", (held.id,)))
        return await self._database.all_or_nothing(statements)
