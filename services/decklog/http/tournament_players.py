"""A tournament's players: their entry, names, links and fleets."""

from msgspec import Struct

from decklog.access.seats import Seat
from decklog.games.writer import Attempt
from decklog.http import tournaments
from decklog.http.guards import AN_ORGANISER, AN_ORGANISER_OR_ENTRANT, AN_ORGANISER_OR_PLAYER, ITS_READERS
from decklog.http.routes import DOCUMENT_BODY, Routes
from decklog.http.tournaments import PATH, WRITE
from decklog.tournaments import entry as e
from decklog.tournaments import files
from decklog.tournaments.access import TournamentAccess
from decklog.tournaments.entry import Entry
from decklog.tournaments.reading import Reading, ValuedFleet
from decklog.tournaments.writer import Recorded
from decklog.workers.files import read_fleet
from decklog.workers.pool import WorkerPool
from decklog_domain.importing.people import Namesakes
from decklog_domain.kit.names import Name
from decklog_domain.kit.registry import Registry
from decklog_domain.tournament import fleets

routes = Routes(tournaments.routes.title)
PLAYER = f"{PATH}/players/{{player}}"


class TypedName(Struct):
    name: Name


class SimilarNames(Struct):
    similar: list[str]


@routes.post(f"{PATH}/players", AN_ORGANISER_OR_ENTRANT, **WRITE)
async def enter_player(entry: Entry, id: str, attempt: Attempt, data: e.NewPlayer) -> e.PlayerAccepted:
    """Enter a player, at any time before the end. His one token serves for the tournament and all of his games."""
    return await entry.enter(id, attempt, data)


@routes.post(f"{PATH}/entries", AN_ORGANISER, **WRITE, most_bytes=DOCUMENT_BODY)
async def enter_players(entry: Entry, id: str, attempt: Attempt, data: e.NewPlayers) -> e.PlayersAccepted:
    """Enter several players, all or nothing."""
    return await entry.enter_all(id, attempt, data.players)


@routes.post(f"{PATH}/player-lists", AN_ORGANISER, most_bytes=DOCUMENT_BODY)
async def read_player_list(
    access: TournamentAccess, workers: WorkerPool, seat: Seat, id: str, upload: bytes
) -> files.ListedPlayers:
    """Read names from text, CSV or xlsx, ready for `/entries`, and point out near-duplicates. Nothing is stored."""
    tournament = await access.read_as_member(seat, id)
    return await workers.run(files.read_players, upload, [player.name for player in tournament.players.values()])


@routes.get(f"{PATH}/namesakes", AN_ORGANISER_OR_ENTRANT)
async def get_namesakes(access: TournamentAccess, seat: Seat, id: str, query: TypedName) -> SimilarNames:
    """The players whose names are that one, or nearly. Ask before entering somebody, as two may share a name."""
    tournament, _ = await access.read(seat, id)
    return SimilarNames(Namesakes(player.name for player in tournament.players.values()).of(query.name))


@routes.post(f"{PATH}/entry", AN_ORGANISER, **WRITE)
async def set_entry(entry: Entry, id: str, attempt: Attempt, data: e.NewEntry) -> e.TournamentToken:
    """Open or close entry. While it is open, anyone with the entry token may enter himself."""
    return await entry.open_or_close(id, attempt, data)


@routes.post(f"{PLAYER}/renaming", AN_ORGANISER, **WRITE)
async def rename_player(entry: Entry, id: str, player: str, attempt: Attempt, data: e.Renaming) -> Recorded:
    """Correct a player's name or club. It changes nobody's figures."""
    return await entry.rename(id, player, attempt, data)


@routes.post(f"{PLAYER}/withdrawal", AN_ORGANISER, **WRITE)
async def withdraw_player(entry: Entry, id: str, player: str, attempt: Attempt, data: e.Note) -> Recorded:
    """Leave a player out of later rounds. It changes nobody's figures, and a table that he has still needs a result."""
    return await entry.withdraw(id, player, attempt, data)


@routes.post(f"{PLAYER}/return", AN_ORGANISER, **WRITE)
async def reinstate_player(entry: Entry, id: str, player: str, attempt: Attempt, data: e.Note) -> Recorded:
    """Take a player who withdrew back in."""
    return await entry.reinstate(id, player, attempt, data)


@routes.post(f"{PLAYER}/token", AN_ORGANISER, **WRITE)
async def replace_player_token(entry: Entry, id: str, player: str, attempt: Attempt, data: e.Note) -> e.TournamentToken:
    """Replace a player's lost token. The old one stops working, at his games too."""
    return await entry.replace_token(id, player, attempt, data)


@routes.post(f"{PATH}/fleets", AN_ORGANISER_OR_PLAYER, most_bytes=DOCUMENT_BODY)
async def read_tournament_fleet(
    access: TournamentAccess, registry: Registry, workers: WorkerPool, seat: Seat, id: str, upload: bytes
) -> ValuedFleet:
    """Read a fleet sheet under the tournament's rules, and value it. Nothing is stored."""
    tournament = await access.read_as_member(seat, id)
    house_rules = fleets.terms_of(tournament.settings).get("house_rules")
    return ValuedFleet.of(await workers.run(read_fleet, registry, tournament.ruleset, upload, house_rules))


@routes.post(f"{PLAYER}/fleet", AN_ORGANISER_OR_PLAYER, **WRITE, most_bytes=DOCUMENT_BODY)
async def send_fleet(entry: Entry, id: str, player: str, attempt: Attempt, data: e.NewFleet) -> e.FleetAccepted:
    """Send a player's fleet, in place of any before it. It is fielded in later rounds, if `own_fleets` is set."""
    return await entry.send_fleet(id, player, attempt, data)


@routes.get(f"{PLAYER}/fleet", ITS_READERS)
async def get_fleet(reading: Reading, seat: Seat | None, id: str, player: str) -> ValuedFleet:
    """A player's fleet. Until the first round is paired, only he and the organiser may see it."""
    return await reading.fleet(seat, id, player)
