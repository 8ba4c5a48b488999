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
    """A `seat` of that `side` asks to take back its order at `order_seq`. `id` is the seq that asked."""

    id: int
    side: str
    order_seq: int
    seat: str = ""


class DrawOffer(Struct, frozen=True):
    """`id` is the seq at which that `side` offered it."""

    id: int
    side: str


class Clocks(Struct, frozen=True, gc=False):
    """Each side's time as it stood at `read_at`, all in milliseconds."""

    read_at: int
    left: dict[str, int]


class WaitState(Struct, frozen=True, gc=False):
    """`awaited_since` has the sides that are waited for. Of those, `out_of_time` are played by the server.

    `broken_at` is the seq of the last undo or dispute. No clock runs while a side is `absent`. `time_given` is all
    that the umpire has given each side, in milliseconds.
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
    draw: DrawOffer | None = None
    time_given: dict[str, int] = {}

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

    def with_order(self, side: str, by_hand: bool) -> "WaitState":
        """Play goes on, which ends a take-back, and an offer of a draw if the other side itself plays on."""
        draw = None if self.draw and by_hand and self.draw.side != side else self.draw
        return replace(self, take_back=None, draw=draw) if self.take_back or draw is not self.draw else self

    def with_events(self, events: Sequence[e.Event]) -> "WaitState":
        """After a request other than an order."""
        after = self
        for event in events:
            match event.data:
                case e.DisputeRaised(turn=turn, reason=reason):
                    dispute = Dispute(event.seq, event.actor, turn, reason, event.at)
                    after = replace(after, dispute=dispute, take_back=None, draw=None, broken_at=event.seq)
                case e.DisputeWithdrawn() | e.DisputeAccepted() | e.DisputeRuled():
                    after = replace(after, dispute=None)
                case e.Undone():
                    after = replace(after, awaited_since={}, out_of_time=(), broken_at=event.seq)
                    after = replace(after, take_back=None, draw=None)
                case e.TakeBackAsked(order_seq=order_seq, commander=seat):
                    after = replace(after, take_back=TakeBack(event.seq, event.actor, order_seq, seat or event.actor))
                case e.TakeBackRefused() | e.TakeBackWithdrawn():
                    after = replace(after, take_back=None)
                case e.DrawOffered():
                    after = replace(after, draw=DrawOffer(event.seq, event.actor))
                case e.DrawRefused() | e.DrawWithdrawn():
                    after = replace(after, draw=None)
                case e.Amended() | e.GameEnded():
                    after = replace(after, take_back=None, draw=None)
                case e.ClockExpired(side=side):
                    after = replace(after, out_of_time=(*after.out_of_time, side))
                case e.TimeGiven(side=side, seconds=seconds):
                    given = after.time_given | {side: after.time_given.get(side, 0) + seconds * 1000}
                    late = tuple(each for each in after.out_of_time if each != side)
                    after = replace(after, out_of_time=late, time_given=given)
                case e.TurnedUp(side=side):
                    after = after.with_present(side)
                case e.GameStopped() | e.GameResumed():
                    after = replace(after, stopped=isinstance(event.data, e.GameStopped))
                case e.GameClosed():
                    after = replace(after, stopped=True, closed=True, take_back=None, draw=None)
        return after

    def with_present(self, side: str) -> "WaitState":
        return replace(self, absent=tuple(s for s in self.absent if s != side)) if side in self.absent else self

    def clocks_restored(self, since: "WaitState") -> dict[str, int]:
        """Give the time that each side had here, with what the umpire has given or taken by the time of `since`."""
        assert self.clocks
        given = {side: since.time_given.get(side, 0) - self.time_given.get(side, 0) for side in self.clocks.left}
        return {side: left + given[side] for side, left in self.clocks.left.items()}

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
    back_to: dict[str, int] | None,
) -> Clocks:
    """`back_to` is each side's time at the target of an undo, which gives back the time of the play that it strikes."""
    outage = sum(event.data.milliseconds for event in events if isinstance(event.data, e.OutageAllowed))
    clocks = before.clocks_at(milliseconds(at), outage)
    assert clocks
    left = clocks.left
    if orderer:
        left[orderer] = max(left[orderer], min(left[orderer] + clock.increment * 1000, clock.seconds * 1000))
    for event in events:
        if isinstance(event.data, e.TimeGiven):
            left[event.data.side] = max(0, left[event.data.side] + event.data.seconds * 1000)
        elif isinstance(event.data, e.TimeSetBack):
            clocks = Clocks(milliseconds(at), left)
    if back_to:
        left.update({side: max(left[side], back_to[side]) for side in left})
    return clocks
