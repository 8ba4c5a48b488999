"""A dispute pauses the game until it is withdrawn, accepted or ruled on."""

from collections.abc import Sequence
from itertools import takewhile
from typing import Literal

from decklog_domain.errors import Refusal
from decklog_domain.log import events as e
from decklog_domain.log.authority import StrikeCheck, check_may_give_up_result, check_sides_may_strike, umpires_word_in
from decklog_domain.log.decisions import Decision, not_while_paused, only_the_umpire, side_of_player
from decklog_domain.log.game import Game
from decklog_domain.log.line_of_play import Checkpoint
from decklog_domain.log.remedies import amendments_of, check_turn_begun, undo_target
from decklog_domain.log.revisions import LogFix
from decklog_domain.log.wait_state import Dispute


def disputes_left(game: Game, side: str) -> int:
    return game.created.disputes_allowed - sum(dispute.side == side for dispute in game.disputes.values())


def raise_dispute(game: Game, seat: str, turn: int, reason: str) -> Decision:
    side = side_of_player(game, seat, "raise a dispute")
    not_while_paused(game)
    # A forfeit for not turning up ends a game in turn 0, and can be appealed like any other result.
    if not (turn == game.head.turn == 0 and game.head.result):
        check_turn_begun(game, turn, "invalid_dispute")
    if disputes_left(game, side) <= 0:
        allowed, name = game.created.disputes_allowed, game.name_of(side)
        raise Refusal("no_disputes_left", f"A side has {allowed} disputes in this game, and {name} has none left.")
    return Decision(game.head.turn, [e.DisputeRaised(turn, reason)])


def _open(game: Game, dispute_id: int) -> Dispute:
    dispute = game.disputes.get(dispute_id)
    if dispute is None:
        raise Refusal("not_found", f"This game has no dispute {dispute_id}.")
    if dispute.status != "open":
        raise Refusal("dispute_closed", f"That dispute was {dispute.status} already.")
    return dispute


def _before(game: Game, dispute: Dispute) -> Checkpoint:
    return undo_target(game, dispute.turn, None) if dispute.turn else game.line_of_play.checkpoints[0]


def _agreed_target(game: Game, dispute: Dispute) -> Checkpoint:
    """An appeal of the turn in which the sides themselves ended the game strikes that ending, and no play."""
    if dispute.turn == game.head.turn and game.since(LogFix.APPEAL_STRIKES_ONLY_CONCESSION):
        for checkpoint in takewhile(lambda each: each.result, game.line_of_play.back_from(game.head)):
            if checkpoint.opener in (e.Conceded, e.DrawAccepted):
                return game.line_of_play.checkpoints[checkpoint.parent]
    return _before(game, dispute)


def acceptance_to_seq(game: Game) -> int | None:
    """Say where play would go back to if the open dispute were accepted, or None if only the umpire can settle it."""
    target = _agreed_target(game, game.open_dispute) if game.open_dispute else None
    return target.seq if target and not umpires_word_in(game, target) else None


def withdraw(game: Game, seat: str, dispute_id: int, reason: str) -> Decision:
    if side_of_player(game, seat, "withdraw a dispute") != _open(game, dispute_id).side:
        raise Refusal("wrong_seat", "Only the side that raised a dispute may withdraw it.")
    return Decision(game.head.turn, [e.DisputeWithdrawn(dispute_id, reason)])


def accept(
    game: Game, seat: str, dispute_id: int, reason: str, may_strike: StrikeCheck = check_sides_may_strike
) -> Decision:
    side, dispute = side_of_player(game, seat, "accept a dispute"), _open(game, dispute_id)
    if dispute.side == side:
        raise Refusal("wrong_seat", "A side can't accept its own dispute; that is for its opponent.")
    check_may_give_up_result(game, seat)
    may_strike(game, target := _agreed_target(game, dispute))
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
