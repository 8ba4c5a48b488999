import pytest

from decklog_domain.kit.state import get
from decklog_domain.log import disputes, remedies
from decklog_domain.log.events import Amendment, Verdict
from decklog_domain.log.narrative import narrate
from decklog_domain.log.seat_view import SeatView, snapshot_at
from tests.support.logbook import Logbook, refusal, under_way

HOLED = Amendment("hood", {"damage_left": 20, "x": 30_000})


@pytest.fixture
def book():
    book = under_way(turns=2)
    yield book
    assert book.audit().findings == []
    replayed = book.replayed()
    assert (replayed.wait_state, replayed.head) == (book.game.wait_state, book.game.head)


def dispute(book, side="german", turn=2):
    return book.do(disputes.raise_dispute, side, turn, "Wrong ship.")[0].seq


def test_an_open_dispute_pauses_everything_but_its_settlement(book):
    move = book.suggestion()
    dispute(book)
    for deed in (
        lambda: book.order(*move),
        lambda: dispute(book, "british"),
        lambda: book.do(remedies.undo, "umpire", 1, None, "No.", "keep"),
        lambda: book.do(remedies.amend, "umpire", [HOLED], "No."),
        lambda: book.do(remedies.concede, "british", ""),
    ):
        with refusal("game_paused"):
            deed()


def test_dismissal_changes_nothing_and_is_final(book):
    state, raised = book.state, dispute(book)
    book.do(disputes.rule, "umpire", raised, "dismiss", "It was the right ship.")
    assert (book.game.status, book.state) == ("playing", state)
    with refusal("dispute_closed", "dismissed"):
        book.do(disputes.rule, "umpire", raised, "uphold", "On second thoughts.", "keep")


def test_upholding_undoes_the_turn_but_the_dispute_is_never_struck(book):
    turn_one = snapshot_at(book.game, turn=1).state
    events = book.do(disputes.rule, "umpire", dispute(book), "uphold", "So it was.", "fresh")
    assert (book.state, [event.turn for event in events]) == (turn_one, [1, 1])
    book.do(remedies.undo, "umpire", 1, None, "Further still.", "fresh")
    standing = [entry.type for entry in narrate(SeatView(book.game, "umpire")) if not entry.struck]
    assert standing == ["GameCreated", "Deployed", "DisputeRaised", "DisputeRuled", "Undone", "Undone"]


def test_upholding_may_go_back_to_one_order_or_amend_instead(book):
    earlier = book.game.line_of_play.checkpoints[-3]
    book.do(disputes.rule, "umpire", dispute(book), "uphold", "Just that shot.", "keep", earlier.seq)
    assert book.state == earlier.state
    book.do(disputes.rule, "organiser", dispute(book), "uphold", "The card was wrong.", None, None, [HOLED])
    hood = get(book.state.units, "hood")
    assert (hood.damage_left, hood.at.x, book.game.head.turn) == (20, 30_000, 2)


def test_an_undo_must_say_what_becomes_of_the_dice(book):
    with refusal("malformed_request", "`keep` or `fresh`"):
        book.do(disputes.rule, "umpire", dispute(book), "uphold", "So it was.")


def test_only_its_own_side_withdraws_a_dispute_and_it_still_counts(book):
    for _ in range(3):
        raised = dispute(book)
        with refusal("wrong_seat"):
            book.do(disputes.withdraw, "british", raised, "")
        book.do(disputes.withdraw, "german", raised, "")
    book.do(remedies.undo, "umpire", 2, None, "It gives no dispute back.", "fresh")
    with refusal("no_disputes_left"):
        dispute(book, turn=1)
    assert dispute(book, "british", turn=1)


def test_the_opponent_may_accept_with_no_umpire_and_the_dice_are_kept(book):
    turn_one, raised = snapshot_at(book.game, turn=1).state, dispute(book)
    with refusal("wrong_seat"):
        book.do(disputes.accept, "german", raised, "")
    _, undone = book.do(disputes.accept, "british", raised, "Agreed.")
    assert (book.state, undone.data.dice, undone.actor) == (turn_one, "keep", "british")


@pytest.mark.parametrize("turn", [0, 3])
def test_only_a_turn_that_has_begun_can_be_disputed(book, turn):
    with refusal("invalid_dispute"):
        dispute(book, turn=turn)


def test_a_forfeit_before_the_first_order_can_be_appealed():
    book = Logbook()
    book.do(remedies.award_forfeit, "umpire", "german", "Never came.")
    book.do(disputes.rule, "umpire", dispute(book, turn=0), "uphold", "He was at the wrong table.", "fresh")
    assert (book.game.status, book.audit().findings) == ("playing", [])


def test_a_finished_game_can_be_appealed_and_its_result_amended():
    book = Logbook()
    book.play()
    scores, raised = book.game.head.result.scores, dispute(book, turn=1)
    assert book.game.status == "paused"
    book.do(disputes.rule, "umpire", raised, "uphold", "A draw.", None, None, [Amendment(result=Verdict(None))])
    result = book.game.head.result
    assert (book.game.status, result.winner, result.scores, result.by) == ("finished", None, scores, "amendment")
    assert book.audit().findings == []


@pytest.mark.parametrize(
    ("deed", "by", "winner"),
    [
        ((remedies.concede, "british", "Enough."), "concession", "german"),
        ((remedies.award_forfeit, "umpire", "german", "Never came."), "forfeit", "british"),
        ((remedies.amend, "umpire", [Amendment(result=Verdict("german"))], "Agreed."), "amendment", "german"),
    ],
)
def test_each_way_of_ending_a_game_can_be_undone(book, deed, by, winner):
    before = book.game.head
    book.do(*deed)
    assert (book.game.head.result.by, book.game.head.result.winner) == (by, winner)
    with refusal("game_finished"):
        book.do(remedies.call_time, "umpire", "Too late.")
    book.do(remedies.undo, "umpire", None, before.seq, "A mistake.", "keep")
    assert (book.game.status, book.state) == ("playing", before.state)


def test_calling_time_scores_the_game_as_it_stands_and_the_score_follows_an_amendment():
    book = Logbook()
    # Prinz Eugen has 16 damage points, and Hood 43. Crippled counts half.
    book.do(remedies.amend, "umpire", [Amendment("prinz-eugen", {"damage_left": 2})], "From the table.")
    book.do(remedies.call_time, "umpire", "The hall is closing.")
    assert (book.game.head.result.winner, book.game.head.result.scores) == ("british", {"british": 8, "german": 0})
    book.do(remedies.amend, "umpire", [Amendment("hood", {"damage_left": 0})], "It had sunk.")
    assert (book.game.head.result.winner, book.game.head.result.scores) == ("german", {"british": 8, "german": 43})
    assert book.audit().findings == []


@pytest.mark.parametrize(
    ("amendment", "saying"),
    [
        (Amendment("hod", {"fires": 1}), "Did you mean `hood`?"),
        (Amendment("hood", {"fire": 1}), "Did you mean `fires`?"),
        (Amendment("hood", {"damage_left": 44}), "from 0 to 43"),
        (Amendment("hood", {"fires": True}), "a whole number"),
        (Amendment("hood"), "either"),
        (Amendment(result=Verdict("french")), "no side `french`"),
    ],
)
def test_an_amendment_is_checked(book, amendment, saying):
    with refusal("invalid_amendment", saying):
        book.do(remedies.amend, "umpire", [HOLED, amendment], "A test.")
