"""The standings, from each table's result and each bye."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from operator import attrgetter
from typing import TypeAlias, TypeVar

from msgspec import Struct

from decklog_domain.kit.facts import Result
from decklog_domain.tournament.events import Outcome, TournamentScoring
from decklog_domain.tournament.records import Table
from decklog_domain.tournament.state import Tournament

Results = Mapping[str, Result | None]
"""The present results of the games that are not closed, by id. A closed game's is in the tournament's own log."""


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


class Placing(Tally, kw_only=True, gc=False):
    """`player` is an id. `played` leaves out byes. Players who are level on every tie-break share a rank."""

    name: str
    club: str | None
    withdrawn: bool
    byes: int = 0


TallyT = TypeVar("TallyT", bound=Tally)
Played: TypeAlias = tuple[TallyT, TallyT, int, int, bool]
"""Two players, the winner first; their scores; and whether it was drawn."""

_merit = attrgetter("points", "opponents_points", "margin", "scored")


def tie_breaks(scoring: TournamentScoring) -> tuple[str, ...]:
    return (
        f"Points: {scoring.win} for a win, {scoring.draw} for a draw, {scoring.loss} for a loss "
        f"and {scoring.bye} for a bye.",
        "Opponents' points: the points of each opponent met, added up, so harder games count for more.",
        "Margin: victory points scored, less those conceded. A win never counts below 0, nor a loss above.",
        "Scored: victory points scored in all games. Players who are still level share a rank.",
    )


def ranked(rows: Collection[TallyT], games: Sequence[Played[TallyT]], scoring: TournamentScoring) -> list[TallyT]:
    """`rows` come with the points of their byes. Those who share a rank stay in the order given."""
    for one, other, ones, others, drawn in games:
        one.scored += ones
        other.scored += others
        if drawn:
            one.drawn += 1
            other.drawn += 1
        else:
            one.won += 1
            other.lost += 1
        # A game that was conceded or awarded can leave its winner behind on the score, which must not cost him.
        if drawn or ones > others:
            one.margin += ones - others
            other.margin -= ones - others
    for row in rows:
        row.played = row.won + row.drawn + row.lost
        row.points += row.won * scoring.win + row.drawn * scoring.draw + row.lost * scoring.loss
    for one, other, _, _, _ in games:
        one.opponents_points += other.points
        other.opponents_points += one.points
    ordered, ranks = sorted(rows, key=_merit, reverse=True), dict[tuple[int, ...], int]()
    for place, row in enumerate(ordered, 1):
        row.rank = ranks.setdefault(_merit(row), place)
    return ordered


def outcome_at(table: Table, results: Results) -> Outcome | None:
    if table.ruling:
        return table.ruling.outcome
    return table.head.outcome if table.head else table.outcome_of(results.get(table.game))


def standings(tournament: Tournament, results: Results) -> list[Placing]:
    scoring, games = tournament.settings.scoring, list[Played[Placing]]()
    rows = {
        player.id: Placing(0, player.id, name=player.name, club=player.club, withdrawn=player.withdrawn)
        for player in tournament.players.values()
    }
    for paired in tournament.rounds:
        for player in paired.byes:
            rows[player].byes += 1
            rows[player].points += scoring.bye
        for table in paired.tables:
            if outcome := outcome_at(table, results):
                (first, second), (firsts, seconds) = table.players, outcome.scores
                if outcome.winner == second:
                    games.append((rows[second], rows[first], seconds, firsts, False))
                else:
                    games.append((rows[first], rows[second], firsts, seconds, outcome.winner is None))
    return ranked(rows.values(), games, scoring)


COLUMNS = (
    *("rank", "name", "club", "points", "opponents_points", "margin", "scored"),
    *("played", "won", "drawn", "lost", "byes", "player"),
)


def as_rows(placings: Iterable[Placing]) -> list[list[str | int]]:
    """As in `standings.csv`."""
    cells = ([getattr(placing, column) for column in COLUMNS] for placing in placings)
    return [list(COLUMNS), *([("" if cell is None else cell) for cell in row] for row in cells)]
