"""A tournament's players: their entry, names, links and fleets."""

from typing import Annotated

from litestar import get, post
from litestar.params import FromPath, JSONBody, RawBody
from msgspec import Meta, Struct

from decklog.access.attempts import Attempt
from decklog.access.seats import Seat
from decklog.games.seating import ReceiptList
from decklog.http.dependencies import ApiController, Injected
from decklog.http.guards import A_PLAYER, AN_ORGANISER, AN_ORGANISER_OR_ENTRANT, AN_ORGANISER_OR_PLAYER, ITS_READERS
from decklog.http.request import DOCUMENT_BODY
from decklog.http.tournaments import PATH
from decklog.tournaments import entry as e
from decklog.tournaments import files
from decklog.tournaments.access import is_organiser
from decklog.tournaments.reading import ValuedFleet
from decklog.tournaments.recording import Recorded
from decklog.workers.files import read_fleet
from decklog.workers.pool import WorkerPool
from decklog_domain.importing.people import Namesakes
from decklog_domain.kit.names import Name
from decklog_domain.tournament import fleets

PLAYER = f"{PATH}/players/{{player:str}}"


class TypedName(Struct):
    name: Name


class WhichFleet(Struct):
    fielded: Annotated[bool, Meta(description="The one of his latest round, and not one sent since.")] = False


class SimilarNames(Struct):
    similar: list[str]


class PlayerController(ApiController):
    tags = ["Tournaments"]

    @post(f"{PATH}/players", guards=[AN_ORGANISER_OR_ENTRANT])
    async def enter_player(
        self, id: FromPath[str], attempt: Injected[Attempt], data: JSONBody[e.NewPlayer]
    ) -> e.PlayerAccepted:
        """Enter a player, at any time before the end. His one token serves for the tournament and all of his games."""
        return await self.decklog.entry.enter(id, attempt, data)

    @post(f"{PATH}/entries", guards=[AN_ORGANISER], request_max_body_size=DOCUMENT_BODY)
    async def enter_players(
        self, id: FromPath[str], attempt: Injected[Attempt], data: JSONBody[e.NewPlayers]
    ) -> e.PlayersAccepted:
        """Enter several players, all or nothing."""
        return await self.decklog.entry.enter_all(id, attempt, data.players)

    @post(f"{PATH}/player-lists", guards=[AN_ORGANISER], status_code=200, request_max_body_size=DOCUMENT_BODY)
    async def read_player_list(
        self, workers: Injected[WorkerPool], seat: Injected[Seat], id: FromPath[str], body: RawBody
    ) -> files.ListedPlayers:
        """Read names from text, CSV or xlsx, ready for `/entries`, and point out near-duplicates. Nothing is stored."""
        tournament = await self.decklog.tournament_access.read_as_member(seat, id)
        return await workers.run(files.read_players, body, [player.name for player in tournament.players.values()])

    @get(f"{PATH}/namesakes", guards=[AN_ORGANISER_OR_ENTRANT])
    async def get_namesakes(self, seat: Injected[Seat], id: FromPath[str], params: Injected[TypedName]) -> SimilarNames:
        """The players whose names are that one, or nearly. Ask before entering somebody, as two may share a name."""
        tournament, _ = await self.decklog.tournament_access.read(seat, id)
        return SimilarNames(Namesakes(player.name for player in tournament.players.values()).of(params.name))

    @post(f"{PATH}/entry", guards=[AN_ORGANISER])
    async def set_entry(
        self, id: FromPath[str], attempt: Injected[Attempt], data: JSONBody[e.NewEntry]
    ) -> e.TournamentToken:
        """Open or close entry. While it is open, anyone with the entry token may enter himself."""
        return await self.decklog.entry.open_or_close(id, attempt, data)

    @post(f"{PLAYER}/renaming", guards=[AN_ORGANISER])
    async def rename_player(
        self, id: FromPath[str], player: FromPath[str], attempt: Injected[Attempt], data: JSONBody[e.Renaming]
    ) -> Recorded:
        """Correct a player's name or club. It changes nobody's figures."""
        return await self.decklog.entry.rename(id, player, attempt, data)

    @post(f"{PLAYER}/withdrawal", guards=[AN_ORGANISER_OR_PLAYER])
    async def withdraw_player(
        self, id: FromPath[str], player: FromPath[str], attempt: Injected[Attempt], data: JSONBody[e.Note]
    ) -> Recorded:
        """Leave a player out of later rounds; he may ask for it himself. A table that he has still needs a result."""
        return await self.decklog.entry.withdraw(id, player, attempt, data)

    @post(f"{PLAYER}/return", guards=[AN_ORGANISER])
    async def reinstate_player(
        self, id: FromPath[str], player: FromPath[str], attempt: Injected[Attempt], data: JSONBody[e.Note]
    ) -> Recorded:
        """Take a player who withdrew back in."""
        return await self.decklog.entry.reinstate(id, player, attempt, data)

    @post(f"{PATH}/claim", guards=[A_PLAYER])
    async def claim_tournament_seat(
        self, id: FromPath[str], attempt: Injected[Attempt], data: JSONBody[e.PlayerClaim]
    ) -> e.TournamentToken:
        """Make your seat yours alone, here and in each of your games. Only you are given the new token."""
        return await self.decklog.entry.claim(id, attempt, data)

    @get(f"{PATH}/receipts", guards=[A_PLAYER])
    async def get_tournament_receipts(self, seat: Injected[Seat], id: FromPath[str]) -> ReceiptList:
        """The receipts for what you did in the tournament's own log."""
        return await self.decklog.entry.receipts(id, seat)

    @post(f"{PLAYER}/check-in", guards=[AN_ORGANISER_OR_PLAYER])
    async def check_player_in(
        self, id: FromPath[str], player: FromPath[str], attempt: Injected[Attempt], data: JSONBody[e.CheckIn]
    ) -> Recorded:
        """Say that a player is there. With the `check_in` setting, nobody else is paired."""
        return await self.decklog.entry.check_in(id, player, attempt, data)

    @post(f"{PLAYER}/adjustments", guards=[AN_ORGANISER])
    async def adjust_points(
        self, id: FromPath[str], player: FromPath[str], attempt: Injected[Attempt], data: JSONBody[e.NewAdjustment]
    ) -> Recorded:
        """Add a whole number to a player's points: a penalty, a bonus or half a bye."""
        return await self.decklog.entry.adjust(id, player, attempt, data)

    @post(f"{PLAYER}/token", guards=[AN_ORGANISER])
    async def replace_player_token(
        self, id: FromPath[str], player: FromPath[str], attempt: Injected[Attempt], data: JSONBody[e.Note]
    ) -> e.TournamentToken:
        """Replace a player's lost token. The old one stops working, at his games too, and any claim ends."""
        return await self.decklog.entry.replace_token(id, player, attempt, data)

    @post(f"{PATH}/fleets", guards=[AN_ORGANISER_OR_PLAYER], status_code=200, request_max_body_size=DOCUMENT_BODY)
    async def read_tournament_fleet(
        self, workers: Injected[WorkerPool], seat: Injected[Seat], id: FromPath[str], body: RawBody
    ) -> ValuedFleet:
        """Read a fleet sheet under the tournament's rules, and value it. Nothing is stored."""
        tournament = await self.decklog.tournament_access.read_as_member(seat, id)
        house_rules = fleets.terms_of(tournament.settings).get("house_rules")
        registry = self.decklog.registry
        read = await workers.run(read_fleet, registry, tournament.ruleset, body, house_rules)
        fleet = fleets.valued(registry.latest(tournament.ruleset), tournament.settings, read.units, is_organiser(seat))
        return ValuedFleet.of(fleet._replace(notes=read.notes + fleet.notes))

    @post(f"{PLAYER}/fleet", guards=[AN_ORGANISER_OR_PLAYER], request_max_body_size=DOCUMENT_BODY)
    async def send_fleet(
        self, id: FromPath[str], player: FromPath[str], attempt: Injected[Attempt], data: JSONBody[e.NewFleet]
    ) -> e.FleetAccepted:
        """Send a player's fleet, or replace it. Later rounds field it, if `own_fleets` is set.

        Typed points count only in a fleet that the organiser sends.
        """
        return await self.decklog.entry.send_fleet(id, player, attempt, data)

    @get(f"{PLAYER}/fleet", guards=[ITS_READERS])
    async def get_fleet(
        self, seat: Injected[Seat | None], id: FromPath[str], player: FromPath[str], params: Injected[WhichFleet]
    ) -> ValuedFleet:
        """A player's fleet. He and the organiser see the last that was sent, and anyone else the fielded one."""
        return await self.decklog.tournament_reading.fleet(seat, id, player, params.fielded)
