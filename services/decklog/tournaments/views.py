"""A tournament as an answer. Nothing here replays a game: a closed one's result is in the tournament's own log, and an
open one's in its summary."""

from collections.abc import Mapping
from typing import Any, Literal

from msgspec import Struct

from decklog.clock import as_time, now_ms
from decklog.games.summaries import GameSummary
from decklog_domain.kit.setup import Side
from decklog_domain.log.wait_state import Dispute
from decklog_domain.tournament import events as e
from decklog_domain.tournament.records import Player, Round, Table
from decklog_domain.tournament.standings import Placing

Summaries = Mapping[str, GameSummary]


class FleetBrief(Struct):
    """`typed` counts the units whose points are the sheet's own. `round` is how many were paired when it was sent."""

    points: int
    typed: int
    round: int


class PlayerBrief(Struct):
    """A rival's `fleet` is null until the first round is paired."""

    id: str
    name: str
    club: str | None
    withdrawn: bool
    has_fleet: bool
    fleet: FleetBrief | None


class TableResult(Struct):
    """`winner` is a player, or null for a draw, and `scores` are by player. `by` says whose word it is."""

    winner: str | None
    scores: dict[str, int]
    by: Literal["game", "organiser", "players"]
    reason: str


class TableReport(Struct):
    """A player's word for the result, which his opponent has yet to confirm."""

    id: int
    player: str
    winner: str | None
    scores: dict[str, int]


class TableView(Struct):
    """`players` maps a side to its player, and `waiting_for` has players. `game_finished` says that it has a replay.

    Only the organiser and the table's players are shown its `disputes` and `reports`.
    """

    table: int
    game: str
    players: dict[str, str]
    status: Literal["unstarted", "playing", "paused", "finished"]
    result: TableResult | None
    game_finished: bool
    turn: int | None = None
    waiting_for: list[str] = []
    waiting_since: str | None = None
    due_at: str | None = None
    disputes: list[Dispute] = []
    reports: list[TableReport] = []


class RoundTimer(Struct):
    """`ends_at` is null while it is paused."""

    seconds_left: int
    ends_at: str | None


class RoundView(Struct):
    round: int
    method: e.Method
    title: str
    sides: tuple[Side, Side]
    closed: bool
    timer: RoundTimer | None
    tables: list[TableView]
    byes: list[str]


class TournamentView(Struct):
    """`seat` is `organiser`, `player`, `entrant` or `public`. `terms`, a game's, are shown to the organiser.

    `seq` is the log's last event. `now` is the server's time, to count down from.
    """

    id: str
    name: str
    ruleset: str
    public: bool
    system: e.System
    scoring: e.TournamentScoring
    own_fleets: bool
    points_limit: int | None
    terms: dict[str, Any] | None
    entry_open: bool
    closed: bool
    seq: int
    now: str
    seat: str
    player: str | None
    players: list[PlayerBrief]
    rounds: list[RoundView]


class TournamentStandings(Struct):
    """`tie_breaks` are in order. `unfinished` tables count for nothing yet; those `under_appeal` as they stand."""

    standings: list[Placing]
    tie_breaks: tuple[str, ...]
    rounds: int
    unfinished: int
    under_appeal: int
    closed: bool


def player_brief(player: Player, fleet_shown: bool) -> PlayerBrief:
    fleet = player.fleet
    brief = FleetBrief(fleet.points, fleet.typed, player.fleet_round) if fleet and fleet_shown else None
    return PlayerBrief(player.id, player.name, player.club, player.withdrawn, fleet is not None, brief)


def table_view(table: Table, summary: GameSummary | None, inside: bool) -> TableView:
    """`inside` is for the organiser and the table's players."""

    def by_player(outcome: e.Outcome) -> dict[str, int]:
        return dict(zip(table.players, outcome.scores, strict=True))

    players = {side.id: player for side, player in zip(table.sides, table.players, strict=True)}
    own = table.head.outcome if table.head else table.outcome_of(summary.result if summary else None)
    result = None
    if ruling := table.ruling:
        result = TableResult(ruling.outcome.winner, by_player(ruling.outcome), ruling.by, ruling.reason)
    elif own:
        result = TableResult(own.winner, by_player(own), "game", "")
    view = TableView(table.number, table.game, players, "finished", result, own is not None)
    if summary is None or table.head:
        return view
    view.turn = summary.turn
    if summary.open_disputes:
        view.status, view.disputes = "paused", summary.open_disputes if inside else []
    elif result is None:
        view.status, view.due_at = "playing" if summary.turn else "unstarted", summary.due_at
        view.waiting_for, view.waiting_since = [players[side] for side in summary.waiting_for], summary.idle_since
    if inside and result is None:
        view.reports = [TableReport(c.id, c.player, c.outcome.winner, by_player(c.outcome)) for c in table.claims]
    return view


def round_view(paired: Round, tables: list[TableView], byes: list[str]) -> RoundView:
    timer = None
    if paired.timer and not paired.closed:
        ends = paired.timer.ends_at
        timer = RoundTimer(paired.timer.seconds_left(now_ms()), None if ends is None else as_time(ends))
    return RoundView(paired.number, paired.method, paired.title, paired.sides, paired.closed, timer, tables, byes)
