"""What the umpire decides stands, and a result's words agree with it."""

import pytest

from decklog_domain.log import disputes, remedies
from decklog_domain.log.events import Amendment, Verdict
from decklog_domain.log.narrative import narrate
from decklog_domain.log.seat_view import SeatView
from tests.support.forgery import faults
from tests.support.logbook import Logbook, refusal, under_way

DECISIONS = {
    "a forfeit": (remedies.award_forfeit, "british", "An illegal list."),
    "calling of time": (remedies.call_time, "The hall closes."),
    "amendment": (remedies.amend, [Amendment(result=Verdict("german"))], "An illegal list."),
    "umpire's amendment": (remedies.amend, [Amendment("hood", {"fires": 1})], "A fire was missed."),
}


def disputed_after(book, decision):
    deed, *args = DECISIONS[decision]
    book.do(deed, "umpire", *args)
    return book.do(disputes.raise_dispute, "british", 2, "Let us play on.")[0].seq


def last_words(book):
    return list(narrate(SeatView(book.game, "umpire")))[-1].text


@pytest.mark.parametrize("decision", DECISIONS)
def test_the_sides_cannot_strike_it_and_the_audit_faults_a_log_in_which_they_did(decision):
    book = under_way(turns=2)
    raised = disputed_after(book, decision)
    with refusal("needs_umpire", decision):
        book.do(disputes.accept, "german", raised, "")
    book.do(disputes.accept, "german", raised, "", lambda *_: None)
    assert faults(book.export()) == [("rules", raised + 1)]


def test_an_amendment_in_a_ruling_stands_too_but_one_in_an_earlier_turn_is_no_bar():
    book = under_way(turns=1)
    raised = book.do(disputes.raise_dispute, "british", 1, "A fire.")[0].seq
    book.do(disputes.rule, "umpire", raised, "uphold", "Yes.", amendments=[Amendment("hood", {"fires": 1})])
    raised = book.do(disputes.raise_dispute, "british", 1, "No fire.")[0].seq
    with refusal("needs_umpire"):
        book.do(disputes.accept, "german", raised, "")
    book.do(disputes.withdraw, "british", raised, "")
    book.order(*book.suggestion())
    book.do(disputes.accept, "german", book.do(disputes.raise_dispute, "british", 2, "Cocked.")[0].seq, "")
    assert book.audit().findings == []


def test_a_victory_against_the_score_says_so_and_the_umpire_can_set_the_scores():
    book = Logbook()
    book.do(remedies.award_forfeit, "umpire", "german", "An illegal list.", {"british": 7, "german": 18})
    assert book.game.head.result.scores == {"british": 7, "german": 18}
    assert last_words(book) == (
        "Kriegsmarine forfeited. Victory to Royal Navy. "
        "The score on the table does not decide it (Royal Navy 7, Kriegsmarine 18)."
    )
    book.do(remedies.amend, "umpire", [Amendment(result=Verdict("british", {"german": 0}))], "It scores nothing.")
    assert last_words(book).endswith("Victory to Royal Navy (Royal Navy 7, Kriegsmarine 0).")
    assert book.audit().findings == []


def test_a_result_that_is_scored_again_no_longer_gives_the_old_reason():
    book = Logbook(scenario="river-plate")
    spee = next(unit.id for unit in book.state.units if unit.side == "german")
    book.do(remedies.amend, "umpire", [Amendment(spee, {"damage_left": 0})], "Sunk.")
    assert "No ship is left in action for Kriegsmarine" in book.game.head.result.summary
    book.do(remedies.amend, "umpire", [Amendment(spee, {"damage_left": 8})], "She had 8 points left.")
    assert "No ship is left" not in last_words(book)
    assert "scored again" in last_words(book)
