"""The one place where the parts are put together."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager

import structlog

from decklog.access.seats import Seats
from decklog.cache.games import GameCache
from decklog.cache.tournaments import TournamentCache
from decklog.changes import Changes
from decklog.duties.clocks import ClockDuty
from decklog.duties.levels import BuiltInPlayer
from decklog.duties.lodged import LodgedDuty
from decklog.duties.play import PlayDuty
from decklog.duties.runner import DutyRunner
from decklog.duties.thinking import Thinking
from decklog.duties.webhooks import WebhookDuty
from decklog.games.creation import Creation
from decklog.games.feeds import Feeds
from decklog.games.forks import Forks
from decklog.games.listings import Listings
from decklog.games.outages import Outages
from decklog.games.playing import Playing
from decklog.games.questions import Questions
from decklog.games.recording import GameRecorder
from decklog.games.room import StreamRoom
from decklog.games.seating import SeatDesk
from decklog.games.standing_orders import Plans
from decklog.games.streams import GameStreams
from decklog.games.summaries import is_the_servers_move
from decklog.games.talk import Talk
from decklog.games.umpiring import Umpiring
from decklog.settings import CannotStart, Settings
from decklog.tournaments.access import TournamentAccess
from decklog.tournaments.archiving import Archiving
from decklog.tournaments.entry import Entry
from decklog.tournaments.founding import Founding
from decklog.tournaments.leagues import Leagues
from decklog.tournaments.links import Links
from decklog.tournaments.reading import Reading
from decklog.tournaments.recording import TournamentRecorder
from decklog.tournaments.results import Results
from decklog.tournaments.rounds import Rounds
from decklog.tournaments.seating import Seater
from decklog.webhooks.outbox import Outbox
from decklog.webhooks.sending import Sender
from decklog.webhooks.subscriptions import Subscriptions
from decklog.witness.remote import RemoteWitness
from decklog.witness.signing import WitnessDesk
from decklog.workers.pool import Workers
from decklog.writer import Writer
from decklog_domain.kit.registry import Registry
from decklog_domain.log.forks import original_of
from decklog_infra.databases.base import Database, StoreTooNew, StoreUnavailable
from decklog_infra.databases.sqlite import Sqlite
from decklog_infra.keyring import Keyring
from decklog_infra.notices import Notices, RedisNotices, connect
from decklog_infra.rate_limit import RateLimit
from decklog_infra.stores.answers import AnswerStore
from decklog_infra.stores.fork_places import ForkPlaceStore
from decklog_infra.stores.logs import LogStore
from decklog_infra.stores.organiser_keys import OrganiserKeyStore
from decklog_infra.stores.signing_keys import SigningKeyStore
from decklog_infra.stores.standing_orders import StandingOrderStore
from decklog_infra.stores.summaries import SummaryStore
from decklog_infra.stores.talk import TalkStore
from decklog_infra.stores.tournaments import TournamentStore
from decklog_infra.stores.uptime import UptimeStore
from decklog_infra.stores.webhooks import WebhookStore
from decklog_infra.stores.witnessed import WitnessedStore


def _database(settings: Settings) -> Database:
    if not settings.database_url:
        return Sqlite(settings.data_dir / "decklog.sqlite")
    from decklog_infra.databases.postgres import Postgres  # An embedded server starts faster without its driver.

    return Postgres(settings.database_url)


class Decklog:
    """Every store and use case of one process."""

    def __init__(self, settings: Settings, registry: Registry) -> None:
        self.settings, self.registry, self.keyring = settings, registry, Keyring(settings.secret)
        self.database = _database(settings)
        self.logs = LogStore(self.database)
        self.summaries = SummaryStore(self.database)
        self.signing_keys = SigningKeyStore(self.database)
        self.organiser_keys = OrganiserKeyStore(self.database)
        try:
            self._redis = connect(settings.redis_url) if settings.redis_url else None
        except (ValueError, TypeError):
            # The error's own words may hold part of a password.
            raise CannotStart("DECKLOG_REDIS_URL can't be read. Its form is redis://:PASSWORD@HOST:PORT/0.") from None
        self.notices = RedisNotices(self._redis) if self._redis else Notices()
        self.rate_limit = RateLimit(settings.rate_limit, self._redis)
        self.workers = Workers()

        self.cache = GameCache(self.logs, registry, settings.cache_megabytes * 2**20)
        self.tournaments = TournamentStore(self.database)
        self.tournament_cache = TournamentCache(self.logs)
        self.seats = Seats(self.organiser_keys, self.cache, self.tournament_cache, self.keyring, settings.organiser_key)
        self.changes = Changes(self.notices)
        self.outages = Outages(UptimeStore(self.database))
        self.questions = Questions(self.cache, self.workers.questions, registry)
        self.listings = Listings(self.summaries, self.cache)
        self.stream_room = StreamRoom()
        self.talk_store = TalkStore(self.database)
        self.streams = GameStreams(self.logs, self.cache, self.seats, self.changes, self.stream_room, self.talk_store)
        self.talk = Talk(self.talk_store, self.seats, self._talk_changed)
        self.feeds = Feeds(self.summaries, self.seats, self.changes, self.stream_room)
        self.writer = Writer(self.logs, self.keyring, self.changes)
        self.witness = RemoteWitness(settings.witness_url, settings.witness_key, self.keyring.public_key)
        self.witness_desk = WitnessDesk(WitnessedStore(self.database), self.keyring, settings.witness_logs)
        self.recorder = GameRecorder(self.writer, self.cache, self.outages, self.witness, self.keyring)
        self.seat_desk = SeatDesk(self.recorder, self.keyring)
        self.creation = Creation(self.recorder, self.cache, registry, self.keyring, self.witness)
        self.forks = Forks(self.recorder, self.cache, ForkPlaceStore(self.database), self.keyring)
        self.playing = Playing(self.recorder, self.keyring)
        self.umpiring = Umpiring(self.recorder, self.cache, self.keyring, self.witness)
        self.former_keys: list[str] = []
        self._wire_tournaments()
        self._wire_duties()

    def _wire_duties(self) -> None:
        answers, hosts = AnswerStore(self.database), self.settings.webhook_hosts
        standing_orders, webhooks = StandingOrderStore(self.database), WebhookStore(self.database)
        self.webhook_store = webhooks
        self.plans = Plans(standing_orders, answers, self.summaries, self.cache, self._play_on)
        self._sender = Sender()
        outbox = Outbox(self.plans, self.logs, self.tournament_cache, self.workers.seats, webhooks, self.talk_store)
        tell = DutyRunner(WebhookDuty(webhooks, outbox, self._sender, self.seats, self.keyring, hosts), self.summaries)
        self.subscriptions = Subscriptions(webhooks, answers, self.seats, self.keyring, hosts, tell.wake)
        thinking = Thinking(self.workers.thinking, self._play_on)
        lodged = DutyRunner(LodgedDuty(self.cache, self.recorder), self.summaries)
        built_in = BuiltInPlayer(self.registry, thinking)
        play = PlayDuty(
            self.plans, standing_orders, self.summaries, self.recorder, built_in, self.keyring, tell.wake, lodged.start
        )
        self._play = DutyRunner(play, self.summaries, self._original_of)
        self.duties = [
            DutyRunner(ClockDuty(self.summaries, self.outages, play), self.summaries),
            lodged,
            self._play,
            tell,
        ]
        self.changes.subscribe(self._wake_duties, only_local=True)

    def _talk_changed(self, game: str) -> None:
        self.streams.heard_talk(game)
        for runner in self.duties:
            runner.wake()

    def _original_of(self, game: str) -> str:
        """A game and its forks have one share of the play duty."""
        return original_of(cached.game) if (cached := self.cache.held(game)) else game

    def _play_on(self, game: str) -> None:
        self._play.start(game)

    def _wake_duties(self, log: str, last_seq: int) -> None:
        """After each write here. Where the server is known to have a part in the game, it answers at once."""
        cached = self.cache.held(log)
        # Whoever lodges an order goes on to finish it.
        if (
            cached
            and not cached.game.head.is_lodged
            and (cached.has_plans or is_the_servers_move(cached.game, cached.game.head))
        ):
            self._play_on(log)
        for runner in self.duties:
            runner.wake()

    def _wire_tournaments(self) -> None:
        store, cache, registry = self.tournaments, self.tournament_cache, self.registry
        self.tournament_access = access = TournamentAccess(cache, self.keyring)
        recorder = TournamentRecorder(self.writer, cache, store, self.cache, self.recorder)
        self.founding = Founding(recorder, self.creation, registry)
        seater = Seater(self.creation, registry)
        self.leagues = Leagues(recorder, seater)
        self.entry = Entry(recorder, access, self.leagues, registry)
        self.rounds = Rounds(recorder, seater, registry, self.workers.organisers)
        self.results = Results(recorder)
        self.tournament_reading = Reading(access, store, self.listings, registry)
        self.links = Links(access, self.seats, self.cache)
        self.archiving = Archiving(access, self.logs, self.cache, self.keyring)

    @property
    def own_keys(self) -> list[str]:
        return [*self.former_keys, self.keyring.public_key]

    def end_streams(self) -> None:
        self.streams.close()
        self.feeds.close()

    @asynccontextmanager
    async def opened(self, check_secret: bool = True, patient: bool = False) -> AsyncIterator["Decklog"]:
        """A `patient` process starts while the store is down, and answers 503 until it is back."""
        async with AsyncExitStack() as closing:
            closing.push_async_callback(self.database.close)
            if self._redis:
                closing.push_async_callback(self._redis.aclose)
            closing.push_async_callback(self.notices.close)
            closing.push_async_callback(self._sender.close)
            closing.push_async_callback(self.witness.close)
            closing.callback(self.workers.close)
            closing.callback(self.changes.close)
            closing.callback(self.end_streams)
            try:
                await self._open_store(check_secret)
            except (StoreUnavailable, StoreTooNew) as error:
                if not patient or isinstance(error, StoreTooNew):
                    raise CannotStart(f"Can't open the store: {error}") from None
                closing.callback(asyncio.create_task(self._open_store_when_back()).cancel)
            yield self

    async def _open_store(self, check_secret: bool) -> None:
        await self.database.open()
        await self.outages.set_clock()
        if check_secret:
            await self._check_secret()

    async def _open_store_when_back(self) -> None:
        while True:
            try:
                return await self._open_store(check_secret=True)
            except StoreUnavailable:
                await asyncio.sleep(1)
            except (CannotStart, StoreTooNew) as error:
                structlog.get_logger().error("cannot_start", cause=str(error))
                return await self.database.close()

    async def _check_secret(self) -> None:
        if not await self.signing_keys.all():
            await self.signing_keys.add(1, self.keyring.public_key)
        *self.former_keys, present = await self.signing_keys.all()
        if present != self.keyring.public_key:
            raise CannotStart(
                "DECKLOG_SECRET does not match this database, so its games' dice and tokens would not work. "
                "Set the secret that the database was made with or, to change it, run `decklog secret rotate`."
            )
