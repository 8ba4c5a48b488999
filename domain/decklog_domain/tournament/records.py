"""What a tournament keeps of each player, table and round."""

from typing import Literal

from msgspec import Struct

from decklog_domain.kit.facts import Result
from decklog_domain.kit.setup import Side
from decklog_domain.log.times import milliseconds
from decklog_domain.tournament.events import FleetSent, GameHead, Method, Outcome, Settings


class Player(Struct, gc=False):
    """`fleet_round` is the number of rounds that had been paired when he sent his fleet.

    `token_seq` is the event that last replaced his token, if any did.
    """

    id: str
    name: str
    club: str | None
    withdrawn: bool = False
    token_seq: int = 0
    fleet: FleetSent | None = None
    fleet_round: int = 0


class Ruling(Struct, frozen=True):
    """A result from outside the game's log."""

    outcome: Outcome
    by: Literal["organiser", "players"]
    reason: str


class Claim(Struct, frozen=True):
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
    head: GameHead | None = None
    ruling: Ruling | None = None
    claims: tuple[Claim, ...] = ()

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
        return Outcome(winner, (result.scores.get(first, 0), result.scores.get(second, 0)))

    def result_of(self, outcome: Outcome | None) -> Result | None:
        """The other way about."""
        if outcome is None:
            return None
        scores = {side.id: score for side, score in zip(self.sides, outcome.scores, strict=True)}
        return Result(outcome.winner and self.side_of(outcome.winner), scores, "play", "")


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
    number: int
    method: Method
    title: str
    sides: tuple[Side, Side]
    scenario: str | None
    tables: list[Table]
    byes: list[str]
    timer: Timer | None = None
    closed: bool = False

    def table_of(self, player: str) -> Table | None:
        return next((table for table in self.tables if player in table.players), None)
