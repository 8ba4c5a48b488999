"""The log in words."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Any, Literal

from msgspec import Struct
from msgspec.structs import replace

from decklog_domain.kit.facts import Movement, Reason, Result, Shot, leader
from decklog_domain.kit.names import ROLES, UMPIRE, Names
from decklog_domain.kit.scene import Piece
from decklog_domain.kit.wording import shown
from decklog_domain.log import events as e
from decklog_domain.log.acts import Act, GivenBy, OrderAct
from decklog_domain.log.amendment_words import amendments_in_words
from decklog_domain.log.game import Game
from decklog_domain.log.line_of_play import Checkpoint
from decklog_domain.log.outcomes import Effect, effects_of, outcome_in_words
from decklog_domain.log.rehearsal import roll_in_words
from decklog_domain.log.seat_view import SeatView, checkpoints_after, step_through
from decklog_domain.log.seat_words import how_given, seat_event_in_words
from decklog_domain.log.times import lasting


class NarrativeEntry(Struct, frozen=True, omit_defaults=True):
    """`request_end` is the last seq of this event's request; `struck_by` the seq of the Undone that struck it.

    An entry of `kind` "roll" is raw dice, which the sentences around it tell in the game's terms. The first
    entry of a request has its `effects` on units, the gravest first, and their `outcome` in words.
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
    given_by: GivenBy | None = None
    commander: str | None = None
    outcome: str = ""
    effects: tuple[Effect, ...] = ()


def result_in_words(result: Result, names: Names) -> str:
    scores = ", ".join(f"{names[side]} {points}" for side, points in result.scores.items())
    outcome = f"Victory to {names[result.winner]}" if result.winner else "A draw"
    if result.winner == leader(result.scores):
        return f"{result.summary.rstrip('.')}. {outcome} ({scores})."
    return f"{result.summary.rstrip('.')}. {outcome}. The score on the table does not decide it ({scores})."


def _amended(game: Game, event: e.Event, names: Names, seat: str) -> str:
    checkpoint = game.line_of_play.holding(event.seq)
    before = game.line_of_play.checkpoints[checkpoint.index - 1] if checkpoint else game.head
    seen = SeatView(game, seat).state(before.state)
    return amendments_in_words(game, event.data.amendments, before.state, seen, before.result, names)


def _because(reason: str) -> str:
    return f": “{reason}”" if reason else "."


def _order_at(game: Game, seq: int, names: Names, seat: str) -> str:
    """Quote the order of the request that holds that event, or name its side if the order is a secret."""
    checkpoint = game.line_of_play.holding(seq)
    events = game.read(checkpoint.lines) if checkpoint else []
    order = next((event for event in events if isinstance(event.data, OrderAct)), None)
    if order is None:
        return ""
    seen = SeatView(game, seat).may_see(order.data)
    said = game.ruleset.describe(order.data.order, names.in_an_order_of(order.actor)) if seen else ""
    return f"“{said.rstrip('.')}”" if said else f"an order by {names[order.actor]}"


def _moment(game: Game, seq: int, names: Names, seat: str) -> str:
    """Name the position after that event by its turn and its last order."""
    target = game.line_of_play.holding(seq)
    if target is None or not (target.turn or target.result):
        return "the set-up"
    if target.result:
        return f"the end of the game, in turn {target.turn}"
    if target.state.turn > target.turn:
        return f"the end of turn {target.turn}"
    orders = (_order_at(game, each.seq, names, seat) for each in game.line_of_play.back_from(target))
    last = next(filter(None, orders), "")
    return f"turn {target.turn}, just after {last}" if last else f"turn {target.turn}"


def _dispute(game: Game, dispute_id: int, names: Names) -> str:
    dispute = game.disputes.get(dispute_id)
    if dispute is None:
        return "a dispute"
    what = f"dispute of turn {dispute.turn}" if dispute.turn else "appeal"
    return f"{names[dispute.side]}'s {what}"


def intervention(game: Game, event: e.Event, names: Names, seat: str = UMPIRE) -> str:
    """Who stepped in, and why; "" for an event of ordinary play."""
    fact = event.data
    who = f"The {event.actor}" if event.actor in ROLES else names[getattr(fact, "commander", None) or event.actor]
    match fact:
        case e.Undone(take_back=int(), to_seq=to_seq, dice=dice):
            rolls = "The dice are kept" if dice == "keep" else "The dice will be asked for again"
            return f"The order is taken back, and play goes on from {_moment(game, to_seq, names, seat)}. {rolls}."
        case e.TakeBackAsked(order_seq=order_seq):
            return f"{who} asks to take back {_order_at(game, order_seq, names, seat) or 'an order'}."
        case e.TakeBackAccepted():
            return f"{who} agrees to the take-back."
        case e.TakeBackRefused():
            return f"{who} refuses the take-back."
        case e.TakeBackWithdrawn():
            return f"{who} no longer asks for a take-back."
        case e.ClockExpired(both=True):
            return "Both sides are out of time."
        case e.ClockExpired(side=side):
            helped = game.created.clock and game.created.clock.expiry == "suggestion"
            return f"{names[side]} is out of time{', so the built-in player takes over for now' if helped else ''}."
        case e.TimeSetBack():
            return "The server's time was ahead, and has been set back. The clocks run on from here."
        case e.OutageAllowed(milliseconds=outage):
            return f"No server was up for {lasting(outage // 1000)}, which is charged to nobody."
        case e.TimeGiven(side=side, seconds=seconds):
            time = lasting(abs(seconds))
            said = f"{who} gives {names[side]} {time}" if seconds > 0 else f"{who} takes {time} from {names[side]}"
        case e.TurnedUp(side=side):
            return f"{names[side]} is ready to play."
        case e.GameStopped():
            said = "The table is given a result from outside this game"
        case e.GameResumed():
            said = f"{who} withdraws the result that was set by hand"
        case e.GameClosed():
            said = f"{who} closes the game"
        case e.Undone(to_seq=to_seq, dice=dice):
            place = _moment(game, to_seq, names, seat)
            said = f"{who} takes play back to {place}, {'keeping the dice' if dice == 'keep' else 'with fresh dice'}"
        case e.Amended():
            said = f"{who} amends {_amended(game, event, names, seat)}"
        case e.DisputeRaised(turn=turn):
            said = f"{who} disputes turn {turn}"
        case e.DisputeWithdrawn():
            said = f"{who} withdraws its dispute"
        case e.DisputeAccepted(dispute=dispute):
            said = f"{who} accepts {_dispute(game, dispute, names)}"
        case e.DisputeRuled(dispute=dispute, decision=decision):
            said = f"{who} {'upholds' if decision == 'uphold' else 'dismisses'} {_dispute(game, dispute, names)}"
        case e.Conceded():
            said = f"{who} concedes"
        case e.TimeCalled():
            said = f"{who} calls time"
        case e.ForfeitAwarded(against=against):
            said = f"{who} awards a forfeit against {names[against]}"
        case e.TokenReplaced(seat=seat):
            said = f"{who} replaces the link of {f'the {seat}' if seat in ROLES else names[seat]}"
        case e.SeedsRetired(former_key=former_key):
            said = f"The operator {'changes the secret and ' if former_key else ''}retires the pending seed"
        case _:
            return seat_event_in_words(fact, who, names)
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
            return f"Play goes on from a position in game {origin.game}, as a trial that counts for nothing."
        case e.OrderGiven(order=order) | e.OrderPartGiven(order=order):
            said = game.ruleset.describe(order, names.in_an_order_of(event.actor))
            said = said or f"{names[event.actor]} gives an order."
            return f"{said.rstrip('.')} ({', '.join(how)})." if (how := how_given(fact, names)) else said
        case e.SeedRevealed() | e.OrderLodged():
            return ""
        case e.DiceRolled():
            source = {"server": "", "entered": ", entered", "kept": ", kept from before the undo"}[fact.source]
            dice = f"{len(fact.faces)} × {fact.die.replace('d', 'D')}{source}"
            return f"{roll_in_words(fact.purpose, names)} ({dice}): {shown(fact.faces)}"
        case e.GameEnded(result=result):
            return result_in_words(result, names)
    return intervention(game, event, names, seat) or game.ruleset.describe(fact, names)


def _entries(seat_view: SeatView, checkpoint: Checkpoint, names: Names) -> Iterator[tuple[NarrativeEntry, Any]]:
    """Tell each event of a request that the reader may see, with its fact. `names` gains the units that he meets."""
    game = seat_view.game
    for event, position in step_through(game, checkpoint):
        if not seat_view.sees_all or position.seq == checkpoint.first_seq:
            names |= seat_view.names(checkpoint.state if seat_view.sees_all else position.state)
        if not seat_view.may_see(event.data) or not (text := in_words(game, event, names, seat_view.seat)):
            continue
        never_struck = isinstance(event.data, e.NEVER_STRUCK)
        struck_by = None if never_struck else game.line_of_play.struck_by.get(checkpoint.index)
        entry = NarrativeEntry(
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
            given_by=event.data.given_by if isinstance(event.data, OrderAct) else None,
            commander=event.data.commander if isinstance(event.data, Act) else None,
        )
        yield entry, event.data


def narrate(seat_view: SeatView, after: int = 0) -> Iterator[NarrativeEntry]:
    game, checkpoints = seat_view.game, seat_view.game.line_of_play.checkpoints

    @lru_cache(2)
    def pieces(index: int) -> tuple[Piece, ...]:
        return game.ruleset.scene(game.setup, seat_view.state(checkpoints[index].state)).pieces

    for checkpoint in checkpoints_after(game, after):
        # A unit that the reader has just lost sight of is still known to him by name.
        earlier = max(0, checkpoint.index - 1)
        names = seat_view.names(checkpoints[earlier].state)
        told = list(_entries(seat_view, checkpoint, names))
        entries, facts = [entry for entry, _ in told], [fact for _, fact in told]
        # Drawing the cards is the costly part, and a plain move harms nobody.
        if not all(isinstance(fact, e.OrderGiven | Movement) for fact in facts) and not any(
            isinstance(fact, e.GameCreated | e.Undone | e.Amended) for fact in facts
        ):
            shots = [fact for fact in facts if isinstance(fact, Shot)]
            effects = effects_of(shots, pieces(earlier), pieces(checkpoint.index))
            outcome = outcome_in_words(effects, pieces(checkpoint.index), names)
            entries[0] = replace(entries[0], outcome=outcome, effects=tuple(effects))
        yield from (entry for entry in entries if entry.seq > after)
