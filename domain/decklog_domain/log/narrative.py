"""The log in words."""

from collections.abc import Iterator
from typing import Any, Literal

from msgspec import Struct

from decklog_domain.kit.facts import Reason, Result, leader
from decklog_domain.kit.names import ROLES, UMPIRE, Names
from decklog_domain.log import events as e
from decklog_domain.log.amendment_words import amendments_in_words
from decklog_domain.log.game import Game
from decklog_domain.log.seat_view import SeatView, checkpoints_after, step_through
from decklog_domain.log.times import lasting

GIVEN_BY = {
    "routine": "as routine",
    "standing_order": "by standing order",
    "built_in": "by the built-in player",
    "clock": "by the built-in player, on time running out",
}


class NarrativeEntry(Struct, frozen=True):
    """`request_end` is the last seq of this event's request; `struck_by` the seq of the Undone that struck it.

    An entry of `kind` "roll" is raw dice, which the sentences around it tell in the game's terms.
    """

    seq: int
    turn: int
    type: str
    kind: Literal["sentence", "roll"]
    actor: str
    text: str
    struck: bool
    struck_by: int | None
    request_end: int
    explain: tuple[Reason, ...]


def result_in_words(result: Result, names: Names) -> str:
    scores = ", ".join(f"{names[side]} {points}" for side, points in result.scores.items())
    outcome = f"Victory to {names[result.winner]}" if result.winner else "A draw"
    if result.winner == leader(result.scores):
        return f"{result.summary.rstrip('.')}. {outcome} ({scores})."
    return f"{result.summary.rstrip('.')}. {outcome}. The score on the table does not decide it ({scores})."


def _amended(game: Game, event: e.Event, names: Names, seat: str) -> str:
    checkpoint = game.line_of_play.holding(event.seq)
    before = game.line_of_play.checkpoints[checkpoint.index - 1] if checkpoint else game.head
    state = SeatView(game, seat).state(before.state)
    return amendments_in_words(game, event.data.amendments, state, before.result, names)


def _because(reason: str) -> str:
    return f": “{reason}”" if reason else "."


def intervention(game: Game, event: e.Event, names: Names, seat: str = UMPIRE) -> str:
    """Who stepped in, and why; "" for an event of ordinary play."""
    who = f"The {event.actor}" if event.actor in ROLES else names[event.actor]
    fact = event.data
    match fact:
        case e.Undone(take_back=int(), to_seq=to_seq, dice=dice):
            rolls = "The dice are kept" if dice == "keep" else "The dice will be asked for again"
            return f"The order is taken back, and play goes on from event {to_seq}. {rolls}."
        case e.TakeBackAsked(order_seq=order_seq):
            return f"{who} asks to take back the order at event {order_seq}."
        case e.TakeBackAccepted():
            return f"{who} agrees to the take-back."
        case e.TakeBackRefused():
            return f"{who} refuses the take-back."
        case e.TakeBackWithdrawn():
            return f"{who} no longer asks for a take-back."
        case e.ClockExpired(side=side):
            helped = game.created.clock and game.created.clock.expiry == "suggestion"
            return f"{names[side]} is out of time{', so the built-in player takes over for now' if helped else ''}."
        case e.OutageAllowed(milliseconds=outage):
            return f"No server was up for {lasting(outage // 1000)}, which is charged to nobody."
        case e.TimeGiven(side=side, seconds=seconds):
            time = lasting(abs(seconds))
            said = f"{who} gives {names[side]} {time}" if seconds > 0 else f"{who} takes {time} from {names[side]}"
        case e.GameStopped():
            said = "The table is given a result from outside this game"
        case e.GameResumed():
            said = f"{who} withdraws the result that was set by hand"
        case e.GameClosed():
            said = f"{who} closes the game"
        case e.Undone(to_seq=to_seq, dice=dice):
            target = game.line_of_play.holding(to_seq)
            place = f"event {to_seq}, in turn {target.turn}" if target and target.turn else "the set-up"
            said = f"{who} takes play back to {place}, {'keeping the dice' if dice == 'keep' else 'with fresh dice'}"
        case e.Amended():
            said = f"{who} amends {_amended(game, event, names, seat)}"
        case e.DisputeRaised(turn=turn):
            said = f"{who} disputes turn {turn}"
        case e.DisputeWithdrawn(dispute=dispute):
            said = f"{who} withdraws dispute {dispute}"
        case e.DisputeAccepted(dispute=dispute):
            said = f"{who} accepts dispute {dispute}"
        case e.DisputeRuled(dispute=dispute, decision=decision):
            said = f"{who} {'upholds' if decision == 'uphold' else 'dismisses'} dispute {dispute}"
        case e.Conceded():
            said = f"{who} concedes"
        case e.TimeCalled():
            said = f"{who} calls time"
        case e.ForfeitAwarded(against=against):
            said = f"{who} awards a forfeit against {names[against]}"
        case e.TokenReplaced(seat=seat):
            said = f"{who} replaces the token of {f'the {seat}' if seat in ROLES else names[seat]}"
        case e.SeedsRetired(former_key=former_key):
            said = f"The operator {'changes the secret and ' if former_key else ''}retires the pending seed"
        case _:
            return ""
    return said + _because(fact.reason)


def in_words(game: Game, event: e.Event, names: Names, seat: str = UMPIRE) -> str:
    fact: Any = event.data
    match fact:
        case e.GameCreated(billing=labels, setup=setup):
            sides = " against ".join(side.name for side in setup.sides)
            return f"{(labels.title or setup.title).rstrip('.')}: {sides}, under {game.ruleset.name}."
        case e.Deployed(units=units):
            fleets = (", ".join(unit.line.name for unit in units if unit.side == side) for side in game.sides)
            return " ".join(f"{names[side]}: {fleet}." for side, fleet in zip(game.sides, fleets, strict=True))
        case e.Forked() if origin := game.created.forked_from:
            return f"Play goes on from event {origin.seq} of game {origin.game}, as a trial that counts for nothing."
        case e.OrderGiven(order=order, given_by=given_by):
            said = game.ruleset.describe(order, names) or f"{names[event.actor]} gives an order."
            return f"{said.rstrip('.')} ({GIVEN_BY[given_by]})." if given_by else said
        case e.SeedRevealed():
            return ""
        case e.DiceRolled():
            source = {"server": "", "entered": ", entered", "kept": f", kept from event {fact.kept_from}"}[fact.source]
            return f"{fact.purpose} ({len(fact.faces)} × {fact.die}{source}): {', '.join(map(str, fact.faces))}"
        case e.GameEnded(result=result):
            return result_in_words(result, names)
    return intervention(game, event, names, seat) or game.ruleset.describe(fact, names)


def narrate(seat_view: SeatView, after: int = 0) -> Iterator[NarrativeEntry]:
    game = seat_view.game
    for checkpoint in checkpoints_after(game, after):
        # A unit that the reader has just lost sight of is still known to him by name.
        names = seat_view.names(game.line_of_play.checkpoints[max(0, checkpoint.index - 1)].state)
        for event, position in step_through(game, checkpoint):
            if not seat_view.sees_all or position.seq == checkpoint.first_seq:
                names |= seat_view.names(checkpoint.state if seat_view.sees_all else position.state)
            if event.seq <= after or not seat_view.may_see(event.data):
                continue
            if not (text := in_words(game, event, names, seat_view.seat)):
                continue
            struck_by = (
                None if isinstance(event.data, e.NEVER_STRUCK) else game.line_of_play.struck_by.get(checkpoint.index)
            )
            yield NarrativeEntry(
                seq=event.seq,
                turn=event.turn,
                type=type(event.data).__name__,
                kind="roll" if isinstance(event.data, e.DiceRolled) else "sentence",
                actor=event.actor,
                text=text,
                struck=struck_by is not None,
                struck_by=struck_by,
                request_end=checkpoint.seq,
                explain=event.data.explain,
            )
