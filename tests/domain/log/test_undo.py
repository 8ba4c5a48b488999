import pytest

from decklog_domain.log import remedies
from decklog_domain.log.events import DiceRolled
from decklog_domain.log.frames import preview_undo
from decklog_domain.log.narrative import narrate
from decklog_domain.log.seat_view import SeatView, snapshot_at
from tests.support.logbook import Logbook, refusal, under_way


def undo(book, dice="fresh", turn=None, to_seq=None, actor="umpire"):
    return book.do(remedies.undo, actor, turn, to_seq, "A test.", dice)


def struck(book):
    return {entry.seq for entry in narrate(SeatView(book.game, "umpire")) if entry.struck}


def line_by_walking_back(events):
    standing, seq = set(), len(events)
    while seq:
        standing.add(seq)
        event = events[seq - 1]
        seq = event["data"]["to_seq"] if event["type"] == "Undone" else seq - 1
    return standing


def test_an_undo_leaves_earlier_events_byte_for_byte():
    book = under_way(turns=2)
    before = book.export().rpartition(b'\n{"seal"')[0]
    undo(book, turn=1)
    assert book.export().startswith(before)


@pytest.mark.parametrize("actor", ["british", "spectator"])
def test_one_player_alone_cannot_undo(actor):
    with refusal("wrong_seat"):
        undo(under_way(turns=1), turn=1, actor=actor)


def test_a_mistaken_undo_can_be_undone():
    book = under_way(turns=2)
    head = book.game.head
    undo(book, turn=1)
    book.play(turns=1)
    undo(book, to_seq=head.seq)
    assert (book.state, book.game.head.turn) == (head.state, 2)
    assert min(struck(book)) > head.seq


@pytest.mark.parametrize(
    ("target", "saying"),
    [
        ({"turn": 0}, "set-up"),
        ({"turn": 2}, "has not begun"),
        ({"to_seq": 4}, "inside a request"),
        ({"to_seq": 1}, "inside a request"),
        ({"to_seq": 0}, "no event 0"),
        ({"to_seq": 9999}, "no event 9999"),
    ],
)
def test_an_undo_needs_a_whole_request_or_a_turn_that_has_begun(target, saying):
    with refusal("invalid_undo", saying):
        undo(under_way(turns=1), **target)


def test_a_finished_game_can_be_reopened():
    book = Logbook()
    book.play()
    undo(book, turn=book.game.head.turn)
    assert (book.game.status, bool(book.game.waiting_for)) == ("playing", True)


@pytest.mark.parametrize("seed", range(6))
def test_in_random_games_any_undo_gives_that_position_again_and_again(seed):
    book = Logbook("vas", "river-plate", seed=seed)
    random, game = book.random, book.game
    # Kept here by the test alone: the end of each turn, as it stood after each request.
    turn_ends = {game.head.seq: [book.state]}
    for _ in range(120):
        ends = turn_ends[game.head.seq]
        if game.head.result or (game.head.turn and random.random() < 0.12):
            if random.random() < 0.5:
                turn = random.randint(1, game.head.turn)
                undo(book, random.choice(["keep", "fresh"]), turn=turn)
                ends = ends[:turn]
            else:
                seq = random.choice(list(turn_ends))
                undo(book, random.choice(["keep", "fresh"]), to_seq=seq)
                ends = turn_ends[seq]
        else:
            turn = book.random_order()[0].turn
            ends = [*ends[:turn], book.state]
        turn_ends[game.head.seq] = ends
        assert book.state == ends[-1]
        assert [snapshot_at(game, turn=turn).state for turn in range(game.head.turn + 1)] == ends

    events, entries = book.events(), list(narrate(SeatView(game, "umpire")))
    standing = line_by_walking_back(events)
    assert struck(book) == {entry.seq for entry in entries if entry.seq not in standing and entry.type != "Undone"}
    rolls = [(e["turn"], e["data"]["purpose"]) for e in events if e["type"] == "DiceRolled" and e["seq"] in standing]
    assert len(set(rolls)) == len(rolls)
    assert book.replayed().head.state == book.state
    assert book.audit().findings == []


def test_the_preview_shows_what_the_undo_then_does():
    book = under_way(turns=2)
    preview = preview_undo(book.game, remedies.undo_target(book.game, 2, None))
    turn_two = [event for event in book.events() if event["turn"] == 2]
    assert [request.seq for request in preview.struck] == [e["seq"] for e in turn_two if e["type"] == "OrderGiven"]
    previewed = [list(roll.faces) for request in preview.struck for roll in request.rolls]
    assert previewed == [event["data"]["faces"] for event in turn_two if event["type"] == "DiceRolled"]
    undo(book, turn=2)
    assert {unit.after for unit in preview.units if unit.after} == set(
        book.ruleset.scene(book.game.setup, book.state).pieces
    )


def cruiser(name, x, y):
    guns = {"name": "Guns", "kind": "main", "range": 30, "attack_dice": 12, "damage_dice": 1}
    line = {"speed": 0, "turning": 1, "target": 4, "armour": 9, "damage": 50, "crew": 50, "weapons": [guns]}
    return {"name": name, "x": x, "y": y, "heading": 0, **line}


@pytest.fixture
def guns_ready():
    """Two ships a side, in the Attack Phase of turn 1."""
    blue, red = [cruiser("A", 10, 10), cruiser("B", 10, 20)], [cruiser("X", 20, 10), cruiser("Y", 20, 20)]
    book = Logbook("vas", {"sides": [{"name": "Blue", "units": blue}, {"name": "Red", "units": red}]})
    while book.state.phase != "attack":
        book.order(*book.suggestion())
    if book.game.waiting_for == ("red",):
        book.order("red", {"type": "pass"})
    book.ready = book.game.head.seq
    return book


def shoot(book, unit, target):
    if book.game.waiting_for == ("red",):
        book.order("red", {"type": "pass"})
    events = book.order("blue", {"type": "fire", "unit": unit, "salvos": [{"weapon": "guns", "target": target}]})
    return next(event for event in events if isinstance(event.data, DiceRolled))


def test_under_keep_the_same_shot_gets_the_same_dice_in_whatever_order_the_ships_fire(guns_ready):
    a, b = shoot(guns_ready, "a", "x"), shoot(guns_ready, "b", "x")
    for _ in range(2):
        undo(guns_ready, "keep", to_seq=guns_ready.ready)
        again = shoot(guns_ready, "b", "x").data, shoot(guns_ready, "a", "x").data
        assert [(roll.faces, roll.kept_from) for roll in again] == [(b.data.faces, b.seq), (a.data.faces, a.seq)]
    assert guns_ready.audit().findings == []


def test_after_an_undo_another_shot_never_inherits_a_seen_roll_and_the_audit_lists_it_as_unused(guns_ready):
    seen = shoot(guns_ready, "a", "x")
    undo(guns_ready, "keep", to_seq=guns_ready.ready)
    for other in (shoot(guns_ready, "a", "y").data, shoot(guns_ready, "b", "x").data):
        assert other.source == "server"
        assert other.faces != seen.data.faces
    assert [note for note in guns_ready.audit().notes if "went unused" in note and f"from event {seen.seq})" in note]


def test_fresh_empties_the_pool(guns_ready):
    shoot(guns_ready, "a", "x")
    undo(guns_ready, "keep", to_seq=guns_ready.ready)
    undo(guns_ready, "fresh", to_seq=guns_ready.ready)
    assert shoot(guns_ready, "a", "x").data.source == "server"


def test_of_two_rolls_that_clash_in_the_pool_the_earlier_stays(guns_ready):
    earlier, with_earlier = shoot(guns_ready, "a", "x"), guns_ready.game.head.seq
    undo(guns_ready, "fresh", to_seq=guns_ready.ready)
    shoot(guns_ready, "a", "x")
    undo(guns_ready, "keep", to_seq=with_earlier)
    undo(guns_ready, "keep", to_seq=guns_ready.ready)
    assert shoot(guns_ready, "a", "x").data.kept_from == earlier.seq
