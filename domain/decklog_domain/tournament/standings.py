"""The standings, from each table's result and each bye."""

from collections.abc import Iterable, Mapping
from typing import TypeVar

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

    def count(self, won: bool, lost: bool, scored: int, conceded: int, scoring: TournamentScoring) -> None:
        """A game that was conceded or awarded can leave its winner behind on the score, which must not cost him."""
        self.played += 1
        self.scored += scored
        margin = scored - conceded
        if won:
            self.won += 1
            self.points += scoring.win
            self.margin += margin if margin > 0 else 0
        elif lost:
            self.lost += 1
            self.points += scoring.loss
            self.margin += margin if margin < 0 else 0
        else:
            self.drawn += 1
            self.points += scoring.draw
            self.margin += margin


class Placing(Tally, kw_only=True, gc=False):
    """`player` is an id. `played` leaves out byes. Players who are level on every tie-break share a rank."""

    name: str
    club: str | None
    withdrawn: bool
    byes: int = 0


TallyT = TypeVar("TallyT", bound=Tally)


def tie_breaks(scoring: TournamentScoring) -> tuple[str, ...]:
    return (
        f"Points: {scoring.win} for a win, {scoring.draw} for a draw, {scoring.loss} for a loss "
        f"and {scoring.bye} for a bye.",
        "Opponents' points: the points of each opponent met, added up, so harder games count for more.",
        "Margin: victory points scored, less those conceded. A win never counts below 0, nor a loss above.",
        "Scored: victory points scored in all games. Players who are still level share a rank.",
    )


def ranked(rows: Iterable[TallyT], meetings: Iterable[tuple[TallyT, TallyT]]) -> list[TallyT]:
    """Those who share a rank stay in the order given."""
    for one, other in meetings:
        one.opponents_points += other.points
        other.opponents_points += one.points

    def merit(row: Tally) -> tuple[int, ...]:
        return -row.points, -row.opponents_points, -row.margin, -row.scored

    ordered, ranks = sorted(rows, key=merit), dict[tuple[int, ...], int]()
    for place, row in enumerate(ordered, 1):
        row.rank = ranks.setdefault(merit(row), place)
    return ordered


def outcome_at(table: Table, results: Results) -> Outcome | None:
    if table.ruling:
        return table.ruling.outcome
    return table.head.outcome if table.head else table.outcome_of(results.get(table.game))


def standings(tournament: Tournament, results: Results) -> list[Placing]:
    scoring, meetings = tournament.settings.scoring, []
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
                (first, second), (firsts, seconds), winner = table.players, outcome.scores, outcome.winner
                rows[first].count(winner == first, winner == second, firsts, seconds, scoring)
                rows[second].count(winner == second, winner == first, seconds, firsts, scoring)
                meetings.append((rows[first], rows[second]))
    return ranked(rows.values(), meetings)


COLUMNS = (
    *("rank", "name", "club", "points", "opponents_points", "margin", "scored"),
    *("played", "won", "drawn", "lost", "byes", "player"),
)


def as_rows(placings: Iterable[Placing]) -> list[list[str | int]]:
    """As in `standings.csv`."""
    cells = ([getattr(placing, column) for column in COLUMNS] for placing in placings)
    return [list(COLUMNS), *([("" if cell is None else cell) for cell in row] for row in cells)]
