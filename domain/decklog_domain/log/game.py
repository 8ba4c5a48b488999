"""A game as its log has it. Only the position rewinds: all else here follows the whole log."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any, Literal

from msgspec import Struct

from decklog_domain.errors import Refusal
from decklog_domain.kit.facts import Result
from decklog_domain.kit.registry import Registry
from decklog_domain.kit.ruleset import AnyRuleset
from decklog_domain.log import events as e
from decklog_domain.log.chain import NO_HASH
from decklog_domain.log.codec import data_readers, decoder, read_envelope, ruleset_of
from decklog_domain.log.dice import Kept, Pool
from decklog_domain.log.events import DiceRolled, Event, OrderGiven, SeedRevealed
from decklog_domain.log.line_of_play import LineOfPlay, Moment

_INERT = (b'DiceRolled"}', b'OrderGiven"}')


class Dispute(Struct):
    """`id` is the seq that raised it, and `settled_by` the seq that closed it."""

    id: int
    side: str
    turn: int
    reason: str
    raised_at: str
    status: Literal["open", "withdrawn", "accepted", "upheld", "dismissed"] = "open"
    settled_by: int | None = None


class Game:
    """Folds requests, each given as its lines in the log. Replay applies facts and consults no rule."""

    def __init__(self, ruleset: AnyRuleset, lines: bytes, events: Sequence[Event] | None = None) -> None:
        self.ruleset = ruleset
        self.read = decoder(ruleset).decode_lines
        self._facts, self._readers = frozenset(ruleset.facts), data_readers(ruleset)
        created, deployed = events or self.read(lines)
        self.created: e.GameCreated[Any] = created.data
        self.id, self.setup = self.created.game, self.created.setup
        self.sides: tuple[str, str] = self.setup.side_ids
        self.has_secrets = ruleset.has_secrets(self.setup) or ruleset.hides_fleets(self.setup)
        self.deployment = deployed.data.units

        self.commitment = self.created.commitment
        self.committed_after, self.committed_at = NO_HASH, created.at
        self.pool: Pool = {}
        self._purposes: set[str] | None = None
        self.disputes: dict[int, Dispute] = {}
        self.open_dispute: Dispute | None = None
        self.tokens_replaced = defaultdict[str, list[int]](list)
        """For each seat, the seqs at which it got a new token."""

        state = ruleset.start(self.setup, self.deployment)
        self.head = Moment(0, -1, created.seq, deployed.seq, 0, deployed.at, deployed.hash, state, None, lines)
        self.line_of_play = LineOfPlay()
        self.line_of_play.add(self.head)

    @classmethod
    def begun(cls, registry: Registry, lines: bytes) -> "Game":
        return cls(ruleset_of(registry, lines.partition(b"\n")[0]), lines)

    @property
    def status(self) -> Literal["playing", "paused", "finished"]:
        return "paused" if self.open_dispute else "finished" if self.head.result else "playing"

    @property
    def waiting_for(self) -> tuple[str, ...]:
        if self.open_dispute or self.head.result:
            return ()
        return self.ruleset.waiting_for(self.setup, self.head.state)

    def moment_ending(self, seq: int) -> Moment:
        moment = self.line_of_play.holding(seq)
        if moment is None:
            raise Refusal("invalid_undo", f"There is no event {seq}: the log runs from 1 to {self.head.seq}.")
        if moment.seq != seq:
            before = f"{moment.first_seq - 1} to strike it all, or " if moment.index else ""
            detail = f"Event {seq} is inside a request, which can't be split. Use {before}{moment.seq} to keep it."
            raise Refusal("invalid_undo", detail)
        return moment

    def advance(self, state: Any, result: Result | None, fact: Any) -> tuple[Any, Result | None]:
        """The position after one more event."""
        if type(fact) in self._facts:
            return self.ruleset.evolve(state, fact), result
        if isinstance(fact, e.GameEnded):
            return state, fact.result
        if isinstance(fact, e.Undone):
            target = self.moment_ending(fact.to_seq)
            return target.state, target.result
        return state, result

    def add(self, lines: bytes, events: Sequence[Event] | None = None, decided: Any = None) -> Moment:
        """`events` and `decided`, the state after them, are for a caller who has them at hand."""
        if events is None and (moment := self._replay_order(lines)):
            return moment
        events, parent = events or self.read(lines), self.head
        state, result = decided or parent.state, parent.result
        if events[0].turn != parent.turn:
            self._purposes = set()
        for event in events:
            fact = event.data
            kind = type(fact)
            if kind in self._facts:
                if decided is None:
                    state = self.ruleset.evolve(state, fact)
            elif kind is DiceRolled:
                if self._purposes is not None:
                    self._purposes.add(fact.purpose)
            elif kind is SeedRevealed:
                self.commitment, self.committed_after, self.committed_at = fact.commitment, parent.hash, event.at
            elif kind is not OrderGiven:
                state, result = self.advance(state, result, fact)
                parent = self._note(event) or parent
        return self._go_on(parent, events[0].seq, events[-1], state, result, lines)

    def _replay_order(self, lines: bytes) -> Moment | None:
        """The same, quickly, for an order that leaves the game unfinished; None for any other request."""
        parent, readers, evolve = self.head, self._readers, self.ruleset.evolve
        state, commitment = parent.state, None
        for line in lines.split(b"\n"):
            ending = line.rpartition(b':"')[2]
            # Orders and rolls are half the log and change no position, so they go unread.
            if ending in _INERT:
                continue
            if ending not in readers:
                return None
            fact = readers[ending](line).data
            if type(fact) is SeedRevealed:
                commitment = fact.commitment
            else:
                state = evolve(state, fact)
        last, self._purposes = read_envelope(line), None
        if commitment:
            self.commitment, self.committed_after, self.committed_at = commitment, parent.hash, last.at
        return self._go_on(parent, parent.seq + 1, last, state, parent.result, lines)

    def _go_on(self, parent: Moment, first: int, last: Any, state: Any, result: Result | None, lines: bytes) -> Moment:
        index = self.head.index + 1
        self.head = Moment(index, parent.index, first, last.seq, last.turn, last.at, last.hash, state, result, lines)
        self.line_of_play.add(self.head)
        return self.head

    def rolls(self, moment: Moment) -> list[tuple[int, DiceRolled]]:
        """Each with its seq."""
        if b'"DiceRolled"' not in moment.lines:
            return []
        return [(event.seq, event.data) for event in self.read(moment.lines) if type(event.data) is DiceRolled]

    @property
    def purposes(self) -> set[str]:
        """Those of the present turn, on the line of play."""
        if self._purposes is None:
            self._purposes = {
                roll.purpose for m in self.line_of_play.turn_so_far(self.head) for _, roll in self.rolls(m)
            }
        return self._purposes

    def _note(self, event: Event) -> Moment | None:
        """Keep the books that an undo leaves alone. Returns the moment to go on from, if that changes."""
        match event.data:
            case e.Undone() as undone:
                return self._undo(undone, event.seq)
            case e.DisputeRaised(turn=turn, reason=reason):
                self.open_dispute = self.disputes[event.seq] = Dispute(event.seq, event.actor, turn, reason, event.at)
            case e.DisputeWithdrawn():
                self._close("withdrawn", event.seq)
            case e.DisputeAccepted():
                self._close("accepted", event.seq)
            case e.DisputeRuled(decision=decision):
                self._close("upheld" if decision == "uphold" else "dismissed", event.seq)
            case e.TokenReplaced(seat=seat):
                self.tokens_replaced[seat].append(event.seq)
            case e.SeedsRetired(commitment=commitment):
                self.commitment, self.committed_after, self.committed_at = commitment, self.head.hash, event.at
        return None

    def _close(self, status: Any, seq: int) -> None:
        if self.open_dispute:
            self.open_dispute.status, self.open_dispute.settled_by = status, seq
        self.open_dispute = None

    def _undo(self, undone: e.Undone, seq: int) -> Moment:
        target = self.moment_ending(undone.to_seq)
        struck = self.line_of_play.rewind(target, seq)
        self._purposes = None
        if undone.dice == "fresh":
            self.pool = {}
            return target
        for moment in struck:
            for fell, roll in self.rolls(moment):
                key, kept = (moment.turn, roll.purpose, roll.die), Kept(roll.kept_from or fell, roll.faces)
                if key not in self.pool or kept.first_fell < self.pool[key].first_fell:
                    self.pool[key] = kept
        return target
