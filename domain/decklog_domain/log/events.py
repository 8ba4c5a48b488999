"""The envelope, and the events that every game has whatever its ruleset."""

from typing import Annotated, Any, Generic, Literal, TypeAlias, TypeVar

from msgspec import Meta, Struct

from decklog_domain.kit.facts import Fact, Result
from decklog_domain.kit.names import Id, Name, Text

FORMAT = 1

Hex32: TypeAlias = Annotated[str, Meta(pattern=r"^[0-9a-f]{64}$(?!\n)")]
Count: TypeAlias = Annotated[int, Meta(ge=0, le=2**53 - 1)]
DiceMode: TypeAlias = Literal["server", "entered"]
DiceRuling: TypeAlias = Literal["keep", "fresh"]
Change: TypeAlias = bool | int | str | Annotated[tuple[bool | int | str, ...], Meta(max_length=100)] | None
Level: TypeAlias = Literal["cadet", "captain", "admiral"]
GivenBy: TypeAlias = Literal["routine", "standing_order", "built_in", "clock"]
Scores: TypeAlias = dict[Id, Annotated[int, Meta(ge=-(10**9), le=10**9)]]
LONGEST_CLOCK = 366 * 86_400
T = TypeVar("T")


class Event(Struct, gc=False):
    seq: int
    turn: int
    actor: str
    at: str
    hash: str
    data: Any


class Labels(Struct, frozen=True):
    """What the organiser calls a game. `players` maps a side to a name."""

    title: Text = ""
    tournament: Name | None = None
    round: Annotated[int, Meta(ge=1, le=1000)] | None = None
    table: Name | None = None
    players: dict[Id, Name] = {}


class Fixture(Struct, frozen=True, omit_defaults=True):
    """A game's place in a tournament that has a log. `players` maps a side to its player's id.

    With `awaits_players`, as in a league, no clock runs until each side has given an order or has turned up.
    """

    tournament: Id
    players: dict[Id, Id]
    awaits_players: bool = False


class TimeControl(Struct, frozen=True, forbid_unknown_fields=True):
    """A side's time runs while it is waited for, and gains `increment`, up to `seconds`, with each of its orders.

    When it runs out, the side forfeits or, with `suggestion`, the built-in player finishes that wait.
    """

    seconds: Annotated[int, Meta(ge=1, le=LONGEST_CLOCK)]
    increment: Annotated[int, Meta(ge=0, le=LONGEST_CLOCK)] = 0
    expiry: Literal["forfeit", "suggestion"] = "forfeit"


class Origin(Struct, frozen=True):
    """The `game` and event at which a fork was made. `original` is the real game, should that one be a fork too."""

    game: Id
    seq: Count
    hash: Hex32
    original: Id


class GameCreated(Fact, Generic[T], frozen=True):
    """Always first. `setup` freezes the scenario and the tables after house rules."""

    game: str
    format: int
    ruleset: str
    revision: int
    dice: DiceMode
    disputes_allowed: Count
    billing: Labels
    setup: T
    commitment: str | None = None
    clock: TimeControl | None = None
    built_in: tuple[str, ...] = ()
    fixture: Fixture | None = None
    forked_from: Origin | None = None
    level: Level = "captain"


class Deployed(Fact, Generic[T], frozen=True):
    """Always second: every unit, where it starts."""

    units: tuple[T, ...]


class Forked(Fact, Generic[T], frozen=True):
    """Third in a fork, and in no other game: the position that it starts from."""

    position: T


class OrderGiven(Fact, Generic[T], frozen=True):
    """An accepted order. Its consequences follow. `given_by` is set when the server gave it for the side."""

    order: T
    request_id: str
    given_by: GivenBy | None = None


class SeedRevealed(Fact, frozen=True):
    """The seed of this order's server dice, and the promise of the next."""

    seed: str
    request_id: str
    commitment: str


class DiceRolled(Fact, frozen=True):
    """One roll. `kept_from` is the seq where kept faces first fell."""

    purpose: str
    die: str
    faces: tuple[int, ...]
    source: Literal["server", "entered", "kept"]
    kept_from: int | None = None


class GameEnded(Fact, frozen=True):
    """The result, until an undo or an amendment changes it."""

    result: Result


class Undone(Fact, frozen=True):
    """Play goes on from the position at `to_seq`. `dispute` or `take_back` is set when this settles one."""

    to_seq: int
    reason: str
    dice: DiceRuling
    dispute: int | None = None
    take_back: int | None = None


class Verdict(Struct, frozen=True, forbid_unknown_fields=True):
    """A result set by the umpire. `winner` is null for a draw; without `scores`, they stay as they stand."""

    winner: Id | None
    scores: Scores | None = None


class Amendment(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """Either `changes` to a `unit`, or a `result`."""

    unit: Id | None = None
    changes: Annotated[dict[Id, Change], Meta(max_length=50)] | None = None
    result: Verdict | None = None


class Amended(Fact, frozen=True):
    """The umpire set something right. `dispute` is set when this settles one."""

    amendments: tuple[Amendment, ...]
    reason: str
    dispute: int | None = None


class Conceded(Fact, frozen=True):
    """The actor gave the game up."""

    reason: str


class TimeCalled(Fact, frozen=True):
    """The umpire had the game scored as it stood."""

    reason: str


class ForfeitAwarded(Fact, frozen=True):
    """The umpire gave the game against a side. `scores` replace those on the table."""

    against: str
    reason: str
    scores: Scores | None = None


class DisputeRaised(Fact, frozen=True):
    """The game pauses. This event's seq is the dispute's id."""

    turn: int
    reason: str


class DisputeWithdrawn(Fact, frozen=True):
    """The side that raised it dropped it."""

    dispute: int
    reason: str


class DisputeAccepted(Fact, frozen=True):
    """The opponent agreed, so the turn is undone and its dice kept."""

    dispute: int
    reason: str


class DisputeRuled(Fact, frozen=True):
    """The umpire's decision. If it is upheld, an Undone or an Amended follows."""

    dispute: int
    decision: Literal["uphold", "dismiss"]
    reason: str


class TokenReplaced(Fact, frozen=True):
    """The seat's earlier tokens no longer work."""

    seat: str
    reason: str


class SeedsRetired(Fact, frozen=True):
    """The promised seed is dropped unused for a new `commitment`. `former_key` is set when the secret changed."""

    reason: str
    commitment: str | None = None
    former_key: str | None = None


class TakeBackAsked(Fact, frozen=True):
    """The actor asks to take back its order at `order_seq`. This event's seq is the take-back's id."""

    order_seq: int


class TakeBackAccepted(Fact, frozen=True):
    """The opponent agreed, and an Undone follows."""

    take_back: int


class TakeBackRefused(Fact, frozen=True):
    """The opponent said no."""

    take_back: int


class TakeBackWithdrawn(Fact, frozen=True):
    """The side that asked for it thought again."""

    take_back: int


class ClockExpired(Fact, frozen=True):
    """That side's time ran out."""

    side: str


class TimeGiven(Fact, frozen=True):
    """The umpire added to a side's time."""

    side: str
    seconds: int
    reason: str


class OutageAllowed(Fact, frozen=True):
    """No server was up for this much of the time since the last request, and no clock is charged for it."""

    milliseconds: int


class TurnedUp(Fact, frozen=True):
    """That side's player told the tournament that he is ready to play."""

    side: str


class GameStopped(Fact, frozen=True):
    """Its table's result was set by hand. Orders are still taken, but no clock runs and nobody is reminded."""

    reason: str


class GameResumed(Fact, frozen=True):
    """That result was withdrawn."""

    reason: str


class GameClosed(Fact, frozen=True):
    """Its round is over or annulled, and the game takes no more writes."""

    reason: str


TAKE_BACK_EVENTS = (TakeBackAsked, TakeBackAccepted, TakeBackRefused, TakeBackWithdrawn)
DISPUTE_EVENTS = (DisputeRaised, DisputeWithdrawn, DisputeAccepted, DisputeRuled)
NEVER_STRUCK = (
    *(*DISPUTE_EVENTS, *TAKE_BACK_EVENTS, Undone, TokenReplaced, SeedsRetired),
    *(TimeGiven, OutageAllowed, TurnedUp, GameStopped, GameResumed, GameClosed),
)
"""These are about the log, not the position, so an undo leaves them standing."""

PLAIN_EVENTS: tuple[type[Fact], ...] = (
    *(SeedRevealed, DiceRolled, GameEnded, Amended, Conceded, TimeCalled, ForfeitAwarded, ClockExpired),
    *NEVER_STRUCK,
)
"""Those whose shape is the same in every ruleset."""

_OPENERS = {
    kind.__name__
    for kind in (GameCreated, OrderGiven, Amended, Conceded, TimeCalled, ForfeitAwarded, ClockExpired, *NEVER_STRUCK)
}


def opens_request(event_type: str, data: dict[str, Any]) -> bool:
    """How a reader of an export finds where each request begins."""
    settles = data.get("dispute") is not None or data.get("take_back") is not None
    return event_type in _OPENERS and not (event_type in ("Undone", "Amended") and settles)
