"""A tournament's events. They have a game's envelope, in which `turn` is the round; each request is one event.

Pairs (`players`, `scores`) are in the order of the round's sides. What people write (terms, scenarios, fleets) may hold
decimals and any keys, which a log may not, so it is kept as JSON text.
"""

from typing import Annotated, Literal, TypeAlias

from msgspec import Meta, Struct

from decklog_domain.kit.facts import Fact
from decklog_domain.kit.names import Id, Name, Text
from decklog_domain.kit.setup import Side

FORMAT = 1
LONGEST_ROUND = 366 * 86_400
ENTRANT = "entrant"
"""The actor who enters himself, with the tournament's entry link."""

Points: TypeAlias = Annotated[int, Meta(ge=0, le=100)]
Score: TypeAlias = Annotated[int, Meta(ge=-(10**9), le=10**9)]
PointsLimit: TypeAlias = Annotated[int, Meta(ge=1, le=10**9)]
Seconds: TypeAlias = Annotated[int, Meta(ge=0, le=LONGEST_ROUND)]
System: TypeAlias = Literal["swiss", "all-play-all"]
Method: TypeAlias = Literal["swiss", "all-play-all", "given"]


class TournamentScoring(Struct, frozen=True, forbid_unknown_fields=True):
    """The points for each way that a player's round can end."""

    win: Points = 2
    draw: Points = 1
    loss: Points = 0
    bye: Points = 2


class Settings(Struct, frozen=True):
    """`terms` are those of each game. With `own_fleets`, the players' fleets take the place of a scenario's."""

    name: Name
    terms: str
    scoring: TournamentScoring = TournamentScoring()
    system: System = "swiss"
    public: bool = False
    own_fleets: bool = False
    points_limit: PointsLimit | None = None


class Entrant(Struct, frozen=True, omit_defaults=True, gc=False):
    id: Id
    name: Name
    club: Name | None = None


class Seating(Struct, frozen=True, gc=False):
    """`hash` is the game's, when it was created."""

    table: int
    game: str
    players: tuple[str, str]
    hash: str


class Outcome(Struct, frozen=True, gc=False):
    """`winner` is a player, or null for a draw."""

    winner: str | None
    scores: tuple[Score, Score]


class GameHead(Struct, frozen=True, gc=False):
    """Where a game's log stood when the tournament closed it, and the result that it had there."""

    game: str
    seq: int
    hash: str
    outcome: Outcome | None


class TournamentCreated(Fact, frozen=True):
    tournament: str
    format: int
    ruleset: Id
    settings: Settings


class SettingsChanged(Fact, frozen=True):
    """Games that exist keep their terms. Scoring applies to every round."""

    settings: Settings
    reason: Text


class EntryOpened(Fact, frozen=True):
    """Players may enter themselves, with a link that is new each time."""


class EntryClosed(Fact, frozen=True):
    pass


class PlayersEntered(Fact, frozen=True):
    players: tuple[Entrant, ...]


class PlayerRenamed(Fact, frozen=True):
    player: str
    name: Name
    club: Name | None = None


class PlayerWithdrew(Fact, frozen=True):
    """He is left out of later rounds. What he has played stands."""

    player: str
    reason: Text = ""


class PlayerReturned(Fact, frozen=True):
    player: str
    reason: Text = ""


class PlayerTokenReplaced(Fact, frozen=True):
    player: str
    reason: Text = ""


class FleetSent(Fact, frozen=True):
    """`typed` counts the units whose points are the sheet's own figure."""

    player: str
    units: str
    points: int
    typed: int = 0


class RoundPaired(Fact, frozen=True):
    """`closed` has the games of the round before, if it was still open. `scenario` is set if it is the round's own."""

    round: int
    method: Method
    title: str
    sides: tuple[Side, Side]
    tables: tuple[Seating, ...]
    byes: tuple[str, ...] = ()
    scenario: str | None = None
    closed: tuple[GameHead, ...] = ()


class PlayersSwapped(Fact, frozen=True):
    """Each takes the other's place. `tables` get new games, in place of those `closed`."""

    round: int
    players: tuple[str, str]
    tables: tuple[Seating, ...]
    closed: tuple[GameHead, ...]
    reason: Text = ""


class TableAdded(Fact, frozen=True):
    """For two players who had a bye, or came late."""

    round: int
    table: Seating


class RoundAnnulled(Fact, frozen=True):
    round: int
    reason: Text
    closed: tuple[GameHead, ...]


class TimerSet(Fact, frozen=True):
    """The round had that many `seconds` left, at this event's time. Null takes the timer away."""

    round: int
    seconds: Seconds | None
    running: bool


class RoundTimeCalled(Fact, frozen=True):
    """The games at those tables were scored as they stood."""

    round: int
    tables: tuple[int, ...]
    reason: Text


class ResultSet(Fact, frozen=True):
    """The organiser's word, which stands over the game's own result."""

    round: int
    table: int
    outcome: Outcome
    reason: Text


class ResultRetracted(Fact, frozen=True):
    """The game's own result counts again."""

    round: int
    table: int
    reason: Text


class ResultReported(Fact, frozen=True):
    """A player's word, which counts once his opponent confirms it."""

    round: int
    table: int
    outcome: Outcome


class ResultConfirmed(Fact, frozen=True):
    """`report` is the seq of the opponent's ResultReported."""

    round: int
    table: int
    report: int


class TournamentClosed(Fact, frozen=True):
    closed: tuple[GameHead, ...] = ()


EVENTS: tuple[type[Fact], ...] = (
    *(TournamentCreated, SettingsChanged, EntryOpened, EntryClosed, TournamentClosed),
    *(PlayersEntered, PlayerRenamed, PlayerWithdrew, PlayerReturned, PlayerTokenReplaced, FleetSent),
    *(RoundPaired, PlayersSwapped, TableAdded, RoundAnnulled, TimerSet, RoundTimeCalled),
    *(ResultSet, ResultRetracted, ResultReported, ResultConfirmed),
)
