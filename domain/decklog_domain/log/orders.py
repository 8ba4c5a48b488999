"""Giving an order, for real or as a dry run."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from msgspec import to_builtins
from msgspec.structs import replace

from decklog_domain.errors import Refusal
from decklog_domain.kit.dice import Dice, EnteredDice
from decklog_domain.kit.facts import Fact, Order
from decklog_domain.kit.play import Play
from decklog_domain.kit.ruleset import AnyRuleset
from decklog_domain.kit.scene import Preview
from decklog_domain.log import shared_orders
from decklog_domain.log.acts import GivenBy
from decklog_domain.log.decisions import (
    Decision,
    Seeds,
    check_server_can_play,
    not_while_lodged,
    not_while_paused,
    side_of_player,
)
from decklog_domain.log.dice import DiceSource, LoggedDice, SeededDice, commitment_to
from decklog_domain.log.events import GameEnded, OrderGiven, OrderLodged, OrderPartGiven, SeedRevealed, Statement
from decklog_domain.log.game import Game
from decklog_domain.log.rehearsal import rehearse
from decklog_domain.log.shared_orders import play_for


def check_turn(game: Game, seat: str) -> str:
    """Give the seat's side, if the game is waiting for it."""
    side = side_of_player(game, seat, "give an order")
    not_while_lodged(game)
    not_while_paused(game)
    if side not in (waiting := game.waiting_for):
        over = "The game is finished." if game.head.result else "The game is closed."
        detail = f"The game is waiting for {' and '.join(waiting)}." if waiting else over
        raise Refusal("not_your_turn", detail, waiting_for=list(waiting))
    return side


def _check_given_by(game: Game, side: str, given_by: GivenBy) -> None:
    if given_by != "standing_order":
        check_server_can_play(game.created.dice, game.setup, "An order of the server's choosing")
    if given_by == "clock" and side not in game.wait_state.out_of_time:
        raise Refusal("wrong_seat", f"The clock of {side} has not run out, so the server may not play for it.")


class _FirstDie(Exception):
    pass


class NoDice(Dice):
    def _fall(self, purpose: str, die: str, count: int) -> tuple[int, ...]:
        raise _FirstDie


def check_legal(ruleset: AnyRuleset, setup: Any, state: Any, side: str, order: Any) -> None:
    """Raise IllegalOrder unless the order gets as far as its first die, since every refusal comes before that."""
    with suppress(_FirstDie):
        ruleset.decide(Play(setup, state, NoDice(), ruleset.evolve), side, order)


def _carry_out(game: Game, seat: str, given: OrderGiven[Any], dice_source: DiceSource) -> Decision:
    """Decide an order with its dice. If the source has none to give yet, the order is only lodged."""
    ruleset, side, turn = game.ruleset, game.side_of(seat), game.head.state.turn
    facts: list[Fact] = [given]
    purposes = game.purposes if turn == game.head.turn else frozenset[str]()
    play = play_for(game, seat, LoggedDice(facts, turn, purposes, game.pool, game.created.dice, dice_source), facts)
    try:
        ruleset.decide(play, side, given.order)
    except _FirstDie:
        lodged = OrderLodged(given.order, given.request_id, given.given_by, given.parts)
        return Decision(turn, [replace(lodged, seen_by=(side,)) if play.order_is_secret else lodged])
    if play.order_is_secret:
        facts[0] = replace(given, seen_by=(side,))
    if play.ending:
        facts.append(GameEnded(ruleset.result(game.setup, play.state, "play", play.ending)))
    return Decision(turn, facts, play.state)


def decide(game: Game, seat: str, given: OrderGiven[Any], dice_source: DiceSource) -> Decision:
    """Decide a seat's order, or its part of one. The server and the auditor differ only in their source of dice."""
    side = check_turn(game, seat)
    if given.given_by:
        _check_given_by(game, side, given.given_by)
    if game.witnessing.witness:
        dice_source = _no_dice_yet
    if not shared_orders.check_holder(game, seat, given.order):
        return _carry_out(game, seat, given, dice_source)
    check_legal(game.ruleset, game.setup, game.head.state, side, given.order)
    part = OrderPartGiven(given.order, given.request_id, given.given_by, seen_by=(side,))
    if not (whole := shared_orders.completed(game, seat, given.order)):
        return Decision(game.head.state.turn, [part])
    seqs = (*(each.seq for each in shared_orders.parts_waiting(game, game.head, side)), game.head.seq + 1)
    done = _carry_out(game, seat, replace(given, order=whole, given_by=None, parts=seqs), dice_source)
    return replace(done, facts=[part, *done.facts])


def _no_dice_yet() -> tuple[Dice, None]:
    return NoDice(), None


def check_may_finish(game: Game) -> None:
    if game.witnessing.seed_was_retired:
        detail = "The seed of the order that waits has been retired, so the umpire must rule on the witness."
        raise Refusal("witness_unavailable", detail)


def decide_lodged(game: Game, dice_source: DiceSource) -> Decision:
    """Carry out the order that is lodged, now that its dice can fall."""
    assert game.head.lodging
    check_may_finish(game)
    lodged = game.head.lodging.data
    repeated = lodged.order, lodged.request_id, lodged.given_by, lodged.parts
    given = OrderGiven(*repeated, commander=lodged.commander, signed=lodged.signed)
    return _carry_out(game, game.head.seat, given, dice_source)


def _server_dice(game: Game, request_id: str, seeds: Seeds, at: str, statement: Statement | None = None) -> DiceSource:
    def reveal() -> tuple[Dice, SeedRevealed]:
        seed = seeds.seed(game.id, game.committed_after, game.committed_at)
        if commitment_to(seed) != game.commitment:
            raise Refusal("secret_changed", "This game's dice were promised under another secret than this server's.")
        promise = commitment_to(seeds.seed(game.id, game.hash_before_request, at))
        return SeededDice(seed, request_id, statement), SeedRevealed(seed.hex(), request_id, promise, statement)

    return reveal


def finish_lodged(game: Game, statement: Statement | None, seeds: Seeds, at: str) -> Decision:
    """Roll for the lodged order. There is no `statement` if the umpire has gone on without the witness."""
    assert game.head.lodging
    return decide_lodged(game, _server_dice(game, game.head.lodging.data.request_id, seeds, at, statement))


def give_order(
    game: Game,
    seat: str,
    order: Order,
    request_id: str,
    faces: Sequence[int] | None,
    seeds: Seeds,
    at: str,
    given_by: GivenBy | None = None,
    device_dice: Sequence[int] = (),
) -> Decision:
    given = OrderGiven(order, request_id, given_by, device_dice=tuple(sorted(set(device_dice))))
    if not all(0 <= place < len(faces or ()) for place in device_dice):
        raise Refusal("invalid_dice", "`device_dice` gives places in `dice`, counting from 0.")
    if game.created.dice == "server":
        if faces is not None:
            check_turn(game, seat)
            raise Refusal("invalid_dice", "The server rolls the dice in this game, so an order can't carry `dice`.")
        return decide(game, seat, given, _server_dice(game, request_id, seeds, at))
    entered = EnteredDice(faces or ())
    try:
        decided = decide(game, seat, given, lambda: (entered, None))
    except Refusal as refusal:
        if refusal.code == "dice_needed":
            refusal.more["needs"] = to_builtins(rehearse(game, seat, order, faces or ()).next)
        raise
    entered.check_all_used()
    return decided


def dry_run(game: Game, seat: str, order: Any) -> Preview:
    side = check_turn(game, seat)
    shared_orders.check_holder(game, seat, order)
    check_legal(game.ruleset, game.setup, game.head.state, side, order)
    view, coaching = game.ruleset.view(game.setup, game.head.state, side), game.ruleset.coaching
    preview = game.ruleset.preview(game.setup, view, side, order)
    # After a move with a warning, such as of mines, nobody can say how things will stand.
    foreseen = None if preview.notes else coaching.foresee(game.setup, view, order)
    return replace(preview, follow_ups=tuple(coaching.follow_ups(game.setup, foreseen))) if foreseen else preview
