from playwright.sync_api import expect

from decklog_domain.rulesets import SHIPPED
from tests.support.server import ok

HTML = "<img src=x onerror=alert(1)><b>"


def press(page, name):
    (page.locator("dialog[open]").last if page.locator("dialog[open]").count() else page).get_by_role(
        "button", name=name
    ).last.click()


def test_html_in_a_ship_a_player_or_a_reason_stays_text(server, visit, tmp_path):
    ship = {"name": HTML, "standard_tons": 8400, "knots": 32, "belt_inches": 4}
    named = {"title": HTML, "tournament": HTML, "table": HTML, "players": {"red": HTML}}
    game = server.game("vas", None, fleets={HTML: [ship], "Red": [ship]}, **named)
    game.play(turns=1)
    ok(game.post("/disputes", "red", {"turn": 1, "reason": HTML}))
    (tmp_path / "game.jsonl").write_bytes(game.get("/export").content)
    umpire, replay = visit(game.link("umpire")), visit(f"{server.url}/replay")
    for place in ("h1", ".flag", ".card-name", ".story", ".plot"):
        expect(umpire.locator(place).first).to_contain_text(HTML)
    replay.locator("[type=file]").set_input_files(tmp_path / "game.jsonl")
    expect(replay.locator(".story")).to_contain_text(HTML)
    assert [page.locator("img[src=x]").count() for page in (umpire, replay)] == [0, 0]
    policy = server.get(f"/games/{game.id}").headers["content-security-policy"]
    assert "default-src 'none'; script-src 'self';" in policy
    assert "unsafe" not in policy


def test_the_api_docs_and_the_rulebook_need_no_internet(server, visit):
    expect(visit(f"{server.url}/docs#give_order").locator("details[open]")).to_contain_text("expected_seq")
    rule = SHIPPED.latest("vas").rulebook[20]
    expect(visit(f"{server.url}/rules/vas#{rule.id}").locator(".sought")).to_contain_text(rule.title)
    expect(visit(f"{server.url}/games/any#token=wrong").locator("main")).to_contain_text("This token is not known")
