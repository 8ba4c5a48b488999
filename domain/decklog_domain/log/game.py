"""A game as its log has it. Only the position rewinds: all else here follows the whole log."""

from collections.abc import Sequence
from typing import Any, Literal, TypeAlias

from msgspec.structs import replace

from decklog_domain.errors import Refusal
from decklog_domain.kit.facts import Result
from decklog_domain.kit.registry import Registry
from decklog_domain.kit.ruleset import AnyRuleset
from decklog_domain.log import events as e
from decklog_domain.log.chain import NO_HASH
from decklog_domain.log.codec import decoder, ruleset_of
from decklog_domain.log.dice import Kept, Pool
from decklog_domain.log.events import DiceRolled, Event, OrderGiven, SeedRevealed
from decklog_domain.log.line_of_play import Checkpoint, LineOfPlay, Part
from decklog_domain.log.revisions import LogFix
from decklog_domain.log.seating import Seating
from decklog_domain.log.times import milliseconds
from decklog_domain.log.wait_state import Clocks, Dispute, WaitState, clocks_after
from decklog_domain.log.witnessing import Witnessing

Status: TypeAlias = Literal["playing", "paused", "finished"]


class Game:
    """Folds requests, each given as its lines in the log. Replay applies facts and consults no rule."""

    def __init__(self, ruleset: AnyRuleset, lines: bytes, events: Sequence[Event] | None = None) -> None:
        self.ruleset = ruleset
        self.read = decoder(ruleset).decode_lines
        self._facts = frozenset(ruleset.facts)
        created, deployed, *forked = events or self.read(lines)
        self.created: e.GameCreated[Any] = created.data
        self.id, self.setup = self.created.game, self.created.setup
        self.sides: tuple[str, str] = self.setup.side_ids
        self.has_secrets = ruleset.has_secrets(self.setup) or ruleset.hides_fleets(self.setup)
        self.deployment = deployed.data.units

        self.commitment = self.created.commitment
        self.committed_after, self.committed_at = NO_HASH, created.at
        self.pool: Pool = {}
        self.umpire_kept_dice_to = -1
        """The last turn of which the pool holds rolls by the umpire's ruling."""
        self._purposes: tuple[Checkpoint | None, set[str]] = None, set()
        """Those of a checkpoint's turn, up to it."""
        self.disputes: dict[int, Dispute] = {}
        self.open_dispute: Dispute | None = None
        self.witnessing = Witnessing(created.hash, self.created.witness)
        self.unsealed = self.has_had_result = False
        self.last_act: dict[str, int] = {}
        self.last_own_order: dict[str, int] = {}
        self.rewritten_at = 0
        """The seq of the last undo or amendment. It and the two above say when a signature has gone stale."""

        if forked:
            [last] = forked
            turn, state = min(max(0, last.turn), self.setup.turn_limit), last.data.position
        else:
            last, turn, state = deployed, 0, ruleset.start(self.setup, self.deployment)
        place = 0, -1, created.seq, last.seq, turn, last.at, last.hash
        self.head = Checkpoint(*place, state, None, lines, created.actor, e.GameCreated, created.actor, Seating())
        self.line_of_play = LineOfPlay()
        self.line_of_play.add(self.head)

    @classmethod
    def begun(cls, registry: Registry, lines: bytes) -> "Game":
        return cls(ruleset_of(registry, lines.partition(b"\n")[0]), lines)

    def name_of(self, seat: str) -> str:
        if commander := self.seating.commanders.get(seat):
            return commander.name
        return str(self.setup.sides[self.sides.index(seat)].name)

    def since(self, fix: LogFix) -> bool:
        return self.created.log_revision >= fix

    @property
    def seating(self) -> Seating:
        return self.head.seating

    def side_of(self, seat: str) -> str:
        return self.head.seating.side_of(seat)

    @property
    def is_blind(self) -> bool:
        """Whether the umpire and organiser now have only a spectator's sight."""
        return self.created.blind and self.has_secrets and not self.unsealed and self.head.result is None

    @property
    def wait_state(self) -> WaitState:
        return self.head.wait_state or self.wait_state_at(self.head)

    @property
    def status(self) -> Status:
        return self.status_at(self.head)

    @property
    def waiting_for(self) -> tuple[str, ...]:
        return tuple(self.wait_state.awaited_since)

    @property
    def closed(self) -> bool:
        return self.wait_state.closed

    def status_at(self, checkpoint: Checkpoint) -> Status:
        return "paused" if self.wait_state_at(checkpoint).dispute else "finished" if checkpoint.result else "playing"

    def wait_state_at(self, checkpoint: Checkpoint) -> WaitState:
        """Also for a checkpoint that `next_checkpoint` has made, and that is not yet in the log."""
        if checkpoint.wait_state is None:
            checkpoints, first = self.line_of_play.checkpoints, checkpoint.index
            while first and checkpoints[first - 1].wait_state is None:
                first -= 1
            for each in (*checkpoints[first : checkpoint.index], checkpoint):
                each.wait_state = self._wait_state_after(each)
        assert checkpoint.wait_state
        return checkpoint.wait_state

    def _wait_state_after(self, checkpoint: Checkpoint) -> WaitState:
        if checkpoint.index:
            before = self.line_of_play.checkpoints[checkpoint.index - 1].wait_state
            assert before
            if checkpoint.opener in e.ORDER_EVENTS:
                events, after = [], before.with_order(checkpoint.actor, checkpoint.given_by is None)
                after = after.with_present(checkpoint.actor)
            else:
                events = self.read(checkpoint.lines)
                after = before.with_events(events)
            if self.created.clock:
                after = replace(after, clocks=self._clocks_after(before, checkpoint, events))
        else:
            full = dict.fromkeys(self.sides, self.created.clock.seconds * 1000) if self.created.clock else None
            absent = self.sides if self.created.fixture and self.created.fixture.awaits_players else ()
            after = WaitState(clocks=Clocks(milliseconds(checkpoint.at), full) if full else None, absent=absent)
        if checkpoint.result and after.draw:
            after = replace(after, draw=None)
        halted = checkpoint.result or after.dispute or after.closed or checkpoint.is_lodged
        return after.waiting_for(
            () if halted else self.ruleset.waiting_for(self.setup, checkpoint.state), checkpoint.seq
        )

    def _clocks_after(self, before: WaitState, checkpoint: Checkpoint, events: Sequence[Event]) -> Clocks:
        assert self.created.clock
        back_to = None
        if any(isinstance(event.data, e.Undone) for event in events):
            target = self.wait_state_at(self.line_of_play.checkpoints[checkpoint.parent])
            back_to = target.clocks_restored(before if self.since(LogFix.TIME_GIVEN_OUTLASTS_UNDO) else target)
        orderer = checkpoint.actor if checkpoint.opener is OrderGiven else None
        # The wait for a witness is charged to nobody.
        sent_at = checkpoint.lodging.at if checkpoint.lodging else checkpoint.at
        clocks = clocks_after(before, self.created.clock, sent_at, orderer, events, back_to)
        return Clocks(max(clocks.read_at, milliseconds(checkpoint.at)), clocks.left) if checkpoint.lodging else clocks

    def ends_at(self, seq: object) -> bool:
        """Tell whether a request that expects the log to end there, or anywhere if None, may go ahead."""
        # The server may have allowed for an outage just now, on this very request's account.
        return seq in (None, self.head.seq, self.head.seq - (self.head.opener in (e.OutageAllowed, e.TimeSetBack)))

    @property
    def hash_before_request(self) -> str:
        """The hash that the request in hand follows, which its next seed is derived from."""
        return self.line_of_play.checkpoints[self.head.index - self.head.is_lodged].hash

    def hash_at(self, seq: int) -> str | None:
        checkpoint = self.line_of_play.holding(seq)
        if checkpoint is None or checkpoint.seq == seq:
            return checkpoint.hash if checkpoint else None
        return next((event.hash for event in self.read(checkpoint.lines) if event.seq == seq), None)

    def checkpoint_ending(self, seq: int) -> Checkpoint:
        checkpoint = self.line_of_play.holding(seq)
        if checkpoint is None:
            raise Refusal("invalid_undo", f"There is no event {seq}: the log runs from 1 to {self.head.seq}.")
        if checkpoint.seq != seq or checkpoint.is_lodged:
            before = f"{checkpoint.first_seq - 1} to strike it all, or " if checkpoint.index else ""
            detail = f"Event {seq} is inside a request, which can't be split. Use {before}{checkpoint.seq} to keep it."
            raise Refusal("invalid_undo", detail)
        return checkpoint

    def advance(self, state: Any, result: Result | None, fact: Any) -> tuple[Any, Result | None]:
        """The position after one more event."""
        if type(fact) in self._facts:
            return self.ruleset.evolve(state, fact), result
        if isinstance(fact, e.GameEnded):
            return state, fact.result
        if isinstance(fact, e.Undone):
            target = self.checkpoint_ending(fact.to_seq)
            return target.state, target.result
        return state, result

    def next_checkpoint(self, lines: bytes, events: Sequence[Event], decided: Any = None) -> Checkpoint:
        """Work out what a request leads to. `decided` is the state after it, for a caller who has it at hand."""
        head, first, last = self.head, events[0], events[-1]
        place = head.index + 1, head.index, first.seq, last.seq, last.turn, last.at, last.hash
        asked = first.actor, type(first.data), getattr(first.data, "commander", None) or first.actor
        new = Checkpoint(*place, decided or head.state, head.result, lines, *asked, head.seating, head.parts)
        if head.is_lodged:
            new = replace(head, seq=last.seq, at=last.at, hash=last.hash, state=new.state, wait_state=None)
            new.lines = b"\n".join((head.lines, lines))
        for event in events:
            kind = type(fact := event.data)
            if kind in self._facts:
                if decided is None:
                    new.state = self.ruleset.evolve(new.state, fact)
            elif kind is not DiceRolled and kind is not SeedRevealed:
                self._apply(new, event)
        if new.parts and new.state.turn != self.line_of_play.checkpoints[new.parent].state.turn:
            new.parts = ()
        return new

    def _apply(self, new: Checkpoint, event: Event) -> None:
        """Bring a checkpoint that is being made up to date with one of the log's own events."""
        match fact := event.data:
            case OrderGiven():
                new.opener, new.given_by = OrderGiven, new.given_by or fact.given_by
                new.parts = new.parts and tuple(part for part in new.parts if part.side != event.actor)
            case e.OrderLodged():
                new.opener, new.given_by, new.lodging = e.OrderLodged, new.given_by or fact.given_by, event
            case e.OrderPartGiven():
                new.given_by, new.parts = (
                    fact.given_by,
                    (*new.parts, Part(event.seq, event.actor, new.seat, fact.order)),
                )
            case e.GameEnded():
                new.result = fact.result
            case e.Undone():
                target = self.checkpoint_ending(fact.to_seq)
                new.parent, new.state, new.result, new.parts = target.index, target.state, target.result, target.parts
            case e.Amended():
                # They were judged against a position that is no longer so.
                new.parts = ()
            case _:
                new.seating = new.seating.after(event, self.since(LogFix.TOKENS_NUMBERED_BY_HASH))

    def push(self, checkpoint: Checkpoint, events: Sequence[Event]) -> Checkpoint:
        """Make the checkpoint that `next_checkpoint` gave for those events the head."""
        known_at, purposes = self._purposes
        if checkpoint.turn != self.head.turn:
            known_at, purposes = self.head, set()
        if known_at is self.head and known_at.index in (checkpoint.parent, checkpoint.index):
            self._purposes = checkpoint, purposes
        for event in events:
            kind = type(fact := event.data)
            if kind is DiceRolled:
                purposes.add(fact.purpose)
            elif kind is not OrderGiven and kind not in self._facts:
                self._note(event)
        self.last_act[checkpoint.seat] = checkpoint.first_seq
        if checkpoint.opener in e.ORDER_EVENTS and checkpoint.given_by is None:
            self.last_own_order[checkpoint.seat] = checkpoint.first_seq
        self.head = checkpoint
        self.line_of_play.add(checkpoint)
        return checkpoint

    def add(self, lines: bytes, events: Sequence[Event] | None = None, decided: Any = None) -> Checkpoint:
        events = events or self.read(lines)
        return self.push(self.next_checkpoint(lines, events, decided), events)

    def rolls(self, checkpoint: Checkpoint) -> list[tuple[int, DiceRolled]]:
        """Each with its seq."""
        return [(event.seq, event.data) for event in self.read(checkpoint.lines) if type(event.data) is DiceRolled]

    @property
    def purposes(self) -> set[str]:
        """Those of the present turn, on the line of play."""
        (known_at, purposes), head = self._purposes, self.head
        if known_at is not head:
            purposes = {roll.purpose for each in self.line_of_play.turn_so_far(head) for _, roll in self.rolls(each)}
            self._purposes = head, purposes
        return purposes

    def _note(self, event: Event) -> None:
        """Keep the books that an undo leaves alone."""
        self.witnessing.note(event)
        match event.data:
            case SeedRevealed(commitment=commitment) | e.SeedsRetired(commitment=commitment):
                self.commitment, self.committed_after, self.committed_at = (
                    commitment,
                    self.hash_before_request,
                    event.at,
                )
            case e.Undone() as undone:
                self.rewritten_at = event.seq
                self._undo(undone, event)
            case e.Amended():
                self.rewritten_at = event.seq
            case e.GameEnded():
                self.has_had_result = True
            case e.Unsealed():
                self.unsealed = True
            case e.DisputeRaised(turn=turn, reason=reason):
                self.open_dispute = self.disputes[event.seq] = Dispute(event.seq, event.actor, turn, reason, event.at)
            case e.DisputeWithdrawn():
                self._settle("withdrawn", event.seq)
            case e.DisputeAccepted():
                self._settle("accepted", event.seq)
            case e.DisputeRuled(decision=decision):
                self._settle("upheld" if decision == "uphold" else "dismissed", event.seq)

    def _settle(self, status: Any, seq: int) -> None:
        if self.open_dispute:
            self.open_dispute.status, self.open_dispute.settled_by = status, seq
        self.open_dispute = None

    def _undo(self, undone: e.Undone, event: Event) -> None:
        struck = self.line_of_play.rewind(self.checkpoint_ending(undone.to_seq), event.seq)
        if undone.dice == "fresh":
            self.pool, self.umpire_kept_dice_to = {}, -1
            return
        for checkpoint in struck:
            for fell, roll in self.rolls(checkpoint):
                key, kept = (checkpoint.turn, roll.purpose, roll.die), Kept(roll.kept_from or fell, roll.faces)
                if key not in self.pool or kept.first_fell < self.pool[key].first_fell:
                    self.pool[key] = kept
                if event.actor not in self.sides:
                    self.umpire_kept_dice_to = max(self.umpire_kept_dice_to, checkpoint.turn)
