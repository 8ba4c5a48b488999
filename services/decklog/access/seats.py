"""Who is asking."""

import hmac
import secrets
from functools import lru_cache
from hashlib import sha256
from typing import NamedTuple

from msgspec import Struct

from decklog.cache.games import CachedGame, GameCache
from decklog.cache.logs import LOG_ID, CachedLog
from decklog.cache.tournaments import CachedTournament, TournamentCache
from decklog_domain.errors import Refusal
from decklog_domain.kit.names import ORGANISER, ROLES, SPECTATOR, UMPIRE
from decklog_domain.log.game import Game
from decklog_domain.tournament.events import ENTRANT
from decklog_infra.keyring import LONGEST_TOKEN, Keyring
from decklog_infra.stores.organiser_keys import OrganiserKeyStore

OPERATOR = "operator"
"""The holder of DECKLOG_ORGANISER_KEY, who is organiser of every game."""
PLAYER = "a player"
"""The seat of a tournament's player, away from his games. No side can have it for an id."""
HOST = "a witnessed server"
KEY_PREFIX = "dlk_"
TOURNAMENT_CLAIM = "t-"
"""In a token, this comes before a tournament's id. No game's id has a hyphen."""


def no_such_game() -> Refusal:
    return Refusal("not_found", "There is no such game.")


def no_such_tournament() -> Refusal:
    return Refusal("not_found", "There is no such tournament.")


def seat_claimed(at: str) -> Refusal:
    detail = (
        f"This seat was claimed on {at[:10]} at {at[11:16]} UTC, so this link no longer opens it. If that was you, use "
        "the link that you were given then. If not, or if that is lost, ask the organiser to replace your link."
    )
    return Refusal("seat_claimed", detail, claimed_at=at)


class Seat(NamedTuple):
    """Whoever holds a token. Tokens, idempotency keys, standing orders and webhooks belong to a seat's `name`.

    A game's token has `game`, an organiser's key `organiser`, and a player's token `tournament` and `player`.

    `replaced` is the token's number, which changes whenever the seat gets a new one. A key that may only ask for
    witnessing has its name in `witness_key`.
    """

    name: str
    game: str | None = None
    replaced: int = 0
    organiser: str | None = None
    revocable_digest: str | None = None
    tournament: str | None = None
    player: str | None = None
    witness_key: str | None = None

    @property
    def scope(self) -> str:
        """Return the name under which the seat's idempotency keys are kept."""
        if self.name == PLAYER:
            return f"player:{self.tournament}:{self.player}"
        return f"{ORGANISER}:{self.organiser}" if self.organiser else self.name

    @property
    def owner(self) -> str:
        """Return a name that no seat of any other game has, for what the seat owns outside a log."""
        return f"{self.game}:{self.name}" if self.game else self.scope

    @property
    def is_side(self) -> bool:
        return self.game is not None and self.name not in ROLES

    @property
    def confined_to(self) -> str | None:
        return None if self.organiser == OPERATOR else self.organiser

    def check(self, cached: CachedLog, repeats: int | None = None) -> None:
        """Refuse a seat that is not of this game or tournament, or whose token has been replaced.

        `repeats` is the first seq of a request that this one is a retry of. A link may still retry its own claim.
        """
        if isinstance(cached, CachedGame):
            self._check_in_game(cached, repeats)
        elif isinstance(cached, CachedTournament):
            self._check_in_tournament(cached, repeats)

    def _check_in_game(self, cached: CachedGame, repeats: int | None) -> None:
        if self.organiser:
            if self.organiser not in (OPERATOR, cached.organiser):
                raise no_such_game()
        elif not self.player:
            seating = cached.game.seating
            claim, commander = seating.claims.get(self.name), seating.commanders.get(self.name)
            if claim and claim.link_number == self.replaced:
                if repeats != claim.seq:
                    raise seat_claimed(claim.at)
            elif commander.dismissed if commander else self.name not in (*cached.game.sides, *ROLES):
                raise Refusal("unauthorised", "This commander is no longer in the game.")
            elif self.replaced != seating.token(self.name).number:
                raise Refusal("unauthorised", "This token has been replaced. Ask the organiser for the new one.")

    def _check_in_tournament(self, cached: CachedTournament, repeats: int | None) -> None:
        tournament = cached.tournament
        if self.organiser:
            if self.organiser not in (OPERATOR, cached.organiser):
                raise no_such_tournament()
        elif self.tournament != tournament.id:
            raise no_such_tournament()
        elif self.name == PLAYER:
            player = tournament.players.get(self.player or "")
            if player and player.claim and player.claim.link_number == self.replaced:
                if repeats != player.claim.seq:
                    raise seat_claimed(player.claim.at)
            elif player is None or player.token_number != self.replaced:
                raise Refusal("unauthorised", "This link has been replaced. Ask the organiser for your new one.")
        elif self.replaced != tournament.entry_number:
            raise Refusal("unauthorised", "This entry link has been replaced. Ask the organiser for the new one.")


SERVER = Seat(ORGANISER, organiser=OPERATOR)
"""The seat from which the server keeps clocks and retires seeds."""


class Tokens(Struct):
    """For a side that is `claimed`, this is the token that claimed it, which no longer works."""

    umpire: str
    spectator: str
    sides: dict[str, str]
    claimed: list[str] = []


def new_organiser_key() -> str:
    return KEY_PREFIX + secrets.token_hex(24)


def digest_of(key: str) -> str:
    return sha256(key.encode(errors="replace")).hexdigest()


class Seats:
    def __init__(
        self,
        keys: OrganiserKeyStore,
        cache: GameCache,
        tournaments: TournamentCache,
        keyring: Keyring,
        operator_key: str,
    ) -> None:
        self._tournaments = tournaments
        self._keys, self._cache, self._keyring, self._operator = keys, cache, keyring, digest_of(operator_key)
        self._claimed = lru_cache(10_000)(self._read_claim)

    def _read_claim(self, token: str) -> Seat | None:
        if not (claim := self._keyring.read_token(token)):
            return None
        log, holder, replaced = claim
        if (tournament := log.removeprefix(TOURNAMENT_CLAIM)) == log:
            return Seat(holder, log, replaced)
        if holder == ENTRANT:
            return Seat(ENTRANT, replaced=replaced, tournament=tournament)
        return Seat(PLAYER, replaced=replaced, tournament=tournament, player=holder)

    def from_token(self, token: str) -> Seat | None:
        """Return the seat of a token that this server signed, or of its own key. It needs no trip to the store."""
        if len(token) <= LONGEST_TOKEN and (seat := self._claimed(token)):
            return seat
        return SERVER if hmac.compare_digest(digest_of(token), self._operator) else None

    async def from_stored_key(self, token: str) -> Seat | None:
        key = await self._keys.holder_of(digest_of(token)) if token.startswith(KEY_PREFIX) else None
        if key and key.witness_only:
            return Seat(HOST, witness_key=key.name)
        return Seat(ORGANISER, organiser=key.name, revocable_digest=digest_of(token)) if key else None

    async def holds(self, seat: Seat) -> bool:
        """Whether a key or a player's token has not been revoked. A game's own token is checked by `Seat.check`."""
        if seat.player and seat.tournament:
            cached = await self._tournaments.find(seat.tournament)
            player = cached and cached.tournament.players.get(seat.player)
            return bool(player and player.token_number == seat.replaced)
        return not seat.revocable_digest or bool(await self._keys.holder_of(seat.revocable_digest))

    async def check_player(self, seat: Seat) -> None:
        """Refuse a player's token that has been replaced, or whose seat has been claimed since."""
        if (cached := await self._tournaments.find(seat.tournament or "")) is None:
            raise Refusal("unauthorised", "This link is for a tournament that this server does not have.")
        seat.check(cached)

    async def at_game(self, seat: Seat, game: str) -> Seat:
        """A tournament's player sits on his side in each of his own games."""
        if seat.game == game or (seat.organiser and LOG_ID.fullmatch(game)):
            return seat
        if seat.player:
            fixture = (self._cache.held(game) or await self._cache.current(game)).game.created.fixture
            for side, player in fixture.players.items() if fixture and fixture.tournament == seat.tournament else ():
                if player == seat.player:
                    return seat._replace(name=side, game=game)
        raise no_such_game()

    async def game(self, seat: Seat, game: str) -> Game:
        """Return the game as the store has it now, if the seat may still read it."""
        cached = await self._cache.current(game)
        seat.check(cached)
        return cached.game

    def token(self, game: Game, seat: str) -> str:
        """Return the token for a seat's link. Once the seat is claimed, that token only says so."""
        claim = game.seating.claims.get(seat)
        return self._keyring.token(game.id, seat, claim.link_number if claim else game.seating.token(seat).number)

    def tokens(self, game: Game, first: bool = False) -> Tokens:
        """`first` gives those that the game was created with."""

        def token(seat: str) -> str:
            return self._keyring.token(game.id, seat) if first else self.token(game, seat)

        claimed = [side for side in game.sides if side in game.seating.claims and not first]
        return Tokens(token(UMPIRE), token(SPECTATOR), {side: token(side) for side in game.sides}, claimed)
