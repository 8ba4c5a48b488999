import tomllib

from playwright.sync_api import expect

from tests.support.accessibility import violations
from tests.support.server import ROOT, ok, refused

CLUB = tomllib.loads((ROOT / "examples/club/house-rules.toml").read_text())


def test_the_index_leads_to_each_rulebook_and_its_contents_to_each_rule(embedded, visit):
    page = visit(f"{embedded.url}/rules", 390, 800)
    expect(page.locator(".shelf h2")).to_have_count(5)
    assert violations(page) == []
    page.get_by_role("link", name="Command at Sea").click()
    contents = page.get_by_role("navigation", name="Contents")
    contents.get_by_text("Critical", exact=True).click()
    contents.get_by_role("link", name="The surface table").click()
    expect(page.locator(".sought")).to_be_in_viewport()
    expect(page.locator(".sought")).to_contain_text("sizes C to E read 20 instead")
    assert page.evaluate("document.documentElement.scrollWidth") <= 390


def test_a_games_page_shows_its_clubs_chart_and_still_does_after_a_reload(embedded, visit):
    game = embedded.game(house_rules=CLUB)
    page = visit(f"{embedded.url}/rules/vas?game={game.id}#token={game.tokens['spectator']}")
    expect(page.locator("header .notice")).to_contain_text("Its house rules change 3 rules")
    page.locator("header .notice").get_by_role("link", name="The critical chart").click()
    page.reload()
    expect(page.locator(".sought tr.changed").first).to_contain_text("Galley fire")
    expect(page.locator("tr.changed", has_text="beam")).to_contain_text("0 usually 1")
    assert violations(page) == []


def test_the_game_links_to_its_own_rules_and_a_stranger_is_told_that_he_sees_the_usual_ones(embedded, visit):
    game = embedded.game(house_rules=CLUB)
    page = visit(game.link("british"))
    expect(page.locator("#rules-link")).to_have_attribute("href", f"/rules/vas?game={game.id}")
    page.locator("#rules-link").click()
    expect(page.locator("article")).to_contain_text("Galley fire")
    stranger = visit(f"{embedded.url}/rules/vas?game={game.id}#token=wrong")
    expect(stranger.get_by_role("alert")).to_contain_text("These are the usual rules")
    expect(stranger.locator("article")).not_to_contain_text("Galley fire")


def test_an_earlier_revision_has_its_own_rules_and_an_unknown_one_is_refused(embedded, visit):
    page = visit(f"{embedded.url}/rules/skirmish?revision=1#skirmish.fire.minimum")
    expect(page.locator(".sought")).to_contain_text("A result below 0 is no casualties")
    expect(visit(f"{embedded.url}/rules/chess").get_by_role("alert")).to_contain_text("There is no ruleset")
    refused(embedded.get("/v1/rulesets/skirmish/rules", revision=99), 404, "not_found")
    assert ok(embedded.get("/v1/rulesets/skirmish/rules"))["changed"] == []
