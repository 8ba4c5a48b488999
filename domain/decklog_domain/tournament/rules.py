"""Who may record what, and when. The server asks before it writes an event, and the auditor after reading one."""

from collections.abc import Sequence

from msgspec.structs import replace

from decklog_domain.errors import BadDocument, ClaimedTwice, Refusal
from decklog_domain.kit.facts import Fact
from decklog_domain.kit.names import ORGANISER
from decklog_domain.tournament import events as e
from decklog_domain.tournament import rounds
from decklog_domain.tournament.revisions import Fix
from decklog_domain.tournament.state import Tournament

MOST_PLAYERS = 1024
MOST_EVENTS = 100_000
MOST_EVENTS_FOR_PLAYERS = MOST_EVENTS // 2
"""So that players can never fill the log before the organiser has finished with it."""
LARGEST_LOG, PLAYERS_SHARE = 120 * 2**20, 2**20
"""In bytes: what keeps the log within the 128 MiB that an audit reads, and what one player may add to it."""


def check_size(actor: str, fact: Fact, log_bytes: int, his_bytes: int) -> None:
    """Refuse an event that would make the log, or its actor's part of it, that long. Players may fill half of it."""
    if actor not in (ORGANISER, e.ENTRANT) and his_bytes > PLAYERS_SHARE:
        detail = (
            f"A player's fleets and reports may come to {PLAYERS_SHARE // 2**20} MiB. Ask the organiser to send it."
        )
        raise Refusal("too_large", detail)
    must_go_in = isinstance(fact, e.TournamentClosed | e.SecretChanged)
    if log_bytes > LARGEST_LOG // (1 if actor == ORGANISER else 2) and not must_go_in:
        raise Refusal("too_large", f"The tournament's log is full: it has {log_bytes // 2**20} MiB.")


def check_open(tournament: Tournament) -> None:
    if tournament.closed:
        detail = "The tournament has ended. Only results, names, seatings, lost links and `public` can still change."
        raise Refusal("tournament_closed", detail)


def _outlasts_the_end(tournament: Tournament, fact: Fact) -> bool:
    if isinstance(fact, e.SettingsChanged):
        return fact.settings == replace(tournament.settings, public=fact.settings.public)
    corrections = e.ResultSet, e.ResultRetracted, e.PlayerRenamed, e.PlayersCorrected
    return isinstance(fact, (*corrections, e.PlayerTokenReplaced, e.SecretChanged))


def check(tournament: Tournament, actor: str, fact: Fact) -> None:
    """Raises a Refusal unless that event may come next."""
    if not _outlasts_the_end(tournament, fact):
        check_open(tournament)
    _check_actor(tournament, actor, fact)
    if tournament.seq >= (MOST_EVENTS if actor == ORGANISER else MOST_EVENTS_FOR_PLAYERS):
        raise Refusal("too_large", f"The tournament's log is full: it has {tournament.seq} events.")
    match fact:
        case e.TournamentCreated():
            raise Refusal("malformed_request", "A tournament is created once.")
        case e.PlayersEntered():
            _check_entry(tournament, fact.players)
        case e.PlayerReturned():
            _check_room_in_league(tournament, tournament.player(fact.player).withdrawn)
        case e.PlayerRenamed() | e.PlayerWithdrew() | e.PlayerTokenReplaced():
            tournament.player(fact.player)
        case e.PlayerCheckedIn():
            tournament.player(fact.player)
            if not tournament.settings.check_in:
                raise Refusal(
                    "malformed_request", "This tournament has no check-in. Its `check_in` setting starts one."
                )
        case e.PointsAdjusted():
            if not fact.points or abs(tournament.player(fact.player).adjustment + fact.points) > e.MOST_ADJUSTMENT:
                detail = f"An adjustment is not 0, and a player's come to {e.MOST_ADJUSTMENT:,} points at most."
                raise Refusal("malformed_request", detail)
        case e.FleetSent():
            _check_fleet(tournament, actor, fact)
        case e.PlayerTurnedUp():
            if rounds.still_open(tournament, fact.round).method != "league":
                raise Refusal("malformed_request", "Only a league's games wait for their players to turn up.")
        case e.OverdueSettled():
            rounds.still_open(tournament, fact.round)
            for settled in fact.results:
                _check_outcome(tournament.table(fact.round, settled.table).players, settled.outcome)
        case e.ResultSet():
            _check_outcome(tournament.table(fact.round, fact.table).players, fact.outcome)
        case e.ResultRetracted():
            _check_retraction(tournament, fact)
        case e.ResultReported() | e.ResultConfirmed():
            _check_report(tournament, actor, fact)
        case _:
            rounds.check(tournament, fact)


def _check_actor(tournament: Tournament, actor: str, fact: Fact) -> None:
    match fact:
        case e.ResultReported() | e.ResultConfirmed():
            if actor not in tournament.table(fact.round, fact.table).players:
                raise Refusal("wrong_seat", "Only a table's own players report or confirm its result.")
        case e.PlayerClaimed():
            if actor not in tournament.players:
                raise Refusal("wrong_seat", "Only a player claims his seat.")
            if claim := tournament.players[actor].claim:
                raise ClaimedTwice(claim.at)
        case e.PlayerTurnedUp():
            if actor not in tournament.table(fact.round, fact.table).players:
                raise Refusal("wrong_seat", "Only a table's own players turn up to it.")
        case e.FleetSent() | e.PlayerWithdrew() | e.PlayerCheckedIn() if actor != ORGANISER:
            if actor != fact.player:
                raise Refusal("wrong_seat", "A player may do this only for himself.")
        case e.PlayersEntered(players=[_]) if actor == e.ENTRANT:
            if not tournament.entry_open:
                raise Refusal("entry_closed", "Entry has closed. Ask the organiser to enter you.")
        case _ if actor != ORGANISER:
            raise Refusal("wrong_seat", "Only the organiser may do this.")


def _check_room_in_league(tournament: Tournament, more: int) -> None:
    if tournament.open_round and tournament.open_round.method == "league":
        rounds.check_league_size(len(tournament.active) + more)


def _check_entry(tournament: Tournament, entrants: Sequence[e.Entrant]) -> None:
    if len(tournament.players) + len(entrants) > MOST_PLAYERS:
        detail = f"A tournament has {MOST_PLAYERS} players at most, and this one has {len(tournament.players)}."
        raise Refusal("tournament_full", detail)
    _check_room_in_league(tournament, len(entrants))
    ids = {entrant.id for entrant in entrants} - {ORGANISER, e.ENTRANT}
    if len(ids) < len(entrants) or not ids.isdisjoint(tournament.players):
        raise Refusal("malformed_request", "Each player needs an id of his own.")


def _check_fleet(tournament: Tournament, actor: str, fact: e.FleetSent) -> None:
    player, limit = tournament.player(fact.player), tournament.settings.points_limit
    # A late entrant still sends his first fleet.
    if actor != ORGANISER and tournament.settings.fleets_locked and player.fleet:
        raise Refusal("fleets_locked", "Fleets are locked. Only the organiser can change yours.")
    if actor != ORGANISER and fact.typed and tournament.has(Fix.ONLY_THE_ORGANISER_TYPES_POINTS):
        raise BadDocument("invalid_fleet", ["Only the organiser can send a fleet with typed points."])
    if limit and fact.points > limit:
        detail = f"This fleet is worth {fact.points} points, {fact.points - limit} over the limit of {limit}."
        raise BadDocument("invalid_fleet", [detail])


def _check_outcome(players: tuple[str, str], outcome: e.Outcome) -> None:
    if outcome.winner not in (*players, None):
        raise Refusal("invalid_result", "The winner must be one of this table's two players, or null for a draw.")
    if (outcome.both_lose and outcome.winner) or (outcome.forfeit and not outcome.winner):
        raise Refusal("invalid_result", "With `both_lose` the winner is null, and a `forfeit` needs a winner.")


def _check_retraction(tournament: Tournament, fact: e.ResultRetracted) -> None:
    table = tournament.table(fact.round, fact.table)
    if table.ruling is None:
        raise Refusal("invalid_result", "This table has no result that was set by hand.")
    if table.head and table.head.outcome is None:
        raise Refusal("round_closed", "The round is closed, and this game has no result of its own. Set another.")


def _check_report(tournament: Tournament, actor: str, fact: e.ResultReported | e.ResultConfirmed) -> None:
    rounds.still_open(tournament, fact.round)
    table = tournament.table(fact.round, fact.table)
    if table.ruling:
        raise Refusal("needs_umpire", "This table has its result. Only the organiser can change it.")
    if isinstance(fact, e.ResultReported):
        _check_outcome(table.players, fact.outcome)
    elif not (report := next((report for report in table.reports if report.id == fact.report), None)):
        raise Refusal("stale", "That report has been changed. Look at the new one before you confirm it.")
    elif report.player == actor:
        raise Refusal("wrong_seat", "A report is confirmed by the opponent, not by the player who made it.")
