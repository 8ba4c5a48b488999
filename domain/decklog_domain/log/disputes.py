"""A dispute pauses the game until it is withdrawn, accepted or ruled on."""

from collections.abc import Sequence
from typing import Literal

from decklog_domain.errors import Refusal
from decklog_domain.log import events as e
from decklog_domain.log.decisions import Decision, not_while_paused, only_a_side, only_the_umpire
from decklog_domain.log.game import Game
from decklog_domain.log.line_of_play import Checkpoint
from decklog_domain.log.remedies import amendments_of, check_sides_may_undo, check_turn_begun, undo_target
from decklog_domain.log.wait_state import Dispute


def disputes_left(game: Game, side: str) -> int:
    return game.created.disputes_allowed - sum(dispute.side == side for dispute in game.disputes.values())


def raise_dispute(game: Game, side: str, turn: int, reason: str) -> Decision:
    only_a_side(game, side, "raise a dispute")
    not_while_paused(game)
    # A forfeit for not turning up ends a game in turn 0, and can be appealed like any other result.
    if not (turn == game.head.turn == 0 and game.head.result):
        check_turn_begun(game, turn, "invalid_dispute")
    if disputes_left(game, side) <= 0:
        allowed = game.created.disputes_allowed
        raise Refusal("no_disputes_left", f"A side has {allowed} disputes in this game, and {side} has none left.")
    return Decision(game.head.turn, [e.DisputeRaised(turn, reason)])


def _open(game: Game, dispute_id: int) -> Dispute:
    dispute = game.disputes.get(dispute_id)
    if dispute is None:
        raise Refusal("not_found", f"This game has no dispute {dispute_id}.")
    if dispute.status != "open":
        raise Refusal("dispute_closed", f"Dispute {dispute_id} was {dispute.status} already.")
    return dispute


def _before(game: Game, dispute: Dispute) -> Checkpoint:
    return undo_target(game, dispute.turn, None) if dispute.turn else game.line_of_play.checkpoints[0]


def withdraw(game: Game, side: str, dispute_id: int, reason: str) -> Decision:
    only_a_side(game, side, "withdraw a dispute")
    if _open(game, dispute_id).side != side:
        raise Refusal("wrong_seat", "Only the side that raised a dispute may withdraw it.")
    return Decision(game.head.turn, [e.DisputeWithdrawn(dispute_id, reason)])


def accept(game: Game, side: str, dispute_id: int, reason: str, over_the_umpire: bool = False) -> Decision:
    """`over_the_umpire` is for the audit of logs from the first release, which allowed it."""
    only_a_side(game, side, "accept a dispute")
    dispute = _open(game, dispute_id)
    if dispute.side == side:
        raise Refusal("wrong_seat", "A side can't accept its own dispute; that is for its opponent.")
    target = _before(game, dispute)
    if not over_the_umpire:
        check_sides_may_undo(game, target)
    undone = e.Undone(target.seq, dispute.reason, "keep", dispute_id)
    return Decision(target.turn, [e.DisputeAccepted(dispute_id, reason), undone])


def rule(
    game: Game,
    actor: str,
    dispute_id: int,
    decision: Literal["uphold", "dismiss"],
    reason: str,
    dice: e.DiceRuling | None = None,
    to_seq: int | None = None,
    amendments: Sequence[e.Amendment] = (),
) -> Decision:
    only_the_umpire(actor, "rule on a dispute")
    dispute, ruled = _open(game, dispute_id), e.DisputeRuled(dispute_id, decision, reason)
    if decision == "dismiss":
        if amendments or to_seq is not None:
            raise Refusal("malformed_request", "A dismissal changes nothing, so it takes no `to_seq` or `amendments`.")
        return Decision(game.head.turn, [ruled])
    if amendments:
        if to_seq is not None:
            raise Refusal("malformed_request", "Uphold with `to_seq` or with `amendments`, not both.")
        return Decision(game.head.turn, [ruled, *amendments_of(game, amendments, reason, dispute_id)])
    if dice is None:
        raise Refusal("malformed_request", "To undo, say what becomes of the dice: `dice` is `keep` or `fresh`.")
    target = _before(game, dispute) if to_seq is None else game.checkpoint_ending(to_seq)
    return Decision(target.turn, [ruled, e.Undone(target.seq, reason, dice, dispute_id)])
