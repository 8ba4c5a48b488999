"""What stands between two requests besides the position: who is waited for, the clocks, and what is being asked."""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from decklog_domain.log import events as e
from decklog_domain.log.times import milliseconds


class Dispute(Struct):
    """`id` is the seq that raised it, and `settled_by` the seq that closed it."""

    id: int
    side: str
    turn: int
    reason: str
    raised_at: str
    status: Literal["open", "withdrawn", "accepted", "upheld", "dismissed"] = "open"
    settled_by: int | None = None


class TakeBack(Struct, frozen=True):
    """`side` asks to take back its order at `order_seq`. `id` is the seq that asked."""

    id: int
    side: str
    order_seq: int


class Clocks(Struct, frozen=True, gc=False):
    """Each side's time as it stood at `read_at`, all in milliseconds."""

    read_at: int
    left: dict[str, int]


class WaitState(Struct, frozen=True, gc=False):
    """`awaited_since` has the sides that are waited for. Of those, `out_of_time` are played by the server.

    `broken_at` is the seq of the last undo or dispute. No clock runs while a side is `absent`.
    """

    awaited_since: dict[str, int] = {}
    dispute: Dispute | None = None
    take_back: TakeBack | None = None
    clocks: Clocks | None = None
    out_of_time: tuple[str, ...] = ()
    broken_at: int = 0
    stopped: bool = False
    closed: bool = False
    absent: tuple[str, ...] = ()

    @property
    def running(self) -> list[str]:
        """The sides whose time is being spent."""
        halted = self.stopped or self.absent
        return [] if halted else [side for side in self.awaited_since if side not in self.out_of_time]

    @property
    def due_at(self) -> int | None:
        """When the first running clock runs out."""
        if not (self.clocks and self.running):
            return None
        return self.clocks.read_at + min(self.clocks.left[side] for side in self.running)

    def clocks_at(self, now: int, outage: int = 0) -> Clocks | None:
        if not self.clocks:
            return None
        # A server whose time is behind the last one's charges nothing, and nothing twice.
        now = max(now, self.clocks.read_at)
        spent = max(0, now - self.clocks.read_at - outage)
        left = self.clocks.left
        return Clocks(now, {side: max(0, left[side] - spent * (side in self.running)) for side in left})

    def with_events(self, events: Sequence[e.Event]) -> "WaitState":
        """After a request other than an order."""
        after = self
        for event in events:
            match event.data:
                case e.DisputeRaised(turn=turn, reason=reason):
                    dispute = Dispute(event.seq, event.actor, turn, reason, event.at)
                    after = replace(after, dispute=dispute, take_back=None, broken_at=event.seq)
                case e.DisputeWithdrawn() | e.DisputeAccepted() | e.DisputeRuled():
                    after = replace(after, dispute=None)
                case e.Undone():
                    after = replace(after, awaited_since={}, out_of_time=(), take_back=None, broken_at=event.seq)
                case e.TakeBackAsked(order_seq=order_seq):
                    after = replace(after, take_back=TakeBack(event.seq, event.actor, order_seq))
                case e.TakeBackRefused() | e.TakeBackWithdrawn() | e.Amended() | e.GameEnded():
                    after = replace(after, take_back=None)
                case e.ClockExpired(side=side):
                    after = replace(after, out_of_time=(*after.out_of_time, side))
                case e.TimeGiven(side=side):
                    after = replace(after, out_of_time=tuple(late for late in after.out_of_time if late != side))
                case e.TurnedUp(side=side):
                    after = after.with_present(side)
                case e.GameStopped() | e.GameResumed():
                    after = replace(after, stopped=isinstance(event.data, e.GameStopped))
                case e.GameClosed():
                    after = replace(after, stopped=True, closed=True, take_back=None)
        return after

    def with_present(self, side: str) -> "WaitState":
        return replace(self, absent=tuple(s for s in self.absent if s != side)) if side in self.absent else self

    def waiting_for(self, sides: Sequence[str], seq: int) -> "WaitState":
        """A side that was waited for already keeps its seq."""
        since = {side: self.awaited_since.get(side, seq) for side in sides}
        if since == self.awaited_since and tuple(since) == tuple(self.awaited_since):
            return self
        return replace(self, awaited_since=since, out_of_time=tuple(s for s in self.out_of_time if s in since))


def clocks_after(
    before: WaitState,
    clock: e.TimeControl,
    at: str,
    orderer: str | None,
    events: Sequence[e.Event],
    back_to: Clocks | None,
) -> Clocks:
    """`back_to` are the clocks at the target of an undo. It gives back the time of the play that it strikes."""
    outage = sum(event.data.milliseconds for event in events if isinstance(event.data, e.OutageAllowed))
    clocks = before.clocks_at(milliseconds(at), outage)
    assert clocks
    left = clocks.left
    if orderer:
        left[orderer] = max(left[orderer], min(left[orderer] + clock.increment * 1000, clock.seconds * 1000))
    for event in events:
        if isinstance(event.data, e.TimeGiven):
            left[event.data.side] = max(0, left[event.data.side] + event.data.seconds * 1000)
    if back_to:
        left.update({side: max(left[side], back_to.left[side]) for side in left})
    return clocks
