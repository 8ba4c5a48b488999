"""Tables and results in words."""

from collections.abc import Iterable

from decklog_domain.tournament.events import Outcome
from decklog_domain.tournament.records import Pair, Table
from decklog_domain.tournament.state import Tournament


def place_of(table: Table) -> str:
    return f"round {table.round}, table {table.number}"


def names_at(tournament: Tournament, table: Table) -> tuple[str, str]:
    return tournament.labels[table.players[0]], tournament.labels[table.players[1]]


def outcome_in_words(tournament: Tournament, table: Table, outcome: Outcome | None) -> str:
    """As "Player A beat Player B, 18–7"."""
    names = names_at(tournament, table)
    if outcome is None:
        return f"{names[0]} and {names[1]} have no result"
    if outcome.both_lose:
        return f"{names[0]} and {names[1]} both lost"
    first = outcome.winner == table.players[1]
    scores = f", {outcome.scores[first]}–{outcome.scores[not first]}" if any(outcome.scores) else ""
    verb, how = "beat" if outcome.winner else "drew with", " by forfeit" * outcome.forfeit
    return f"{names[first]} {verb} {names[not first]}{how}{scores}"


def rematches(tournament: Tournament, number: int, pairs: Iterable[Pair]) -> list[str]:
    """Return a sentence for each of those pairs that has met before that round."""
    met = {
        frozenset(table.players): table.round for paired in tournament.rounds[: number - 1] for table in paired.tables
    }
    return [
        f"{tournament.labels[one]} and {tournament.labels[other]} have met already, in round {earlier}."
        for one, other in pairs
        if (earlier := met.get(frozenset((one, other))))
    ]
