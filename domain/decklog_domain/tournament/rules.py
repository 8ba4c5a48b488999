"""Who may record what, and when. The server asks before it writes an event, and the auditor after reading one."""

from collections.abc import Sequence

from decklog_domain.errors import BadDocument, Refusal
from decklog_domain.kit.facts import Fact
from decklog_domain.kit.names import ORGANISER
from decklog_domain.tournament import events as e
from decklog_domain.tournament import rounds
from decklog_domain.tournament.state import Tournament

MOST_PLAYERS = 1024
MOST_EVENTS = 100_000
MOST_EVENTS_FOR_PLAYERS = MOST_EVENTS // 2
"""So that players can never fill the log before the organiser has finished with it."""


def check_open(tournament: Tournament) -> None:
    if tournament.closed:
        detail = "The tournament has ended. Only a table's result or a player's name can still be corrected."
        raise Refusal("tournament_closed", detail)


def check(tournament: Tournament, actor: str, fact: Fact) -> None:
    """Raises a Refusal unless that event may come next."""
    if not isinstance(fact, e.ResultSet | e.ResultRetracted | e.PlayerRenamed):
        check_open(tournament)
    _check_actor(tournament, actor, fact)
    if tournament.seq >= (MOST_EVENTS if actor == ORGANISER else MOST_EVENTS_FOR_PLAYERS):
        raise Refusal("too_large", f"The tournament's log is full: it has {tournament.seq} events.")
    match fact:
        case e.TournamentCreated():
            raise Refusal("malformed_request", "A tournament is created once.")
        case e.PlayersEntered():
            _check_entry(tournament, fact.players)
        case e.PlayerRenamed() | e.PlayerWithdrew() | e.PlayerReturned() | e.PlayerTokenReplaced():
            tournament.player(fact.player)
        case e.FleetSent():
            tournament.player(fact.player)
            if (limit := tournament.settings.points_limit) and fact.points > limit:
                detail = f"This fleet is worth {fact.points} points, {fact.points - limit} over the limit of {limit}."
                raise BadDocument("invalid_fleet", [detail])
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
        case e.FleetSent() if actor != ORGANISER:
            if actor != fact.player:
                raise Refusal("wrong_seat", "A player may send only his own fleet.")
        case e.PlayersEntered(players=[_]) if actor == e.ENTRANT:
            if not tournament.entry_open:
                raise Refusal("entry_closed", "Entry has closed. Ask the organiser to enter you.")
        case _ if actor != ORGANISER:
            raise Refusal("wrong_seat", "Only the organiser may do this.")


def _check_entry(tournament: Tournament, entrants: Sequence[e.Entrant]) -> None:
    if len(tournament.players) + len(entrants) > MOST_PLAYERS:
        detail = f"A tournament has {MOST_PLAYERS} players at most, and this one has {len(tournament.players)}."
        raise Refusal("tournament_full", detail)
    ids = {entrant.id for entrant in entrants} - {ORGANISER, e.ENTRANT}
    if len(ids) < len(entrants) or not ids.isdisjoint(tournament.players):
        raise Refusal("malformed_request", "Each player needs an id of his own.")


def _check_outcome(players: tuple[str, str], outcome: e.Outcome) -> None:
    if outcome.winner not in (*players, None):
        raise Refusal("invalid_result", "The winner must be one of this table's two players, or null for a draw.")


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
    elif not (claim := next((claim for claim in table.claims if claim.id == fact.report), None)):
        raise Refusal("stale", "That report has been changed. Look at the new one before you confirm it.")
    elif claim.player == actor:
        raise Refusal("wrong_seat", "A report is confirmed by the opponent, not by the player who made it.")
