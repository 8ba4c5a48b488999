"""Giving an order, for real or as a dry run."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from msgspec import to_builtins

from decklog_domain.errors import Refusal
from decklog_domain.kit.dice import Dice, EnteredDice
from decklog_domain.kit.facts import Fact, Order
from decklog_domain.kit.play import Play
from decklog_domain.kit.ruleset import AnyRuleset
from decklog_domain.kit.scene import Preview
from decklog_domain.log.decisions import Decision, Seeds, check_server_can_play, not_while_paused, only_a_side
from decklog_domain.log.dice import DiceSource, LoggedDice, SeededDice, commitment_to
from decklog_domain.log.events import GameEnded, GivenBy, OrderGiven, SeedRevealed
from decklog_domain.log.game import Game
from decklog_domain.log.rehearsal import rehearse


def check_turn(game: Game, side: str) -> None:
    only_a_side(game, side, "give an order")
    not_while_paused(game)
    if side not in (waiting := game.waiting_for):
        over = "The game is finished." if game.head.result else "The game is closed."
        detail = f"The game is waiting for {' and '.join(waiting)}." if waiting else over
        raise Refusal("not_your_turn", detail, waiting_for=list(waiting))


def _check_given_by(game: Game, side: str, given_by: GivenBy) -> None:
    if given_by != "standing_order":
        check_server_can_play(game.created.dice, game.setup, "An order of the server's choosing")
    if given_by == "clock" and side not in game.wait_state.out_of_time:
        raise Refusal("wrong_seat", f"The clock of {side} has not run out, so the server may not play for it.")


def decide(
    game: Game, side: str, order: Order, request_id: str, dice_source: DiceSource, given_by: GivenBy | None = None
) -> Decision:
    """The server and the auditor both come here; they differ only in where new dice come from."""
    check_turn(game, side)
    if given_by:
        _check_given_by(game, side, given_by)
    ruleset, state = game.ruleset, game.head.state
    turn = state.turn
    facts: list[Fact] = [OrderGiven(order, request_id, given_by)]
    purposes = game.purposes if turn == game.head.turn else frozenset[str]()
    dice = LoggedDice(facts, turn, purposes, game.pool, game.created.dice, dice_source)
    play = Play(game.setup, state, dice, ruleset.evolve, facts)
    ruleset.decide(play, side, order)
    if play.order_is_secret:
        facts[0] = OrderGiven(order, request_id, given_by, seen_by=(side,))
    if play.ending:
        facts.append(GameEnded(ruleset.result(game.setup, play.state, "play", play.ending)))
    return Decision(turn, facts, play.state)


def give_order(
    game: Game,
    side: str,
    order: Order,
    request_id: str,
    faces: Sequence[int] | None,
    seeds: Seeds,
    at: str,
    given_by: GivenBy | None = None,
) -> Decision:
    if game.created.dice == "entered":
        entered = EnteredDice(faces or ())
        try:
            decided = decide(game, side, order, request_id, lambda: (entered, None), given_by)
        except Refusal as refusal:
            if refusal.code == "dice_needed":
                refusal.more["needs"] = to_builtins(rehearse(game, side, order, faces or ()).next)
            raise
        entered.check_all_used()
        return decided
    if faces is not None:
        check_turn(game, side)
        raise Refusal("invalid_dice", "The server rolls the dice in this game, so an order can't carry `dice`.")

    def reveal() -> tuple[Dice, SeedRevealed]:
        seed = seeds.seed(game.id, game.committed_after, game.committed_at)
        if commitment_to(seed) != game.commitment:
            raise Refusal("secret_changed", "This game's dice were promised under another secret than this server's.")
        promise = commitment_to(seeds.seed(game.id, game.head.hash, at))
        return SeededDice(seed, request_id), SeedRevealed(seed.hex(), request_id, promise)

    return decide(game, side, order, request_id, reveal, given_by)


class _FirstDie(Exception):
    pass


class NoDice(Dice):
    def _fall(self, purpose: str, die: str, count: int) -> tuple[int, ...]:
        raise _FirstDie


def check_legal(ruleset: AnyRuleset, setup: Any, state: Any, side: str, order: Any) -> None:
    """Raise IllegalOrder unless the order gets as far as its first die, since every refusal comes before that."""
    with suppress(_FirstDie):
        ruleset.decide(Play(setup, state, NoDice(), ruleset.evolve), side, order)


def dry_run(game: Game, side: str, order: Any) -> Preview:
    check_turn(game, side)
    ruleset, state = game.ruleset, game.head.state
    check_legal(ruleset, game.setup, state, side, order)
    return ruleset.preview(game.setup, ruleset.view(game.setup, state, side), side, order)
