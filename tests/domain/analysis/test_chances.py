"""Was it me or the dice?"""

from decklog_domain.analysis import chances
from decklog_domain.analysis.chances import Chances, Inquiry, play_step
from decklog_domain.log import orders, remedies
from decklog_domain.log.events import Amendment
from tests.support.duel import duel
from tests.support.logbook import KEYRING, Logbook, refusal


def worked_out(game):
    inquiry, counts = Inquiry(game), []
    while not isinstance(found := inquiry.after(counts), Chances):
        counts.append(play_step(game.ruleset, found))
    assert len(counts) <= inquiry.most_steps
    return found


def to_the_shot():
    book = Logbook("vas", duel(6), dice="entered")
    while (move := book.suggestion())[1].__struct_config__.tag != "fire":
        book.order(*move)
    return book, move[1]


def test_a_miss_is_put_down_to_the_dice():
    book, fire = to_the_shot()
    book.store("red", orders.give_order(book.game, "red", fire, "shot", [1], KEYRING, book.now))
    shot = book.game.head.seq
    book.play()
    found = worked_out(book.game)
    [moment] = [each for each in found.moments if each.seq == shot]
    assert (moment.cause, moment.by_choice, moment.favoured, moment.after) == ("roll", 0, "blue", 50)
    assert moment.by_roll == moment.after - moment.before >= 15
    assert found.points[0].percent["red"] > 30 and found.points[-1].percent == {"red": 0, "blue": 0}
    assert found.margin == 10 and "10 points out" in found.notes[0]


def test_holding_fire_is_put_down_to_the_choice():
    book, _ = to_the_shot()
    book.order("red", {"type": "pass"})
    held = book.game.head.seq
    book.play()
    [moment] = [each for each in worked_out(book.game).moments if each.seq == held]
    assert (moment.cause, moment.by_roll, moment.actor, moment.favoured) == ("choice", 0, "red", "blue")


def test_an_amendment_is_the_umpires_and_a_concession_leaves_the_chances_as_they_stood(monkeypatch):
    monkeypatch.setattr(chances, "WORK", 40_000)
    book = Logbook("vas", "river-plate")
    wrecks = [Amendment(unit.id, {"damage_left": 1}) for unit in book.state.units if unit.side == "british"]
    book.do(remedies.amend, "umpire", wrecks, "Mined.")
    book.do(remedies.concede, "german", "")
    found = worked_out(book.game)
    assert [(moment.cause, moment.favoured) for moment in found.moments] == [("ruling", "german")]
    assert found.points[-1].percent["german"] > 80 and "not played out" in found.notes[-1]


def test_it_needs_a_result_and_the_units_places():
    with refusal("game_unfinished"):
        Inquiry(Logbook().game)
    book = Logbook(positions="declared")
    book.do(remedies.concede, "german", "")
    with refusal("needs_a_player", "declared"):
        Inquiry(book.game)


def test_struck_play_is_left_out():
    book = Logbook("vas", duel(30) | {"turn_limit": 3})
    book.play()
    struck = book.game.head.seq
    book.do(remedies.undo, "umpire", 1, None, "Again.", "fresh")
    book.play()
    assert all(point.seq > struck for point in worked_out(book.game).points[1:])
