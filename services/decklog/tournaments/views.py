"""A tournament as an answer. Nothing here replays a game: a closed one's result is in the tournament's own log, and an
open one's in its summary."""

from collections.abc import Mapping, Sequence
from typing import Any, Literal

from msgspec import Struct

from decklog.clock import as_time, now_ms
from decklog.games.summaries import GameSummary
from decklog.tournaments.leagues import absent_at, overdue_at
from decklog_domain.kit.setup import Side
from decklog_domain.log.wait_state import Dispute
from decklog_domain.tournament import cut, league
from decklog_domain.tournament import events as e
from decklog_domain.tournament.records import Results, Round, Table
from decklog_domain.tournament.settings import System, TieBreaks, TournamentScoring
from decklog_domain.tournament.standings import Placing
from decklog_domain.tournament.state import Tournament

Summaries = Mapping[str, GameSummary]


class FleetBrief(Struct):
    """`typed` counts the units whose points are the sheet's own, and `worth` is what the formula gives for the fleet.

    `round` is how many were paired when it was sent, if it is the player's latest.
    """

    points: int
    typed: int
    round: int
    worth: int


class PlayerBrief(Struct):
    """`label` is a name that no other player has. `fielded` is the fleet that he has in his latest round.

    `fleet` is the one that he last sent, for himself and the organiser; anyone else is given the fielded one.
    """

    id: str
    name: str
    club: str | None
    withdrawn: bool
    has_fleet: bool
    fleet: FleetBrief | None
    fielded: FleetBrief | None
    label: str
    checked_in: bool
    adjustment: int
    claimed_at: str | None
    public_key: str | None


class TableResult(Struct):
    """`winner` is a player, or null for a draw or where `both_lose`. `by` says whose word it is."""

    winner: str | None
    scores: dict[str, int]
    by: Literal["game", "organiser", "players"]
    reason: str
    both_lose: bool
    forfeit: bool


class OverdueTable(Struct):
    """`result` is the one that settling would set, or null where the game would be scored as it stands."""

    why: Literal["withdrawn", "deadline", "no_show"]
    result: TableResult | None


class TableReport(Struct):
    """A player's word for the result, which his opponent has yet to confirm."""

    id: int
    player: str
    winner: str | None
    scores: dict[str, int]


class TableView(Struct):
    """`players` maps a side to its player, and `waiting_for` has players. `game_finished` says that it has a replay.

    Only the organiser and the table's players are shown its `disputes` and `reports`, and whether it is `overdue`.
    In a league, no clock runs until the `absent` players have turned up.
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
    absent: list[str] = []
    overdue: OverdueTable | None = None


class RoundTimer(Struct):
    """`ends_at` is null while it is paused."""

    seconds_left: int
    ends_at: str | None


class RoundView(Struct):
    """Unless `byes_score`, its `byes` only wait for an opponent or, in a cut, go through without a game.

    `fixtures_lacking` counts the fixtures of an open league that could not be added by themselves.
    """

    round: int
    method: e.Method
    title: str
    sides: tuple[Side, Side]
    closed: bool
    timer: RoundTimer | None
    tables: list[TableView]
    byes: list[str]
    byes_score: bool
    fixtures_lacking: int


class TournamentView(Struct):
    """`seat` is `organiser`, `player`, `entrant` or `public`. `terms`, a game's, are shown to the organiser.

    `seq` and `hash` are those of the log's last event. `now` is the server's time, to count down from.
    """

    id: str
    name: str
    ruleset: str
    public: bool
    system: System
    scoring: TournamentScoring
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
    hash: str
    revision: int
    tie_breaks: TieBreaks
    planned_rounds: int | None
    check_in: bool
    fleets_locked: bool
    seeds: tuple[str, ...]


class BracketTable(Struct):
    """`goes_on` is null until it is `finished`, and where both lost. `scores` are in the order of `players`."""

    players: tuple[str, str]
    finished: bool = False
    scores: tuple[int, int] = (0, 0)
    goes_on: str | None = None


class BracketRound(Struct):
    """`round` is null for the next, which has yet to be paired. Those in `through` go on without a game."""

    round: int | None
    tables: list[BracketTable]
    through: Sequence[str]


class Bracket(Struct):
    seeds: tuple[str, ...]
    rounds: list[BracketRound]
    decided: bool


class TournamentStandings(Struct):
    """`tie_breaks` are in order. `unfinished` tables count for nothing yet; those `under_appeal` as they stand."""

    standings: list[Placing]
    tie_breaks: TieBreaks
    rounds: int
    unfinished: int
    under_appeal: int
    closed: bool
    scoring: TournamentScoring
    bracket: Bracket | None


def table_view(tournament: Tournament, table: Table, summary: GameSummary | None, inside: bool) -> TableView:
    """`inside` is for the organiser and the table's players."""

    def by_player(outcome: e.Outcome) -> dict[str, int]:
        return dict(zip(table.players, outcome.scores, strict=True))

    def told(outcome: e.Outcome, by: Literal["game", "organiser", "players"], reason: str = "") -> TableResult:
        return TableResult(outcome.winner, by_player(outcome), by, reason, outcome.both_lose, outcome.forfeit)

    players = {side.id: player for side, player in zip(table.sides, table.players, strict=True)}
    own = table.head.outcome if table.head else table.outcome_of(summary.result if summary else None)
    ruling = table.ruling
    result = told(ruling.outcome, ruling.by, ruling.reason) if ruling else told(own, "game") if own else None
    view = TableView(table.number, table.game, players, "finished", result, own is not None)
    if summary is None or table.head:
        return view
    view.turn = summary.turn
    if summary.open_disputes:
        view.status, view.disputes = "paused", summary.open_disputes if inside else []
    elif result is None:
        view.status, view.due_at = "playing" if summary.turn else "unstarted", summary.due_at
        view.waiting_for, view.waiting_since = [players[side] for side in summary.waiting_for], summary.idle_since
        view.absent = absent_at(table, summary)
    if inside and result is None:
        if overdue := overdue_at(tournament, table, summary):
            view.overdue = OverdueTable(overdue.why, told(overdue.outcome, "organiser") if overdue.outcome else None)
        view.reports = [TableReport(c.id, c.player, c.outcome.winner, by_player(c.outcome)) for c in table.reports]
    return view


def round_view(tournament: Tournament, paired: Round, tables: list[TableView], byes: list[str]) -> RoundView:
    timer = None
    if paired.timer and not paired.closed:
        ends = paired.timer.ends_at
        timer = RoundTimer(paired.timer.seconds_left(now_ms()), None if ends is None else as_time(ends))
    lacking = league.fixtures_owed(tournament, paired) if paired.method == "league" and not paired.closed else []
    named = paired.number, paired.method, paired.title, paired.sides
    return RoundView(*named, paired.closed, timer, tables, byes, tournament.byes_score_in(paired), len(lacking))


def bracket(tournament: Tournament, results: Results) -> Bracket | None:
    def table_of(table: Table) -> BracketTable:
        if (outcome := table.outcome(results)) is None:
            return BracketTable(table.players)
        return BracketTable(table.players, True, outcome.scores, cut.goes_on(tournament.seeds, table, results))

    if not tournament.seeds:
        return None
    rounds = [BracketRound(r.number, list(map(table_of, r.tables)), r.byes) for r in cut.cut_rounds(tournament)]
    if rounds and not all(table.finished for table in rounds[-1].tables):
        return Bracket(tournament.seeds, rounds, False)
    if stage := cut.next_stage(tournament, results):
        rounds.append(BracketRound(None, [BracketTable(pair) for pair in stage.pairs], stage.through))
    return Bracket(tournament.seeds, rounds, stage is None)
