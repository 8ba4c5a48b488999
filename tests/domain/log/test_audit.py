import copy
import json
from contextlib import suppress
from functools import cache

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from decklog_domain.errors import Refusal
from decklog_domain.log import disputes, remedies
from decklog_domain.log.audit.signatures import Receipt
from decklog_domain.log.chain import receipt_text
from decklog_domain.log.events import Amendment
from decklog_domain.log.frames import preview_undo
from decklog_domain.rulesets import SHIPPED
from decklog_infra.keyring import Keyring
from tests.support.damage import damaged_bytes, other_values, places, put_at, value_at
from tests.support.forgery import as_file, faults, first, forged, report_on
from tests.support.logbook import KEYRING, Logbook, refusal, seal_line, under_way


@cache
def eventful():
    """A game with kept dice, a dispute, an amendment and a concession."""
    book = under_way(turns=1)
    raised = book.do(disputes.raise_dispute, "german", 1, "Wrong ship.")[0].seq
    book.do(disputes.rule, "umpire", raised, "uphold", "So it was.", "keep")
    book.play(turns=2)
    book.do(remedies.amend, "umpire", [Amendment("hood", {"heading": 1})], "It was nudged.")
    book.do(remedies.concede, "british", "Enough.")
    return book


@pytest.fixture
def events():
    return eventful().events()


def receipt_for(event, keyring=KEYRING):
    signed = eventful().game.id, event["seq"], event["hash"]
    return Receipt(*signed, keyring.sign(receipt_text(*signed)))


def test_an_honest_log_is_valid_and_its_notes_tell_who_stepped_in_and_why():
    report = eventful().audit(key=KEYRING.public_key)
    assert report.valid
    notes = "\n".join(report.notes)
    for told in (
        "Kriegsmarine disputes turn 1: “Wrong ship.”",
        "The umpire upholds Kriegsmarine's dispute",
        "The umpire takes play back to the set-up, keeping the dice: “So it was.”",
        "The umpire amends Hood (heading from",
        "to 1°): “It was nudged.”",
        "sealed this log at 2026-01-02",
    ):
        assert told in notes
    assert "is unknown" not in notes


def test_the_notes_say_what_valid_leaves_out():
    book = Logbook(dice="entered", positions="declared", house_rules={"to_hit": {"beam": 0}})
    notes = "\n".join(book.audit(known_keys=[]).notes)
    for told in ("is unknown", "entered by the players", "Positions were declared", "differ", "to_hit.beam"):
        assert told in notes
    book = Logbook()
    book.order(*book.suggestion(), request_id="server:1")
    assert "could have chosen those dice" in "\n".join(book.audit().notes)


def test_each_sides_dice_are_told_apart_from_the_struck_ones():
    book = Logbook(dice="entered")
    book.random.choices = lambda faces, k: [6] * k
    book.order("british", {"type": "roll_initiative"})
    book.do(remedies.undo, "umpire", 1, None, "Cocked dice.", "fresh")
    book.random.choices = lambda faces, k: [1] * k
    book.order("british", {"type": "roll_initiative"})
    assert [(luck.side, luck.struck, luck.count, luck.total) for luck in book.audit().dice] == [
        ("british", False, 2, 2),
        ("german", False, 2, 2),
        ("british", True, 2, 12),
        ("german", True, 2, 12),
    ]
    assert "too few dice to judge" in book.audit().dice[0].text
    book.play(turns=3)
    assert "fewer than 1 game in 10,000. That alone is no proof" in book.audit().dice[0].text


@given(st.data())
def test_any_one_changed_field_is_caught(data):
    lines = [json.loads(line) for line in eventful().export().splitlines()]
    line = lines[data.draw(st.integers(0, len(lines) - 1))]
    place = data.draw(st.sampled_from(places(line)))
    put_at(line, place, data.draw(other_values(value_at(line, place))))
    # A change to the format or the ruleset's name makes the log unreadable instead.
    with suppress(Refusal):
        assert faults(as_file(lines, b""))


@given(st.data(), st.sampled_from(["dropped", "added", "moved"]))
def test_any_event_dropped_added_or_moved_is_caught(data, change):
    events = eventful().events()
    seal, anywhere = seal_line(events), st.integers(0, len(events) - 1)
    origin, place = data.draw(anywhere), data.draw(anywhere)
    assume(change != "moved" or origin != place)
    event = events[origin] if change == "added" else events.pop(origin)
    if change != "dropped":
        events.insert(place, event)
    assert {"chain", "seal"} & {check for check, _ in faults(as_file(events, seal))}


@given(st.data())
def test_a_changed_die_or_outcome_is_caught_after_the_log_is_hashed_and_signed_anew(data):
    events = eventful().events()
    outcomes = {"DiceRolled", "GameEnded", *(fact.__name__ for fact in eventful().ruleset.facts)}
    event = data.draw(st.sampled_from([event for event in events if event["type"] in outcomes]))
    place = data.draw(
        st.sampled_from([place for place in places(event["data"]) if not {"text", "summary"} & set(place)])
    )
    put_at(event["data"], place, data.draw(other_values(value_at(event["data"], place), floats=False)))
    found = faults(forged(events))
    assert {check for check, _ in found} <= {"dice", "rules"}
    assert event["seq"] in [seq for _, seq in found]


def test_taking_out_any_one_roll_struck_or_not_is_named_at_its_place(events):
    for roll in [event for event in events if event["type"] == "DiceRolled"][::5]:
        rest = [event for event in events if event is not roll]
        assert ("chain", roll["seq"]) in faults(as_file(rest, seal_line(events)))
        named = [finding for finding in report_on(forged(rest)).findings if finding.check == "rules"]
        assert (named[0].seq, named[0].turn) == (roll["seq"], roll["turn"])
        assert roll["data"]["purpose"] in named[0].message


def test_a_changed_die_is_told_with_what_should_have_been_there(events):
    roll = first(events, "DiceRolled")
    true, roll["data"]["faces"] = roll["data"]["faces"], [7 - face for face in roll["data"]["faces"]]
    finding = report_on(forged(events)).findings[0]
    assert (finding.check, finding.turn, finding.seq) == ("dice", 1, roll["seq"])
    assert f"the seed gives {true[0]}, {true[1]}" in finding.message


def test_a_roll_that_should_have_been_kept_or_not_is_caught(events):
    kept = first(events, "DiceRolled", source="kept")
    fresh_ruling = copy.deepcopy(events)
    first(fresh_ruling, "Undone")["data"]["dice"] = "fresh"
    assert ("dice", kept["seq"]) in faults(forged(fresh_ruling))
    kept["data"]["source"] = "server"
    assert ("dice", kept["seq"]) in faults(forged(events))


def test_another_seed_than_the_promised_one_is_caught(events):
    reveal = first(events, "SeedRevealed")
    reveal["data"]["seed"] = "11" * 32
    assert ("dice", reveal["seq"]) in faults(forged(events))


@pytest.mark.parametrize(
    ("kind", "actor"),
    [
        ("OrderGiven", "german"),
        ("OrderGiven", "umpire"),
        ("DisputeRuled", "german"),
        ("Amended", "british"),
        ("Undone", "german"),
    ],
)
def test_a_seat_that_acts_beyond_its_rights_is_caught(events, kind, actor):
    event = first(events, kind)
    event["actor"] = actor
    assert faults(forged(events))[0] == ("rules", event["seq"])


def test_what_no_server_would_write_is_caught(events):
    def rules_faults(change):
        change(changed := copy.deepcopy(events))
        return [seq for check, seq in faults(forged(changed)) if check == "rules"]

    second = [event for event in events if event["type"] == "OrderGiven" and event["actor"] == "british"][1]["seq"]
    retired = {"type": "SeedsRetired", "actor": "organiser", "data": {"reason": "No new promise."}}
    assert rules_faults(lambda log: log.insert(0, log[-1]))[0] == 1
    assert rules_faults(lambda log: log[4].update(at="yesterday")) == [5]
    assert (
        rules_faults(lambda log: log[second - 1]["data"].update(request_id=log[2]["data"]["request_id"]))[0] == second
    )
    assert rules_faults(lambda log: log[0]["data"].update(disputes_allowed=-1))[0] == 1
    assert rules_faults(lambda log: log[1]["data"].update(seen_by=[], salt="zz")) == [1, 2]
    assert rules_faults(lambda log: log.append(log[-1] | retired)) == [len(events) + 1]


@pytest.mark.parametrize("name", SHIPPED.ids)
def test_a_scenario_that_is_not_as_shipped_gets_a_note(name):
    events = Logbook(name, SHIPPED.latest(name).scenario_ids[0], seed=3).events()
    assert "ships it" not in " ".join(report_on(forged(events)).notes)
    events[1]["data"]["units"][0]["heading"] ^= 1
    assert "is not one as this Decklog ships it" in report_on(forged(events)).notes[-1]


def test_reopening_a_game_with_secrets_is_warned_of_and_noted():
    book = Logbook("cas", "cruiser-action")
    book.order(*book.suggestion())
    plotted = book.game.head
    book.do(remedies.concede, book.game.sides[1], "A slip.")
    assert "read every secret" in preview_undo(book.game, plotted).warnings[-1]
    book.do(remedies.undo, "umpire", None, plotted.seq, "Granted.", "keep")
    assert "both sides could read" in " ".join(book.audit().rests_on)


def test_play_during_a_dispute_is_caught(events):
    raised = first(events, "DisputeRaised")
    order = first(events, "OrderGiven")
    report = report_on(forged([*events[: raised["seq"]], order | {"data": order["data"] | {"request_id": "new"}}]))
    assert "paused" in report.findings[0].message


def test_unknown_things_are_hashed_but_not_judged(events):
    events[3]["data"]["weather"], events[3]["witness"] = "fog", "nobody"
    report = report_on(forged([*events, events[-1] | {"type": "Photographed", "data": {}}]))
    assert report.valid
    assert "Photographed" in report.notes[-1]


def test_a_key_twice_breaks_the_chain():
    assert faults(eventful().export().replace(b'"seq":3,', b'"seq":3,"seq":3,')) == [("chain", 3)]


def test_the_seal_must_be_there_for_this_head_and_from_the_given_key(events):
    assert faults(as_file(events, b"")) == [("seal", len(events))]
    assert faults(forged(events, Keyring("another")), key=KEYRING.public_key) == [("seal", len(events))]
    receipt = receipt_for(events[1])
    seal = json.loads(seal_line(events[:2]))
    seal["seal"]["signature"] = receipt.signature
    assert faults(as_file(events[:2], json.dumps(seal).encode())) == [("seal", 2)]


def test_only_a_receipt_exposes_a_consistent_forgery(events):
    kept = [receipt_for(events[1]), receipt_for(events[-1])]
    assert faults(forged(events), receipts=kept) == []
    assert faults(forged(events[:-2])) == []
    assert faults(forged(events[:-2]), receipts=kept) == [("receipt", len(events))]
    first(events, "Amended")["data"]["reason"] = "Something else."
    assert faults(forged(events), receipts=kept) == [("receipt", len(events))]
    assert faults(eventful().export(), receipts=[receipt_for(events[1], Keyring("another"))]) == [("receipt", 2)]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"])
def test_an_export_that_windows_saved_again_is_valid(encoding):
    lines = [dict(reversed(json.loads(line).items())) for line in eventful().export().splitlines()]
    text = "\r\n\r\n".join(json.dumps(line, ensure_ascii=False) for line in lines)
    assert faults(text.encode(encoding)) == []


@pytest.mark.parametrize(
    ("content", "saying"),
    [
        (b"", "empty"),
        (b"name,speed\nHood,6\n", "no Decklog export"),
        (b'{"name": "Hood"}', "no Decklog export"),
        (b"PK\x03\x04", "compressed"),
        (b"[" * 100_000, "nested too deeply"),
        (b"\xff\xfe{", "damaged or cut off"),
    ],
)
def test_what_is_no_export_is_refused_with_its_cause(content, saying):
    with refusal("unreadable_export", saying):
        report_on(content)


def test_a_file_cut_in_the_middle_of_a_line_says_so():
    with refusal("unreadable_export", "cut off in the middle of line"):
        report_on(eventful().export()[:-300])


@pytest.mark.parametrize(
    ("key", "value", "code"),
    [("format", 3, "unknown_format"), ("revision", 9, "unknown_revision"), ("ruleset", "chess", "unknown_ruleset")],
)
def test_an_unknown_format_is_refused_by_name(events, key, value, code):
    events[0]["data"][key] = value
    with refusal(code, str(value)):
        report_on(forged(events))


@given(st.data())
def test_a_damaged_export_gets_a_report_or_a_refusal_never_a_crash(data):
    content = data.draw(damaged_bytes(eventful().export()))
    with suppress(Refusal):
        whole = [json.loads(line) for line in eventful().export().splitlines()]
        assert faults(content) or [json.loads(line) for line in content.splitlines() if line.strip()] == whole


@given(st.data())
def test_nonsense_under_a_good_seal_gets_a_report_or_a_refusal_never_a_crash(data):
    events = eventful().events()
    event = data.draw(st.sampled_from(events[:2]) | st.sampled_from(events))
    place = data.draw(st.sampled_from([place for place in places(event) if place != ("seq",)]))
    put_at(event, place, data.draw(other_values(value_at(event, place), floats=False)))
    with suppress(Refusal):
        assert "chain" not in [check for check, _ in faults(forged(events))]


@pytest.mark.parametrize(
    ("ruleset", "scenario"), [(id, scenario) for id in SHIPPED.ids for scenario in SHIPPED.latest(id).scenario_ids]
)
def test_a_shipped_scenario_is_known_whatever_its_lots(ruleset, scenario):
    book = Logbook(ruleset, scenario)
    assert not [note for note in report_on(book.export()).notes if "ships it" in note]
