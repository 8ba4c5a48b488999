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


class Deployed(Fact, Generic[T], frozen=True):
    """Always second: every unit, where it starts."""

    units: tuple[T, ...]


class OrderGiven(Fact, Generic[T], frozen=True):
    """An accepted order. Its consequences follow."""

    order: T
    request_id: str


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
    """Play goes on from the position at `to_seq`. `dispute` is set when this settles one."""

    to_seq: int
    reason: str
    dice: DiceRuling
    dispute: int | None = None


class Verdict(Struct, frozen=True, forbid_unknown_fields=True):
    """A result set by the umpire. `winner` is null for a draw; without `scores`, they stay as they stand."""

    winner: Id | None
    scores: dict[Id, Annotated[int, Meta(ge=-(10**9), le=10**9)]] | None = None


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
    """The umpire gave the game against a side."""

    against: str
    reason: str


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


DISPUTE_EVENTS = (DisputeRaised, DisputeWithdrawn, DisputeAccepted, DisputeRuled)
NEVER_STRUCK = (*DISPUTE_EVENTS, Undone, TokenReplaced, SeedsRetired)
"""These are about the log, not the position, so an undo leaves them standing."""

PLAIN_EVENTS: tuple[type[Fact], ...] = (
    *(SeedRevealed, DiceRolled, GameEnded, Amended, Conceded, TimeCalled, ForfeitAwarded),
    *NEVER_STRUCK,
)
"""Those whose shape is the same in every ruleset."""

_OPENERS = {kind.__name__ for kind in (GameCreated, OrderGiven, Amended, Conceded, TimeCalled, ForfeitAwarded)} | {
    kind.__name__ for kind in NEVER_STRUCK
}


def opens_request(event_type: str, data: dict[str, Any]) -> bool:
    """How a reader of an export finds where each request begins."""
    return event_type in _OPENERS and not (event_type in ("Undone", "Amended") and data.get("dispute") is not None)
