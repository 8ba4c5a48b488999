"""A game as its log has it. Only the position rewinds: all else here follows the whole log."""

from collections import defaultdict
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
from decklog_domain.log.line_of_play import Checkpoint, LineOfPlay
from decklog_domain.log.times import milliseconds
from decklog_domain.log.wait_state import Clocks, Dispute, WaitState, clocks_after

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
        self.tokens_replaced = defaultdict[str, list[int]](list)
        """For each seat, the seqs at which it got a new token."""

        if forked:
            [last] = forked
            turn, state = min(max(0, last.turn), self.setup.turn_limit), last.data.position
        else:
            last, turn, state = deployed, 0, ruleset.start(self.setup, self.deployment)
        self.head = Checkpoint(
            0, -1, created.seq, last.seq, turn, last.at, last.hash, state, None, lines, created.actor, e.GameCreated
        )
        self.line_of_play = LineOfPlay()
        self.line_of_play.add(self.head)

    @classmethod
    def begun(cls, registry: Registry, lines: bytes) -> "Game":
        return cls(ruleset_of(registry, lines.partition(b"\n")[0]), lines)

    def name_of(self, side: str) -> str:
        return str(self.setup.sides[self.sides.index(side)].name)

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
        checkpoints, clock = self.line_of_play.checkpoints, self.created.clock
        if checkpoint.index:
            before = checkpoints[checkpoint.index - 1].wait_state
            assert before
            if checkpoint.opener is OrderGiven:
                orderer, events, after = (
                    checkpoint.actor,
                    [],
                    replace(before, take_back=None) if before.take_back else before,
                )
            else:
                orderer, events = None, self.read(checkpoint.lines)
                after = before.with_events(events)
            if orderer:
                after = after.with_present(orderer)
            if clock:
                undone = any(isinstance(event.data, e.Undone) for event in events)
                back_to = self.wait_state_at(checkpoints[checkpoint.parent]).clocks if undone else None
                after = replace(after, clocks=clocks_after(before, clock, checkpoint.at, orderer, events, back_to))
        else:
            full = dict.fromkeys(self.sides, clock.seconds * 1000) if clock else None
            absent = self.sides if self.created.fixture and self.created.fixture.awaits_players else ()
            after = WaitState(clocks=Clocks(milliseconds(checkpoint.at), full) if full else None, absent=absent)
        halted = checkpoint.result or after.dispute or after.closed
        return after.waiting_for(
            () if halted else self.ruleset.waiting_for(self.setup, checkpoint.state), checkpoint.seq
        )

    def checkpoint_ending(self, seq: int) -> Checkpoint:
        checkpoint = self.line_of_play.holding(seq)
        if checkpoint is None:
            raise Refusal("invalid_undo", f"There is no event {seq}: the log runs from 1 to {self.head.seq}.")
        if checkpoint.seq != seq:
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
        """What that request would lead to. `decided` is the state after it, for a caller who has it at hand."""
        head, first, last = self.head, events[0], events[-1]
        parent, state, result = head.index, decided or head.state, head.result
        for event in events:
            kind = type(fact := event.data)
            if kind in self._facts:
                if decided is None:
                    state = self.ruleset.evolve(state, fact)
            elif kind is e.GameEnded or kind is e.Undone:
                state, result = self.advance(state, result, fact)
                parent = self.checkpoint_ending(fact.to_seq).index if kind is e.Undone else parent
        opened = first.actor, type(first.data)
        return Checkpoint(
            head.index + 1, parent, first.seq, last.seq, last.turn, last.at, last.hash, state, result, lines, *opened
        )

    def push(self, checkpoint: Checkpoint, events: Sequence[Event]) -> Checkpoint:
        """Make the checkpoint that `next_checkpoint` gave for those events the head."""
        known_at, purposes = self._purposes
        if checkpoint.turn != self.head.turn:
            known_at, purposes = self.head, set()
        if known_at is self.head and checkpoint.parent == known_at.index:
            self._purposes = checkpoint, purposes
        for event in events:
            kind = type(fact := event.data)
            if kind is DiceRolled:
                purposes.add(fact.purpose)
            elif kind is not OrderGiven and kind not in self._facts:
                self._note(event)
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
        match event.data:
            case SeedRevealed(commitment=commitment) | e.SeedsRetired(commitment=commitment):
                self.commitment, self.committed_after, self.committed_at = commitment, self.head.hash, event.at
            case e.Undone() as undone:
                self._undo(undone, event)
            case e.DisputeRaised(turn=turn, reason=reason):
                self.open_dispute = self.disputes[event.seq] = Dispute(event.seq, event.actor, turn, reason, event.at)
            case e.DisputeWithdrawn():
                self._settle("withdrawn", event.seq)
            case e.DisputeAccepted():
                self._settle("accepted", event.seq)
            case e.DisputeRuled(decision=decision):
                self._settle("upheld" if decision == "uphold" else "dismissed", event.seq)
            case e.TokenReplaced(seat=seat):
                self.tokens_replaced[seat].append(event.seq)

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
