"""Links to the pages, with their QR codes."""

from collections.abc import Sequence

from msgspec import Struct

from decklog.access.seats import Seat, Seats
from decklog.cache.games import GameCache
from decklog.tournaments.access import TournamentAccess, is_organiser
from decklog.workers.pool import WorkerPool
from decklog.workers.qr import qr_codes
from decklog_domain.errors import Refusal
from decklog_domain.kit.names import SPECTATOR, UMPIRE
from decklog_domain.log.game import Game
from decklog_domain.tournament.events import ENTRANT


class Link(Struct):
    """`qr` is an image of `url`, as a data: URL."""

    seat: str
    label: str
    url: str
    qr: str


class LinkList(Struct):
    links: list[Link]


class ReplayLink(Struct):
    """`token` is the game's spectator token."""

    game: str
    token: str
    url: str


async def add_codes(workers: WorkerPool, links: Sequence[Link]) -> None:
    for link, code in zip(links, await workers.run(qr_codes, [link.url for link in links], seconds=300), strict=True):
        link.qr = code


class Links:
    """`base` is the address at which players reach this server. The links come without their codes."""

    def __init__(self, access: TournamentAccess, seats: Seats, games: GameCache) -> None:
        self._access, self._seats, self._games = access, seats, games

    def of_game(self, game: Game, base: str) -> list[Link]:
        labels = {side.id: side.name for side in game.setup.sides} | {SPECTATOR: "Spectators", UMPIRE: "Umpire"}
        page = f"{base}/games/{game.id}#token="
        return [Link(seat, label, page + self._seats.token(game, seat), "") for seat, label in labels.items()]

    async def of_tournament(self, seat: Seat | None, tournament_id: str, base: str, wanted: str | None) -> list[Link]:
        """The organiser is given every link, a player his own and the public one, and anyone else the public one."""
        tournament, seat = await self._access.read(seat, tournament_id)
        page, organiser = f"{base}/tournaments/{tournament.id}", is_organiser(seat)
        links = [Link("public", tournament.settings.name, page, "")] if tournament.settings.public else []

        def link(holder: str, label: str, number: int) -> Link:
            return Link(holder, label, f"{page}#token={self._access.token(tournament.id, holder, number)}", "")

        if organiser and tournament.entry_open:
            links.append(link(ENTRANT, "Entry", tournament.entry_number))
        for player in tournament.players.values():
            if wanted in (None, player.id) and (organiser or (seat and seat.player == player.id)):
                # The organiser is never given a claimed seat's token, but the link that now only says so.
                number = player.claim.link_number if organiser and player.claim else player.token_number
                links.append(link(player.id, tournament.labels[player.id], number))
        return [each for each in links if wanted in (None, each.seat)]

    async def of_tables(self, seat: Seat, tournament_id: str, round: int, base: str) -> list[Link]:
        """Return the links for a round's table cards, which lie in the open and so hold no player's token."""
        tournament = await self._access.read_as_member(seat, tournament_id)
        numbers = {table.game: table.number for table in tournament.round(round).tables}
        links = [Link("page", tournament.settings.name, f"{base}/tournaments/{tournament.id}", "")]
        async for game in self._games.several(list(numbers)):
            url = f"{base}/games/{game.id}#token={self._seats.token(game, SPECTATOR)}"
            links.append(Link(game.id, f"Table {numbers[game.id]}", url, ""))
        return links

    async def replay(self, seat: Seat | None, tournament_id: str, round: int, number: int, base: str) -> ReplayLink:
        tournament, seat = await self._access.read(seat, tournament_id)
        game = (await self._games.current(tournament.table(round, number).game)).game
        if not (game.head.result or game.closed or is_organiser(seat)):
            raise Refusal("game_unfinished", "This game can be replayed once it is finished.")
        token = self._seats.token(game, SPECTATOR)
        return ReplayLink(game.id, token, f"{base}/games/{game.id}#token={token}")
