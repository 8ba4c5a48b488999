import pytest

from decklog_domain.log import disputes, remedies, take_backs
from decklog_domain.log.events import Amendment, DiceRolled
from tests.support.forgery import faults, forged
from tests.support.logbook import Logbook, refusal, under_way


def rolls(events):
    return [(event.data.faces, event.data.source) for event in events if isinstance(event.data, DiceRolled)]


def taken_back(book, side):
    asked = book.do(take_backs.ask, side)[0].seq
    book.do(take_backs.accept, book.game.setup.enemy_of(side), asked)


@pytest.mark.parametrize(("dice", "source"), [("server", "kept"), ("entered", "entered")])
def test_the_servers_dice_are_kept_and_entered_dice_are_asked_for_again(dice, source):
    book = under_way(turns=1, dice=dice)
    before, move = book.state, book.suggestion()
    fallen = rolls(book.order(*move))
    taken_back(book, move[0])
    assert (book.state, disputes.disputes_left(book.game, move[0])) == (before, 3)
    again = rolls(book.order(*move))
    assert {each for _, each in again} == {source}
    assert ([faces for faces, _ in again] == [faces for faces, _ in fallen]) == (dice == "server")
    assert book.audit().findings == []


def test_the_rivals_reply_is_struck_with_the_order():
    book = under_way(turns=1)
    while (move := book.suggestion())[1].__struct_config__.tag != "move":
        book.order(*move)
    before = book.state
    book.order(*move)
    reply = book.suggestion()
    assert reply[0] != move[0]
    book.order(*reply)
    taken_back(book, move[0])
    assert book.state == before


def test_one_side_alone_takes_nothing_back():
    book = Logbook()
    with refusal("invalid_take_back", "no order to take back"):
        book.do(take_backs.ask, "british")
    book.order(*book.suggestion())
    asked = book.do(take_backs.ask, "british")[0].seq
    for deed, seat in ((take_backs.accept, "british"), (take_backs.accept, "umpire"), (take_backs.withdraw, "german")):
        with refusal("wrong_seat"):
            book.do(deed, seat, asked)
    book.do(take_backs.accept, "german", asked)
    events = book.events()
    for event in events[-2:]:
        event["actor"] = "british"
    assert faults(forged(events)) == [("rules", asked + 1)]


@pytest.mark.parametrize("ending", ["refused", "withdrawn", "played on"])
def test_a_take_back_that_is_over_cannot_be_accepted(ending):
    book = Logbook()
    book.order(*book.suggestion())
    asked = book.do(take_backs.ask, "british")[0].seq
    if ending == "played on":
        book.order(*book.suggestion())
    else:
        book.do(*((take_backs.refuse, "german") if ending == "refused" else (take_backs.withdraw, "british")), asked)
    with refusal("take_back_closed"):
        book.do(take_backs.accept, "german", asked)
    assert book.audit().findings == []


def test_a_side_cannot_ask_for_ever():
    book = Logbook()
    book.order(*book.suggestion())
    for _ in range(3):
        book.do(take_backs.refuse, "german", book.do(take_backs.ask, "british")[0].seq)
    with refusal("invalid_take_back", "3 times"):
        book.do(take_backs.ask, "british")


def test_a_take_back_cannot_strike_an_amendment_or_drop_dice_that_the_umpire_kept():
    book = Logbook(dice="entered")
    book.order(*(move := book.suggestion()))
    book.do(remedies.amend, "umpire", [Amendment("hood", {"fires": 1})], "A fire was missed.")
    with refusal("needs_umpire", "amendment"):
        book.do(take_backs.ask, "british")
    book.do(remedies.undo, "umpire", 1, None, "Again.", "keep")
    book.order(*move)
    with refusal("needs_umpire", "dice that the umpire has kept"):
        book.do(take_backs.ask, "british")
