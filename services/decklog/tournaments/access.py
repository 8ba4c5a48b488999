"""Who may see and do what in a tournament, and the tokens and links that say who they are."""

from decklog.access.seats import TOURNAMENT_CLAIM, Seat, no_such_tournament
from decklog.cache.tournaments import TournamentCache
from decklog_domain.errors import Refusal
from decklog_domain.kit.names import ORGANISER
from decklog_domain.log.audit.signatures import Receipt
from decklog_domain.tournament.events import ENTRANT
from decklog_domain.tournament.state import Tournament
from decklog_infra.keyring import Keyring


def actor_of(seat: Seat) -> str:
    return seat.player or seat.name


def is_organiser(seat: Seat | None) -> bool:
    return seat is not None and seat.name == ORGANISER


def _needs_a_token() -> Refusal:
    return Refusal("unauthorised", "This needs the organiser's key, or a player's token.")


class TournamentAccess:
    def __init__(self, cache: TournamentCache, keyring: Keyring) -> None:
        self._cache, self._keyring = cache, keyring

    async def read(self, seat: Seat | None, tournament: str) -> tuple[Tournament, Seat | None]:
        """With the seat that reads it: None for anyone who is a stranger to a public tournament."""
        if (cached := await self._cache.find(tournament)) is None:
            raise no_such_tournament() if seat else _needs_a_token()
        public = cached.tournament.settings.public
        try:
            if seat is None:
                raise _needs_a_token()
            seat.check(cached)
            if seat.name == ENTRANT and not cached.tournament.entry_open:
                raise Refusal("entry_closed", "Entry has closed. Ask the organiser to enter you.")
        except Refusal as refusal:
            # A link that has lapsed is told so, even where it needs none.
            if not public or (seat and refusal.code != "not_found"):
                raise
            seat = None
        return cached.tournament, seat

    async def read_as_member(self, seat: Seat, tournament: str) -> Tournament:
        """For a route that being public does not open."""
        cached = await self._cache.current(tournament)
        seat.check(cached)
        return cached.tournament

    def token(self, tournament: str, holder: str, number: int = 0) -> str:
        """Return a token of a player, or of the entrant."""
        return self._keyring.token(TOURNAMENT_CLAIM + tournament, holder, number)

    async def issued_by(self, receipt: Receipt, holder: str) -> str:
        """Return the token that the receipt's event issued."""
        tournament = (await self._cache.current(receipt.game)).tournament
        return self.token(tournament.id, holder, tournament.token_number(receipt.seq, receipt.hash))
