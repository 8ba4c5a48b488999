import json
from pathlib import Path

import pytest

from decklog_domain.kit.dice import EnteredDice
from decklog_domain.log import orders, remedies
from decklog_domain.log.dice import Kept, LoggedDice, SeededDice, commitment_to
from decklog_domain.log.events import DiceRolled
from decklog_domain.rulesets.fleet_action.orders import RollInitiative
from decklog_infra.keyring import Keyring
from tests.support.logbook import KEYRING, Logbook, refusal, under_way

VECTORS = json.loads((Path(__file__).parents[2] / "logs/dice-vectors.json").read_text())["vectors"]


def faces_rolled(book):
    return [event["data"]["faces"] for event in book.events() if event["type"] == "DiceRolled"]


@pytest.mark.parametrize("vector", VECTORS)
def test_the_fixed_vectors_hold_for_ever(vector):
    seed = bytes.fromhex(vector["seed"])
    dice = SeededDice(seed, vector["request_id"])
    assert commitment_to(seed) == vector["commitment"]
    for roll in vector["rolls"]:
        assert list(dice.roll("", len(roll["faces"]), roll["die"])) == roll["faces"]


def test_two_games_with_one_set_up_and_the_same_request_ids_roll_differently():
    books = Logbook(seed=1), Logbook(seed=2)
    for book in books:
        for n in range(12):
            book.order(*book.suggestion(), request_id=f"order-{n}")
    assert faces_rolled(books[0])[:4] != faces_rolled(books[1])[:4]


def test_a_seed_is_used_once_even_across_an_undo():
    book = under_way(turns=2)
    book.do(remedies.undo, "umpire", 1, None, "Again.", "fresh")
    book.play(turns=2)
    seeds = [event["data"]["seed"] for event in book.events() if event["type"] == "SeedRevealed"]
    assert len(set(seeds)) == len(seeds) > 10


def test_an_order_that_rolls_nothing_shows_no_seed():
    book = Logbook()
    book.order(*book.suggestion())
    assert [type(event.data).__name__ for event in book.order(*book.suggestion())] == ["OrderGiven", "PhaseBegan"]


def test_a_server_with_another_secret_rolls_nothing():
    book = Logbook()
    with refusal("secret_changed"):
        orders.give_order(book.game, "british", RollInitiative(), "a", None, Keyring("another"), book.now)


def test_a_repeated_purpose_is_numbered():
    facts = []
    dice = LoggedDice(facts, 1, {"initiative"}, {}, "entered", lambda: (EnteredDice([1, 2]), None))
    assert [dice.one("initiative"), dice.one("initiative")] == [1, 2]
    assert [fact.purpose for fact in facts] == ["initiative#2", "initiative#3"]


def test_a_kept_roll_gives_its_faces_from_the_first_and_any_more_are_a_second_roll():
    pool = {(1, "shot", "d6"): Kept(9, (6, 5, 4))}
    fewer, more = [], []
    assert LoggedDice(fewer, 1, set(), pool, "entered", None).roll("shot", 2) == (6, 5)
    assert LoggedDice(more, 1, set(), pool, "entered", lambda: (EnteredDice([1]), None)).roll("shot", 4) == (6, 5, 4, 1)
    assert fewer == [DiceRolled("shot", "d6", (6, 5), "kept", 9)]
    assert more == [DiceRolled("shot", "d6", (6, 5, 4), "kept", 9), DiceRolled("shot+3", "d6", (1,), "entered")]


@pytest.mark.parametrize(
    ("faces", "code"),
    [([], "dice_needed"), ([3, 4, 5], "dice_needed"), ([3, 7], "invalid_dice"), ([1, 2, 5, 6, 1], "invalid_dice")],
)
def test_entered_dice_must_be_just_enough_and_possible(faces, code):
    book = Logbook(dice="entered")
    with refusal(code) as raised:
        orders.give_order(book.game, "british", RollInitiative(), "a", faces, KEYRING, book.now)
    if code == "dice_needed":
        needs = raised.value.more["needs"]
        assert (needs["die"], needs["count"], needs["faces"]) == ("d6", 2, [1, 2, 3, 4, 5, 6])
