import json

import pytest
from playwright.sync_api import expect

from decklog_infra.keyring import Keyring
from tests.support.accessibility import violations
from tests.support.forgery import first, forged
from tests.support.server import ok

DROP = """(files) => {
  const dataTransfer = new DataTransfer();
  for (const [name, text] of Object.entries(files)) dataTransfer.items.add(new File([text], name));
  document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
}"""
NO_WEBCRYPTO = "Object.defineProperty(Crypto.prototype, 'subtle', { get: () => undefined })"
NO_ED25519 = """const importKey = SubtleCrypto.prototype.importKey;
SubtleCrypto.prototype.importKey = function (...given) {
  if (given[2] === "Ed25519") return Promise.reject(new DOMException("", "NotSupportedError"));
  return importKey.apply(this, given);
}"""


@pytest.fixture(scope="module")
def played(embedded):
    """A game that Kriegsmarine conceded, with an export from after its third order."""
    game = embedded.game()
    for number in range(8):
        if number == 3:
            game.early = game.get("/export").text
        game.order(*game.suggestion())
    ok(game.post("/concession", "german", {}), 201)
    game.whole = game.get("/export").text
    return game


@pytest.fixture
def page(embedded, visit):
    return visit(f"{embedded.url}/replay", 390, 800)


def verdict(page):
    return page.locator(".verdict h2")


def check(page, name):
    return page.locator(".checks li", has_text=name).first


def test_an_honest_export_is_valid_and_says_who_checked_what(page, played):
    assert violations(page) == []
    page.evaluate(DROP, {"game.jsonl": played.whole, "mine.json": json.dumps(played.receipts)})
    expect(verdict(page)).to_have_text("Valid")
    expect(page.locator(".verdict")).to_contain_text("Result: won by Royal Navy")
    for name in ("Chain", "Seal", "Dice", "Receipts"):
        expect(check(page, name)).to_contain_text("HoldsBy this browser")
    expect(check(page, "Rules")).to_contain_text("HoldsBy this server")
    expect(page.locator(".story")).to_contain_text("Kriegsmarine concedes")
    expect(page.locator(".battle-report")).to_contain_text("Who hurt whom")
    assert violations(page) == []


@pytest.mark.parametrize("turns", [["both"], ["export", "receipts"], ["receipts", "export"]])
def test_an_early_export_fails_against_later_receipts_in_whatever_order_they_come(page, played, turns):
    files = {"export": {"early.jsonl": played.early}, "receipts": {"mine.json": json.dumps(played.receipts)}}
    for turn in turns:
        page.evaluate(DROP, files.get(turn) or files["receipts"] | files["export"])
        expect(page.locator(".verdict, .notice").first).to_be_visible()
    expect(verdict(page)).to_have_text("Not valid")
    expect(page.locator(".faults li", has_text="cut or rolled back")).to_have_count(5)


def test_a_false_result_under_a_new_key_has_an_unknown_signer_until_receipts_expose_it(page, played):
    events = played.events()
    events[-2]["actor"] = events[-1]["actor"] = "british"
    events[-1]["data"]["result"]["winner"] = "german"
    page.evaluate(DROP, {"game.jsonl": forged(events, Keyring("another")).decode()})
    expect(check(page, "Rules")).to_contain_text("Holds")
    expect(verdict(page)).to_have_text("Unknown signer")
    expect(page.locator(".verdict")).to_contain_text("The file claims: won by Kriegsmarine")
    expect(page.locator(".viewer .banner")).to_contain_text("only what the file claims")
    receipts = {"name": "mine.json", "mimeType": "application/json", "buffer": json.dumps(played.receipts).encode()}
    page.get_by_label("Your receipts").set_input_files(receipts)
    expect(verdict(page)).to_have_text("Not valid")


def test_an_edited_file_shows_no_winner_and_claims_no_key_and_its_faults_are_words(page, played):
    page.evaluate(DROP, {"game.jsonl": played.whole.replace('"winner":"british"', '"winner":"german"')})
    expect(check(page, "Rules")).to_contain_text("Fails")
    expect(verdict(page)).to_have_text("Not valid")
    shown = page.locator("main").inner_text()
    assert not any(text in shown.lower() for text in ("won by", "server's key", "{", "`"))
    assert violations(page) == []
    page.locator(".faults button").first.click()
    expect(page.locator(".viewer .banner")).to_contain_text("Not valid")


def test_a_server_that_lies_or_is_silent_cannot_make_a_forgery_pass(page, played, embedded):
    honest = ok(embedded.http.post("/v1/replays/compact", content=played.whole))
    events = played.events()
    first(events, "DiceRolled")["data"]["faces"][0] = first(events, "DiceRolled")["data"]["faces"][0] % 6 + 1
    page.route("**/compact", lambda route: route.fulfill(json=honest))
    page.evaluate(DROP, {"game.jsonl": forged(events).decode()})
    expect(check(page, "Rules")).to_contain_text("Holds")
    expect(check(page, "Dice")).to_contain_text("FailsBy this browser")
    expect(verdict(page)).to_have_text("Not valid")
    page.route("**/compact", lambda route: route.abort())
    page.evaluate(DROP, {"game.jsonl": played.whole})
    expect(check(page, "Rules")).to_contain_text("Not checkedLeft to decklog audit")
    expect(verdict(page)).to_have_text("Rules not checked")


@pytest.mark.parametrize(
    ("withhold", "saying", "dice_by"), [(NO_WEBCRYPTO, "plain HTTP", "server"), (NO_ED25519, "Ed25519", "browser")]
)
def test_a_browser_that_withholds_cryptography_says_so_and_compares_receipts(page, played, withhold, saying, dice_by):
    page.evaluate(withhold + ";0")
    page.evaluate(DROP, {"game.jsonl": played.early})
    expect(check(page, "Seal")).to_contain_text("HoldsBy this server")
    expect(check(page, "Dice")).to_contain_text(f"HoldsBy this {dice_by}")
    expect(verdict(page)).to_have_text("Not checked in this browser")
    expect(page.locator(".verdict")).to_contain_text(saying)
    page.evaluate(DROP, {"mine.json": "\r\n".join(json.dumps({"receipt": each}) for each in played.receipts)})
    expect(verdict(page)).to_have_text("Not valid")


def test_a_file_that_is_no_export_takes_the_last_verdict_away(page, played):
    for files, saying in (
        ({"list.txt": "eggs"}, "list.txt: This is no Decklog export"),
        ({"a.jsonl": played.whole, "b.jsonl": played.early}, "Give one export"),
        ({"cut.jsonl": played.whole[:-200]}, "cut off"),
    ):
        page.evaluate(DROP, {"game.jsonl": played.whole})
        expect(verdict(page)).to_have_text("Valid")
        page.evaluate(DROP, files)
        expect(page.locator(".problem")).to_contain_text(saying)
        expect(verdict(page)).to_have_count(0)


def test_a_compact_replay_unfolds_to_the_very_frames_of_the_game(page, embedded):
    game = embedded.game("cruel-seas", "harbour-raid")
    game.play(turns=2)
    game.undo(turn=2)
    export = game.get("/export").content
    whole, compact = (
        game.pages("/frames", "frames", "umpire"),
        embedded.http.post("/v1/replays/compact", content=export),
    )
    unfold = """async (text) => {
      const [whole, compact] = JSON.parse(text);
      const frameAt = (await import("/static/audit/frames.js")).framesFrom(compact.frame_changes);
      return JSON.stringify(whole.map(({ seq }) => frameAt(seq)));
    }"""
    assert json.loads(page.evaluate(unfold, f"[{json.dumps(whole)},{compact.text}]")) == whole
    assert len(json.dumps(compact.json()["frame_changes"])) < len(export)
