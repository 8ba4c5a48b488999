"""What each seat is shown of a tournament."""

from functools import lru_cache
from typing import Any

from msgspec import Struct, convert, json

from decklog.access.seats import Seat
from decklog.clock import now
from decklog.games.listings import Listings
from decklog.games.terms import Terms
from decklog.tournaments import views
from decklog.tournaments.access import TournamentAccess, is_organiser
from decklog.tournaments.archiving import standings_csv
from decklog.tournaments.recording import TournamentSummary
from decklog_domain.errors import Refusal
from decklog_domain.importing.fleet import Fleet
from decklog_domain.kit.registry import Registry
from decklog_domain.kit.ruleset import AnyRuleset
from decklog_domain.kit.setup import Positions
from decklog_domain.log.events import DiceMode, TimeControl
from decklog_domain.tournament import fleets
from decklog_domain.tournament.events import FleetSent
from decklog_domain.tournament.fleets import ScenarioBrief
from decklog_domain.tournament.records import Player, Round
from decklog_domain.tournament.settings import Settings
from decklog_domain.tournament.standings import standings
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


class Briefing(Struct):
    """What a player should read before he chooses a fleet. No unit of the scenario is shown, as some may be secret."""

    event_rules: str
    house_rules: dict[str, Any] | None
    scenario: ScenarioBrief | None
    dice: DiceMode
    positions: Positions
    clock: TimeControl | None
    blind: bool


def _sees_latest_fleet(seat: Seat | None, player: str) -> bool:
    return is_organiser(seat) or bool(seat and seat.player == player)


@lru_cache(256)
def _by_the_formula(ruleset: AnyRuleset, settings: Settings, units: str) -> int:
    return fleets.valued(ruleset, settings, json.decode(units), may_type_points=False).points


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
            tables = [table for table in paired.tables if player in (None, *table.players)]
            shown.update(each for table in tables for each in table.players)
            seen = [
                views.table_view(tournament, t, summaries.get(t.game), organiser or own in t.players) for t in tables
            ]
            return views.round_view(tournament, paired, seen, [each for each in paired.byes if player in (None, each)])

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
                self._player_brief(tournament, each, seat)
                for each in tournament.players.values()
                if player is None or each.id in shown
            ],
            rounds=rounds,
            hash=tournament.hash,
            revision=tournament.revision,
            tie_breaks=settings.tie_breaks,
            planned_rounds=settings.planned_rounds,
            check_in=settings.check_in,
            fleets_locked=settings.fleets_locked,
            seeds=tournament.seeds,
        )

    def _player_brief(self, tournament: Tournament, player: Player, seat: Seat | None) -> views.PlayerBrief:
        def brief(fleet: FleetSent | None) -> views.FleetBrief | None:
            if fleet is None:
                return None
            ruleset = self._registry.latest(tournament.ruleset)
            worth = _by_the_formula(ruleset, tournament.settings, fleet.units) if fleet.typed else fleet.points
            return views.FleetBrief(
                fleet.points, fleet.typed, player.fleet_round if fleet is player.fleet else 0, worth
            )

        fielded = brief(tournament.fielded(player.id))
        return views.PlayerBrief(
            *(player.id, player.name, player.club, player.withdrawn, player.fleet is not None),
            fleet=brief(player.fleet) if _sees_latest_fleet(seat, player.id) else fielded,
            fielded=fielded,
            label=tournament.labels[player.id],
            checked_in=player.checked_in,
            adjustment=player.adjustment,
            claimed_at=player.claim.at if player.claim else None,
            public_key=player.claim.public_key if player.claim else None,
        )

    async def briefing(self, seat: Seat | None, tournament_id: str) -> Briefing:
        tournament, _ = await self._access.read(seat, tournament_id)
        settings, ruleset = tournament.settings, self._registry.latest(tournament.ruleset)
        terms, scenario = convert(fleets.terms_of(settings), Terms), fleets.scenario_brief(ruleset, settings)
        return Briefing(
            settings.event_rules, terms.house_rules, scenario, terms.dice, terms.positions, terms.clock, terms.blind
        )

    async def standings(self, seat: Seat | None, tournament_id: str) -> views.TournamentStandings:
        tournament, _ = await self._access.read(seat, tournament_id)
        summaries = await self._summaries(tournament)
        results = {game: summary.result for game, summary in summaries.items()}
        tables = tournament.open_round.tables if tournament.open_round else []
        return views.TournamentStandings(
            standings(tournament, results),
            tournament.settings.tie_breaks,
            rounds=len(tournament.rounds),
            unfinished=sum(table.outcome(results) is None for table in tables),
            under_appeal=sum(bool(summary.result and summary.open_disputes) for summary in summaries.values()),
            closed=tournament.closed,
            scoring=tournament.settings.scoring,
            bracket=views.bracket(tournament, results),
        )

    async def standings_csv(self, seat: Seat | None, tournament_id: str) -> bytes:
        tournament, _ = await self._access.read(seat, tournament_id)
        return standings_csv(tournament, (await self.standings(seat, tournament_id)).standings)

    async def fleet(self, seat: Seat | None, tournament_id: str, player: str, fielded: bool) -> ValuedFleet:
        tournament, seat = await self._access.read(seat, tournament_id)
        latest, is_his = tournament.player(player).fleet, _sees_latest_fleet(seat, player)
        sent = latest if is_his and not fielded else tournament.fielded(player)
        if sent is None and not is_his:
            raise Refusal("wrong_seat", "A rival's fleet is hidden until a round is paired with it.")
        if sent is None:
            raise Refusal("not_found", f"This player has {'fielded' if latest else 'sent'} no fleet.")
        ruleset = self._registry.latest(tournament.ruleset)
        return ValuedFleet.of(fleets.valued(ruleset, tournament.settings, fleets.units_of(sent)))
