"""The envelope, and the events that every game has whatever its ruleset."""

from typing import Annotated, Any, Generic, Literal, TypeAlias, TypeVar

from msgspec import Meta, Struct

from decklog_domain.kit.facts import Fact, Result
from decklog_domain.kit.names import Id, Name, Text
from decklog_domain.log.acts import APPOINTMENTS, Act, OrderAct, SeatClaimed

FORMAT, WITNESSED_FORMAT = 1, 2

Hex32: TypeAlias = Annotated[str, Meta(pattern=r"^[0-9a-f]{64}$(?!\n)")]
Count: TypeAlias = Annotated[int, Meta(ge=0, le=2**53 - 1)]
DiceMode: TypeAlias = Literal["server", "entered"]
DiceRuling: TypeAlias = Literal["keep", "fresh"]
Change: TypeAlias = bool | int | str | Annotated[tuple[bool | int | str, ...], Meta(max_length=100)] | None
Level: TypeAlias = Literal["cadet", "captain", "admiral"]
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


class Witness(Struct, frozen=True):
    """Another server, whose signature goes into the dice. Its `url` is for readers: no program calls it from here."""

    url: str
    public_key: str


class Statement(Struct, frozen=True):
    """The witness's word that the log's step `number` is the event with that `hash`."""

    number: int
    hash: str
    signature: str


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
    log_revision: int = 1
    blind: bool = False
    witness: Witness | None = None


class Deployed(Fact, Generic[T], frozen=True):
    """Always second: every unit, where it starts."""

    units: tuple[T, ...]


class Forked(Fact, Generic[T], frozen=True):
    """Third in a fork, and in no other game: the position that it starts from."""

    position: T


class OrderPartGiven(OrderAct[T], Generic[T], frozen=True):
    """One seat's part of an order that covers the whole fleet. The order is carried out when all are in."""


class OrderLodged(OrderAct[T], Generic[T], frozen=True):
    """An order that needs new dice, stored before the witness signs for them. An OrderGiven repeats it."""

    parts: tuple[int, ...] = ()


class OrderGiven(OrderAct[T], Generic[T], frozen=True):
    """An accepted order, whose consequences follow.

    `parts` are the seqs of those that it was made from. `device_dice` are the places, among its entered faces, of
    those that the player had his device roll.
    """

    parts: tuple[int, ...] = ()
    device_dice: tuple[int, ...] = ()


class SeedRevealed(Fact, frozen=True):
    """The seed of this order's server dice, and the promise of the next."""

    seed: str
    request_id: str
    commitment: str
    witness: Statement | None = None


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


class Conceded(Act, frozen=True):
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


class DisputeRaised(Act, frozen=True):
    """The game pauses. This event's seq is the dispute's id."""

    turn: int
    reason: str


class DisputeWithdrawn(Act, frozen=True):
    """The side that raised it dropped it."""

    dispute: int
    reason: str


class DisputeAccepted(Act, frozen=True):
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


class TakeBackAsked(Act, frozen=True):
    """The actor asks to take back its order at `order_seq`. This event's seq is the take-back's id."""

    order_seq: int


class TakeBackAccepted(Act, frozen=True):
    """The opponent agreed, and an Undone follows."""

    take_back: int


class TakeBackRefused(Act, frozen=True):
    """The opponent said no."""

    take_back: int


class TakeBackWithdrawn(Act, frozen=True):
    """The side that asked for it thought again."""

    take_back: int


class DrawOffered(Act, frozen=True):
    """The actor offers a draw. This event's seq is the offer's id."""


class DrawAccepted(Act, frozen=True):
    """The opponent agreed, and a GameEnded follows."""

    draw: int


class DrawRefused(Act, frozen=True):
    """The opponent said no."""

    draw: int


class DrawWithdrawn(Act, frozen=True):
    """The side that offered it thought again."""

    draw: int


class Unsealed(Fact, frozen=True):
    """The umpire, who was blind, sees every secret from now on."""

    reason: str


class WitnessRuled(Fact, frozen=True):
    """The umpire has play go on with that `witness`, whose next statement follows `number`, or with none."""

    reason: str
    number: int
    witness: Witness | None = None


class ClockExpired(Fact, frozen=True):
    """That side's time ran out and, with `both`, its opponent's at the same instant."""

    side: str
    both: bool = False


class TimeGiven(Fact, frozen=True):
    """The umpire added to a side's time."""

    side: str
    seconds: int
    reason: str


class OutageAllowed(Fact, frozen=True):
    """No server was up for this much of the time since the last request, and no clock is charged for it."""

    milliseconds: int


class TimeSetBack(Fact, frozen=True):
    """The last request was stamped by a clock that was ahead. The clocks run on from this one's time."""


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
DRAW_OFFERS = (DrawOffered, DrawRefused, DrawWithdrawn)
NEVER_STRUCK = (
    *(*DRAW_OFFERS, *APPOINTMENTS, SeatClaimed, Unsealed, WitnessRuled),
    *(*DISPUTE_EVENTS, *TAKE_BACK_EVENTS, Undone, TokenReplaced, SeedsRetired),
    *(TimeGiven, OutageAllowed, TimeSetBack, TurnedUp, GameStopped, GameResumed, GameClosed),
)
"""These are about the log, not the position, so an undo leaves them standing."""

PLAIN_EVENTS: tuple[type[Fact], ...] = (
    *(SeedRevealed, DiceRolled, GameEnded, Amended, Conceded, TimeCalled, ForfeitAwarded, ClockExpired, DrawAccepted),
    *NEVER_STRUCK,
)
"""Those whose shape is the same in every ruleset."""

ORDER_EVENTS: tuple[type[Fact], ...] = (OrderPartGiven, OrderLodged, OrderGiven)
_CONSEQUENCES = (SeedRevealed, DiceRolled, GameEnded)
_OPENERS = {"GameCreated", *(kind.__name__ for kind in ORDER_EVENTS + PLAIN_EVENTS if kind not in _CONSEQUENCES)}


def opens_request(event_type: str, data: dict[str, Any], after: type | None = None) -> bool:
    """Tell a reader of an export whether a request begins at this event, which comes `after` one of that type."""
    if event_type in ("Undone", "Amended"):
        return data.get("dispute") is None and data.get("take_back") is None
    return event_type in _OPENERS and not (after is OrderPartGiven and data.get("parts"))
