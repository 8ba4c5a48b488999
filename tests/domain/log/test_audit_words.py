"""What the audit and the narrative say, and what the audit makes of other words than its own."""

import json
from pathlib import Path

import pytest

from decklog_domain.log import remedies
from decklog_domain.log.audit.signatures import Receipt
from decklog_domain.log.chain import receipt_text
from decklog_domain.log.events import Amendment, Verdict
from decklog_domain.log.narrative import narrate
from decklog_domain.log.seat_view import SeatView
from tests.support.forgery import first, forged, report_on
from tests.support.logbook import KEYRING, Logbook, under_way

LOGS = Path(__file__).parents[2] / "logs"


def recorded(name):
    return [json.loads(line) for line in (LOGS / f"{name}.jsonl").read_bytes().splitlines()[:-1]]


def modifier(events):
    return next((e, why) for e in events for why in e["data"].get("explain", ()) if "value" in why)


@pytest.mark.parametrize(("field", "value"), [("value", 17), ("rule", "vas.turn.phases")])
def test_a_false_rule_or_modifier_in_an_explanation_is_a_fault(field, value):
    events = recorded("vas-river-plate")
    event, why = modifier(events)
    why[field] = value
    (finding,) = report_on(forged(events)).findings
    assert (finding.check, finding.seq) == ("rules", event["seq"])
    assert str(value) in finding.message


def test_an_explanation_left_out_is_a_fault():
    events = recorded("vas-river-plate")
    event, _ = modifier(events)
    del event["data"]["explain"]
    assert [finding.seq for finding in report_on(forged(events)).findings] == [event["seq"]]


@pytest.mark.parametrize(
    ("log", "reword"),
    [
        ("vas-river-plate", lambda events: modifier(events)[1].update(text="Other words")),
        ("vas-river-plate", lambda events: events[-1]["data"]["result"].update(summary="Other words")),
        ("cas-cruiser-action", lambda events: first(events, "Impaired")["data"].update(what="Other words")),
        (
            "skirmish-at-the-table",
            lambda events: first(events, "UnitAmended")["data"].update(changes=["Other words", "and more"]),
        ),
    ],
)
def test_other_wording_is_a_note_that_quotes_it(log, reword):
    reword(events := recorded(log))
    report = report_on(forged(events))
    assert report.valid
    assert any("no fault" in note and "says “Other words" in note for note in report.notes)


def test_a_fault_deep_in_an_event_is_told_as_one_value_and_never_as_json():
    events = recorded("vas-river-plate")
    volley = first(events, "WeaponFired")["data"]["volleys"][0]
    volley["hits"] += 5
    message = report_on(forged(events)).findings[0].message
    assert message.startswith(f"`volleys 1: hits` should be {volley['hits'] - 5}, not {volley['hits']}.")
    first(events, "WeaponFired")["data"]["volleys"] = []
    assert not set("{}[]") & set(report_on(forged(events)).findings[0].message)


def test_kept_rolls_are_not_called_avoided_until_their_turn_is_played_out_again():
    book = under_way(turns=2)
    book.do(remedies.undo, "umpire", 2, None, "From the top.", "keep")
    assert "Turn 2: this turn has not been played out again yet" in book.audit().notes[-1]
    book.do(remedies.concede, "british", "No time.")
    assert "Turn 2: the game ended before this turn was played out again" in book.audit().notes[-1]


def test_the_notes_say_how_far_receipts_vouch_and_name_the_players():
    book = Logbook()
    book.order(*book.suggestion())
    signed = book.game.id, book.game.head.seq, book.game.head.hash
    book.do(remedies.concede, "british", "")
    report = book.audit(
        receipts=[Receipt(*signed, KEYRING.sign(receipt_text(*signed)))], players={"british": "Player A"}
    )
    assert f"1 receipt checked against the server's signature and this log's hashes: events 1 to {signed[1]} of" in (
        "\n".join(report.notes)
    )
    assert "Royal Navy (Player A) concedes." in "\n".join(report.notes)
    assert "Royal Navy (Player A) 0" in report.game.outcome


def told(book, seat="umpire"):
    return [entry.text for entry in narrate(SeatView(book.game, seat)) if entry.type == "Amended"][-1]


def test_an_amendment_is_told_with_the_old_value_in_the_games_units():
    book = Logbook()
    book.do(remedies.amend, "umpire", [Amendment("hood", {"x": 10_000, "heading": 90})], "Set.")
    changes = {"x": 12_500, "heading": 45, "damage_left": 8, "withdrawn": True}
    book.do(remedies.amend, "umpire", [Amendment("hood", changes)], "Misplaced.")
    assert told(book) == (
        "The umpire amends Hood (damage left from 43 to 8; heading from 90° to 45°; "
        "has left the table: from no to yes; from 10 to 12.5 inches east): “Misplaced.”"
    )
    book.do(remedies.amend, "umpire", [Amendment(result=Verdict("german", {"british": 1, "german": 2}))], "One.")
    book.do(remedies.amend, "umpire", [Amendment(result=Verdict(None))], "Two.")
    assert "the result from a win for Kriegsmarine (Royal Navy 1, Kriegsmarine 2) to a draw" in told(book)


def test_an_amendment_that_shows_a_hidden_craft_keeps_its_old_values_secret():
    book = Logbook("cruel-seas", "harbour-raid")
    seen = {unit.id for unit in book.view(book.game.sides[1]).units}
    craft = next(unit for unit in book.state.units if unit.id not in seen and not unit.line.aircraft)
    book.do(remedies.amend, "umpire", [Amendment(craft.id, {"damage": craft.line.hull})], "Wrecked.")
    assert f"damage from 0 to {craft.line.hull}" in told(book)
    assert f"(damage to {craft.line.hull})" in told(book, book.game.sides[1])


def test_raw_rolls_are_marked_apart_from_sentences():
    book = Logbook()
    book.order(*book.suggestion())
    kinds = {entry.type: entry.kind for entry in narrate(SeatView(book.game, "british"))}
    assert (kinds["DiceRolled"], kinds["OrderGiven"], kinds["InitiativeRolled"]) == ("roll", "sentence", "sentence")
