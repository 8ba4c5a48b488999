"""Entered dice, tried out before they are stored."""

import msgspec
import pytest

from decklog_domain.errors import Refusal
from decklog_domain.log import orders
from decklog_domain.log.rehearsal import rehearse
from decklog_domain.rulesets.cas.orders import Plot
from decklog_domain.rulesets.fleet_action.orders import Fire, RollInitiative, Salvo
from tests.support.logbook import KEYRING, Logbook, hood_to_fire


def about_to_fire():
    """Hood's A turret on Bismarck, at 12 inches."""
    book = hood_to_fire(speed=5, positions="declared")
    return book, Fire("hood", (Salvo("a-turret", "bismarck", 12_000, "port", "fore"),))


def test_each_roll_is_asked_for_in_words_and_nothing_is_stored():
    book, order = about_to_fire()
    head, needs = book.game.head.seq, orders.dry_run(book.game, "british", order).shots[0].needs

    asked = rehearse(book.game, "british", order, []).next
    assert (asked.text, asked.needs, asked.count) == ("Hood on Bismarck: A turret, to hit", f"{needs} or more", 2)

    hit = rehearse(book.game, "british", order, [6, 1])
    assert [roll.faces for roll in hit.rolls] == [(6, 1)]
    assert hit.next.text == "Hood on Bismarck: A turret, damage"
    assert "glances" in hit.next.needs

    missed = rehearse(book.game, "british", order, [1, 1])
    assert missed.next is None
    assert "rolls 1, 1" in missed.outcome[0]
    assert book.game.head.seq == head

    with pytest.raises(Refusal) as refused:
        orders.give_order(book.game, "british", order, "r", [], KEYRING, book.now)
    assert refused.value.more["needs"] == msgspec.to_builtins(asked)
    with pytest.raises(Refusal, match="takes 2 dice, not 3"):
        rehearse(book.game, "british", order, [1, 1, 1])


def test_trying_dice_shows_nothing_of_a_sealed_plot():
    book = Logbook("cas", "cruiser-action", dice="entered")
    first, second = book.game.waiting_for
    book.order(first, Plot())
    assert rehearse(book.game, second, Plot(), []).outcome == []


def test_server_dice_cannot_be_tried_out():
    with pytest.raises(Refusal, match="The server rolls"):
        rehearse(Logbook().game, "british", RollInitiative(), [])
