"""The one place where the parts are put together."""

from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager

from decklog.access.seats import Seats
from decklog.games.cache import GameCache
from decklog.games.creation import Creation
from decklog.games.streams import GameStreams
from decklog.games.writer import GameWriter
from decklog.settings import CannotStart, Settings
from decklog.workers.pool import WorkerPool
from decklog_domain.rulesets import SHIPPED
from decklog_infra.keyring import Keyring
from decklog_infra.notices import Notices, RedisNotices, connect
from decklog_infra.postgres import PostgresStore
from decklog_infra.rate_limit import RateLimit
from decklog_infra.sqlite import SqliteStore
from decklog_infra.store import Store, StoreTooNew, StoreUnavailable


class Decklog:
    def __init__(self, settings: Settings) -> None:
        self.settings, self.registry, self.keyring = settings, SHIPPED, Keyring(settings.secret)
        url = settings.database_url
        self.store: Store = PostgresStore(url) if url else SqliteStore(settings.data_dir / "decklog.sqlite")
        self._redis = connect(settings.redis_url) if settings.redis_url else None
        self.notices = RedisNotices(self._redis) if self._redis else Notices()
        self.rate_limit = RateLimit(settings.rate_limit, self._redis)
        self.cache = GameCache(self.store, self.registry, settings.cache_megabytes * 2**20)
        self.seats = Seats(self.store, self.keyring, settings.organiser_key)
        self.streams = GameStreams(self.store, self.cache, self.notices)
        self.writer = GameWriter(self.store, self.cache, self.keyring, self.notices, self.streams)
        self.creation = Creation(self.store, self.cache, self.registry, self.keyring, self.notices)
        self.workers = WorkerPool()
        self.former_keys: list[str] = []

    @asynccontextmanager
    async def opened(self, check_secret: bool = True) -> AsyncIterator["Decklog"]:
        async with AsyncExitStack() as closing:
            closing.push_async_callback(self.store.close)
            if self._redis:
                closing.push_async_callback(self._redis.aclose)
            closing.push_async_callback(self.notices.close)
            closing.callback(self.workers.close)
            closing.callback(self.streams.close)
            try:
                await self.store.open()
                if check_secret:
                    await self._check_secret()
            except (StoreUnavailable, StoreTooNew) as error:
                raise CannotStart(f"Can't open the store: {error}") from None
            yield self

    async def _check_secret(self) -> None:
        if not await self.store.signing_keys():
            await self.store.add_signing_key(1, self.keyring.public_key)
        *self.former_keys, present = await self.store.signing_keys()
        if present != self.keyring.public_key:
            raise CannotStart(
                "DECKLOG_SECRET does not match this database, so its games' dice and tokens would not work. "
                "Set the secret that the database was made with or, to change it, run `decklog secret rotate`."
            )
