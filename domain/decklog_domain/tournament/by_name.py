"""The standings of games that only share a tournament's name, with players matched by theirs."""

from collections.abc import Iterable, Mapping

from decklog_domain.importing.people import same_player
from decklog_domain.kit.facts import Result
from decklog_domain.tournament.settings import FIRST_TIE_BREAKS, TournamentScoring
from decklog_domain.tournament.standings import Played, Tally, ranked


class Standing(Tally, gc=False):
    """Players who are level on every tie-break share a rank."""


def standings(games: Iterable[tuple[Mapping[str, str], Result | None]]) -> list[Standing]:
    """From each game's players, by side, and its result. An unfinished game counts for nothing."""
    table: dict[str, Standing] = {}
    played: list[Played[Standing]] = []
    for players, result in games:
        rows = {side: table.setdefault(same_player(name), Standing(0, name)) for side, name in players.items()}
        if result:
            one, other = sorted(result.scores, key=lambda side: side != result.winner)
            # A side whose player has no name gets a row that is never shown.
            first, second = (rows.get(side) or Standing(0, "") for side in (one, other))
            played.append(Played(first, second, result.scores[one], result.scores[other], result.winner is not None))
    return ranked([table[name] for name in sorted(table)], played, TournamentScoring(), FIRST_TIE_BREAKS)
