"""Retiring seeds and changing the secret, as an operator does after a restore or a leak."""

from collections.abc import AsyncIterator

from msgspec import json

from decklog.access.attempts import by_the_server
from decklog.wiring import Decklog
from decklog_domain.log import remedies
from decklog_domain.log.decisions import Decision
from decklog_domain.log.game import Game


async def _every_game(decklog: Decklog) -> AsyncIterator[Game]:
    after = 0
    while page := await decklog.logs.games(after=after, limit=500):
        after = page[-1][0]
        async for game in decklog.cache.several([game for _, game in page]):
            yield game


async def retire_seeds(decklog: Decklog, reason: str, former_key: str | None = None) -> int:
    """In finished games too, since an undo can reopen them. Returns the number of games."""

    def retire(game: Game, at: str) -> Decision:
        return remedies.retire_seed(game, reason, decklog.keyring, at, former_key)

    count = 0
    async for game in _every_game(decklog):
        if game.commitment or former_key:
            await decklog.recorder.record(game.id, by_the_server(), retire, while_lodged=True)
            count += 1
    await decklog.database.mark_as_original()
    return count


async def adopt_secret(decklog: Decklog, reason: str) -> int | None:
    """Move the database to the secret that `decklog` was wired with; None if it is there already.

    Every log names the former key, so that its old receipts still verify. The database's own key changes last,
    so that no server starts on a change that was interrupted, and running it again finishes the job.
    """
    keys = await decklog.signing_keys.all()
    if decklog.keyring.public_key in keys or not keys:
        return None
    count = await retire_seeds(decklog, reason, keys[-1])
    after = 0
    while page := await decklog.tournaments.page(None, after, 500):
        after = page[-1][0]
        for _, summary in page:
            await decklog.founding.note_new_secret(json.decode(summary)["id"], keys[-1], reason)
    # Whoever had the old secret could make any token, and so any token's webhook.
    await decklog.webhook_store.give_up_on_tokens(b"The server's secret was changed, and with it every token.")
    await decklog.signing_keys.add(len(keys) + 1, decklog.keyring.public_key)
    return count
