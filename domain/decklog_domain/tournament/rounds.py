"""The rules for pairing, changing and closing a round."""

from collections.abc import Iterable, Sequence
from typing import TypeAlias

from decklog_domain.errors import BadDocument, Refusal
from decklog_domain.importing.documents import MOST_PROBLEMS
from decklog_domain.kit.facts import Fact
from decklog_domain.kit.wording import listed
from decklog_domain.tournament import events as e
from decklog_domain.tournament.records import Round, Table
from decklog_domain.tournament.state import Tournament

MOST_ROUNDS, MOST_GAMES = 100, 10_000
Pair: TypeAlias = tuple[str, str]


def bad_pairings(*problems: str) -> BadDocument:
    return BadDocument("invalid_pairings", problems[:MOST_PROBLEMS])


def at_tables(numbers: Sequence[int]) -> str:
    """As "table 3", or "tables 1, 2 and 5"."""
    shown = [*map(str, numbers[:12]), *([f"{len(numbers) - 12} more"] if len(numbers) > 12 else [])]
    return f"table{'s' * (len(numbers) > 1)} {listed(shown)}"


def still_open(tournament: Tournament, number: int) -> Round:
    if (found := tournament.round(number)).closed:
        raise Refusal("round_closed", f"Round {number} is closed. Only its tables' results can still be corrected.")
    return found


def check_finished(number: int, unfinished: Sequence[int], disputed: Sequence[int] = ()) -> None:
    causes = [
        f"{cause} at {at_tables(tables)}"
        for cause, tables in (("no result", unfinished), ("an open dispute", disputed))
        if tables
    ]
    if causes:
        detail = f"Round {number} is not over: there is {listed(causes)}."
        raise Refusal("round_open", detail, tables=sorted({*unfinished, *disputed}))


def check_players(tournament: Tournament, players: Iterable[str]) -> None:
    """That each of them can be seated, and is named once."""
    problems, seen, settings = [], set[str](), tournament.settings
    for name in players:
        if (player := tournament.players.get(name)) is None:
            problems.append(f"There is no player `{name[:40]}` in this tournament.")
        elif name in seen:
            problems.append(f"{player.name} is named twice.")
        elif player.withdrawn:
            problems.append(f"{player.name} has withdrawn.")
        elif settings.own_fleets and player.fleet is None:
            problems.append(f"{player.name} has no fleet yet.")
        elif settings.own_fleets and player.fleet and player.fleet.points > (settings.points_limit or 2**53):
            problems.append(f"The fleet of {player.name} is over the limit of {settings.points_limit} points.")
        seen.add(name)
    if problems:
        raise bad_pairings(*problems)


def left_out(tournament: Tournament, pairs: Iterable[Pair]) -> tuple[str, ...]:
    seated = {player for pair in pairs for player in pair}
    return tuple(player.id for player in tournament.active if player.id not in seated)


def swapped(tournament: Tournament, number: int, players: Pair) -> list[tuple[Table, Pair]]:
    """The tables that change when two players take each other's places, each with its new pair."""
    paired, (one, other) = still_open(tournament, number), players
    if one == other or not {one, other} <= tournament.players.keys():
        raise bad_pairings("Name two different players of this tournament.")
    place = {one: other, other: one}
    changes = [
        (table, (place.get(table.players[0], table.players[0]), place.get(table.players[1], table.players[1])))
        for table in paired.tables
        if not place.keys().isdisjoint(table.players)
    ]
    if not changes:
        raise bad_pairings(f"Neither player has a table in round {number}.")
    if ruled := [table.number for table, _ in changes if table.ruling]:
        raise Refusal("play_begun", f"There is a result at {at_tables(ruled)}. Take it back first.")
    check_players(tournament, (player for _, pair in changes for player in pair))
    return changes


def check_unseated(tournament: Tournament, number: int, players: Pair) -> None:
    paired = still_open(tournament, number)
    check_players(tournament, players)
    for player in players:
        if table := paired.table_of(player):
            raise bad_pairings(f"{tournament.players[player].name} is at table {table.number} already.")


def check_room(tournament: Tournament, games: int) -> None:
    if len(tournament.games) + games > MOST_GAMES:
        raise Refusal("tournament_full", f"A tournament has {MOST_GAMES} games at most, with those annulled.")


def _check_new_games(tournament: Tournament, seatings: Sequence[e.Seating], numbers: Iterable[int]) -> None:
    check_room(tournament, len(seatings))
    games = {seating.game for seating in seatings}
    if len(games) < len(seatings) or not games.isdisjoint(tournament.games):
        raise bad_pairings("Each table needs a new game of its own.")
    if [seating.table for seating in seatings] != list(numbers):
        raise bad_pairings("The tables are not numbered in order.")


def _check_heads(tables: Sequence[Table], heads: Sequence[e.GameHead]) -> None:
    if [table.game for table in tables] != [head.game for head in heads]:
        raise Refusal("malformed_request", "The event must record the head of each game that it closes, and no other.")
    for table, head in zip(tables, heads, strict=True):
        if head.outcome and head.outcome.winner not in (*table.players, None):
            raise Refusal("invalid_result", f"The winner at table {table.number} did not play there.")


def _check_closing(tournament: Tournament, heads: Sequence[e.GameHead]) -> None:
    tables = tournament.open_round.tables if tournament.open_round else []
    _check_heads(tables, heads)
    unfinished = [table.number for table, head in zip(tables, heads, strict=True) if not (table.ruling or head.outcome)]
    check_finished(len(tournament.rounds), unfinished)


def _check_paired(tournament: Tournament, fact: e.RoundPaired) -> None:
    _check_closing(tournament, fact.closed)
    if len(tournament.rounds) >= MOST_ROUNDS:
        raise Refusal("tournament_full", f"A tournament has {MOST_ROUNDS} rounds at most.")
    if fact.round != len(tournament.rounds) + 1 or not fact.tables:
        raise bad_pairings(f"The next round is round {len(tournament.rounds) + 1}, and it needs a table.")
    pairs = [seating.players for seating in fact.tables]
    check_players(tournament, (player for pair in pairs for player in pair))
    _check_new_games(tournament, fact.tables, range(1, len(pairs) + 1))
    if fact.byes != left_out(tournament, pairs):
        raise bad_pairings("The byes go to those who have no table and have not withdrawn.")


def check(tournament: Tournament, fact: Fact) -> None:
    match fact:
        case e.RoundPaired():
            _check_paired(tournament, fact)
        case e.PlayersSwapped():
            changes = swapped(tournament, fact.round, fact.players)
            _check_heads([table for table, _ in changes], fact.closed)
            _check_new_games(tournament, fact.tables, (table.number for table, _ in changes))
            if [seating.players for seating in fact.tables] != [pair for _, pair in changes]:
                raise bad_pairings("The new tables are not the old ones with those two players exchanged.")
            if any(head.outcome for head in fact.closed):
                raise Refusal("play_begun", "Players can't be swapped at a table whose game has a result.")
        case e.TableAdded():
            check_unseated(tournament, fact.round, fact.table.players)
            _check_new_games(tournament, [fact.table], [len(tournament.round(fact.round).tables) + 1])
        case e.RoundAnnulled():
            _check_heads(still_open(tournament, fact.round).tables, fact.closed)
        case e.TimerSet() | e.RoundTimeCalled():
            still_open(tournament, fact.round)
        case e.TournamentClosed():
            _check_closing(tournament, fact.closed)
