"""What the umpire decided stands until he changes it."""

import pytest

from decklog_domain.log import clocks, disputes, draws, remedies, take_backs
from decklog_domain.log.events import TimeControl
from tests.support.club import Club
from tests.support.forgery import faults, forged, report_on
from tests.support.logbook import refusal


def appeal(club, side="british"):
    return club.do(disputes.raise_dispute, side, club.game.head.turn, "Look again.")[0].seq


def test_a_dismissed_appeal_stands_against_a_take_back_and_a_second_appeal():
    club = Club(scenario="river-plate")
    last, _ = club.play()[-1]
    club.do(disputes.rule, "umpire", appeal(club), "dismiss", "It stands.")
    with refusal("needs_umpire", "ruled on"):
        club.do(take_backs.ask, last)
    second = appeal(club)
    assert disputes.acceptance_to_seq(club.game) is None
    with refusal("needs_umpire"):
        club.do(disputes.accept, "german", second, "")


def test_a_result_that_the_umpire_restored_stands():
    club = Club(scenario="river-plate")
    club.play()
    ended, result = club.game.head.seq, club.game.head.result
    club.do(disputes.accept, "german", appeal(club), "")
    club.do(remedies.undo, "umpire", None, ended, "Restored.", "keep")
    with refusal("needs_umpire", "restored"):
        club.do(disputes.accept, "german", appeal(club), "")
    assert club.game.head.result == result


def test_a_time_penalty_outlasts_a_take_back_that_was_asked_before_it_and_the_umpires_own_undo():
    club = Club(clock=TimeControl(600)).give(1)
    asked = club.do(take_backs.ask, "british")[0].seq
    club.do(clocks.give_time, "umpire", "british", -300, "Slow play.")
    with refusal("needs_umpire", "clock"):
        club.do(take_backs.accept, "german", asked)
    club.do(remedies.undo, "umpire", 1, None, "Again.", "keep")
    assert club.game.wait_state.clocks.left["british"] == 300_000


@pytest.mark.parametrize("ending", ["concession", "draw"])
def test_an_accepted_appeal_strikes_a_concession_or_an_agreed_draw_and_no_play(ending):
    club = Club().give(4)
    before = club.state
    if ending == "draw":
        club.do(draws.accept, "german", club.do(draws.offer, "british")[0].seq)
    else:
        club.do(remedies.concede, "british", "")
    club.do(disputes.accept, "german", appeal(club), "")
    assert (club.state, club.game.head.result) == (before, None)
    assert club.audit().valid


def test_the_log_has_its_own_revision_so_that_striking_a_forfeit_fails_under_any_rules():
    club = Club().give(2)
    club.do(remedies.award_forfeit, "umpire", "british", "Left.")
    club.do(disputes.accept, "german", appeal(club), "", lambda *_: None)
    events = club.events()
    assert faults(forged(events)) == [("rules", len(events) - 1)]
    del events[0]["data"]["log_revision"]
    released = report_on(forged(events))
    assert released.valid
    assert any("the sides struck a forfeit" in line for line in released.rests_on)


def test_a_later_revision_of_the_log_is_refused_by_name():
    events = Club().events()
    events[0]["data"]["log_revision"] = 99
    with refusal("unknown_format", "log revision 99"):
        report_on(forged(events))


def test_two_clocks_that_run_out_together_give_nobody_the_win():
    club = Club("cas", "cruiser-action", clock=TimeControl(1))
    club.ticks += 2000
    club.do(clocks.expire, "organiser", club.now)
    assert (club.game.head.result.winner, club.game.head.result.by) == (None, "forfeit")
    assert club.audit().valid


def test_a_draw_is_offered_answered_and_lapses_when_the_rival_plays_on():
    club = Club()
    offer = club.do(draws.offer, "british")[0].seq
    with refusal("wrong_seat"):
        club.do(draws.accept, "british", offer)
    with refusal("invalid_draw", "already"):
        club.do(draws.offer, "german")
    while club.suggestion()[0] == "british":
        club.give(1)
    assert club.game.wait_state.draw.id == offer
    club.give(1)
    with refusal("draw_closed"):
        club.do(draws.accept, "german", offer)
    for answer, side in ((draws.refuse, "british"), (draws.withdraw, "german"), (draws.accept, "british")):
        club.do(answer, side, club.do(draws.offer, "german")[0].seq)
    assert (club.game.head.result.winner, club.game.head.result.by) == (None, "agreement")
    assert club.audit().valid


def test_the_sides_may_go_further_back_than_an_undo_but_not_behind_one_that_restored_play():
    club = Club().give(6)
    earlier, later = (club.game.line_of_play.checkpoints[n] for n in (3, 6))
    club.do(remedies.undo, "umpire", None, earlier.seq, "Out of order.", "keep")
    assert take_backs.may_ask(club.game, earlier.seat)
    club.do(remedies.undo, "umpire", None, later.seq, "It was in order after all.", "keep")
    with refusal("needs_umpire", "restored"):
        club.do(take_backs.ask, later.seat)
