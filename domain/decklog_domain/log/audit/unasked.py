"""Notes on what the server did unasked, and on what it let pass."""

from collections import defaultdict
from collections.abc import Sequence

from decklog_domain.kit.names import Names
from decklog_domain.kit.wording import counted
from decklog_domain.log import events as e
from decklog_domain.log.acts import OrderAct
from decklog_domain.log.audit.trust import events_in_words
from decklog_domain.log.authority import umpires_word_in
from decklog_domain.log.game import Game
from decklog_domain.log.seat_words import GIVEN_BY
from decklog_domain.log.times import milliseconds

_GRACE_MS = 5000
"""The server acts on a clock within this time, and takes an order that comes first."""


class UnaskedNotes:
    def __init__(self) -> None:
        self._given = defaultdict[tuple[str, str], list[int]](list)
        self._late = defaultdict[str, list[int]](list)
        self.overruled: list[str] = []
        self._rolled, self._timed = 0, False

    def take(self, game: Game, events: Sequence[e.Event]) -> None:
        """Before the request is folded."""
        first, last, wait_state = events[0], events[-1].data, game.wait_state
        self._timed = wait_state.clocks is not None
        if isinstance(first.data, OrderAct):
            if first.data.given_by:
                if not game.head.is_lodged:
                    self._given[first.data.commander or first.actor, first.data.given_by].append(first.seq)
                self._rolled += any(isinstance(each.data, e.SeedRevealed) and not each.data.witness for each in events)
            if (clocks := wait_state.clocks) and first.actor in wait_state.running:
                spent = milliseconds(first.at) - clocks.read_at
                if spent > clocks.left[first.actor] + _GRACE_MS:
                    self._late[first.actor].append(first.seq)
        elif isinstance(first.data, e.DisputeAccepted | e.TakeBackAccepted) and isinstance(last, e.Undone):
            decision = umpires_word_in(game, game.checkpoint_ending(last.to_seq))
            if decision:
                self.overruled.append(f"Event {first.seq}: the sides struck {decision}, without the umpire.")

    def notes(self, names: Names) -> list[str]:
        notes = [
            f"The server gave {counted(len(seqs), 'order')} for {names[side]}, {GIVEN_BY[how]}: "
            f"{events_in_words(seqs)}."
            for (side, how), seqs in sorted(self._given.items())
        ]
        if self._rolled:
            notes.append(
                f"The server chose the request id of the orders that it gave. {self._rolled} of them rolled dice, "
                "which match the promised seeds, but which a dishonest server could have chosen."
            )
        if self._timed:
            notes.append("The clocks were checked against the times in the log, which are the server's word.")
        return notes + [
            f"The server took orders from {names[side]} after its time had run out: {events_in_words(seqs)}."
            for side, seqs in sorted(self._late.items())
        ]
