"""The `signature` check: every act of a keyed seat is signed, fresh, and what was asked for."""

from collections.abc import Sequence
from typing import Any

from msgspec import Struct

from decklog_domain.errors import Refusal
from decklog_domain.log import events as e
from decklog_domain.log import signing
from decklog_domain.log.acts import Act, OrderAct, SeatClaimed, Signed
from decklog_domain.log.advice import Advice
from decklog_domain.log.audit.report import Findings
from decklog_domain.log.audit.signatures import Verify
from decklog_domain.log.game import Game


class SeatRecord(Struct):
    """A seat's claims, and the seqs of its acts. `freed` has the seqs at which it lost a claim."""

    claims: list[tuple[int, str | None]] = []
    freed: list[int] = []
    signed: list[int] = []
    unsigned: list[int] = []


class ActCheck:
    def __init__(self, verify: Verify, findings: Findings) -> None:
        self._verify, self._findings = verify, findings
        self.seats: dict[str, SeatRecord] = {}
        self._last_plan: dict[str, int] = {}
        self._last_place: dict[tuple[str, int, str], int] = {}

    def record(self, seat: str) -> SeatRecord:
        return self.seats.setdefault(seat, SeatRecord())

    def request(self, game: Game, events: Sequence[e.Event]) -> None:
        """Check a request before it is folded."""
        first, act = events[0], events[0].data
        if isinstance(act, e.TokenReplaced) or (isinstance(act, e.SeedsRetired) and act.former_key):
            for seat in game.seating.claims:
                if getattr(act, "seat", seat) == seat:
                    self.record(seat).freed.append(first.seq)
        # An order that was lodged was checked then, and the `witness` check sees that it is repeated truly.
        if not isinstance(act, Act) or game.head.is_lodged:
            return
        seat = act.commander or first.actor
        if isinstance(act, SeatClaimed) and seat not in game.seating.claims:
            self.record(seat).claims.append((first.seq, act.public_key))
            return
        try:
            is_signed = self._is_signed(game, seat, act, events)
        except Refusal as refusal:
            is_signed = False
            self._findings.add("signature", first.seq, first.turn, refusal.detail)
        (self.record(seat).signed if is_signed else self.record(seat).unsigned).append(first.seq)

    def _is_signed(self, game: Game, seat: str, act: Act, events: Sequence[e.Event]) -> bool:
        if act.signed is None and (not game.seating.public_key(seat) or _needs_no_signature(game, seat, act)):
            return False
        signed = signing.check_signature(game, seat, act.signed, self._verify)
        if isinstance(act, OrderAct) and act.given_by:
            signing.check_authority(game, seat, act, signed)
            if act.given_by != "built_in":
                self._check_serves_once(seat, signed)
        else:
            signing.check_fresh(game, seat, signed)
            signing.check_asked_for(game, signed, [event.data for event in events])
        return True

    def _check_serves_once(self, seat: str, signed: Signed) -> None:
        """A plan is followed forwards, and never again once a later one has been."""
        place, plan = signing.place_in_plan(signed), (seat, signed.seq, signed.key)
        if signed.seq < self._last_plan.get(seat, 0) or place <= self._last_place.get(plan, -1):
            raise signing.bad_signature("This standing order had been given already, or a later one had.")
        self._last_plan[seat], self._last_place[plan] = signed.seq, place


def _needs_no_signature(game: Game, seat: str, act: Any) -> bool:
    """Tell whether the server was due to do this for the seat, by the game's own terms."""
    side, commander = game.side_of(seat), game.seating.commanders.get(seat)
    if isinstance(act, e.TakeBackAccepted | e.TakeBackRefused):
        return side in game.created.built_in
    match getattr(act, "given_by", None):
        case "routine":
            return bool(Advice(game, game.head, seat).routine() == act.order)
        case "clock":
            return side in game.wait_state.out_of_time
        case "built_in":
            return side in game.created.built_in or bool(commander and commander.built_in)
    return False
