"""A tournament as its log has it. Replay applies facts and consults no rule: those are in `rules.py`."""

from collections.abc import Callable, Iterable
from typing import Any, Union

from msgspec import defstruct, json

from decklog_domain.errors import Refusal
from decklog_domain.kit.facts import Result
from decklog_domain.log.events import Event
from decklog_domain.tournament import events as e
from decklog_domain.tournament.records import Claim, Player, Round, Ruling, Table, Timer

_ENVELOPES: Any = tuple(
    defstruct(fact.__name__, [("data", fact)], bases=(Event,), tag=fact.__name__, tag_field="type") for fact in e.EVENTS
)
DECODER: json.Decoder[Event] = json.Decoder(Union[_ENVELOPES])  # noqa: UP007

_READERS: dict[bytes, Callable[[bytes], Any]] = {
    f'{fact.__name__}"}}'.encode(): json.Decoder(defstruct("Line", [("data", fact)], bases=(Event,))).decode
    for fact in e.EVENTS
}


def read_event(line: bytes) -> Event:
    """From a canonical line. Its `type` sorts last, so `DECODER` would scan it twice."""
    reader = _READERS.get(line[-40:].rpartition(b':"')[2], DECODER.decode)
    event: Event = reader(line)
    return event


class Tournament:
    def __init__(self, first: Event) -> None:
        created: e.TournamentCreated = first.data
        self.id, self.ruleset, self.settings = created.tournament, created.ruleset, created.settings
        self.created_at = first.at
        self.seq, self.hash = first.seq, first.hash
        self.players: dict[str, Player] = {}
        self.rounds: list[Round] = []
        """Without those that were annulled."""
        self.games: dict[str, Table] = {}
        """Every game that it created, those of annulled rounds and swapped tables too."""
        self.entry_open, self.entry_seq = False, 0
        self.closed = False

    @property
    def open_round(self) -> Round | None:
        return self.rounds[-1] if self.rounds and not self.rounds[-1].closed else None

    @property
    def active(self) -> list[Player]:
        return [player for player in self.players.values() if not player.withdrawn]

    def player(self, player: str) -> Player:
        if player not in self.players:
            raise Refusal("not_found", f"This tournament has no player `{player[:40]}`.")
        return self.players[player]

    def round(self, number: int) -> Round:
        if not 1 <= number <= len(self.rounds):
            raise Refusal("not_found", f"This tournament has no round {number}.")
        return self.rounds[number - 1]

    def table(self, round_number: int, number: int) -> Table:
        tables = self.round(round_number).tables
        if not 1 <= number <= len(tables):
            raise Refusal("not_found", f"Round {round_number} has no table {number}.")
        return tables[number - 1]

    def counts(self, table: Table) -> bool:
        """False once its round is annulled or its players are swapped."""
        tables = self.rounds[table.round - 1].tables if table.round <= len(self.rounds) else []
        return table.number <= len(tables) and tables[table.number - 1] is table

    def results_at(self, heads: Iterable[e.GameHead]) -> dict[str, Result | None]:
        """For the standings as they will be once those games are closed."""
        return {head.game: self.games[head.game].result_of(head.outcome) for head in heads}

    def apply(self, event: Event) -> None:
        self.seq, self.hash = event.seq, event.hash
        match fact := event.data:
            case e.PlayersEntered():
                for entrant in fact.players:
                    self.players[entrant.id] = Player(entrant.id, entrant.name, entrant.club)
            case e.ResultSet():
                self._rule(fact, Ruling(fact.outcome, "organiser", fact.reason))
            case e.ResultRetracted():
                self._rule(fact, None)
            case e.ResultReported():
                table = self.table(fact.round, fact.table)
                others = (claim for claim in table.claims if claim.player != event.actor)
                table.claims = (*others, Claim(event.seq, event.actor, fact.outcome))
            case e.ResultConfirmed():
                [claim] = (claim for claim in self.table(fact.round, fact.table).claims if claim.id == fact.report)
                self._rule(fact, Ruling(claim.outcome, "players", ""))
            case e.FleetSent():
                player = self.players[fact.player]
                player.fleet, player.fleet_round = fact, len(self.rounds)
            case e.PlayerRenamed():
                player = self.players[fact.player]
                player.name, player.club = fact.name, fact.club
            case e.PlayerWithdrew() | e.PlayerReturned():
                self.players[fact.player].withdrawn = isinstance(fact, e.PlayerWithdrew)
            case e.PlayerTokenReplaced():
                self.players[fact.player].token_seq = event.seq
            case e.SettingsChanged():
                self.settings = fact.settings
            case e.EntryOpened():
                self.entry_open, self.entry_seq = True, event.seq
            case e.EntryClosed():
                self.entry_open = False
            case e.TournamentClosed():
                self._close_round(fact.closed)
                self.closed, self.entry_open = True, False
            case _:
                self._apply_to_round(event)

    def _apply_to_round(self, event: Event) -> None:
        match fact := event.data:
            case e.RoundPaired():
                self._close_round(fact.closed)
                paired = Round(fact.round, fact.method, fact.title, fact.sides, fact.scenario, [], list(fact.byes))
                paired.tables = [self._seat(paired, seating) for seating in fact.tables]
                self.rounds.append(paired)
            case e.PlayersSwapped():
                self._close_games(fact.closed)
                paired, (one, other) = self.round(fact.round), fact.players
                for seating in fact.tables:
                    paired.tables[seating.table - 1] = self._seat(paired, seating)
                paired.byes = [{one: other, other: one}.get(player, player) for player in paired.byes]
            case e.TableAdded():
                paired = self.round(fact.round)
                paired.tables.append(self._seat(paired, fact.table))
                paired.byes = [player for player in paired.byes if player not in fact.table.players]
            case e.RoundAnnulled():
                self._close_games(fact.closed)
                self.rounds.pop()
            case e.TimerSet():
                timer = None if fact.seconds is None else Timer(fact.seconds, fact.running, event.at)
                self.round(fact.round).timer = timer
            case e.RoundTimeCalled():
                self.round(fact.round).timer = Timer(0, False, event.at)

    def _seat(self, paired: Round, seating: e.Seating) -> Table:
        first, second = seating.players
        fleets = (self.players[first].fleet, self.players[second].fleet) if self.settings.own_fleets else (None, None)
        self.games[seating.game] = table = Table(
            paired.number,
            seating.table,
            seating.game,
            seating.players,
            paired.sides,
            seating.hash,
            self.settings,
            fleets,
        )
        return table

    def _rule(self, fact: e.ResultSet | e.ResultRetracted | e.ResultConfirmed, ruling: Ruling | None) -> None:
        table = self.table(fact.round, fact.table)
        table.ruling, table.claims = ruling, ()

    def _close_games(self, heads: Iterable[e.GameHead]) -> None:
        for head in heads:
            table = self.games[head.game]
            table.head, table.claims = head, ()

    def _close_round(self, heads: Iterable[e.GameHead]) -> None:
        self._close_games(heads)
        if self.rounds:
            self.rounds[-1].closed = True
