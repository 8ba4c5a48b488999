"""The browser's verifier against the server's audit, on honest logs and on every kind of forgery."""

import copy
import json
from base64 import b64encode
from pathlib import Path
from random import Random

import msgspec
import pytest

from decklog_domain.errors import Refusal
from decklog_domain.log import commanders, draws, remedies, take_backs
from decklog_domain.log.events import TimeControl
from decklog_domain.log.seat_view import SeatView
from decklog_domain.rulesets import SHIPPED
from decklog_infra.keyring import Keyring
from tests.domain.log.test_audit import eventful, receipt_for
from tests.domain.log.test_clocks import expire
from tests.support.club import Club
from tests.support.damage import places, put_at, value_at
from tests.support.forgery import as_file, first, forged, report_on
from tests.support.logbook import KEYRING, Logbook, seal_line, under_way

LOGS = sorted((Path(__file__).parents[2] / "logs").glob("*.jsonl"))
VERIFY = """async ([content, given]) => {
  const [{ verify }, { textOf }] = await Promise.all(
    ["verify", "reading"].map((name) => import(`/static/verifier/${name}.js`)));
  try {
    return await verify(textOf(Uint8Array.from(atob(content), (c) => c.charCodeAt(0))), given);
  } catch (error) {
    if (error.code) return { unreadable: error.message };
    throw error;
  }
}"""


@pytest.fixture(scope="module")
def page(browser, embedded):
    with browser.new_page() as opened:
        opened.goto(f"{embedded.url}/static/icon.svg")
        yield opened


@pytest.fixture
def verify(page):
    return lambda content, **given: page.evaluate(VERIFY, [b64encode(content).decode(), msgspec.to_builtins(given)])


@pytest.fixture
def faults(verify):
    """What the browser finds, having made sure that the audit finds the same, but for the rules."""

    def both(content, receipts=(), key=None):
        found = verify(content, receipts=receipts, **({"requiredKey": key} if key else {}))["findings"]
        found = sorted({(finding["check"], finding["seq"]) for finding in found})
        audited = report_on(content, receipts=receipts, key=key).findings
        assert found == sorted({(finding.check, finding.seq) for finding in audited if finding.check != "rules"})
        return found

    return both


@pytest.fixture
def events():
    return eventful().events()


def test_every_released_game_holds_and_each_of_its_rolls_is_counted(verify):
    for log in LOGS:
        verified = verify(log.read_bytes())
        assert (verified["findings"], verified["can"]) == ([], {"hashes": True, "signatures": True}), log.name
        assert sum(verified["rolls"].values()) == log.read_bytes().count(b'"type":"DiceRolled"')


def test_kept_rolls_hold_through_undos_of_undos(faults, verify):
    book, random = under_way(turns=2), Random(5)
    for _ in range(12):
        target = random.choice(book.game.line_of_play.checkpoints)
        book.do(remedies.undo, "umpire", None, target.seq, "Back.", random.choice(["keep", "keep", "keep", "fresh"]))
        for _ in range(6):
            if book.game.waiting_for:
                book.order(*book.suggestion())
    assert faults(book.export()) == []
    assert verify(book.export())["rolls"]["kept"] > 5


def other_than(value):
    return not value if isinstance(value, bool) else value + 1 if isinstance(value, int) else f"{value}x"


def test_any_one_changed_field_is_caught(verify):
    random = Random(1)
    for number in [0, -1] * 8 + [random.randrange(50) for _ in range(24)]:
        lines = [json.loads(line) for line in eventful().export().splitlines()]
        place = random.choice(places(lines[number]))
        put_at(lines[number], place, other_than(value_at(lines[number], place)))
        verified = verify(as_file(lines, b""))
        assert verified.get("unreadable") or verified["findings"], (number, place)


@pytest.mark.parametrize("change", ["dropped", "added", "moved"])
def test_any_event_dropped_added_or_moved_is_caught(verify, change):
    for origin, place in [(0, 5), (4, 3), (20, 60), (-1, 0), (-1, -1)]:
        events = eventful().events()
        seal = seal_line(events)
        event = events[origin] if change == "added" else events.pop(origin)
        if change != "dropped":
            events.insert(place, event)
        assert {"chain", "seal"} & {finding["check"] for finding in verify(as_file(events, seal))["findings"]}


def test_a_changed_die_is_caught_after_the_log_is_hashed_and_signed_anew(verify, faults, events):
    for roll in [event for event in events if event["type"] == "DiceRolled"][::9]:
        changed = copy.deepcopy(events)
        changed[roll["seq"] - 1]["data"]["faces"][0] = roll["data"]["faces"][0] % 6 + 1
        assert ("dice", roll["seq"]) in faults(forged(changed))
    roll = first(events, "DiceRolled")
    true, roll["data"]["faces"] = roll["data"]["faces"], [7 - face for face in roll["data"]["faces"]]
    assert f"the seed gives {true[0]}, {true[1]}" in verify(forged(events))["findings"][0]["message"]


@pytest.mark.parametrize(
    ("kind", "which", "change"),
    [
        ("Undone", {}, {"dice": "fresh"}),
        ("DiceRolled", {"source": "kept"}, {"source": "server"}),
        ("DiceRolled", {"source": "kept"}, {"kept_from": 3}),
        ("DiceRolled", {}, {"source": "entered"}),
        ("DiceRolled", {}, {"source": "kept"}),
        ("DiceRolled", {}, {"die": "d300"}),
        ("DiceRolled", {}, {"faces": [7, 7]}),
        ("SeedRevealed", {}, {"seed": "11" * 32}),
        ("SeedRevealed", {}, {"commitment": "11" * 32}),
        ("SeedRevealed", {}, {"request_id": "another"}),
        ("OrderGiven", {}, {"request_id": "another"}),
    ],
)
def test_dice_that_are_not_as_promised_or_ruled_are_caught(faults, events, kind, which, change):
    first(events, kind, **which)["data"].update(change)
    assert {check for check, _ in faults(forged(events))} == {"dice"}


def test_a_roll_taken_out_or_a_seed_used_twice_is_caught(faults, events):
    roll, reveal = first(events, "DiceRolled"), first(events, "SeedRevealed")
    assert ("chain", roll["seq"]) in faults(as_file([e for e in events if e is not roll], seal_line(events)))
    early = events[: roll["seq"] + 1]
    assert ("dice", roll["seq"]) in faults(forged([event for event in early if event is not roll]))
    reveal["data"]["commitment"] = events[0]["data"]["commitment"]
    again = [
        early[2] | {"data": early[2]["data"] | {"request_id": "b"}},
        reveal | {"data": reveal["data"] | {"request_id": "b"}},
    ]
    assert faults(forged([*early, *again])) == [("dice", len(early) + 2)]


def test_a_false_outcome_or_a_seat_beyond_its_rights_is_left_to_the_rules(faults, events):
    first(events, "WeaponFired")["data"]["hits"] += 1
    first(events, "Amended")["actor"] = "british"
    assert faults(forged(events)) == []
    assert not report_on(forged(events)).valid


@pytest.mark.parametrize("flaw", [b'"seq":3,"seq":3,', b'"seq":3.0,', b'"seq":3,"n":9007199254740992,'])
def test_what_json_parse_would_hide_breaks_the_chain(verify, flaw):
    findings = verify(eventful().export().replace(b'"seq":3,', flaw))["findings"]
    assert (findings[0]["check"], findings[0]["seq"]) == ("chain", 3)


def test_unknown_things_and_any_text_are_hashed_and_not_judged(faults, events):
    events[3]["data"]["weather"], events[3]["__proto__"] = 'fog: "é"\u2028\x7f\x01 🚢 1.5', {"10": 1, "9": 2}
    assert faults(forged([*events, events[-1] | {"type": "Photographed", "data": {}}])) == []


def test_the_seal_must_be_there_for_this_head_and_from_the_given_key(faults, events):
    assert faults(as_file(events, b"")) == [("seal", len(events))]
    assert faults(as_file(events[:-2], seal_line(events))) == [("seal", len(events) - 2)]
    assert faults(forged(events, Keyring("another")), key=KEYRING.public_key) == [("seal", len(events))]
    seal = json.loads(seal_line(events[:2]))
    seal["seal"]["signature"] = receipt_for(events[1]).signature
    assert faults(as_file(events[:2], json.dumps(seal).encode())) == [("seal", 2)]


def test_a_signer_is_known_by_its_key_or_by_the_readers_receipts(verify, events):
    honest, known = eventful().export(), [KEYRING.public_key]
    assert verify(honest, knownKeys=known)["signerKnownBy"] == "key"
    assert verify(honest, receipts=[receipt_for(events[4])])["signerKnownBy"] == "receipts"
    assert verify(honest)["signerKnownBy"] is None
    assert verify(forged(events, Keyring("another")), knownKeys=known)["signerKnownBy"] is None


def test_only_a_receipt_exposes_a_consistent_forgery(faults, events):
    kept = [receipt_for(events[1]), receipt_for(events[-1])]
    assert faults(forged(events), kept) == faults(forged(events[:-2])) == []
    assert faults(forged(events[:-2]), kept) == [("receipt", len(events))]
    first(events, "Amended")["data"]["reason"] = "Something else."
    assert faults(forged(events), kept) == [("receipt", len(events))]
    assert faults(eventful().export(), [receipt_for(events[1], Keyring("another"))]) == [("receipt", 2)]


def test_an_order_logged_under_another_request_id_than_the_players_is_caught(verify):
    book = Logbook()
    book.order(*book.suggestion(), request_id="chosen-by-the-server")
    receipt = msgspec.to_builtins(receipt_for(book.events()[-1]))
    for sent, checks in (("chosen-by-the-server", []), ("mine", ["receipt"])):
        findings = verify(book.export(), receipts=[receipt | {"request_id": sent}])["findings"]
        assert [finding["check"] for finding in findings] == checks


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"])
def test_an_export_that_windows_saved_again_holds(faults, encoding):
    lines = [dict(reversed(json.loads(line).items())) for line in eventful().export().splitlines()]
    assert faults("\r\n\r\n".join(json.dumps(line, ensure_ascii=False) for line in lines).encode(encoding)) == []


def test_what_is_no_export_is_refused_with_its_cause_and_junk_is_given_up_on(verify, events):
    export = eventful().export()
    events[0]["data"]["format"] = 3
    for content, saying in [
        (b"", "empty"),
        (b"name,speed\nHood,6\n", "no Decklog export"),
        (b'{"name": "Hood"}', "no Decklog export"),
        (b"PK\x03\x04", "archive goes on the Audit page"),
        (b"[" * 500 + b"]" * 500, "nested too deeply"),
        (b"\xff\xfe{", "damaged or cut off"),
        (export[:-300], "cut off in the middle of line"),
        (forged(events), "format 3"),
    ]:
        assert saying in verify(content)["unreadable"]
        with pytest.raises(Refusal):
            report_on(content)
    assert verify(export.partition(b"\n")[0] + b"\n{}" * 3000 + b"\nnot JSON")["gaveUp"]


def test_a_seats_own_view_holds_though_its_rivals_orders_are_withheld(page):
    for ruleset, scenario in (("cas", "submarine-hunt"), ("cruel-seas", "harbour-raid")):
        book = Logbook(ruleset, scenario)
        book.play(turns=4)
        for seat in (*book.game.sides, "spectator"):
            lines = [json.loads(line) for line in SeatView(book.game, seat).log(0, 10**6)]
            assert any(line["type"] == "Withheld" for line in lines)
            follow = """async (events) => {
              const log = new (await import("/static/verifier/log.js")).LogCheck();
              for (const event of JSON.parse(events)) await log.take(event);
              return log.findings;
            }"""
            assert page.evaluate(follow, json.dumps(lines)) == []


def signed_game(ruleset, scenario):
    """Keys, commanders, a witness, a standing order and each kind of act."""
    club = Club(ruleset, scenario, witnessed=True)
    one, other = club.game.sides
    his = club.claim(one, other).appoint(one, club.units(one)[:1])
    club.claim(his).give(6)
    seat, order = club.suggestion()
    body = {"order": msgspec.to_builtins(order), "pass_over": False}
    club.order(seat, order, "standing_order", club.signed(seat, "/standing-orders/0", body))
    asked = club.act(take_backs.ask, seat, "/take-backs", {})[0].seq
    rival = club.game.setup.enemy_of(club.game.side_of(seat))
    club.act(take_backs.accept, rival, f"/take-backs/{asked}/acceptance", {}, asked)
    offer = club.act(draws.offer, one, "/draws", {})[0].seq
    club.act(draws.refuse, other, f"/draws/{offer}/refusal", {}, offer)
    club.act(
        commanders.hand_over,
        one,
        f"/commanders/{his}/units",
        {"units": club.units(one)[1::-1]},
        his,
        club.units(one)[:2],
    )
    club.play(turns=2)
    club.act(remedies.concede, other, "/concession", {"reason": "Enough."}, "Enough.")
    return club


@pytest.mark.parametrize("game", [("vas", "river-plate"), ("cas", "cruiser-action"), ("cruel-seas", "harbour-raid")])
def test_signatures_and_the_witness_hold_in_the_export_and_as_each_side_sees_the_log(page, faults, verify, game):
    club = signed_game(*game)
    assert faults(club.export()) == []
    assert verify(club.export())["seeds"] == {"witnessed": club.witness.number, "unwitnessed": 0}
    follow = """async (events) => {
      const log = new (await import("/static/verifier/log.js")).LogCheck();
      for (const event of events) await log.take(event);
      return log.findings;
    }"""
    for side in club.game.sides:
        assert page.evaluate(follow, list(map(json.loads, SeatView(club.game, side).log(0, 10**6)))) == []


def test_a_forged_act_or_statement_at_the_end_of_a_log_is_caught(verify):
    club = Club(scenario="river-plate", witnessed=True).claim("british", "german")
    club.order(*club.until("fire"))
    events = club.events()
    lodged, given, seed = (
        max(n for n, event in enumerate(events) if event["type"] == kind)
        for kind in ("OrderLodged", "OrderGiven", "SeedRevealed")
    )
    earlier = first(events, "SeedRevealed")["data"]["witness"]
    for check, place, change in (
        ("signature", lodged, lambda data: data.pop("signed")),
        ("signature", lodged, lambda data: data["order"]["salvos"].pop()),
        ("signature", lodged, lambda data: data.update(request_id="his own")),
        ("signature", lodged, lambda data: data.update(given_by="standing_order")),
        ("signature", lodged, lambda data: data.update(given_by="built_in")),
        ("signature", lodged, lambda data: (data.pop("signed"), data.update(given_by="clock"))),
        ("witness", given, lambda data: data["order"]["salvos"].pop()),
        ("witness", seed, lambda data: data.pop("witness")),
        ("witness", seed, lambda data: data.update(witness=earlier)),
        ("witness", seed, lambda data: data["witness"].update(signature=data["witness"]["signature"].upper())),
    ):
        changed = copy.deepcopy(events)
        change(changed[place]["data"])
        for found in (verify(forged(changed))["findings"], msgspec.to_builtins(report_on(forged(changed)).findings)):
            assert (check, place + 1) in {(finding["check"], finding["seq"]) for finding in found}


def test_a_clock_may_give_a_keyed_seats_orders_once_it_has_run_out_and_no_label_excuses_a_concession(verify, faults):
    club = Club(clock=TimeControl(60, expiry="suggestion")).claim("british", "german")
    club.ticks += 60_000
    expire(club)
    club.order(*club.suggestion(), given_by="clock")
    club.act(remedies.concede, "british", "/concession", {"reason": "Enough."}, "Enough.")
    assert faults(club.export()) == []
    events = club.events()
    conceded = first(events, "Conceded")
    conceded["data"].update(signed=None, given_by="routine")
    assert ("signature", conceded["seq"]) in {(f["check"], f["seq"]) for f in verify(forged(events))["findings"]}


def test_the_verifier_knows_every_default_of_an_order_that_is_not_nothing(page):
    def defaults(info):
        for field in getattr(info, "fields", ()):
            if field.default is not msgspec.NODEFAULT and field.default:
                yield field.name, field.default
            yield from defaults(getattr(field.type, "item_type", None))

    orders = [order for name in SHIPPED.ids for order in SHIPPED.latest(name).orders]
    found = dict(pair for order in orders for pair in defaults(msgspec.inspect.type_info(order)))
    assert page.evaluate("async () => (await import('/static/verifier/asking.js')).ORDER_DEFAULTS") == found
