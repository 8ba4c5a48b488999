"""A whole event in the browser, with every remedy on the way; and a league."""

import zipfile

from playwright.sync_api import expect

from tests.services.tournaments.test_archive import LOG, rewritten, zipped
from tests.services.web.test_desk import link_shown, open_desk, press, send, set_result, top
from tests.support.accessibility import violations
from tests.support.forgery import first
from tests.support.server import ok
from tests.support.tournament import RemoteTournament

SMALL_PHONE = 320, 640
LONG = "Featherstonehaugh"


def names(page):
    return page.locator(".standings tbody th")


def broken_words(page):
    """The words that are drawn on more than one line."""
    return page.evaluate(
        """() => {
            const [walker, broken] = [document.createTreeWalker(document.querySelector("main"), 4), []];
            for (let node; (node = walker.nextNode()); )
                for (const { 0: word, index } of node.data.matchAll(/\\p{L}+/gu)) {
                    if (node.parentElement.closest(".unseen")) continue;
                    const range = new Range();
                    range.setStart(node, index), range.setEnd(node, index + word.length);
                    if (new Set([...range.getClientRects()].map((box) => box.top)).size > 1) broken.push(word);
                }
            return document.documentElement.scrollWidth > innerWidth ? ["the page is too wide"] : broken;
        }"""
    )


def printed(desk, paper):
    """The text that the browser would put on paper."""
    press(desk, "Print")
    press(top(desk), paper)
    expect(desk.locator(".paper")).to_be_visible()
    desk.emulate_media(media="print")
    text, codes = desk.locator("body").inner_text(), desk.locator(".paper img.qr:visible").count()
    desk.emulate_media(media="screen")
    press(top(desk), "Close")
    return " ".join(text.split()), codes


def audited(visit, server, files):
    page = visit(f"{server.url}/replay")
    page.locator("[type=file]").set_input_files({"name": "cup.zip", "mimeType": "application/zip", "buffer": files})
    return page


def test_an_event_runs_from_entry_through_a_cut_to_its_published_site(embedded, visit, tmp_path):
    cup = RemoteTournament(embedded, house_rules={"to_hit": {"beam": 0}})
    desk = open_desk(visit, embedded, f"tournament={cup.id}")
    press(desk, "Settings")
    top(desk).get_by_label("Rounds, before any cut").fill("2")
    top(desk).get_by_label("Tie-break 1").select_option("margin")
    top(desk).get_by_label("Tie-break 2").select_option("opponents_average")
    top(desk).get_by_label("The event’s own rules").fill("No proxies.")
    send(desk, "Save")
    expect(desk.locator(".facts")).to_contain_text("House rules")

    # Two namesakes enter on the hall's tablet, which keeps neither's page.
    press(desk, "Let players enter themselves")
    tablet = visit(entry := link_shown(desk))
    for club in ("North", "South"):
        tablet.get_by_label("Your name").fill("Player A")
        tablet.get_by_label("Your club").fill(club)
        press(tablet, "Enter")
        if club == "South":
            press(top(tablet), "I am somebody else: enter me")
        expect(tablet.locator("h1")).to_have_text("Player A is entered")
        press(tablet, "Next player")
    expect(visit(entry.partition("#")[0], beside=tablet).locator("main")).to_contain_text("not public")
    cup.enter(LONG, "Player D", "Player E", "Player F")
    cup.tokens = {link["seat"]: link["url"].partition("#token=")[2] for link in ok(cup.get("/links"))["links"][1:]}
    north, south, c, d, e, _ = cup.players

    # A player reads the rules, claims his seat at his first act, and checks in.
    press(desk, "Start check-in")
    phone = visit(cup.link(c), *SMALL_PHONE)
    press(phone, "Rules and scenario")
    expect(top(phone)).to_contain_text("No proxies.")
    top(phone).get_by_role("link", name="Read the rules").click()
    expect(phone.locator(".book header")).to_contain_text("Its house rules change")
    phone.get_by_role("link", name="your tournament").click()
    press(phone, "Check in")
    send(phone, "Make this seat mine alone")
    expect(phone.locator(".now")).to_contain_text("You are checked in")
    assert "&sign=" in phone.url
    expect(visit(cup.link(c)).locator("h1")).to_have_text("This seat has been claimed")
    expect(desk.locator(".rows > li", has_text=LONG)).to_contain_text("Claimed, and signs")
    for player in (north, south, d):
        ok(cup.post(f"/players/{player}/check-in"))
    press(desk, "Check in: Player E")
    expect(desk.locator(".step")).to_contain_text("5 players ready. 1 has not checked in")

    # Round 1: paper, a winner who is corrected, and a draw.
    cup.pair((north, south), (c, d))
    expect(desk.locator(".rows .meeting").first).to_contain_text("Player A (North)")
    by_name, _ = printed(desk, "Pairings by name")
    assert f"Opponent {LONG} 2 Royal Navy Player D Player A (North) 1" in by_name and "Projector" not in by_name
    assert printed(desk, "Table cards")[1] == 4
    assert printed(desk, "Result slips")[0].count("Signature") == 2
    desk.emulate_media(media="print")
    expect(desk.locator(".standings")).to_be_visible()
    desk.emulate_media(media="screen")
    cup.set_result(1, 1, south, scores={north: 4, south: 12})
    cup.set_result(1, 2, None, scores={c: 6, d: 5})
    expect(desk.locator(".score").last).to_have_text("Draw 6–5")
    set_result(desk, 1, "Player A (North)")
    expect(desk.locator(".score").first).to_have_text("W–L")

    # Round 2 repeats a match, and a player withdraws from it.
    press(desk, "Pair round 2 of 2")
    top(desk).get_by_role("combobox", name="Pairing").select_option("given")
    top(desk).get_by_label("Pairings, a line each").fill(f"Player D v {LONG}\nPlayer E v Player A (South)")
    press(top(desk), "Pair")
    expect(top(desk)).to_contain_text("have met already, in round 1")
    send(desk, "Pair them so")
    quitter = visit(cup.link(e), *SMALL_PHONE)
    press(quitter, "Not now")
    press(quitter, "Withdraw")
    send(quitter, "Withdraw")
    expect(desk.locator(".stalled")).to_contain_text("Withdrew")
    press(desk, "Settle 1 overdue")
    expect(top(desk)).to_contain_text("Player A (South) won by forfeit")
    send(desk, "Settle those ticked")
    set_result(desk, 1, "Both lose")

    # In round 1 it was really Player D who lost to North, and South who drew.
    press(desk, "Round 1")
    press(desk, "Correct the players, table 1")
    top(desk).get_by_label("Shown here").select_option(south)
    top(desk).get_by_label("Who really played").select_option(d)
    top(desk).get_by_label("Reason").fill("They sat at each other's tables.")
    send(desk, "Correct it")
    press(desk, "Players (6)")
    press(desk, f"Points: {LONG}")
    top(desk).get_by_label("Points to add").fill("1")
    top(desk).get_by_label("Reason").fill("Best painted.")
    send(desk, "Adjust")
    expect(desk.locator(".standings .points")).to_have_text(["4", "3", "2", "2", "0", "0"])

    # The cut: one of the wrong size, and then the right one.
    for size in ("2", "4"):
        press(desk, "Make a cut")
        top(desk).get_by_label("Who goes through").select_option(size)
        send(desk, "Make the cut")
        if size == "2":
            press(desk, "Annul the cut")
            top(desk).get_by_label("Reason").fill("It was to be four.")
            send(desk, "Annul it")
    press(desk, "Pair the semi-finals")
    send(desk, "Pair")
    with desk.expect_popup() as projector:
        desk.get_by_role("link", name="Projector").click()
    expect(projector.value.locator(".bracket h3")).to_have_text(["Semi-finals", "Final"])
    set_result(desk, 1, "It was a draw")
    set_result(desk, 2, LONG)
    press(desk, "Pair the final")
    send(desk, "Pair")
    expect(phone.locator(".now")).to_contain_text("Player A (North)")
    assert broken_words(phone) == violations(phone) == violations(desk) == []
    press(desk, "Call time")
    top(desk).get_by_role("checkbox").check()
    send(desk, "Call time")
    set_result(desk, 1, LONG)
    press(desk, "End the tournament")
    send(desk, "End it")
    expect(phone.locator(".now")).to_contain_text("You placed 1st of 6")
    assert "Final standings" in printed(desk, "Final standings")[0]

    # After the end: it is made public, a lost link is replaced, and a device signs out.
    press(desk, "Make it public")
    press(desk, "Players (6)")
    press(desk, "Link: Player D")
    press(top(desk), "Lost link")
    press(top(desk), "Replace it")
    expect(top(desk)).to_contain_text("The new link")
    expect(visit(link_shown(desk)).locator(".now")).to_contain_text("You placed 4th of 6")
    press(phone, "Sign out")
    send(phone, "Sign out")
    phone.goto(entry.partition("#")[0])
    expect(phone.locator(".board .champion")).to_contain_text(LONG)
    assert broken_words(phone) == []

    placed = [LONG, "Player A (North)", "Player A (South)", "Player D", "Player E", "Player F"]
    with desk.expect_download() as download:
        press(desk, "Download as a website")
    zipfile.ZipFile(download.value.path()).extractall(site := tmp_path / "site")
    page = visit((site / "index.html").as_uri(), offline=True)
    expect(names(page)).to_contain_text(placed)
    expect(page.locator(".champion")).to_contain_text(LONG)
    press(page, "Check every log in this browser")
    expect(page.locator(".verdict h2")).to_have_text("Every log holds")

    page = audited(visit, embedded, (site / "archive.zip").read_bytes())
    expect(page.locator(".verdict h2")).to_have_text("Every log holds")
    expect(names(page)).to_contain_text(placed)
    assert violations(page) == []
    page.locator(".rounds button").first.click()
    expect(page.locator(".verdict h2")).to_have_text("Valid")
    press(page, "Back to the archive")
    expect(names(page)).to_contain_text(placed)

    files = cup.archive()
    game = next(name for name in files if name.startswith("games/"))

    def unsign(events):
        del first(events, "PlayerCheckedIn")["data"]["signed"]

    for forged, saying in (
        (files | {"standings.csv": files["standings.csv"].replace(b"North,4,", b"North,5,")}, "5 under points"),
        ({name: content for name, content in files.items() if name != game}, "is missing"),
        (files | {LOG: rewritten(files[LOG], unsign)}, "is not signed"),
    ):
        page.locator("[type=file]").set_input_files({"name": "a.zip", "mimeType": "", "buffer": zipped(forged)})
        expect(page.locator(".faults")).to_contain_text(saying)


def test_a_league_shows_each_players_fixtures_and_a_grid_and_its_overdue_are_settled(embedded, visit):
    cup = RemoteTournament(embedded, 3, system="league", clock={"seconds": 86_400, "increment": 86_400})
    desk = open_desk(visit, embedded, f"tournament={cup.id}")
    press(desk, "Open the fixtures")
    send(desk, "Pair")
    cup.enter(LONG)
    phone = visit(cup.link(cup.players[0]), *SMALL_PHONE)
    press(phone, "Not now")
    expect(phone.locator(".now h2")).to_have_text("3 fixtures to play")
    press(phone, "I am ready to play")
    expect(phone.locator(".fixtures")).to_contain_text("Your opponent has yet to turn up")
    press(desk, "Player 2 v Player 3: not begun")
    top(desk).get_by_role("radio", name="Player 2").check()
    send(desk, "Set the result")

    ok(cup.post("/rounds/1/timer", {"seconds": 0}))
    press(desk, "Settle 5 overdue")
    send(desk, "Settle those ticked")
    expect(phone.locator(".now h2")).to_have_text("You have played every fixture")
    expect(phone.locator(".grid .won")).to_have_count(2)
    assert broken_words(phone) == violations(phone) == violations(desk) == []
    ok(cup.post("/closure"))
    expect(phone.locator(".now")).to_contain_text("You placed joint 1st of 4")
    page = audited(visit, embedded, cup.get("/archive").content)
    expect(page.locator(".verdict h2")).to_have_text("Every log holds")
    expect(page.locator(".grid .lost")).to_have_count(10)
