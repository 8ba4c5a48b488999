"""What an archive's "valid" leaves out: all that rests on the organiser's word."""

from collections.abc import Iterator

from decklog_domain.kit.differences import differences
from decklog_domain.kit.names import ORGANISER
from decklog_domain.kit.wording import counted, listed
from decklog_domain.log.events import Event
from decklog_domain.tournament import events as e
from decklog_domain.tournament.records import Results
from decklog_domain.tournament.state import Tournament
from decklog_domain.tournament.wording import outcome_in_words, place_of, rematches


def _because(reason: str) -> str:
    return f" The reason given: “{reason[:200]}”" if reason else ""


def note_on(tournament: Tournament, event: Event) -> str | None:
    """Given the tournament as it stood before that event."""
    players = tournament.players
    match fact := event.data:
        case e.ResultSet():
            table = tournament.table(fact.round, fact.table)
            result = outcome_in_words(tournament, table, fact.outcome)
            return f"The organiser set the result of {place_of(table)}: {result}.{_because(fact.reason)}"
        case e.ResultRetracted():
            table = tournament.table(fact.round, fact.table)
            return f"The organiser took back the result of {place_of(table)}.{_because(fact.reason)}"
        case e.RoundAnnulled():
            return f"Round {fact.round} was annulled.{_because(fact.reason)}"
        case e.RoundPaired(method="given"):
            again = rematches(tournament, fact.round, (seating.players for seating in fact.tables))
            return " ".join([f"The pairings of round {fact.round} are the organiser's own.", *again[:10]])
        case e.PlayersSwapped():
            swapped = listed(players[player].name for player in fact.players)
            return f"{swapped} changed places in round {fact.round}.{_because(fact.reason)}"
        case e.PlayersCorrected():
            swapped = listed(players[player].name for player in fact.players)
            return f"After round {fact.round} closed, {swapped} were given each other's places.{_because(fact.reason)}"
        case e.PointsAdjusted():
            return f"The organiser gave {players[fact.player].name} {fact.points:+} in points.{_because(fact.reason)}"
        case e.CutAnnulled():
            return f"The cut was annulled.{_because(fact.reason)}"
        case e.OverdueSettled():
            set_by_hand = ((tournament.table(fact.round, each.table), each.outcome) for each in fact.results[:30])
            told = "".join(f"; {outcome_in_words(tournament, *each)}" for each in set_by_hand)
            count = counted(len(fact.results) + len(fact.called), "overdue table")
            return f"The organiser settled {count} of round {fact.round}{told}.{_because(fact.reason)}"
        case e.PlayerWithdrew() if event.actor == ORGANISER and tournament.rounds:
            return f"The organiser withdrew {players[fact.player].name}.{_because(fact.reason)}"
        case e.TableAdded():
            added = listed(players[player].name for player in fact.table.players)
            return f"A table was added to round {fact.round}, for {added}."
        case e.PlayerRenamed() if tournament.rounds and fact.name != players[fact.player].name:
            return f"{players[fact.player].name} was renamed {fact.name}."
        case e.FleetSent() if event.actor == ORGANISER and players[fact.player].claim:
            return f"The organiser sent a fleet for {players[fact.player].name}, who had claimed his seat."
        case e.FleetSent() if any(paired.table_of(fact.player) for paired in tournament.rounds):
            return f"The fleet of {players[fact.player].name} was changed after round {len(tournament.rounds)} began."
        case e.SettingsChanged() if tournament.rounds:
            changed = ", ".join(key for key, _, _ in differences(tournament.settings, fact.settings))
            return f"The settings changed after play began: {changed}.{_because(fact.reason)}"
    return None


def closing_notes(tournament: Tournament, results: Results) -> Iterator[str]:
    tables = [table for paired in tournament.rounds for table in paired.tables]
    if not tournament.closed:
        yield "The tournament had not ended, so these standings are not final."
    if unfinished := sum(table.outcome(results) is None for table in tables):
        yield f"{counted(unfinished, 'table has', 'tables have')} no result yet, and nothing is counted there."
    if agreed := sum(table.ruling is not None and table.ruling.by == "players" for table in tables):
        yield f"At {counted(agreed, 'table')} the result is the two players' word, and not a logged game's."
    for table in tables:
        own = table.own_outcome(results)
        if table.ruling and own and own != table.ruling.outcome:
            played = outcome_in_words(tournament, table, own)
            yield f"A result set by hand overrules the game at {place_of(table)}, in which {played}."
    fielded = (fleet for paired in tournament.rounds for fleet in paired.fleets.values())
    sent = (player.fleet for player in tournament.players.values() if player.fleet)
    if typists := dict.fromkeys(fleet.player for fleet in (*fielded, *sent) if fleet.typed):
        typed = [tournament.players[player].name for player in typists]
        yield f"Some points were typed, and are not the ruleset's own, in the fleets of {listed(typed[:30])}."
