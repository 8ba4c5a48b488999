"""A tournament as its log has it. Replay applies facts and consults no rule: those are in `rules.py`."""

from collections.abc import Callable, Iterable
from functools import cached_property
from hashlib import sha256
from typing import Any, Union

from msgspec import defstruct, json

from decklog_domain.errors import Refusal
from decklog_domain.importing.people import told_apart
from decklog_domain.kit.facts import Result
from decklog_domain.log.events import Event
from decklog_domain.log.seating import Claim
from decklog_domain.tournament import events as e
from decklog_domain.tournament.records import Pair, Player, Report, Round, Ruling, Table, Timer
from decklog_domain.tournament.revisions import Fix
from decklog_domain.tournament.settings import Settings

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


def exchanged(players: Iterable[str], two: Pair) -> list[str]:
    """Return the players, with each of the two in the other's place."""
    return [two[two[0] == player] if player in two else player for player in players]


class Tournament:
    def __init__(self, first: Event) -> None:
        created: e.TournamentCreated = first.data
        self.id, self.ruleset, self.settings = created.tournament, created.ruleset, created.settings
        self.revision, self.created_at = created.revision, first.at
        self.seq, self.hash = first.seq, first.hash
        self.hashes = {first.seq: first.hash}
        self.reseated_at = 0
        """The seq of the last event after which a table's number may mean another game."""
        self.players: dict[str, Player] = {}
        self.rounds: list[Round] = []
        """Without those that were annulled."""
        self.games: dict[str, Table] = {}
        """Every game that it created, annulled and swapped ones too, with the players that it first seated."""
        self.seeds: tuple[str, ...] = ()
        """The players of the cut, best first, once it is made."""
        self.entry_open, self.entry_number = False, 0
        self.closed = False

    @cached_property
    def labels(self) -> dict[str, str]:
        """Each player's name, by id, with whatever tells him from his namesakes."""
        return told_apart((player.id, player.name, player.club) for player in self.players.values())

    def has(self, fix: Fix) -> bool:
        return fix.applies_to(self.revision)

    def token_number(self, seq: int, hash: str) -> int:
        """Return the number of the token that an event issues."""
        return int.from_bytes(sha256(hash.encode()).digest()[:6]) if self.has(Fix.LINKS_FOLLOW_THE_HASH) else seq

    @property
    def open_round(self) -> Round | None:
        return self.rounds[-1] if self.rounds and not self.rounds[-1].closed else None

    @property
    def active(self) -> list[Player]:
        return [player for player in self.players.values() if self.is_active(player)]

    def is_active(self, player: Player) -> bool:
        """Return whether he is to be paired: he has not withdrawn, and has checked in if he must."""
        return not player.withdrawn and (player.checked_in or not self.settings.check_in)

    def settings_in(self, paired: Round | None) -> Settings:
        """Return the settings for a new table of that round, or of the next."""
        return paired.settings if paired and self.has(Fix.ROUND_KEEPS_ITS_TERMS) else self.settings

    def fleet_in(self, paired: Round | None, player: str) -> e.FleetSent | None:
        """Return the fleet that he would field at a new table of that round, or of the next."""
        if not self.settings_in(paired).own_fleets:
            return None
        fixed = paired.fleets.get(player) if paired and self.has(Fix.ROUND_KEEPS_ITS_TERMS) else None
        return fixed or self.players[player].fleet

    def fielded(self, player: str) -> e.FleetSent | None:
        """Return the fleet that he has in his latest round, which is the only one that rivals may see."""
        return next((paired.fleets[player] for paired in reversed(self.rounds) if player in paired.fleets), None)

    def byes_score_in(self, paired: Round) -> bool:
        """Return whether being left out of that round is a bye, and not just a wait for an opponent."""
        system = paired.settings.system if paired.method == "given" else paired.method
        return system == "swiss" or (paired.method != "cut" and not self.has(Fix.WAITING_SCORES_NOTHING))

    def open_tables_of(self, player: str) -> list[Table]:
        return [table for table in self.open_round.tables if player in table.players] if self.open_round else []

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
        return table.number <= len(tables) and tables[table.number - 1].game == table.game

    def results_at(self, heads: Iterable[e.GameHead]) -> dict[str, Result | None]:
        """For the standings as they will be once those games are closed."""
        return {head.game: self.games[head.game].result_of(head.outcome) for head in heads}

    def apply(self, event: Event) -> None:
        self.seq, self.hash = event.seq, event.hash
        self.hashes[event.seq] = event.hash
        if event.actor in self.players:
            self.players[event.actor].last_act = event.seq
        if isinstance(event.data, e.PlayersSwapped | e.RoundAnnulled):
            self.reseated_at = event.seq
        if isinstance(event.data, e.PlayersEntered | e.PlayerRenamed):
            vars(self).pop("labels", None)
        match fact := event.data:
            case e.PlayersEntered():
                for entrant in fact.players:
                    self.players[entrant.id] = Player(entrant.id, entrant.name, entrant.club)
                    self.players[entrant.id].checked_in = bool(self.rounds)
            case e.PlayerCheckedIn():
                self.players[fact.player].checked_in = fact.present
            case e.PointsAdjusted():
                self.players[fact.player].adjustment += fact.points
            case e.OverdueSettled():
                for settled in fact.results:
                    table = self.table(fact.round, settled.table)
                    table.ruling, table.reports = Ruling(settled.outcome, "organiser", fact.reason), ()
            case e.ResultSet():
                self._rule(fact, Ruling(fact.outcome, "organiser", fact.reason))
            case e.ResultRetracted():
                self._rule(fact, None)
            case e.ResultReported():
                table = self.table(fact.round, fact.table)
                others = (report for report in table.reports if report.player != event.actor)
                table.reports = (*others, Report(event.seq, event.actor, fact.outcome))
            case e.ResultConfirmed():
                [report] = (report for report in self.table(fact.round, fact.table).reports if report.id == fact.report)
                self._rule(fact, Ruling(report.outcome, "players", ""))
            case e.FleetSent():
                player = self.players[fact.player]
                player.fleet, player.fleet_round = fact, len(self.rounds)
            case e.PlayerRenamed():
                player = self.players[fact.player]
                player.name, player.club = fact.name, fact.club
            case e.PlayerWithdrew() | e.PlayerReturned():
                self.players[fact.player].withdrawn = isinstance(fact, e.PlayerWithdrew)
            case e.PlayerTokenReplaced():
                player = self.players[fact.player]
                player.claim, player.token_number = None, self.token_number(event.seq, event.hash)
            case e.PlayerClaimed():
                player = self.players[event.actor]
                player.claim = Claim(event.seq, event.at, fact.public_key, player.token_number)
                player.token_number = self.token_number(event.seq, event.hash)
                for table in self.open_tables_of(player.id):
                    table.claims += ((table.side_of(player.id), fact.public_key, False),)
            case e.SecretChanged():
                for player in self.players.values():
                    player.claim = None
            case e.SettingsChanged():
                self.settings = fact.settings
            case e.EntryOpened():
                self.entry_open, self.entry_number = True, self.token_number(event.seq, event.hash)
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
                named = fact.round, fact.method, fact.title, fact.sides, fact.scenario
                paired = Round(*named, [], list(fact.byes), self.settings, {})
                paired.tables = [self._seat(paired, seating) for seating in fact.tables]
                for player in fact.byes:
                    self._field(paired, player)
                self.rounds.append(paired)
            case e.PlayersSwapped():
                self._close_games(fact.closed)
                paired = self.round(fact.round)
                for seating in fact.tables:
                    paired.tables[seating.table - 1] = self._seat(paired, seating)
                byes = exchanged(paired.byes, fact.players)
                if self.has(Fix.NO_BYE_FOR_THE_WITHDRAWN):
                    byes = [player for player in byes if player in paired.byes or self.is_active(self.players[player])]
                paired.byes = byes
            case e.PlayersCorrected():
                paired = self.round(fact.round)
                paired.byes = exchanged(paired.byes, fact.players)
                for n, table in enumerate(paired.tables):
                    first, second = exchanged(table.players, fact.players)
                    if (first, second) != table.players:
                        paired.tables[n] = table.with_players((first, second))
            case e.TableAdded():
                paired = self.round(fact.round)
                paired.tables.append(self._seat(paired, fact.table))
                paired.byes = [player for player in paired.byes if player not in fact.table.players]
            case e.FixturesAdded():
                paired = self.round(fact.round)
                paired.tables += [self._seat(paired, seating) for seating in fact.tables]
            case e.CutMade():
                self._close_round(fact.closed)
                self.seeds = fact.seeds
            case e.CutAnnulled():
                self.seeds = ()
            case e.RoundAnnulled():
                self._close_games(fact.closed)
                self.rounds.pop()
            case e.TimerSet():
                timer = None if fact.seconds is None else Timer(fact.seconds, fact.running, event.at)
                self.round(fact.round).timer = timer
            case e.RoundTimeCalled():
                self.round(fact.round).timer = Timer(0, False, event.at)

    def _field(self, paired: Round, player: str) -> e.FleetSent | None:
        """Note that he takes part in the round, and return the fleet that he does so with."""
        self.players[player].checked_in = True
        if fleet := self.fleet_in(paired, player):
            paired.fleets[player] = fleet
        return fleet

    def _seat(self, paired: Round, seating: e.Seating) -> Table:
        first, second = seating.players
        self.games[seating.game] = table = Table(
            *(paired.number, seating.table, seating.game, seating.players, paired.sides, seating.hash),
            settings=self.settings_in(paired),
            fleets=(self._field(paired, first), self._field(paired, second)),
            revision=self.revision,
        )
        claims = ((table.side_of(player), self.players[player].claim) for player in seating.players)
        table.claims = tuple((side, claim.public_key, True) for side, claim in claims if claim)
        return table

    def _rule(self, fact: e.ResultSet | e.ResultRetracted | e.ResultConfirmed, ruling: Ruling | None) -> None:
        table = self.table(fact.round, fact.table)
        table.ruling, table.reports = ruling, ()

    def _close_games(self, heads: Iterable[e.GameHead]) -> None:
        for head in heads:
            table = self.games[head.game]
            table.head, table.reports = head, ()

    def _close_round(self, heads: Iterable[e.GameHead]) -> None:
        self._close_games(heads)
        if self.rounds:
            self.rounds[-1].closed = True
