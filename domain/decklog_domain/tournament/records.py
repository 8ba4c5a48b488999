"""What a tournament keeps of each player, table and round."""

from collections.abc import Mapping
from typing import Literal, TypeAlias

from msgspec import Struct
from msgspec.structs import replace

from decklog_domain.kit.facts import Result
from decklog_domain.kit.setup import Side
from decklog_domain.log.seating import Claim
from decklog_domain.log.times import milliseconds
from decklog_domain.tournament.events import FleetSent, GameHead, Method, Outcome
from decklog_domain.tournament.revisions import Fix
from decklog_domain.tournament.settings import Settings

Pair: TypeAlias = tuple[str, str]
Results: TypeAlias = Mapping[str, Result | None]
"""The present results of the games that are not closed, by id. A closed game's is in the tournament's own log."""


class Player(Struct, gc=False):
    """`fleet_round` is the number of rounds that had been paired when he sent his fleet.

    `token_number` names the token that he has now, and is 0 for his first. `last_act` is a seq.
    """

    id: str
    name: str
    club: str | None
    withdrawn: bool = False
    token_number: int = 0
    fleet: FleetSent | None = None
    fleet_round: int = 0
    checked_in: bool = False
    adjustment: int = 0
    claim: Claim | None = None
    last_act: int = 0


class Ruling(Struct, frozen=True):
    """A result from outside the game's log."""

    outcome: Outcome
    by: Literal["organiser", "players"]
    reason: str


class Report(Struct, frozen=True):
    """A result that a player has reported. Its `id` is the seq of that event."""

    id: int
    player: str
    outcome: Outcome


class Table(Struct, gc=False):
    """`settings` and `fleets` are those that its game was created with; `head` is set once it is closed."""

    round: int
    number: int
    game: str
    players: tuple[str, str]
    sides: tuple[Side, Side]
    first_hash: str
    settings: Settings
    fleets: tuple[FleetSent | None, FleetSent | None]
    revision: int
    head: GameHead | None = None
    ruling: Ruling | None = None
    reports: tuple[Report, ...] = ()
    claims: tuple[tuple[str, str | None, bool], ...] = ()
    """Each claim that its game must hold: the side, its key, and whether it was made before the game was created."""

    def side_of(self, player: str) -> str:
        return self.sides[self.players.index(player)].id

    def opponent_of(self, player: str) -> str:
        return self.players[self.players[0] == player]

    def outcome_of(self, result: Result | None) -> Outcome | None:
        """Its game's result, told of players and not of sides."""
        if result is None:
            return None
        first, second = self.sides[0].id, self.sides[1].id
        winner = None if result.winner is None else self.players[result.winner != first]
        forfeit = result.by == "forfeit"
        return Outcome(
            winner,
            (result.scores.get(first, 0), result.scores.get(second, 0)),
            both_lose=forfeit and winner is None,
            forfeit=forfeit and winner is not None and Fix.FORFEIT_IS_A_BYE_HAD.applies_to(self.revision),
        )

    def result_of(self, outcome: Outcome | None) -> Result | None:
        """The other way about."""
        if outcome is None:
            return None
        scores = {side.id: score for side, score in zip(self.sides, outcome.scores, strict=True)}
        winner = outcome.winner and self.side_of(outcome.winner)
        return Result(winner, scores, "forfeit" if outcome.forfeit or outcome.both_lose else "play", "")

    def own_outcome(self, results: Results) -> Outcome | None:
        """Return what its game says, whatever was set by hand."""
        return self.head.outcome if self.head else self.outcome_of(results.get(self.game))

    def outcome(self, results: Results) -> Outcome | None:
        """Return the result that counts."""
        return self.ruling.outcome if self.ruling else self.own_outcome(results)

    def with_players(self, players: Pair) -> "Table":
        """Return a copy with those players in its seats, each of whom takes over his seat's result."""

        def moved(outcome: Outcome) -> Outcome:
            return replace(outcome, winner=outcome.winner and players[self.players.index(outcome.winner)])

        head, ruling = self.head, self.ruling
        return replace(
            self,
            players=players,
            head=replace(head, outcome=moved(head.outcome)) if head and head.outcome else head,
            ruling=ruling and replace(ruling, outcome=moved(ruling.outcome)),
        )


class Timer(Struct, frozen=True):
    """The round had that many `seconds` left `at` that time."""

    seconds: int
    running: bool
    at: str

    @property
    def ends_at(self) -> int | None:
        """In milliseconds, or None while it is paused."""
        return milliseconds(self.at) + 1000 * self.seconds if self.running else None

    def seconds_left(self, now: int) -> int:
        return self.seconds if self.ends_at is None else max(0, -((now - self.ends_at) // 1000))


class Round(Struct):
    """`settings` are those that it was paired under, and `fleets` are those that its players field, by player."""

    number: int
    method: Method
    title: str
    sides: tuple[Side, Side]
    scenario: str | None
    tables: list[Table]
    byes: list[str]
    settings: Settings
    fleets: dict[str, FleetSent]
    timer: Timer | None = None
    closed: bool = False

    def table_of(self, player: str) -> Table | None:
        return next((table for table in self.tables if player in table.players), None)
