"""What the server and the umpire do about time. `wait_state.py` runs the clocks themselves."""

from decklog_domain.errors import Refusal
from decklog_domain.kit.names import ORGANISER
from decklog_domain.log import events as e
from decklog_domain.log.decisions import Decision, check_side, only_the_umpire
from decklog_domain.log.game import Game
from decklog_domain.log.remedies import end_game
from decklog_domain.log.revisions import LogFix
from decklog_domain.log.times import milliseconds
from decklog_domain.log.wait_state import Clocks


def _clocks(game: Game) -> Clocks:
    if not (clocks := game.wait_state.clocks):
        raise Refusal("no_clock", "This game has no clock.")
    return clocks


def _only_the_server(actor: str) -> None:
    if actor != ORGANISER:
        raise Refusal("wrong_seat", "Only the server, as the organiser, keeps the clocks.")


def first_out_of_time(game: Game, at: str) -> str | None:
    """Name the side whose time had run out by then, or of two, the one that has been waited for longer."""
    wait_state = game.wait_state
    if wait_state.due_at is None or milliseconds(at) < wait_state.due_at:
        return None
    return min(wait_state.running, key=lambda side: (_clocks(game).left[side], wait_state.awaited_since[side]))


def expire(game: Game, actor: str, at: str) -> Decision:
    _only_the_server(actor)
    if not (side := first_out_of_time(game, at)):
        raise Refusal("wrong_seat", f"No clock had run out by {at}.")
    assert game.created.clock
    if game.created.clock.expiry == "suggestion":
        return Decision(game.head.turn, [e.ClockExpired(side)])
    left, running = _clocks(game).left, game.wait_state.running
    if len(running) == 2 and len(set(left.values())) == 1 and game.since(LogFix.BOTH_CLOCKS_RUN_OUT):
        return end_game(game, e.ClockExpired(side, both=True), "forfeit", "Both sides ran out of time.", drawn=True)
    return end_game(game, e.ClockExpired(side), "forfeit", f"{game.name_of(side)} ran out of time.", side)


def allow_outage(game: Game, actor: str, outage: int, at: str) -> Decision:
    _only_the_server(actor)
    if not 0 < outage <= milliseconds(at) - _clocks(game).read_at:
        raise Refusal("wrong_seat", "An outage can't be longer than the time since the last request.")
    return Decision(game.head.turn, [e.OutageAllowed(outage)])


def set_back(game: Game, actor: str, at: str) -> Decision:
    _only_the_server(actor)
    if milliseconds(at) >= _clocks(game).read_at:
        raise Refusal("wrong_seat", "The time can only be set back to before the last request.")
    return Decision(game.head.turn, [e.TimeSetBack()])


def give_time(game: Game, actor: str, side: str, seconds: int, reason: str) -> Decision:
    """Fewer than 0 seconds take back what was given by mistake."""
    only_the_umpire(actor, "give time")
    check_side(game.sides, side, "unknown_seat")
    if not 0 < (left := _clocks(game).left[side]) + seconds * 1000 <= e.LONGEST_CLOCK * 2000 or not seconds:
        detail = f"{game.name_of(side)} has {left // 1000} s. Give some time, or take less than that; 2 years at most."
        raise Refusal("malformed_request", detail)
    return Decision(game.head.turn, [e.TimeGiven(side, seconds, reason)])
