"""What each seat is shown of a tournament."""

from typing import Any

from msgspec import Struct, json

from decklog.access.seats import Seat
from decklog.clock import now
from decklog.games.listings import Listings
from decklog.tournaments import views
from decklog.tournaments.access import TournamentAccess, is_organiser
from decklog.tournaments.recording import TournamentSummary
from decklog_domain.errors import Refusal
from decklog_domain.importing.fleet import Fleet
from decklog_domain.kit.registry import Registry
from decklog_domain.tournament import fleets
from decklog_domain.tournament.records import Round
from decklog_domain.tournament.standings import outcome_at, standings, tie_breaks
from decklog_domain.tournament.state import Tournament
from decklog_infra.stores.tournaments import TournamentStore


class TournamentList(Struct):
    """Oldest first. `next` is the `after` for the next page, or null."""

    tournaments: list[TournamentSummary]
    next: int | None


class UnitWorth(Struct):
    """`typed` says that the points are the sheet's own figure, and not the ruleset's."""

    name: str
    points: int
    typed: bool


class ValuedFleet(Struct):
    """`units` are ready to send. `notes` tell what was passed over."""

    units: list[dict[str, Any]]
    points: int
    worths: list[UnitWorth]
    notes: list[str]

    @classmethod
    def of(cls, fleet: Fleet) -> "ValuedFleet":
        worths = [UnitWorth(line.name, w.points, w.typed) for line, w in zip(fleet.lines, fleet.worths, strict=True)]
        return cls(fleet.units, fleet.points, worths, fleet.notes)


def _sees_fleet(tournament: Tournament, seat: Seat | None, player: str) -> bool:
    return is_organiser(seat) or bool(seat and seat.player == player) or bool(tournament.games)


class Reading:
    def __init__(
        self, access: TournamentAccess, store: TournamentStore, listings: Listings, registry: Registry
    ) -> None:
        self._access, self._store, self._listings, self._registry = access, store, listings, registry

    async def page(self, seat: Seat, after: int, limit: int) -> TournamentList:
        found = await self._store.page(seat.confined_to, after, limit + 1)
        summaries = [json.decode(summary, type=TournamentSummary) for _, summary in found[:limit]]
        return TournamentList(summaries, found[-2][0] if len(found) > limit else None)

    async def _summaries(self, tournament: Tournament, player: str | None = None) -> views.Summaries:
        """Of the open tables. A round that is paired while they are fetched has its own fetched too."""
        while True:
            seq, paired = tournament.seq, tournament.open_round
            games = [table.game for table in paired.tables if player in (None, *table.players)] if paired else []
            summaries = await self._listings.of(games)
            if tournament.seq == seq:
                return summaries

    async def view(
        self, seat: Seat | None, tournament_id: str, latest: bool, player: str | None
    ) -> views.TournamentView:
        """`latest` keeps only the last round, and `player` only his tables and opponents."""
        tournament, seat = await self._access.read(seat, tournament_id)
        own, organiser, settings = seat and seat.player, is_organiser(seat), tournament.settings
        if player is not None:
            tournament.player(player)
        summaries, shown = await self._summaries(tournament, player), {player}

        def round_view(paired: Round) -> views.RoundView:
            tables = paired.tables if player is None else list(filter(None, [paired.table_of(player)]))
            shown.update(each for table in tables for each in table.players)
            seen = [views.table_view(t, summaries.get(t.game), organiser or own in t.players) for t in tables]
            return views.round_view(paired, seen, [each for each in paired.byes if player in (None, each)])

        rounds = [round_view(paired) for paired in tournament.rounds[-1 if latest else 0 :]]
        return views.TournamentView(
            *(tournament.id, settings.name, tournament.ruleset, settings.public, settings.system, settings.scoring),
            own_fleets=settings.own_fleets,
            points_limit=settings.points_limit,
            terms=fleets.terms_of(settings) if organiser else None,
            entry_open=tournament.entry_open,
            closed=tournament.closed,
            seq=tournament.seq,
            now=now(),
            seat="public" if seat is None else "player" if own else seat.name,
            player=own or None,
            players=[
                views.player_brief(each, _sees_fleet(tournament, seat, each.id))
                for each in tournament.players.values()
                if player is None or each.id in shown
            ],
            rounds=rounds,
        )

    async def standings(self, seat: Seat | None, tournament_id: str) -> views.TournamentStandings:
        tournament, _ = await self._access.read(seat, tournament_id)
        summaries = await self._summaries(tournament)
        results = {game: summary.result for game, summary in summaries.items()}
        tables = tournament.open_round.tables if tournament.open_round else []
        return views.TournamentStandings(
            standings(tournament, results),
            tie_breaks(tournament.settings.scoring),
            rounds=len(tournament.rounds),
            unfinished=sum(outcome_at(table, results) is None for table in tables),
            under_appeal=sum(bool(summary.result and summary.open_disputes) for summary in summaries.values()),
            closed=tournament.closed,
        )

    async def fleet(self, seat: Seat | None, tournament_id: str, player: str) -> ValuedFleet:
        tournament, seat = await self._access.read(seat, tournament_id)
        sent = tournament.player(player).fleet
        if not _sees_fleet(tournament, seat, player):
            raise Refusal("wrong_seat", "Rivals' fleets are hidden until the first round is paired.")
        if sent is None:
            raise Refusal("not_found", "This player has sent no fleet.")
        ruleset = self._registry.latest(tournament.ruleset)
        return ValuedFleet.of(fleets.valued(ruleset, tournament.settings, fleets.units_of(sent)))
