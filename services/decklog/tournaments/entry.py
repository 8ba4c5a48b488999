"""Players: their entry, names, withdrawals, tokens and fleets."""

import secrets
from base64 import b32encode
from functools import partial
from typing import Annotated, Any

from msgspec import UNSET, Meta, Struct, UnsetType

from decklog.access.attempts import Attempt
from decklog.access.seats import Seat
from decklog.games.seating import ReceiptList, checked_key
from decklog.tournaments.access import TournamentAccess, actor_of, is_organiser
from decklog.tournaments.founding import named
from decklog.tournaments.leagues import Leagues
from decklog.tournaments.recording import Draft, Recorded, TournamentRecorder
from decklog.tournaments.rounds import WithReason
from decklog_domain.kit.names import Name, Text
from decklog_domain.kit.registry import Registry
from decklog_domain.log import remedies
from decklog_domain.log.audit.signatures import Receipt
from decklog_domain.log.decisions import Decision
from decklog_domain.log.game import Game
from decklog_domain.tournament import events as e
from decklog_domain.tournament import fleets, rules

Club = Annotated[str, Meta(max_length=80, pattern=r"^[^\x00-\x1f\x7f]*$(?!\n)")]


class NewPlayer(Struct, forbid_unknown_fields=True):
    name: Name
    club: Club | None = None


class NewPlayers(Struct, forbid_unknown_fields=True):
    players: Annotated[list[NewPlayer], Meta(min_length=1, max_length=rules.MOST_PLAYERS)]


class Renaming(Struct, forbid_unknown_fields=True):
    """Without `club`, it stays as it is."""

    name: Name
    club: Club | UnsetType | None = UNSET


class Note(Struct, forbid_unknown_fields=True):
    reason: Text = ""


class PlayerClaim(Struct, forbid_unknown_fields=True):
    """With a `public_key`, which is Ed25519 in hex, the player must sign every act from now on."""

    public_key: Annotated[str, Meta(pattern="^[0-9a-fA-F]{64}$")] | None = None


class CheckIn(Struct, forbid_unknown_fields=True):
    """`present` is false to take a check-in back."""

    present: bool = True


class NewAdjustment(WithReason):
    """`points` are added to the player's, and may be below 0."""

    points: e.Adjustment


class NewEntry(Struct, forbid_unknown_fields=True):
    """Each opening makes a new entry link, and ends the one before."""

    open: bool


class NewFleet(Struct):
    """The whole answer to reading a fleet sheet may be sent as it is."""

    units: list[dict[str, Any]]


class EnteredPlayer(Struct):
    id: str
    name: str
    token: str


class PlayerAccepted(EnteredPlayer):
    receipt: Receipt


class PlayersAccepted(Recorded):
    players: list[EnteredPlayer]


class TournamentToken(Recorded):
    """Null when entry is closed."""

    token: str | None


class FleetAccepted(Recorded):
    """`typed` counts the units whose points are the sheet's own figure."""

    points: int
    typed: int


def _player_id() -> str:
    """Make an id at random. One that followed from a count would go to another player after a restore."""
    return "p" + b32encode(secrets.token_bytes(10)).decode()[:11].lower()


def _free_seat(side: str, game: Game, actor: str, reason: str) -> Decision:
    return remedies.replace_token(game, actor, side, reason)


def _club(club: str | None) -> str | None:
    return " ".join((club or "").split()) or None


class Entry:
    def __init__(
        self, recorder: TournamentRecorder, access: TournamentAccess, leagues: Leagues, registry: Registry
    ) -> None:
        self._recorder, self._access, self._leagues, self._registry = recorder, access, leagues, registry

    async def enter_all(self, tournament: str, attempt: Attempt, players: list[NewPlayer]) -> PlayersAccepted:
        async def decide(draft: Draft) -> e.PlayersEntered:
            return e.PlayersEntered(tuple(e.Entrant(_player_id(), named(new.name), _club(new.club)) for new in players))

        fact, receipt = await self._recorder.write(tournament, attempt, decide)
        await self._leagues.fill(tournament)
        entered = [EnteredPlayer(p.id, p.name, self._access.token(tournament, p.id)) for p in fact.players]
        return PlayersAccepted(receipt, entered)

    async def enter(self, tournament: str, attempt: Attempt, asked: NewPlayer) -> PlayerAccepted:
        entered = await self.enter_all(tournament, attempt, [asked])
        [player] = entered.players
        return PlayerAccepted(player.id, player.name, player.token, entered.receipt)

    async def open_or_close(self, tournament: str, attempt: Attempt, asked: NewEntry) -> TournamentToken:
        receipt = (
            await self._recorder.record(tournament, attempt, e.EntryOpened() if asked.open else e.EntryClosed())
        ).receipt
        return TournamentToken(receipt, await self._access.issued_by(receipt, e.ENTRANT) if asked.open else None)

    async def rename(self, tournament: str, player: str, attempt: Attempt, asked: Renaming) -> Recorded:
        async def decide(draft: Draft) -> e.PlayerRenamed:
            club = draft.tournament.player(player).club if asked.club is UNSET else _club(asked.club)
            return e.PlayerRenamed(player, named(asked.name), club)

        return Recorded((await self._recorder.write(tournament, attempt, decide)).receipt)

    async def withdraw(self, tournament: str, player: str, attempt: Attempt, asked: Note) -> Recorded:
        return await self._recorder.record(tournament, attempt, e.PlayerWithdrew(player, asked.reason))

    async def reinstate(self, tournament: str, player: str, attempt: Attempt, asked: Note) -> Recorded:
        recorded = await self._recorder.record(tournament, attempt, e.PlayerReturned(player, asked.reason))
        await self._leagues.fill(tournament)
        return recorded

    async def check_in(self, tournament: str, player: str, attempt: Attempt, asked: CheckIn) -> Recorded:
        recorded = await self._recorder.record(tournament, attempt, e.PlayerCheckedIn(player, asked.present))
        await self._leagues.fill(tournament)
        return recorded

    async def adjust(self, tournament: str, player: str, attempt: Attempt, asked: NewAdjustment) -> Recorded:
        return await self._recorder.record(tournament, attempt, e.PointsAdjusted(player, asked.points, asked.reason))

    async def claim(self, tournament: str, attempt: Attempt, asked: PlayerClaim) -> TournamentToken:
        player = actor_of(attempt.seat)

        async def decide(draft: Draft) -> e.PlayerClaimed:
            fact = e.PlayerClaimed(checked_key(asked.public_key))
            rules.check(draft.tournament, player, fact)
            for table in draft.tournament.open_tables_of(player):
                await draft.game_at(table)
                draft.claim(table, table.side_of(player), fact.public_key)
            return fact

        receipt = (await self._recorder.write(tournament, attempt, decide)).receipt
        return TournamentToken(receipt, await self._access.issued_by(receipt, player))

    async def replace_token(self, tournament: str, player: str, attempt: Attempt, asked: Note) -> TournamentToken:
        async def decide(draft: Draft) -> e.PlayerTokenReplaced:
            # This frees his seat in each game, and ends the standing orders that the old link left there.
            for table in draft.tournament.open_tables_of(player):
                await draft.game_at(table)
                side = table.side_of(player)
                draft.write(table, partial(_free_seat, side), asked.reason or "The player's link was replaced.")
            return e.PlayerTokenReplaced(player, asked.reason)

        receipt = (await self._recorder.write(tournament, attempt, decide)).receipt
        return TournamentToken(receipt, await self._access.issued_by(receipt, player))

    async def receipts(self, tournament: str, seat: Seat) -> ReceiptList:
        return ReceiptList(await self._recorder.receipts(tournament, seat))

    async def send_fleet(self, tournament: str, player: str, attempt: Attempt, asked: NewFleet) -> FleetAccepted:
        async def decide(draft: Draft) -> e.FleetSent:
            held = draft.tournament
            rules.check(held, actor_of(attempt.seat), e.FleetSent(player, "", 0))
            ruleset = self._registry.latest(held.ruleset)
            fleet = fleets.valued(ruleset, held.settings, asked.units, may_type_points=is_organiser(attempt.seat))
            return fleets.sent(ruleset, held.settings, player, fleet)

        fact, receipt = await self._recorder.write(tournament, attempt, decide)
        await self._leagues.fill(tournament)
        return FleetAccepted(receipt, fact.points, fact.typed)
