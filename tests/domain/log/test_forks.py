import copy

import pytest

from decklog_domain.analysis.report import battle_report
from decklog_domain.log import decisions, disputes, forks, remedies
from decklog_domain.log.events import Amendment, Verdict
from decklog_domain.log.game import Game
from decklog_domain.log.seat_view import SeatView
from decklog_domain.rulesets import SHIPPED
from tests.support.forgery import first, forged, report_on
from tests.support.logbook import KEYRING, Logbook, refusal, under_way

SCENARIOS = [(name, scenario) for name in SHIPPED.ids for scenario in SHIPPED.latest(name).scenario_ids]


def forked(book, at=None, turn=None):
    decided = forks.fork(book.game, forks.starting_checkpoint(book.game, at, turn), "fork", None, (), KEYRING, book.now)
    fork = copy.copy(book)
    fork.game = Game.begun(SHIPPED, decisions.write(decided, "organiser", book.now, book.salt).lines)
    return fork


@pytest.mark.parametrize(("ruleset", "scenario"), SCENARIOS)
def test_any_position_is_stored_whole_and_its_fork_plays_on_and_audits_alone(ruleset, scenario):
    book = Logbook(ruleset, scenario)
    book.play(turns=3)
    checkpoints = [checkpoint for checkpoint in book.game.line_of_play.checkpoints if not checkpoint.result]
    for checkpoint in checkpoints[:: len(checkpoints) // 8 + 1]:
        fork = forked(book, checkpoint.seq)
        assert (fork.state, fork.game.head.turn) == (checkpoint.state, checkpoint.turn)
    fork.play(turns=fork.state.turn)
    report = fork.audit()
    assert report.findings == []
    assert (report.game.forked_from.game, report.game.forked_from.hash) == (book.game.id, checkpoint.hash)


def test_a_fork_is_undone_and_disputed_as_far_back_as_its_start_and_reported_from_there():
    fork = forked(under_way(turns=2), turn=2)
    start = fork.state
    fork.play(turns=3)
    assert [point.turn for point in battle_report(SeatView(fork.game, "umpire")).sides[0].strength] == [2, 3]
    fork.do(remedies.undo, "umpire", 1, None, "All of it.", "keep")
    assert (fork.state, fork.game.head.turn) == (start, 2)
    fork.play(turns=3)
    raised = fork.do(disputes.raise_dispute, "german", 3, "Again.")[0].seq
    fork.do(disputes.accept, "british", raised, "")
    assert fork.state == start
    assert fork.audit().valid


def test_a_fork_keeps_the_plots_secret():
    book = Logbook("cas", "cruiser-action")
    book.order(*book.suggestion())
    fork = forked(book)
    assert b'"Withheld"' in SeatView(fork.game, fork.game.waiting_for[0]).log(0, 9)[2]


def test_nobody_plays_on_from_the_middle_of_an_order_or_from_a_game_played_out():
    book = Logbook()
    book.play()
    hurt = first(book.events(), "ShipCrippled")
    order = book.game.line_of_play.holding(hurt["seq"])
    with refusal("invalid_fork", f"Use {order.first_seq - 1} for the position before it, or {order.seq}"):
        forked(book, hurt["seq"] - 1)
    assert forks.starting_checkpoint(book.game, order.first_seq, None).seq == order.first_seq - 1
    book.do(remedies.amend, "umpire", [Amendment(result=Verdict(None))], "A draw.")
    with refusal("invalid_fork", "played out"):
        forked(book)


def test_a_conceded_game_can_be_played_on():
    book = under_way(turns=1)
    book.do(remedies.concede, "german", "")
    assert forked(book).game.waiting_for


@pytest.mark.parametrize(
    "disguise",
    [
        lambda events: events[0]["data"].pop("forked_from"),
        lambda events: events.pop(2),
        lambda events: events[0]["data"]["billing"].update(tournament="Spring Cup"),
        lambda events: [event.update(turn=2**50) for event in events],
        lambda events: events.append(events[2]),
    ],
)
def test_a_fork_cannot_be_made_to_pass_for_a_real_game(disguise):
    disguise(events := forked(under_way(turns=2), turn=2).events())
    assert not report_on(forged(events)).valid
