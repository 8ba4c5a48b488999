"""The cut: its seeds knock each other out, the best that is left against the worst."""

from collections.abc import Sequence
from typing import NamedTuple

from decklog_domain.tournament.records import Pair, Results, Round, Table
from decklog_domain.tournament.state import Tournament


class Stage(NamedTuple):
    """A round of the cut. The better seed of a pair is first, and those in `through` go on without a game."""

    pairs: list[Pair]
    through: tuple[str, ...]


def cut_rounds(tournament: Tournament) -> list[Round]:
    return [paired for paired in tournament.rounds if paired.method == "cut"]


def goes_on(seeds: Sequence[str], table: Table, results: Results) -> str | None:
    """Return the player who goes on from that table, if anybody does yet. A draw goes to the higher seed."""
    outcome = table.outcome(results)
    if outcome is None or outcome.both_lose:
        return None
    return outcome.winner or min(table.players, key=seeds.index)


def still_in(tournament: Tournament, results: Results) -> list[str]:
    """Return the seeds who have come through every round of the cut so far, best first."""
    if not (rounds := cut_rounds(tournament)):
        return list(tournament.seeds)
    through = {*rounds[-1].byes, *(goes_on(tournament.seeds, table, results) for table in rounds[-1].tables)}
    return [player for player in tournament.seeds if player in through]


def next_stage(tournament: Tournament, results: Results) -> Stage | None:
    """Return the cut's next round, or None once it is decided.

    A player whose opponent has withdrawn goes through, as does the best seed of an odd number.
    """
    if len(left := still_in(tournament, results)) < 2:
        return None
    paired = left[len(left) % 2 :]
    present = [player for player in left if not tournament.players[player].withdrawn]
    folded = zip(paired[: len(paired) // 2], reversed(paired), strict=False)
    pairs = [(better, worse) for better, worse in folded if better in present and worse in present]
    return Stage(pairs, tuple(player for player in present if not any(player in pair for pair in pairs)))


def placed(tournament: Tournament, results: Results) -> list[str]:
    """Return the seeds by how far they got, and then by seed. An unfinished table's are above that round's losers."""
    reached = dict.fromkeys(tournament.seeds, 0)
    for number, paired in enumerate(cut_rounds(tournament), 1):
        reached.update(dict.fromkeys(paired.byes, 3 * number + 2))
        for table in paired.tables:
            reached.update(dict.fromkeys(table.players, 3 * number + (table.outcome(results) is None)))
            if winner := goes_on(tournament.seeds, table, results):
                reached[winner] = 3 * number + 2
    return sorted(tournament.seeds, key=lambda player: -reached[player])
