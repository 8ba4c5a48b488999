"""What the sides may strike by agreement. What the umpire decided stands until he changes it."""

from collections.abc import Callable
from typing import TypeAlias

from decklog_domain.errors import Refusal
from decklog_domain.kit.names import ROLES
from decklog_domain.log import events as e
from decklog_domain.log.decisions import only_a_side
from decklog_domain.log.game import Game
from decklog_domain.log.line_of_play import Checkpoint

StrikeCheck: TypeAlias = Callable[[Game, Checkpoint], object]

_HOUSEKEEPING = (
    *(e.TokenReplaced, e.SeedsRetired, e.OutageAllowed, e.TimeSetBack, e.Unsealed, e.WitnessRuled),
    *(e.TurnedUp, e.GameStopped, e.GameResumed),
)
"""Requests by the umpire or the server that decide nothing about the play around them."""

_IN_WORDS: dict[type, str] = {
    e.Amended: "the umpire's amendment",
    e.ForfeitAwarded: "a forfeit",
    e.TimeCalled: "the umpire's calling of time",
    e.ClockExpired: "a forfeit on time",
    e.DisputeRuled: "play that the umpire has ruled on",
    e.Undone: "play that the umpire has restored",
    e.TimeGiven: "play for which the umpire has changed a clock",
}


def _restores_nothing(game: Game, undo: Checkpoint) -> bool:
    """Tell whether an undo only struck play, which stays struck if the sides go further back."""
    before = game.line_of_play.back_from(game.line_of_play.checkpoints[undo.index - 1])
    return undo.result is None and next(each.index for each in before if each.index <= undo.parent) == undo.parent


def _sides_may_strike(game: Game, checkpoint: Checkpoint) -> bool:
    if checkpoint.opener is e.Undone:
        return _restores_nothing(game, checkpoint)
    if checkpoint.opener is e.ClockExpired:
        return checkpoint.result is None
    return checkpoint.actor not in ROLES or checkpoint.opener in _HOUSEKEEPING


def umpires_word_in(game: Game, target: Checkpoint) -> str | None:
    """Name the first thing that going back to the target would strike, and that the sides may not.

    They may strike their own acts and housekeeping, so any new kind of ruling is safe from them.
    """
    for checkpoint in game.line_of_play.parting(target)[0]:
        if not _sides_may_strike(game, checkpoint):
            return f"{_IN_WORDS.get(checkpoint.opener, 'a decision of the umpire')} in turn {checkpoint.turn}"
    return None


def check_sides_may_strike(game: Game, target: Checkpoint) -> None:
    if word := umpires_word_in(game, target):
        raise Refusal("needs_umpire", f"That would strike {word}, which only the umpire can do.")


def check_may_give_up_result(game: Game, seat: str) -> None:
    if game.head.result:
        only_a_side(game, seat, "agree to strike a result")
