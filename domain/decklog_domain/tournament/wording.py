"""Tables and results in words."""

from decklog_domain.tournament.events import Outcome
from decklog_domain.tournament.records import Table
from decklog_domain.tournament.state import Tournament


def place_of(table: Table) -> str:
    return f"round {table.round}, table {table.number}"


def names_at(tournament: Tournament, table: Table) -> tuple[str, str]:
    return tournament.players[table.players[0]].name, tournament.players[table.players[1]].name


def outcome_in_words(tournament: Tournament, table: Table, outcome: Outcome | None) -> str:
    """As "Player A beat Player B, 18–7"."""
    names = names_at(tournament, table)
    if outcome is None:
        return f"{names[0]} and {names[1]} have no result"
    first = outcome.winner == table.players[1]
    scores = f", {outcome.scores[first]}–{outcome.scores[not first]}" if any(outcome.scores) else ""
    return f"{names[first]} {'beat' if outcome.winner else 'drew with'} {names[not first]}{scores}"
