"""What every act of a seat records, and the events that say who sits where."""

from typing import Generic, Literal, TypeAlias, TypeVar

from msgspec import Struct

from decklog_domain.kit.facts import Fact

GivenBy: TypeAlias = Literal["routine", "standing_order", "built_in", "clock"]
T = TypeVar("T")


class Signed(Struct, frozen=True):
    """A request as its sender signed it. `seq` is the last event that he had seen, and `body` the text he sent."""

    seq: int
    path: str
    key: str
    body: str
    signature: str


class Act(Fact, frozen=True, kw_only=True):
    """The event that records what a seat did. `commander` is that seat, unless it was the side's own."""

    commander: str | None = None
    signed: Signed | None = None


class OrderAct(Act, Generic[T], frozen=True):
    """An order, or a part of one. `given_by` is set when the server gave it for the seat."""

    order: T
    request_id: str
    given_by: GivenBy | None = None


class SeatClaimed(Act, frozen=True):
    """The seat's link no longer works. With a `public_key`, the seat signs its acts from now on."""

    public_key: str | None = None


class CommanderAppointed(Act, frozen=True):
    """The side gave these units to a new `seat`, which a person or the `built_in` player takes."""

    seat: str
    name: str
    units: tuple[str, ...]
    built_in: bool = False


class UnitsHandedOver(Act, frozen=True):
    """That commander now holds just these units. Any others that he had go back to the side."""

    seat: str
    units: tuple[str, ...]


class CommanderDismissed(Act, frozen=True):
    """That commander's link no longer works, and his units go back to the side."""

    seat: str


APPOINTMENTS = (CommanderAppointed, UnitsHandedOver, CommanderDismissed)
