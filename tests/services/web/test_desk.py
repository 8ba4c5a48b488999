"""An organiser's and his players' day, through the pages."""

import secrets
import subprocess

from playwright.sync_api import expect

from tests.support.accessibility import violations
from tests.support.server import DECKLOG, KEY, ROOT, Server, ok
from tests.support.tournament import RemoteTournament

HTML = "<img src=x onerror=alert(1)>"
CRUISERS, RAIDER = ROOT / "examples/club/cruisers.csv", ROOT / "examples/club/raider.csv"
PHONE = 390, 800


def press(place, name):
    place.get_by_role("button", name=name, exact=True).last.click()


def top(page):
    """The dialog in front."""
    return page.locator("dialog").last


def send(page, name):
    press(top(page), name)
    expect(page.locator("dialog")).to_have_count(0)


def open_desk(visit, server, where=""):
    page = visit(f"{server.url}/#{where}")
    page.get_by_label("Organiser key").fill(KEY)
    press(page, "Open the desk")
    expect(page.locator(".desk h1")).to_be_visible()
    return page


def link_shown(page):
    expect(top(page).locator("img.qr")).to_be_visible()
    url = top(page).get_by_label("Link", exact=True).input_value()
    press(top(page), "Close")
    return url


def set_result(desk, table, winner):
    press(desk, f"Result, table {table}")
    top(desk).get_by_role("radio", name=winner).check()
    top(desk).get_by_label("Reason").fill("As the players told it.")
    send(desk, "Set the result")


def test_an_event_runs_from_entry_to_an_archive_that_audits(embedded, visit):
    desk = open_desk(visit, embedded)
    press(desk, "New tournament")
    top(desk).get_by_label("Name", exact=True).fill(f"Cup {HTML}")
    top(desk).get_by_label("Public").check()
    assert violations(desk) == []
    send(desk, "Create")

    # Entry: pasted, with a question about a near-duplicate; and by a player himself.
    press(desk, "Add players")
    top(desk).get_by_label("Names").fill(f"Player A, North\nPlayer B\nplayer  a\nPlayer C\n{HTML}")
    press(top(desk), "Add")
    expect(top(desk)).to_contain_text("Is this another person than Player A?")
    send(desk, "Enter those ticked")
    press(desk, "Let players enter themselves")
    entry = link_shown(desk)
    late = visit(entry, *PHONE)
    late.get_by_label("Your name").fill("Player E")
    press(late, "Enter")
    press(late, "This is my device: open my page")
    press(late, "Not now")
    expect(late.locator(".now")).to_contain_text("Round 1 has not been paired yet")
    expect(desk.locator(".rows > li")).to_have_count(5)
    press(desk, "Close entry")
    expect(desk.get_by_text("Entry is open")).to_have_count(0)
    expect(visit(entry).locator("h1")).to_have_text("Entry has closed")

    # A lost link is replaced, and the old one says so.
    press(desk, "Link: Player A")
    lost = top(desk).get_by_label("Link", exact=True).input_value()
    press(top(desk), "Lost link")
    press(top(desk), "Replace it")
    expect(top(desk)).to_contain_text("The new link of Player A")
    first = visit(link_shown(desk), *PHONE)
    expect(visit(lost).locator("main")).to_contain_text("This link has been replaced")

    # Round 1, by hand: a mistake in the list, and then the sides the wrong way round.
    press(desk, "Pair round 1")
    top(desk).get_by_role("combobox", name="Pairing").select_option("given")
    top(desk).get_by_label("Round clock").fill("90")
    top(desk).get_by_label("Pairings, a line each").fill("Player A vs Playr E\nPlayer B vs Player C")
    press(top(desk), "Pair")
    expect(top(desk).locator(".problem")).to_contain_text("Did you mean Player E?")
    top(desk).get_by_label("Pairings, a line each").fill("Player A vs Player E\nPlayer B vs Player C")
    press(top(desk), "Pair")
    send(desk, "Pair them so")
    expect(first.locator(".now")).to_contain_text("Royal Navy")
    press(desk, "Swap, table 1")
    send(desk, "Swap")
    expect(first.locator(".now")).to_contain_text("Kriegsmarine")
    expect(first.get_by_role("timer")).to_contain_text("1:2")

    # Table 1 is played off Decklog: one reports, and the other confirms.
    press(first, "Make this seat mine alone")
    expect(first.locator("main")).to_contain_text("Your seat is yours alone, and signs")
    press(first, "Report a result played off Decklog")
    top(first).get_by_role("radio", name="Player A").check()
    top(first).get_by_label("Victory points of Player A").fill("12")
    send(first, "Report")
    expect(late.locator(".now")).to_contain_text("Player A reports: Player A won, 12–0")
    assert violations(late) == []
    press(late, "Confirm")
    expect(desk.locator(".rows")).to_contain_text("Agreed by the players")
    set_result(desk, 2, "It was a draw")

    # Round 2 is Swiss. A player's page leads into his game, and time is called.
    press(desk, "Pair round 2")
    send(desk, "Pair")
    expect(first.locator(".now .kicker")).to_have_text("Round 2")
    assert violations(desk) == []
    first.get_by_role("link", name="Play your game").click()
    press(desk, "Call time")
    top(desk).get_by_role("checkbox").check()
    send(desk, "Call time")
    first.get_by_role("link", name="Back to the tournament").click()
    expect(first.locator(".now")).to_contain_text("The next round will show here")
    press(first, "Notify me")
    expect(top(first).get_by_label("Webhook address")).to_be_visible()
    press(desk, "End the tournament")
    send(desk, "End it")
    expect(late.locator(".now")).to_contain_text("The tournament has ended")

    public = visit(entry.partition("#")[0], 1920, 1080)
    expect(public.locator(".standings tbody tr").first).to_contain_text("Player A")
    expect(public.locator(".tie-breaks")).to_contain_text("Opponents’ average")
    assert violations(public) == []
    with public.expect_popup() as replay:
        press(public, "Replay table 1")
    replay.value.wait_for_url("**/games/*")
    assert [page.locator("img[src=x]").count() for page in (desk, late, public)] == [0, 0, 0]

    with desk.expect_download() as download:
        press(desk, "Download the archive")
    key = ok(embedded.get("/v1/key"))["public_key"]
    audited = subprocess.run([*DECKLOG, "audit", download.value.path(), "--key", key], capture_output=True, text=True)
    assert audited.returncode == 0, audited.stdout + audited.stderr
    assert "Player A beat Player E, 12–0" in audited.stdout


def test_a_player_sends_a_sheet_sees_its_total_and_the_desk_sees_who_has_yet_to(embedded, visit):
    cup = RemoteTournament(embedded, 2, scenario=None)
    small, large = sorted((ok(cup.upload("/fleets", path.read_bytes()))["points"], path) for path in (CRUISERS, RAIDER))
    ok(cup.post("/settings", {"points_limit": small[0]}))
    desk, player = open_desk(visit, embedded, f"tournament={cup.id}"), visit(cup.link(cup.players[0]), *PHONE)
    expect(desk.locator(".step")).to_contain_text("2 players have yet to send a fleet")
    press(player, "Send your fleet")
    player.locator("[type=file]").set_input_files(large[1])
    expect(top(player)).to_contain_text(f"{large[0] - small[0]} over the limit")
    player.locator("[type=file]").set_input_files(small[1])
    expect(top(player)).to_contain_text(f"{small[0]} of {small[0]} points")
    press(top(player), "Send this fleet")
    expect(top(player)).to_contain_text("The organiser can use your link too")
    send(player, "Not now")
    expect(desk.locator(".rows > li").first).to_contain_text("Player 2No fleet yet")
    expect(desk.locator(".rows > li").last).to_contain_text(f"{small[0]} points")


def test_the_desk_puts_disputes_and_stalled_tables_first_and_outlives_a_fault(embedded, visit):
    cup = RemoteTournament(embedded, 6)
    finished, stalled, disputed = map(cup.game, cup.pair()["tables"])
    ok(finished.post("/concession", "british", {}))
    for game in (stalled, disputed):
        game.order(*game.suggestion())
    desk = open_desk(visit, embedded, f"tournament={cup.id}")
    expect(desk.locator(".rows .number")).to_have_text(["1", "2", "3"])

    desk.route("**/standings", lambda route: route.fulfill(status=500, body="{}"))
    expect(desk.locator(".problem")).to_be_visible()
    desk.unroute("**/standings")

    def an_hour_on(route):
        answer = route.fetch().json()
        route.fulfill(json=answer | {"now": f"{int(answer['now'][:4]) + 1}{answer['now'][4:]}"})

    ok(disputed.post("/disputes", "german", {"turn": 1, "reason": HTML}))
    desk.route(f"**/v1/tournaments/{cup.id}", an_hour_on)
    expect(desk.locator(".rows .number")).to_have_text(["3", "2", "1"])
    expect(desk.locator(".urgent q")).to_have_text(HTML)
    expect(desk.locator(".stalled")).to_contain_text("Waiting for Player")
    expect(desk.locator(".problem")).to_have_count(0)
    desk.unroute_all(behavior="ignoreErrors")

    # The tournament is not public, so the projector's tab needs the desk's key.
    with desk.expect_popup() as projector:
        desk.get_by_role("link", name="Projector").click()
    expect(projector.value.locator(".projected .pairings li")).to_have_count(3)


def test_a_single_game_takes_two_club_fleets_and_its_links_use_the_public_address(tmp_path, visit):
    with Server(tmp_path, public_url="http://hall.example:8000") as server:
        desk, sheet = open_desk(visit, server), tmp_path / "fleet.csv"
        press(desk, "New game")
        top(desk).get_by_role("combobox", name="Scenario").select_option("(none)")
        top(desk).get_by_label("The side’s name").first.fill("La Royale")
        top(desk).get_by_label("Player", exact=True).first.fill("Player A")
        top(desk).get_by_label("The built-in player takes it").last.check()
        top(desk).get_by_label("Each game’s clock").select_option("days")
        sheets = top(desk).get_by_label("A fleet sheet of your own")
        sheet.write_text("name,knots\nSloop,fast\n")
        sheets.first.set_input_files(sheet)
        sheets.last.set_input_files(RAIDER)
        press(top(desk), "Create")
        expect(top(desk).locator(".problem")).to_contain_text("fleet.csv: ")

        sheet.write_bytes(CRUISERS.read_bytes())
        press(top(desk), "Create")
        expect(top(desk).locator(".problem")).to_contain_text("fleet.csv has changed since you chose it")
        sheets.first.set_input_files(sheet)
        press(top(desk), "Create")
        expect(top(desk)).to_contain_text("Émile Bertin")
        press(top(desk), "Go on")
        expect(top(desk).get_by_label("Link for Player A (La Royale)")).to_be_visible()
        [game] = ok(server.get("/v1/games"))["games"]
        view = ok(server.get(f"/v1/games/{game['id']}"))
        assert (view["title"], view["built_in"], view["clock"]["seconds"]) == ("La Royale v Red", ["second"], 86_400)

        top(desk).get_by_role("button", name="Lost link").first.click()
        press(top(desk), "Replace it")
        assert link_shown(desk).startswith(f"http://hall.example:8000/games/{game['id']}#token=")

        # Nothing of that form is left over for the next game.
        press(desk, "New game")
        press(top(desk), "Create")
        expect(top(desk).get_by_label("Link for Royal Navy")).to_be_visible()
        assert ok(server.get("/v1/games"))["games"][1]["scenario"] == "denmark-strait"


def test_the_desk_takes_a_file_dropped_beside_its_box(embedded, visit):
    desk = open_desk(visit, embedded)
    desk.goto(f"{embedded.url}/#tournament={RemoteTournament(embedded).id}")
    press(desk, "Add players")
    dropped = desk.evaluate_handle(
        "() => { const d = new DataTransfer(); d.items.add(new File(['Player Z'], 'list.csv')); return d }"
    )
    top(desk).locator("h2").dispatch_event("drop", {"dataTransfer": dropped})
    press(top(desk), "Add")
    expect(top(desk)).to_contain_text("If a name reads wrongly")
    send(desk, "Enter those ticked")
    expect(desk.locator(".rows")).to_contain_text("Player Z")


def test_the_desk_makes_a_game_blind_shares_ships_out_and_shows_who_has_claimed(embedded, visit):
    desk, title = open_desk(visit, embedded), secrets.token_hex(4)
    press(desk, "New game")
    top(desk).get_by_label("Ruleset").select_option("cas")
    top(desk).get_by_role("combobox", name="Scenario").select_option("submarine-hunt")
    top(desk).get_by_label("Title").fill(title)
    press(top(desk), "Create")
    with desk.context.expect_page() as sharing:
        top(desk).get_by_role("link", name="Share ships out").first.click()
    expect(sharing.value.locator("dialog")).to_contain_text("ommander")
    game, _, token = sharing.value.url.rpartition("/")[2].partition("&")[0].partition("#token=")
    assert ok(embedded.get(f"/v1/games/{game}"))["blind"]

    ok(embedded.post(f"/v1/games/{game}/claim", {}, token))
    press(top(desk), "Close")
    press(desk.locator(".rows > li", has_text=title), "Links")
    expect(top(desk).locator(".links li").first).to_contain_text("Claimed, no key")
