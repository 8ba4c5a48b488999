"""Entered dice, tried out before they are stored: what has been rolled, what to roll next, and what comes of it."""

import re
from collections.abc import Sequence
from itertools import takewhile

from msgspec import UNSET

from decklog_domain.errors import Refusal
from decklog_domain.kit.dice import EnteredDice
from decklog_domain.kit.facts import Fact, Order
from decklog_domain.kit.names import Names
from decklog_domain.kit.rolls import NextRoll, Rehearsal, ShownRoll
from decklog_domain.kit.state import find
from decklog_domain.kit.wording import capitalised
from decklog_domain.log import shared_orders
from decklog_domain.log.dice import LoggedDice
from decklog_domain.log.events import DiceRolled
from decklog_domain.log.game import Game
from decklog_domain.log.seat_view import SeatView


def _party(part: str, names: Names) -> str | None:
    """Name the unit, side or torpedo that a part of a purpose stands for, if it does."""
    launcher, is_torpedo, number = part.rpartition("-torpedo-")
    if part in names or find(names.units, part):
        return names[part]
    return f"{names[launcher]}'s torpedo" if is_torpedo and number.isdecimal() else None


def roll_in_words(purpose: str, names: Names) -> str:
    """Such as "Hood on Bismarck: A turret, to hit" for hood/bismarck/a-turret/to-hit."""
    if purpose.startswith("bag/"):
        return "Drawing from the bag"
    parts = purpose.partition("#")[0].partition("+")[0].split("/")
    parties = list(takewhile(bool, (_party(part, names) for part in parts)))
    steps = [
        names.weapon(parts[0], part) or _party(part, names) or re.sub("[-_]", " ", part)
        for part in parts[len(parties) :]
    ]
    # A flight's rolls begin with its carrier.
    who = " on ".join(filter(None, parties[-2:]))
    return ": ".join(capitalised(each) for each in (who, ", ".join(steps)) if each)


def rehearse(game: Game, seat: str, order: Order, faces: Sequence[int]) -> Rehearsal:
    """For an order that is this seat's to give. Nothing is stored."""
    if game.created.dice != "entered":
        raise Refusal("invalid_dice", "The server rolls the dice in this game, so there are none to try out.")
    if shared_orders.check_holder(game, seat, order):
        # Only the last part to come in rolls, and it rolls for the whole fleet.
        if not (whole := shared_orders.completed(game, seat, order)):
            EnteredDice(faces).check_all_used()
            return Rehearsal([], None, [])
        order = whole
    ruleset, state, side, seat_view = game.ruleset, game.head.state, game.side_of(seat), SeatView(game, seat)
    entered, names, asked = EnteredDice(faces), seat_view.names(state), None
    facts: list[Fact] = []
    purposes = game.purposes if state.turn == game.head.turn else frozenset[str]()
    dice = LoggedDice(facts, state.turn, purposes, game.pool, "entered", lambda: (entered, None))
    play = shared_orders.play_for(game, seat, dice, facts)
    try:
        ruleset.decide(play, side, order)
        entered.check_all_used()
    except Refusal as refusal:
        if refusal.code != "dice_needed":
            raise
        asked = refusal.more["needs"]

    # Made-up dice must not be a way to look at a hidden plot or craft.
    in_the_open = seat_view.sees_all or ruleset.nothing_hidden(game.setup, seat_view.state(state))
    needs = dice.needs if in_the_open else {}
    rolls = [
        ShownRoll(roll_in_words(f.purpose, names), f.die, f.faces, needs.get(f.purpose, ""), f.source == "kept")
        for f in facts
        if isinstance(f, DiceRolled)
    ]
    told = takewhile(lambda fact: seat_view.sees_all or fact.seen_by is UNSET, facts) if in_the_open else ()
    outcome = [text for fact in told if not isinstance(fact, DiceRolled) and (text := ruleset.describe(fact, names))]
    if asked is None:
        return Rehearsal(rolls, None, outcome + [f"The game ends: {play.ending}"] * bool(in_the_open and play.ending))
    purpose = asked["purpose"]
    return Rehearsal(
        rolls, NextRoll(**asked, text=roll_in_words(purpose, names), needs=needs.get(purpose, "")), outcome
    )
