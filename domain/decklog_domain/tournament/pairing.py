"""Who meets whom next: Swiss, or all-play-all."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import combinations
from random import Random
from typing import NamedTuple

from decklog_domain.importing.people import same_player
from decklog_domain.tournament.records import Pair, Results
from decklog_domain.tournament.rounds import bad_pairings
from decklog_domain.tournament.standings import standings
from decklog_domain.tournament.state import Tournament


class Contender(NamedTuple):
    """All that pairing knows of a player. `sides` has 0 for each game on the first side, and 1 on the second.

    `byes` counts the rounds that he sat out or won by forfeit. One who has not checked in is as if `withdrawn`.
    """

    id: str
    points: int = 0
    byes: int = 0
    club: str = ""
    sides: tuple[int, ...] = ()
    met: tuple[str, ...] = ()
    withdrawn: bool = False

    def reluctance(self) -> tuple[int, int]:
        """To take each side: first for an uneven count of the two, and then for the same one twice running."""
        lead = len(self.sides) - 2 * sum(self.sides)
        first, second = (2 * (lead + 1 - 2 * side) ** 2 + (self.sides[-1:] == (side,)) for side in (0, 1))
        return max(first - second, 0), max(second - first, 0)


def contenders(tournament: Tournament, results: Results) -> list[Contender]:
    """In the order of entry, with those who have withdrawn."""
    rows = {row.player: row for row in standings(tournament, results)}
    games: dict[str, list[tuple[int, str]]] = {player: [] for player in rows}
    byes = Counter(player for paired in tournament.rounds for player in paired.byes)
    for paired in tournament.rounds:
        for table in paired.tables:
            (first, second), outcome = table.players, table.outcome(results)
            if outcome and outcome.winner and outcome.forfeit:
                byes[outcome.winner] += 1
            games[first].append((0, second))
            games[second].append((1, first))
    return [
        Contender(
            *(player.id, rows[player.id].points, byes[player.id], same_player(player.club or "")),
            sides=tuple(side for side, _ in games[player.id]),
            met=tuple(opponent for _, opponent in games[player.id]),
            withdrawn=not tournament.is_active(player),
        )
        for player in tournament.players.values()
    ]


class _Costs:
    """What is wrong with a table or a bye, as one number, in which each aim outweighs all those after it."""

    def __init__(self, field: Sequence[Contender]) -> None:
        self._field, tables = field, len(field) // 2
        self._met = [Counter(player.met) for player in field]
        self._reluctance = [player.reluctance() for player in field]
        self._fewest_points = min(player.points for player in field)
        most_points = max(player.points for player in field) - self._fewest_points
        self._side = tables + 1
        self._gap = self._side * (tables * max(map(max, self._reluctance)) + 1)
        self._bye_points = self._gap * (tables * most_points**2 + 1)
        self._bye_count = self._bye_points * (most_points + 1)
        self._rematch = self._bye_count * (max(player.byes for player in field) + 1)

    def table(self, a: int, b: int) -> int:
        one, other, ones, others = self._field[a], self._field[b], self._reluctance[a], self._reluctance[b]
        return (
            self._rematch * self._met[a].get(other.id, 0)
            + self._gap * (one.points - other.points) ** 2
            + self._side * min(ones[0] + others[1], ones[1] + others[0])
            + (one.club == other.club != "")
        )

    def bye(self, a: int) -> int:
        player = self._field[a]
        return self._bye_count * player.byes + self._bye_points * (player.points - self._fewest_points)


def _cheapest(count: int, edges: Sequence[tuple[int, int, int]]) -> list[tuple[int, int]]:
    """Of the matchings that leave the fewest out."""
    import rustworkx  # It brings numpy with it, which only the process that pairs should pay for.

    graph: rustworkx.PyGraph[int, int] = rustworkx.PyGraph(multigraph=True)
    graph.add_nodes_from(range(count))
    dearest = max((cost for _, _, cost in edges), default=0) + 1
    graph.add_edges_from([(a, b, dearest - cost) for a, b, cost in edges])
    return sorted((min(pair), max(pair)) for pair in rustworkx.max_weight_matching(graph, True, int))


def _seated(one: Contender, other: Contender) -> Pair:
    ones, others = one.reluctance(), other.reluctance()
    return (one.id, other.id) if ones[0] + others[1] <= ones[1] + others[0] else (other.id, one.id)


def _still_in(field: Iterable[Contender]) -> list[Contender]:
    if len(active := [player for player in field if not player.withdrawn]) < 2:
        raise bad_pairings(f"A round needs two players, and this tournament has {len(active)} to pair.")
    return active


def swiss(field: Sequence[Contender], lot: str) -> list[Pair]:
    """The leaders' table comes first. `lot` chooses among pairings that are equally good."""
    active = _still_in(field)
    Random(lot).shuffle(active)
    costs, count = _Costs(active), len(active)
    edges = [(a, b, costs.table(a, b)) for a, b in combinations(range(count), 2)]
    if count % 2:
        edges += [(a, count, costs.bye(a)) for a in range(count)]
    pairs = [(active[a], active[b]) for a, b in _cheapest(count + count % 2, edges) if b < count]
    pairs.sort(key=lambda pair: sorted((player.points for player in pair), reverse=True), reverse=True)
    return [_seated(*pair) for pair in pairs]


def is_best_swiss(field: Sequence[Contender], pairs: Sequence[Pair]) -> bool:
    """Whether no pairing is better by the Swiss aims, whichever of the equally good ones the lot gave."""
    active = _still_in(field)
    costs, index = _Costs(active), {player.id: n for n, player in enumerate(active)}

    def cost(pairs: Sequence[Pair]) -> int:
        out = index.keys() - {player for pair in pairs for player in pair}
        return sum(costs.table(index[a], index[b]) for a, b in pairs) + sum(costs.bye(index[player]) for player in out)

    return len(pairs) == len(active) // 2 and cost(pairs) == cost(swiss(active, ""))


def all_play_all(field: Sequence[Contender]) -> list[Pair]:
    """The next round of the circle method. Whoever it leaves idle, after a late entry or a withdrawal, plays a game
    that he still owes if he can."""
    _still_in(field)
    circle = [player for player in field if player.met or player.byes or not player.withdrawn]
    size, met = len(circle) + len(circle) % 2, [set(player.met) for player in circle]

    def owed(a: int, b: int) -> bool:
        return max(a, b) < len(circle) and not (circle[a].withdrawn or circle[b].withdrawn or circle[b].id in met[a])

    def turned(by: int) -> list[tuple[int, int]]:
        pairs = [(by, size - 1), *(((by + n) % (size - 1), (by - n) % (size - 1)) for n in range(1, size // 2))]
        return [pair for pair in pairs if owed(*pair)]

    pairs = max(map(turned, range(size - 1)), key=len)
    if not pairs:
        raise bad_pairings("Everyone has met everyone. End the tournament, or pair a further round as Swiss.")
    idle = sorted(set(range(len(circle))).difference(*pairs))
    pairs += _cheapest(len(circle), [(a, b, 0) for a, b in combinations(idle, 2) if owed(a, b)])
    return [_seated(circle[a], circle[b]) for a, b in pairs]
