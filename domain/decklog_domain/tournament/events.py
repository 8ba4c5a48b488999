"""A tournament's events. They have a game's envelope, in which `turn` is the round; each request is one event.

Pairs (`players`, `scores`) are in the order of the round's sides. What people write (terms, scenarios, fleets) may hold
decimals and any keys, which a log may not, so it is kept as JSON text.
"""

from typing import Annotated, Literal, TypeAlias

from msgspec import Meta, Struct

from decklog_domain.kit.facts import Fact
from decklog_domain.kit.names import Id, Name, Text
from decklog_domain.kit.setup import Side
from decklog_domain.log.acts import Signed
from decklog_domain.tournament.settings import Score, Settings

FORMAT = 1
LONGEST_ROUND = 366 * 86_400
MOST_ADJUSTMENT = 10_000
ENTRANT = "entrant"
"""The actor who enters himself, with the tournament's entry link."""

Seconds: TypeAlias = Annotated[int, Meta(ge=0, le=LONGEST_ROUND)]
Adjustment: TypeAlias = Annotated[int, Meta(ge=-MOST_ADJUSTMENT, le=MOST_ADJUSTMENT)]
Method: TypeAlias = Literal["swiss", "all-play-all", "league", "given", "cut"]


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


class Outcome(Struct, frozen=True, omit_defaults=True, gc=False):
    """`winner` is a player, or null for a draw or where `both_lose`. `forfeit` says that he won by one."""

    winner: str | None
    scores: tuple[Score, Score]
    both_lose: bool = False
    forfeit: bool = False


class Settlement(Struct, frozen=True, gc=False):
    table: int
    outcome: Outcome


class GameHead(Struct, frozen=True, gc=False):
    """Where a game's log stood when the tournament closed it, and the result that it had there."""

    game: str
    seq: int
    hash: str
    outcome: Outcome | None


class PlayerAct(Fact, frozen=True, kw_only=True):
    """Something that a player may do. It is `signed` if he did it, and had claimed his seat with a key."""

    signed: Signed | None = None


class TournamentCreated(Fact, frozen=True):
    tournament: str
    format: int
    ruleset: Id
    settings: Settings
    revision: int = 1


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


class PlayerWithdrew(PlayerAct, frozen=True):
    """He is left out of later rounds. What he has played stands."""

    player: str
    reason: Text = ""


class PlayerCheckedIn(PlayerAct, frozen=True):
    """He is there to play; or, if not `present`, he was checked in by mistake."""

    player: str
    present: bool = True


class PointsAdjusted(Fact, frozen=True):
    """A penalty, a bonus or part of a bye, which is added to his points."""

    player: str
    points: Adjustment
    reason: Text


class PlayerReturned(Fact, frozen=True):
    player: str
    reason: Text = ""


class PlayerClaimed(Fact, frozen=True):
    """The actor's link no longer works. With a `public_key`, he signs his acts here and in his games from now on."""

    public_key: str | None = None


class SecretChanged(Fact, frozen=True):
    """The server has a new secret, so every link is new and every seat is free."""

    former_key: str
    reason: Text


class PlayerTokenReplaced(Fact, frozen=True):
    """His earlier tokens no longer work, and his seat is free to be claimed again."""

    player: str
    reason: Text = ""


class FleetSent(PlayerAct, frozen=True):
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


class FixturesAdded(Fact, frozen=True):
    """A league's round gains the tables of those who came late."""

    round: int
    tables: tuple[Seating, ...]


class PlayerTurnedUp(PlayerAct, frozen=True):
    """The actor is ready to play his league game at that table."""

    round: int
    table: int


class PlayersCorrected(Fact, frozen=True):
    """In a closed round, each had really taken the other's place. Games and results stay with the places."""

    round: int
    players: tuple[str, str]
    reason: Text


class CutMade(Fact, frozen=True):
    """The `seeds`, best first, go on to knock each other out. `closed` has the last round's games."""

    seeds: tuple[str, ...]
    closed: tuple[GameHead, ...] = ()


class CutAnnulled(Fact, frozen=True):
    reason: Text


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


class OverdueSettled(Fact, frozen=True):
    """The organiser set those `results` at once, and had the games at the tables in `called` scored as they stood."""

    round: int
    results: tuple[Settlement, ...]
    called: tuple[int, ...]
    reason: Text


class ResultRetracted(Fact, frozen=True):
    """The game's own result counts again."""

    round: int
    table: int
    reason: Text


class ResultReported(PlayerAct, frozen=True):
    """A player's word, which counts once his opponent confirms it."""

    round: int
    table: int
    outcome: Outcome


class ResultConfirmed(PlayerAct, frozen=True):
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
    *(PlayerCheckedIn, PointsAdjusted, PlayersCorrected, CutMade, CutAnnulled),
    *(FixturesAdded, PlayerTurnedUp, OverdueSettled, PlayerClaimed, SecretChanged),
)
