"""Clocks and waits. A tick of the logbook is a millisecond, and each request takes one."""

import pytest

from decklog_domain.log import clocks, disputes, remedies
from decklog_domain.log.events import Fixture, TimeControl
from tests.support.forgery import faults, first, forged
from tests.support.logbook import Logbook, refusal

ROLL = {"type": "roll_initiative"}


def timed(seconds=60, increment=0, expiry="forfeit", **more):
    return Logbook(clock=TimeControl(seconds, increment, expiry), **more)


def left(book):
    return book.game.wait_state.clocks.left


def expire(book):
    return book.do(clocks.expire, "organiser", book.now)


@pytest.mark.parametrize(("increment", "after"), [(0, 35_000), (10, 45_000), (40, 60_000)])
def test_only_the_awaited_side_is_charged_and_its_increment_stops_at_the_full_time(increment, after):
    book = timed(increment=increment)
    book.ticks = 25_000
    book.order("british", ROLL)
    assert left(book) == {"british": after, "german": 60_000}


def test_a_side_forfeits_when_its_time_runs_out_and_not_a_millisecond_sooner():
    book = timed()
    book.ticks = 59_999
    with refusal("wrong_seat", "No clock had run out"):
        expire(book)
    book.ticks = 60_000
    expire(book)
    assert (book.game.head.result.winner, book.game.head.result.by) == ("german", "forfeit")
    assert book.audit().findings == []


def test_the_audit_finds_a_forfeit_that_came_early_or_fell_on_the_wrong_side():
    book = timed()
    book.ticks = 61_000
    expire(book)
    early, wrong = book.events(), book.events()
    for event in early[2:]:
        event["at"] = "2026-01-01T12:00:59.000Z"
    first(wrong, "ClockExpired")["data"]["side"] = "german"
    assert faults(forged(early)) == faults(forged(wrong)) == [("rules", 3)]


def test_nobody_is_charged_for_a_dispute_or_an_outage():
    book = timed()
    book.order("british", ROLL)
    [side] = book.game.waiting_for
    book.ticks = 10_000
    raised = book.do(disputes.raise_dispute, "german", 1, "Cocked die.")[0].seq
    assert book.game.wait_state.due_at is None
    book.ticks = 500_000
    book.do(disputes.rule, "umpire", raised, "dismiss", "It was flat.")
    assert left(book)[side] == 50_000
    book.ticks = 600_000
    book.do(clocks.allow_outage, "organiser", 95_000, book.now)
    assert left(book)[side] == 45_000
    report = book.audit()
    assert report.valid
    assert "No server was up for 1 minute 35 seconds" in "\n".join(report.notes)
    events = book.events()
    events[-1]["data"]["milliseconds"] = 100_001
    assert faults(forged(events)) == [("rules", events[-1]["seq"])]


def test_the_umpire_can_give_time_take_it_again_and_undo_a_forfeit_on_time():
    book = timed()
    book.do(clocks.give_time, "umpire", "german", 90, "A late train.")
    book.do(clocks.give_time, "umpire", "german", -30, "Too much.")
    with refusal("malformed_request", "has 120 s"):
        book.do(clocks.give_time, "umpire", "german", -120, "All of it.")
    with refusal("wrong_seat"):
        book.do(clocks.give_time, "german", "german", 60, "Mine.")
    before, book.ticks = book.game.head.seq, 70_000
    expire(book)
    raised = book.do(disputes.raise_dispute, "british", 0, "My phone died.")[0].seq
    with refusal("needs_umpire", "changed a clock"):
        book.do(disputes.accept, "german", raised, "")
    book.do(disputes.rule, "umpire", raised, "uphold", "So it did.", "keep", before)
    assert left(book) == {"british": 59_999, "german": 120_000}
    assert book.audit().findings == []
    with refusal("no_clock"):
        Logbook().do(clocks.give_time, "umpire", "german", 60, "None.")


def test_the_built_in_player_may_finish_only_the_wait_in_which_time_ran_out():
    book = timed(increment=5, expiry="suggestion")
    with refusal("wrong_seat", "has not run out"):
        book.order("british", ROLL, given_by="clock")
    book.ticks = 60_000
    expire(book)
    while book.game.waiting_for == ("british",):
        assert book.game.wait_state.due_at is None
        book.order(*book.suggestion(), given_by="clock")
    while book.game.waiting_for != ("british",):
        book.order(*book.suggestion())
    with refusal("wrong_seat", "has not run out"):
        book.order(*book.suggestion(), given_by="clock")
    notes = "\n".join(book.audit().notes)
    assert "for Royal Navy, by the built-in player, on time running out" in notes
    assert "The server chose the request id" in notes


def test_the_audit_notes_an_order_that_was_taken_long_after_the_time_ran_out():
    book = timed()
    book.ticks = 66_000
    book.order("british", ROLL)
    assert "from Royal Navy after its time had run out: event 3." in "\n".join(book.audit().notes)


def test_a_result_set_by_hand_stops_the_clock_and_a_closed_game_waits_for_nobody():
    book = timed(fixture=Fixture("cup", {"british": "a", "german": "b"}))
    book.ticks = 1000
    book.do(remedies.stop, "organiser", "By hand.")
    book.ticks = 900_000
    book.do(remedies.resume, "organiser", "The wrong table.")
    assert (left(book)["british"], book.game.waiting_for) == (59_000, ("british",))
    book.do(remedies.close, "organiser", "The round is over.")
    assert (book.game.waiting_for, book.game.wait_state.due_at) == ((), None)
    book.do(remedies.concede, "german", "")
    assert faults(book.export()) == [("rules", 6)]


def test_a_wait_lasts_through_a_sides_own_orders_and_an_undo_or_a_dispute_breaks_it():
    book = Logbook("cas", "cruiser-action")
    one, other = book.game.sides
    assert book.game.wait_state.awaited_since == {one: 2, other: 2}
    book.order(*book.suggestion())
    assert book.game.wait_state.awaited_since == {other: 2}
    raised = book.do(disputes.raise_dispute, one, 1, "Wrong plot.")[0].seq
    assert book.game.wait_state.awaited_since == {}
    book.do(disputes.withdraw, one, raised, "")
    assert book.game.wait_state.awaited_since == {other: raised + 1}
    book.do(remedies.undo, "umpire", 1, None, "Again.", "keep")
    assert book.replayed().wait_state.awaited_since == {one: raised + 2, other: raised + 2}


@pytest.mark.parametrize("terms", [{"dice": "entered"}, {"positions": "declared"}])
@pytest.mark.parametrize("server", [{"built_in": ["german"]}, {"clock": TimeControl(60, 0, "suggestion")}])
def test_the_server_cannot_play_at_a_real_table(terms, server):
    with refusal("needs_a_player"):
        Logbook(**terms, **server)
