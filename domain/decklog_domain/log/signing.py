"""Claiming a seat, and judging a keyed seat's signatures. The server and the audit both come here."""

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any, Literal

import msgspec

from decklog_domain.errors import ClaimedTwice, Refusal
from decklog_domain.kit.facts import Fact
from decklog_domain.log import acts
from decklog_domain.log import events as e
from decklog_domain.log.acts import OrderAct, Signed
from decklog_domain.log.audit.signatures import Verify
from decklog_domain.log.chain import act_text, canonical
from decklog_domain.log.decisions import Decision, side_of_player
from decklog_domain.log.game import Game

PLAN_PATH, BUILT_IN_BODY = "/standing-orders", '{"built_in":true}'

_ASKED_BY: dict[type, tuple[str, dict[str, Any]]] = {
    e.Conceded: ("/concession", {"reason": ""}),
    e.DisputeRaised: ("/disputes", {"turn": None, "reason": None}),
    e.DisputeWithdrawn: ("/disputes/{0.dispute}/withdrawal", {"reason": ""}),
    e.DisputeAccepted: ("/disputes/{0.dispute}/acceptance", {"reason": ""}),
    e.TakeBackAsked: ("/take-backs", {}),
    e.TakeBackAccepted: ("/take-backs/{0.take_back}/acceptance", {}),
    e.TakeBackRefused: ("/take-backs/{0.take_back}/refusal", {}),
    e.TakeBackWithdrawn: ("/take-backs/{0.take_back}/withdrawal", {}),
    e.DrawOffered: ("/draws", {}),
    e.DrawAccepted: ("/draws/{0.draw}/acceptance", {}),
    e.DrawRefused: ("/draws/{0.draw}/refusal", {}),
    e.DrawWithdrawn: ("/draws/{0.draw}/withdrawal", {}),
    acts.CommanderAppointed: ("/commanders", {"name": None, "units": None, "built_in": False}),
    acts.UnitsHandedOver: ("/commanders/{0.seat}/units", {"units": None}),
    acts.CommanderDismissed: ("/commanders/{0.seat}/dismissal", {}),
}
"""For each act but an order, the path that asks for it, and the fields of the body that it repeats, with defaults."""


def claim(game: Game, seat: str, public_key: str | None) -> Decision:
    side_of_player(game, seat, "claim a seat")
    if held := game.seating.claims.get(seat):
        raise ClaimedTwice(held.at)
    return Decision(game.head.turn, [acts.SeatClaimed(public_key)])


def bad_signature(detail: str) -> Refusal:
    return Refusal("bad_signature", detail)


def check_signature(game: Game, seat: str, signed: Signed | None, verify: Verify) -> Signed:
    """Refuse a request of a keyed seat unless its key signed it, over this very log."""
    if signed is None:
        raise bad_signature("This seat was claimed with a key, so each of its acts must be signed.")
    head, key = game.hash_at(signed.seq), game.seating.public_key(seat)
    if not (head and key and verify(key, act_text(game.id, seat, head, signed), signed.signature)):
        raise bad_signature(f"That is not this seat's signature of this request, after event {signed.seq} of this log.")
    return signed


def check_fresh(game: Game, seat: str, signed: Signed) -> None:
    """Refuse a request that was signed too long ago, so that it can't be held back or played twice."""
    waited = game.wait_state.awaited_since.get(game.side_of(seat), 0) if signed.path == "/orders" else 0
    for seq, what in (
        (game.last_act.get(seat, 0), "this seat has acted"),
        (game.rewritten_at, "play has been undone or amended"),
        (waited, "the other side has played"),
    ):
        if signed.seq < seq:
            detail = f"Since that was signed, {what}. Look at the game again."
            raise Refusal("stale", detail, seq=game.head.seq)


def _body(signed: Signed) -> dict[str, Any]:
    with suppress(msgspec.DecodeError, RecursionError):
        return msgspec.json.decode(signed.body or "{}", type=dict)
    raise bad_signature("The body that was signed is no JSON object.")


def _order_in(game: Game, body: dict[str, Any]) -> Any:
    with suppress(msgspec.ValidationError):
        return game.ruleset.order_decoder.decode(canonical(body.get("order")))


def _as_logged(value: Any) -> Any:
    """The log keeps a list of units, or of places, sorted and without repeats."""
    return tuple(sorted(set(map(str, value)))) if isinstance(value, list) else value


def check_asked_for(game: Game, signed: Signed, facts: Sequence[Fact]) -> None:
    """Refuse a request whose events are not what its signed path and body ask for."""
    act, body = facts[0], _body(signed)
    if isinstance(act, OrderAct):
        faces = [face for f in facts if isinstance(f, e.DiceRolled) and f.source == "entered" for face in f.faces]
        by_device = [place for f in facts if isinstance(f, e.OrderGiven) for place in f.device_dice]
        asked = signed.path, signed.key, _order_in(game, body), body.get("dice") or []
        same = asked == ("/orders", act.request_id, act.order, faces)
        same = same and _as_logged(body.get("device_dice", [])) == _as_logged(by_device)
    else:
        path, fields = _ASKED_BY.get(type(act), ("", {}))
        said = {name: _as_logged(body.get(name, default)) for name, default in fields.items()}
        same = bool(path) and signed.path == path.format(act) and said == {name: getattr(act, name) for name in fields}
    if not same or not game.ends_at(body.get("expected_seq")):
        raise bad_signature(f"The request that was signed, to {signed.path[:80]}, does not ask for this.")


def listed_order(header: Signed, index: int, order: Any, terms: Mapping[str, Any], signature: str) -> Signed:
    """Give the authority for one standing order, which shows nothing of the rest of its plan."""
    body = canonical({"order": order} | {name: value for name, value in terms.items() if value is not None}).decode()
    return Signed(header.seq, f"{PLAN_PATH}/{index}", header.key, body, signature)


def place_in_plan(signed: Signed) -> int:
    if found := re.fullmatch(f"{PLAN_PATH}/([0-9]{{1,6}})", signed.path):
        return int(found[1])
    raise bad_signature("What was signed is no standing order.")


def built_in_has_lapsed(game: Game, seat: str, authority: Signed) -> bool:
    return authority.seq < max(game.last_own_order.get(seat, 0), game.seating.held_since(seat))


def what_is_over(game: Game, turn: int, phase: str | None) -> Literal["turn", "phase"] | None:
    """Tell whether orders that were left for that turn, and perhaps for one phase of it, have lapsed."""
    state = game.head.state
    if state.turn > turn:
        return "turn"
    return "phase" if phase is not None and game.ruleset.phase(state) != phase else None


def check_authority(game: Game, seat: str, act: OrderAct[Any], signed: Signed) -> None:
    """Refuse a standing or built-in order that this signed authority does not cover."""
    body = _body(signed)
    if act.given_by == "built_in":
        if signed.path != PLAN_PATH or body.get("built_in") is not True:
            raise bad_signature("What was signed does not hand the seat to the built-in player.")
        if built_in_has_lapsed(game, seat, signed):
            raise bad_signature("The seat has given an order of its own since it called on the built-in player.")
        return
    order, side = _order_in(game, body), game.side_of(seat)
    if order and body.get("pass_over") is True:
        order = game.ruleset.still_meant(game.ruleset.view(game.setup, game.head.state, side), order)
    if act.given_by != "standing_order" or order != act.order:
        raise bad_signature("What was signed is not this standing order.")
    if signed.seq < max(game.wait_state.broken_at, game.seating.held_since(seat)):
        raise bad_signature("This standing order had lapsed, by an undo or a dispute since it was signed.")
    if isinstance(turn := body.get("turn"), int) and (over := what_is_over(game, turn, body.get("phase"))):
        raise bad_signature(f"This standing order had lapsed with its {over}, in turn {turn}.")
