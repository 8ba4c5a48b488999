"""A tournament's standings, from the results that its logs hold now."""

from collections.abc import Iterable, Mapping

from msgspec import Struct

from decklog_domain.importing.pairings import same_player
from decklog_domain.kit.facts import Result

WIN, DRAW = 2, 1
TIE_BREAKS = (
    f"points: {WIN} for a win, {DRAW} for a draw",
    "opponents' points, added up",
    "margin: victory points scored, less those conceded",
    "victory points scored",
)


class Standing(Struct):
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


def standings(games: Iterable[tuple[Mapping[str, str], Result | None]]) -> list[Standing]:
    """From each game's players, by side, and its result. An unfinished game counts for nothing."""
    table: dict[str, Standing] = {}
    meetings = []
    for players, result in games:
        rows = {side: table.setdefault(same_player(name), Standing(0, name)) for side, name in players.items()}
        for side, row in rows.items() if result else ():
            assert result
            row.played += 1
            row.won += result.winner == side
            row.drawn += result.winner is None
            row.lost = row.played - row.won - row.drawn
            row.points = WIN * row.won + DRAW * row.drawn
            row.scored += result.scores[side]
            row.margin += 2 * result.scores[side] - sum(result.scores.values())
            meetings += [(row, other) for other in rows.values() if other is not row]
    for row, opponent in meetings:
        row.opponents_points += opponent.points

    def merit(row: Standing) -> tuple[int, ...]:
        return -row.points, -row.opponents_points, -row.margin, -row.scored

    ranked = sorted(table.values(), key=lambda row: (merit(row), same_player(row.player)))
    ranks: dict[tuple[int, ...], int] = {}
    for place, row in enumerate(ranked, 1):
        row.rank = ranks.setdefault(merit(row), place)
    return ranked
