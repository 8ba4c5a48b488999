"""The rules for pairing, changing and closing a round."""

from collections.abc import Iterable, Sequence

from decklog_domain.errors import BadDocument, Refusal
from decklog_domain.importing.documents import MOST_PROBLEMS
from decklog_domain.kit.facts import Fact
from decklog_domain.kit.wording import listed
from decklog_domain.tournament import cut, league
from decklog_domain.tournament import events as e
from decklog_domain.tournament.records import Pair, Round, Table
from decklog_domain.tournament.settings import MOST_ROUNDS
from decklog_domain.tournament.standings import best_players
from decklog_domain.tournament.state import Tournament, exchanged

MOST_GAMES = 10_000


def bad_pairings(*problems: str) -> BadDocument:
    return BadDocument("invalid_pairings", problems[:MOST_PROBLEMS])


def at_tables(numbers: Sequence[int]) -> str:
    """As "table 3", or "tables 1, 2 and 5"."""
    shown = [*map(str, numbers[:12]), *([f"{len(numbers) - 12} more"] if len(numbers) > 12 else [])]
    return f"table{'s' * (len(numbers) > 1)} {listed(shown)}"


def still_open(tournament: Tournament, number: int) -> Round:
    if (found := tournament.round(number)).closed:
        raise Refusal(
            "round_closed", f"Round {number} is closed. Only its results and who played where can still be corrected."
        )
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


def check_players(tournament: Tournament, players: Iterable[str], paired: Round | None = None) -> None:
    """Check that each of them can be seated in that round, or else in the next, and is named once."""
    problems, seen, settings = [], set[str](), tournament.settings_in(paired)
    for name in players:
        label = tournament.labels.get(name)
        if (player := tournament.players.get(name)) is None:
            problems.append(f"There is no player `{name[:40]}` in this tournament.")
        elif name in seen:
            problems.append(f"{label} is named twice.")
        elif player.withdrawn:
            problems.append(f"{label} has withdrawn.")
        elif not tournament.is_active(player):
            problems.append(f"{label} has not checked in.")
        elif (fleet := tournament.fleet_in(paired, name)) is None and settings.own_fleets:
            problems.append(f"{label} has no fleet yet.")
        elif fleet and fleet.points > (settings.points_limit or 2**53):
            problems.append(f"The fleet of {label} is over the limit of {settings.points_limit} points.")
        seen.add(name)
    if problems:
        raise bad_pairings(*problems)


def left_out(tournament: Tournament, pairs: Iterable[Pair]) -> tuple[str, ...]:
    seated = {player for pair in pairs for player in pair}
    return tuple(player.id for player in tournament.active if player.id not in seated)


def _check_two(tournament: Tournament, players: Pair) -> None:
    if players[0] == players[1] or not set(players) <= tournament.players.keys():
        raise bad_pairings("Name two different players of this tournament.")


def swapped(tournament: Tournament, number: int, players: Pair) -> list[tuple[Table, Pair]]:
    """Return the tables that change when two players take each other's places, each with its new pair."""
    paired = still_open(tournament, number)
    _check_two(tournament, players)
    tables = [table for table in paired.tables if not set(players).isdisjoint(table.players)]
    if paired.method in ("league", "cut") and not (tables := [t for t in tables if set(players) == set(t.players)]):
        raise bad_pairings(f"In a {paired.method}, only the two players of one table can change sides.")
    if not tables:
        raise bad_pairings(f"Neither player has a table in round {number}.")
    changes = [(table, (first, second)) for table in tables for first, second in [exchanged(table.players, players)]]
    if ruled := [table.number for table, _ in changes if table.ruling]:
        raise Refusal("play_begun", f"There is a result at {at_tables(ruled)}. Take it back first.")
    check_players(tournament, (player for _, pair in changes for player in pair), paired)
    return changes


def check_unseated(tournament: Tournament, number: int, players: Pair) -> None:
    paired = still_open(tournament, number)
    if paired.method in ("league", "cut"):
        raise bad_pairings(f"A {paired.method} makes its own tables, and takes no others.")
    check_players(tournament, players, paired)
    for player in players:
        if table := paired.table_of(player):
            raise bad_pairings(f"{tournament.labels[player]} is at table {table.number} already.")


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


def check_next_round(tournament: Tournament) -> None:
    if len(tournament.rounds) >= MOST_ROUNDS:
        raise Refusal("tournament_full", f"A tournament has {MOST_ROUNDS} rounds at most.")
    if not tournament.seeds and len(tournament.rounds) >= (
        planned := tournament.settings.planned_rounds or MOST_ROUNDS
    ):
        raise bad_pairings(f"Round {planned} was the last. Make a cut, end the tournament, or plan more rounds.")


def next_stage(tournament: Tournament, closed: Sequence[e.GameHead]) -> cut.Stage:
    if (stage := cut.next_stage(tournament, tournament.results_at(closed))) is None:
        raise bad_pairings("The cut is decided. End the tournament.")
    return stage


def check_enough(tournament: Tournament) -> None:
    if (count := len(tournament.active)) < 2:
        why = " Only those who have checked in count." * tournament.settings.check_in
        raise bad_pairings(f"A round needs two players, and this tournament has {count} to pair.{why}")


def check_league_size(players: int) -> None:
    if players > league.MOST_PLAYERS:
        raise Refusal("tournament_full", f"A league has {league.MOST_PLAYERS} players at most, not {players}.")


def _check_paired(tournament: Tournament, fact: e.RoundPaired) -> None:
    _check_closing(tournament, fact.closed)
    check_next_round(tournament)
    if fact.round != len(tournament.rounds) + 1 or not (fact.tables or fact.method == "cut"):
        raise bad_pairings(f"The next round is round {len(tournament.rounds) + 1}, and it needs a table.")
    pairs = [seating.players for seating in fact.tables]
    _check_new_games(tournament, fact.tables, range(1, len(pairs) + 1))
    if fact.method == "league":
        check_league_size(len(tournament.active))
        check_players(tournament, (player.id for player in tournament.active))
        if pairs != league.fixtures_owed(tournament):
            raise bad_pairings("A league's round holds each fixture once.")
    else:
        check_players(tournament, (player for pair in pairs for player in pair))
    if tournament.seeds or fact.method == "cut":
        stage = next_stage(tournament, fact.closed)
        if (fact.method, set(map(frozenset, pairs)), fact.byes) != (
            "cut",
            set(map(frozenset, stage.pairs)),
            stage.through,
        ):
            raise bad_pairings("In a cut, the best seed that is left meets the worst, and so on.")
    elif fact.byes != left_out(tournament, pairs):
        raise bad_pairings("The byes go to those who have no table and have not withdrawn.")


def seeds_for(tournament: Tournament, size: int, closed: Sequence[e.GameHead]) -> tuple[str, ...]:
    """Return the seeds of a cut of that size, as the standings will be once those games are closed."""
    if tournament.seeds:
        raise bad_pairings("The cut is made already.")
    if size < 2 or size & (size - 1):
        raise bad_pairings(f"A cut has 2, 4, 8 or another power of two players, not {size}.")
    if size > len(tournament.active):
        raise bad_pairings(f"A cut of {size} needs as many players, and {len(tournament.active)} are still in.")
    return best_players(tournament, tournament.results_at(closed), size)


def _check_fixtures(tournament: Tournament, fact: e.FixturesAdded) -> None:
    paired, pairs = still_open(tournament, fact.round), [seating.players for seating in fact.tables]
    if paired.method != "league" or pairs != league.fixtures_owed(tournament, paired):
        raise bad_pairings(f"These are not fixtures that round {fact.round} lacks.")
    check_league_size(len(tournament.active))
    _check_new_games(tournament, fact.tables, range(len(paired.tables) + 1, len(paired.tables) + len(pairs) + 1))


def _check_correction(tournament: Tournament, fact: e.PlayersCorrected) -> None:
    paired = tournament.round(fact.round)
    _check_two(tournament, fact.players)
    if not paired.closed:
        raise Refusal("round_open", f"Round {fact.round} is still open, so swap them.")
    if paired.method in ("league", "cut"):
        raise bad_pairings(f"Who meets whom in a {paired.method} can't be corrected. Set the tables' results.")
    if not any(player in paired.byes or paired.table_of(player) for player in fact.players):
        raise bad_pairings(f"Neither player had a table or a bye in round {fact.round}.")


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
        case e.FixturesAdded():
            _check_fixtures(tournament, fact)
        case e.PlayersCorrected():
            _check_correction(tournament, fact)
        case e.CutMade():
            _check_closing(tournament, fact.closed)
            if fact.seeds != seeds_for(tournament, len(fact.seeds), fact.closed):
                raise bad_pairings("The seeds of a cut are the best players who are still in, in their order.")
        case e.CutAnnulled():
            if not tournament.seeds or cut.cut_rounds(tournament):
                raise bad_pairings("Only a cut that has no round yet can be annulled. Annul its open round first.")
        case e.RoundAnnulled():
            _check_heads(still_open(tournament, fact.round).tables, fact.closed)
        case e.TimerSet() | e.RoundTimeCalled():
            still_open(tournament, fact.round)
        case e.TournamentClosed():
            _check_closing(tournament, fact.closed)
