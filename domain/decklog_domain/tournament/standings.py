"""The standings, from each table's result, each bye and adjustment, and the cut."""

from collections.abc import Collection, Iterable, Sequence
from fractions import Fraction
from typing import Generic, NamedTuple, TypeVar

from msgspec import Struct

from decklog_domain.tournament import cut
from decklog_domain.tournament.records import Results
from decklog_domain.tournament.revisions import Fix
from decklog_domain.tournament.settings import TieBreak, TournamentScoring
from decklog_domain.tournament.state import Tournament


class Tally(Struct, gc=False):
    """Players who are level on every tie-break share a rank."""

    rank: int
    player: str
    played: int = 0
    won: int = 0
    drawn: int = 0
    lost: int = 0
    points: int = 0
    opponents_points: int = 0
    margin: int = 0
    scored: int = 0
    opponents_average: float = 0
    head_to_head: int = 0


class Placing(Tally, kw_only=True, gc=False):
    """`player` is an id, and `label` a name that no other player has. Players who are level share a rank.

    `played` leaves out byes, and no figure counts the games of a cut. `points` include the `adjustment`.
    `opponents_average` is shown to three places, and compared exactly. `seed` is set for a player of the cut.
    """

    name: str
    label: str
    club: str | None
    withdrawn: bool
    byes: int = 0
    adjustment: int = 0
    seed: int | None = None


TallyT = TypeVar("TallyT", bound=Tally)


class Played(NamedTuple, Generic[TallyT]):
    """A finished game. Any winner is `one`, and the scores are in the same order."""

    one: TallyT
    other: TallyT
    ones: int
    others: int
    won: bool
    both_lose: bool = False


def _count(game: Played[TallyT]) -> None:
    one, other, ones, others, won, both_lose = game
    one.scored += ones
    other.scored += others
    drawn = not (won or both_lose)
    for row, is_winner in ((one, won), (other, False)):
        row.played += 1
        row.won += is_winner
        row.drawn += drawn
        row.lost += not (is_winner or drawn)
    # A game that was conceded or awarded can leave its winner behind on the score, which must not cost him.
    if drawn or (won and ones > others):
        one.margin += ones - others
        other.margin -= ones - others


def _merit(row: Tally, tie_breaks: Sequence[TieBreak]) -> tuple[int | Fraction, ...]:
    figures: dict[TieBreak, int | Fraction] = {
        "opponents_average": Fraction(row.opponents_points, row.played or 1),
        "opponents_points": row.opponents_points,
        "margin": row.margin,
        "scored": row.scored,
        "wins": row.won,
        "head_to_head": row.head_to_head,
    }
    return row.points, *(figures[name] for name in tie_breaks)


def _in_order(rows: Iterable[TallyT], tie_breaks: Sequence[TieBreak], first_rank: int = 1) -> list[TallyT]:
    merits = sorted(((_merit(row, tie_breaks), row) for row in rows), key=lambda each: each[0], reverse=True)
    ranks: dict[tuple[int | Fraction, ...], int] = {}
    for place, (merit, row) in enumerate(merits, first_rank):
        row.rank = ranks.setdefault(merit, place)
    return [row for _, row in merits]


def ranked(
    rows: Collection[TallyT],
    games: Sequence[Played[TallyT]],
    scoring: TournamentScoring,
    tie_breaks: Sequence[TieBreak],
) -> list[TallyT]:
    """Add the games to the rows, which come with their other points. Those who share a rank stay in the order given."""
    for game in games:
        _count(game)
    for row in rows:
        row.points += row.won * scoring.win + row.drawn * scoring.draw + row.lost * scoring.loss
    for one, other, _, _, won, _ in games:
        one.opponents_points += other.points
        other.opponents_points += one.points
        one.head_to_head += won and one.points == other.points
    for row in rows:
        met = row.played or 1
        row.opponents_average = (2000 * row.opponents_points + met) // (2 * met) / 1000
    return _in_order(rows, tie_breaks)


def standings(tournament: Tournament, results: Results) -> list[Placing]:
    scoring, tie_breaks = tournament.settings.scoring, tournament.settings.tie_breaks
    labels = tournament.labels
    rows = {
        player.id: Placing(
            0, player.id, name=player.name, label=labels[player.id], club=player.club, withdrawn=player.withdrawn
        )
        for player in tournament.players.values()
    }
    for row in rows.values():
        row.points = row.adjustment = tournament.players[row.player].adjustment
    games: list[Played[Placing]] = []
    for paired in tournament.rounds:
        for player in paired.byes if tournament.byes_score_in(paired) else ():
            rows[player].byes += 1
            rows[player].points += scoring.bye
            rows[player].margin += scoring.bye_margin
        for table in paired.tables if paired.method != "cut" else ():
            if outcome := table.outcome(results):
                order = -1 if outcome.winner == table.players[1] else 1
                (one, other), (ones, others) = table.players[::order], outcome.scores[::order]
                games.append(Played(rows[one], rows[other], ones, others, bool(outcome.winner), outcome.both_lose))
    ordered = ranked(rows.values(), games, scoring, tie_breaks)
    if not tournament.seeds:
        return ordered
    top = [rows[player] for player in cut.placed(tournament, results)]
    for rank, row in enumerate(top, 1):
        row.rank, row.seed = rank, tournament.seeds.index(row.player) + 1
    return top + _in_order((row for row in ordered if row.seed is None), tie_breaks, len(top) + 1)


def best_players(tournament: Tournament, results: Results, count: int) -> tuple[str, ...]:
    """Return the seeds of a cut of that size. It skips the withdrawn, and equal ranks go by order of entry."""
    active = {player.id for player in tournament.active}
    return tuple(row.player for row in standings(tournament, results) if row.player in active)[:count]


_COLUMNS = (
    *("rank", "name", "club", "points", "opponents_points", "margin", "scored"),
    *("played", "won", "drawn", "lost", "byes", "player"),
)
_FURTHER_COLUMNS = ("opponents_average", "head_to_head", "adjustment", "seed")


def as_rows(tournament: Tournament, placings: Iterable[Placing]) -> list[list[str | float]]:
    """Return the rows of `standings.csv`."""
    columns = [*_COLUMNS, *(_FURTHER_COLUMNS if tournament.has(Fix.WIDER_STANDINGS) else ())]

    def cell(value: str | float | None) -> str | float:
        return "" if value is None else int(value) if isinstance(value, float) and value.is_integer() else value

    return [list(columns), *([cell(getattr(placing, column)) for column in columns] for placing in placings)]
