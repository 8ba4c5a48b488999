"""A dishonest operator, who has the secret and the database, plays for British against German, who signs.

Each thing that he tries fails the audit, or is named in its first lines. So does each that a dishonest witness tries.
"""

import copy
import re
from contextlib import contextmanager

import msgspec
import pytest
from msgspec.structs import replace

from decklog_domain.log import commanders, disputes, orders, remedies, signing
from decklog_domain.log.audit.signatures import Receipt
from decklog_domain.log.audit.witness import WitnessAnswer
from decklog_domain.log.chain import receipt_text
from decklog_domain.log.decisions import Decision
from decklog_domain.log.events import Amendment, SeedsRetired, Statement, TimeControl, Witness
from decklog_infra.keyring import Keyring, verify
from tests.support.club import Club, HonestWitness, key_named, public
from tests.support.forgery import first, forged, report_on
from tests.support.logbook import KEYRING, refusal

ED25519_ORDER = 2**252 + 27742317777372353535851937790883648493


@pytest.fixture
def club():
    return Club(scenario="river-plate", witnessed=True).claim("british", "german")


def failed(club, **more):
    return {finding.check for finding in club.audit(**more).findings}


def first_lines(club, **more):
    report = club.audit(**more)
    assert report.valid
    assert report.notes[: len(report.rests_on)] == report.rests_on
    return "\n".join(report.rests_on)


def germans_move(club, kind="move"):
    while (move := club.until(kind))[0] != "german":
        club.order(*move)
    return move[1]


def receipt(club):
    head = club.game.head
    return Receipt(club.game.id, head.seq, head.hash, KEYRING.sign(receipt_text(club.game.id, head.seq, head.hash)))


def retire_seed(club):
    club.store("organiser", remedies.retire_seed(club.game, "Routine.", KEYRING, club.now))


@contextmanager
def rolled_back(club):
    """What is played in here is then wiped from the database. The witness and the players remember it."""
    before = club.replayed()
    yield
    club.game = before


def test_an_honest_game_rests_on_its_keys_and_its_witness_alone(club):
    club.play()
    report = club.audit(ask_witness=club.witness.answer)
    given = [event["actor"] for event in club.events() if event["type"] == "OrderGiven"]
    assert [(each.seat, each.public_key, each.signed, each.unsigned) for each in report.seats] == [
        (side, public(key_named(side)), given.count(side), 0) for side in ("british", "german")
    ]
    assert (report.verdict, len(report.rests_on)) == ("valid", 5)
    assert "Neither could choose them alone" in report.rests_on[3]


def test_his_own_seal_is_an_unknown_signer_whatever_the_log_says_of_former_keys(club):
    club.give(3)
    kept, stranger = receipt(club), Keyring("a secret of the forger's own making")
    club.store("organiser", Decision(1, [SeedsRetired("A new secret.", "0" * 64, KEYRING.public_key)]))
    export = forged(club.events(), stranger)
    assert report_on(export).verdict == report_on(export, receipts=[kept]).verdict == "unknown_signer"
    assert report_on(export, key=KEYRING.public_key).verdict == "not_valid"
    assert report_on(club.export(), known_keys=[], receipts=[kept]).verdict == "valid"


def test_without_a_witness_the_dice_are_named_as_his_word():
    assert "could have foreseen or chosen them" in first_lines(Club().give(1))


def test_knowing_the_seed_and_the_request_id_does_not_tell_him_the_dice():
    def initiative(witness):
        club = Club(witnessed=True)
        club.witness.key = key_named(witness)
        return [
            event.data.faces
            for event in club.order("british", {"type": "roll_initiative"})
            if hasattr(event.data, "faces")
        ]

    assert len({str(initiative(f"witness {number}")) for number in range(6)}) > 3


def test_he_can_not_try_an_order_and_drop_it(club):
    with rolled_back(club):
        club.give(1)
    club.lodge(*club.suggestion())
    with pytest.raises(AssertionError, match="already witnessed"):
        club.finish()
    assert failed(club, ask_witness=club.witness.answer) == {"witness"}

    skipping = copy.copy(club)
    skipping.game = club.replayed()
    statement = copy.copy(club.witness).sign(club.game.witnessing.log, 2, club.game.head.hash)
    skipping.store("british", orders.finish_lodged(skipping.game, statement, KEYRING, club.now))
    assert failed(skipping) == {"witness"}

    club.do(remedies.rule_on_witness, "umpire", "A restore, honestly.", HonestWitness.named, 1)
    club.finish()
    assert "takes the witness up again" in first_lines(club, ask_witness=club.witness.answer)


def test_he_can_not_end_a_game_short_of_a_roll_that_he_disliked(club):
    with rolled_back(club):
        club.give(1)
    assert "unfinished log stops short" in first_lines(club, ask_witness=club.witness.answer)
    club.do(remedies.call_time, "umpire", "Late.")
    assert failed(club, ask_witness=club.witness.answer) == {"witness"}


def test_he_can_not_change_the_seed_once_he_has_seen_the_signature(club):
    club.lodge(*club.suggestion())
    retire_seed(club)
    with refusal("witness_unavailable", "umpire must rule"):
        club.finish()
    with rolled_back(club):
        club.game.witnessing.seed_was_retired = False
        club.finish()
        assert "witness" in failed(club)
    club.do(remedies.rule_on_witness, "umpire", "Restored.", HonestWitness.named, 0)
    club.finish()
    assert "Restored." in first_lines(club)


def test_he_can_not_drop_the_witness_for_one_roll(club):
    with rolled_back(club):
        club.game.witnessing.witness = None
        club.give(1)
        assert "witness" in failed(club)
    club.do(remedies.rule_on_witness, "umpire", "It was down.", None, 0)
    seed = next(event.seq for event in club.order(*club.suggestion()) if hasattr(event.data, "seed"))
    club.do(remedies.rule_on_witness, "umpire", "It is back.", HonestWitness.named, 0)
    club.play(turns=1)
    assert f"The dice of event {seed} are the server's word alone" in first_lines(club)


def test_he_can_not_give_another_order_than_the_one_that_was_lodged(club):
    _, order = club.until("fire")
    club.lodge(club.awaited()[0], order)
    with refusal("witness_unavailable"):
        club.do(remedies.call_time, "umpire", "While it waits.")
    lodging = club.game.head.lodging
    lodging.data = replace(lodging.data, order=replace(order, salvos=order.salvos[:1]))
    club.finish()
    assert "witness" in failed(club)


def test_he_can_not_be_his_own_witness():
    club = Club()
    events = club.events()
    events[0]["data"] |= {"format": 2, "witness": {"url": "https://his.example", "public_key": KEYRING.public_key}}
    assert [finding.check for finding in report_on(forged(events)).findings] == ["witness"]


def test_he_can_not_show_two_players_two_histories(club):
    order = germans_move(club)
    with rolled_back(club):
        club.do(remedies.amend, "umpire", [Amendment(order.unit, {"heading": 5})], "For his eyes.")
        signed = club.signed("german", "/orders", {"order": msgspec.to_builtins(order)})
        club.order("german", order, signed=signed)
        kept = receipt(club)
    club.do(remedies.replace_token, "umpire", "spectator", "Padding.")
    club.do(remedies.replace_token, "umpire", "spectator", "Padding.")
    club.order("german", order, signed=signed)
    assert failed(club, receipts=[kept]) == {"signature", "receipt"}


def test_he_can_not_rewrite_the_past(club):
    events = club.give(8).events()
    events[2]["at"] = "2020-01-01T00:00:00.000Z"
    assert {"signature", "witness"} <= {finding.check for finding in report_on(forged(events)).findings}


@pytest.mark.parametrize("given_by", [None, "routine", "standing_order", "built_in", "clock"])
def test_he_can_not_give_the_rivals_order_unsigned(club, given_by):
    order = germans_move(club)
    decided = orders.give_order(club.game, "german", order, "made-up", None, KEYRING, club.now)
    club.store("german", replace(decided, facts=[replace(decided.facts[0], given_by=given_by), *decided.facts[1:]]))
    assert "signature" in failed(club)


def test_he_can_not_put_the_rivals_signature_on_another_act(club):
    order = germans_move(club)
    signed = club.signed("german", "/orders", {"order": msgspec.to_builtins(order)})
    for forge in (
        lambda: club.order("german", replace(order, speed=0, turn=0), signed=signed),
        lambda: club.store("german", remedies.concede(club.game, "german", ""), signed),
        lambda: club.store("german", remedies.concede(club.game, "german", ""), replace(signed, path="/concession")),
    ):
        with rolled_back(club):
            forge()
            assert failed(club) == {"signature"}


def test_he_can_not_hold_a_concession_back_or_play_an_order_twice(club):
    order = germans_move(club)
    held, before = club.signed("german", "/concession", {}), club.game.head.seq
    signed = club.signed("german", "/orders", {"order": msgspec.to_builtins(order)})
    club.order("german", order, signed=signed)
    with rolled_back(club):
        club.store("german", remedies.concede(club.game, "german", ""), held)
        assert failed(club) == {"signature"}
    club.do(remedies.undo, "umpire", None, before, "Again.", "fresh")
    club.order("german", order, signed=signed)
    assert "signature" in failed(club)


def test_freeing_the_rivals_seat_to_concede_for_him_is_named(club):
    club.order("german", germans_move(club))
    kept = receipt(club)
    freed = club.do(remedies.replace_token, "umpire", "german", "A lost phone.")[0].seq
    club.do(remedies.concede, "german", "")
    said = first_lines(club, receipts=[kept])
    assert f"freed at event {freed}, and 1 act in its name came after that: event {freed + 1}" in said
    assert "The receipts don't cover" in said
    assert "concession, which was not signed" in said


def test_a_standing_order_serves_once_and_lapses_with_its_plan(club):
    order = germans_move(club)
    body, before = {"order": msgspec.to_builtins(order), "pass_over": False}, club.game.head.seq
    authority = club.signed("german", "/standing-orders/0", body)
    with rolled_back(club):
        club.order("german", replace(order, speed=0, turn=0), "standing_order", authority)
        assert failed(club) == {"signature"}
    with rolled_back(club):
        club.order("german", order, "standing_order", authority)
        assert not failed(club)
        club.do(remedies.undo, "umpire", None, before, "Again.", "keep")
        club.order("german", order, "standing_order", authority)
        assert failed(club) == {"signature"}
    hold = {"order": {"type": "pass"}, "pass_over": False}
    authority = club.signed("german", "/standing-orders/0", hold)
    for faults in (set(), {"signature"}):
        germans_move(club, "fire")
        club.order("german", hold["order"], "standing_order", authority)
        assert failed(club) == faults


@pytest.mark.parametrize(("phase", "faults"), [("attack", set()), ("movement", {"signature"})])
def test_a_standing_order_serves_only_in_the_phase_that_it_was_signed_for(club, phase, faults):
    germans_move(club, "fire")
    hold = {"order": {"type": "pass"}, "pass_over": False, "turn": club.game.head.state.turn, "phase": phase}
    club.order("german", hold["order"], "standing_order", club.signed("german", "/standing-orders/0", hold))
    assert failed(club) == faults


def test_the_built_in_player_serves_until_the_seats_next_order_of_its_own(club):
    order, authority = germans_move(club), club.signed("german", "/standing-orders", {"built_in": True})
    club.order("german", order, "built_in", authority)
    assert not failed(club)
    club.order("german", germans_move(club))
    club.order("german", germans_move(club), "built_in", authority)
    assert failed(club) == {"signature"}


def test_routine_and_clock_orders_that_are_due_are_unsigned_and_no_fault():
    club = Club(clock=TimeControl(600)).claim("british")
    club.order("british", {"type": "roll_initiative"}, "routine")
    assert "did not sign 1 act" in first_lines(club)


def test_he_can_not_invent_a_commander(club):
    with rolled_back(club):
        club.do(commanders.appoint, "german", "friend", "A friend", club.units("german"))
        assert failed(club) == {"signature"}
    seat = club.appoint("german", club.units("german"))
    club.order(*club.until("move"))
    assert re.search(r"Commodore 0 \(.*\) had no key", first_lines(club))
    events = club.play(turns=1) and club.events()
    first(events, "OrderGiven", commander=seat)["data"]["commander"] = "nobody"
    assert report_on(forged(events)).verdict == "not_valid"


def test_the_server_makes_the_same_checks_before_it_stores_an_act(club):

    signed = club.signed("german", "/disputes", {"turn": 1, "reason": "Range."})
    club.give(1)
    assert signing.check_signature(club.game, "german", signed, verify) is signed
    with refusal("bad_signature"):
        signing.check_signature(club.game, "british", signed, verify)
    with refusal("bad_signature"):
        signing.check_asked_for(club.game, signed, disputes.raise_dispute(club.game, "german", 1, "Rude words.").facts)


@pytest.mark.parametrize("lie", ["another key", "upper case", "a second spelling", "another order"])
def test_a_dishonest_witness_has_one_signature_to_give(club, lie):
    club.lodge(*club.suggestion())
    log, head = club.game.witnessing.log, club.game.head.hash
    if lie == "another key":
        club.witness.key = key_named("a stranger")
    signature = club.witness.sign(log, 1, "0" * 64 if lie == "another order" else head).signature
    if lie == "a second spelling":
        s = int.from_bytes(bytes.fromhex(signature[64:]), "little") + ED25519_ORDER
        signature = signature[:64] + s.to_bytes(32, "little").hex()
    statement = Statement(1, head, signature.upper() if lie == "upper case" else signature)
    club.store("british", orders.finish_lodged(club.game, statement, KEYRING, club.now))
    assert failed(club) == {"witness"}


def test_a_witness_that_disowns_or_forgets_a_log_can_not_change_what_it_signed(club):
    club.play(turns=1)
    keys = [HonestWitness.named.public_key]
    assert "though the log goes on" in first_lines(club, ask_witness=lambda log: WitnessAnswer(keys, 0, None))
    assert failed(club, ask_witness=lambda log: WitnessAnswer(["f" * 64], 0, None)) == {"witness"}
    assert not failed(club)


def test_a_new_key_for_the_witness_takes_a_ruling_that_is_named(club):
    club.give(1)
    club.witness.key = key_named("after a new secret")
    club.do(
        remedies.rule_on_witness,
        "umpire",
        "A new secret.",
        Witness("https://other-club.example", public(club.witness.key)),
        1,
    )
    club.play(turns=2)
    assert "A new secret." in first_lines(club)
