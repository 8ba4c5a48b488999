"""Playing by post, and the API's page."""

from playwright.sync_api import expect

from tests.support.accessibility import violations
from tests.support.backing import wait_until
from tests.support.listeners import Receiver
from tests.support.screen import PHONE
from tests.support.server import Server, ok
from tests.support.tournament import RemoteTournament


def test_a_player_leaves_orders_hears_of_a_refusal_and_pastes_a_chats_address(tmp_path, visit):
    with Receiver() as receiver, Server(tmp_path, webhook_hosts=receiver.host) as server:
        game = server.game()
        ok(
            game.stand(
                "british", orders=[{"type": "move", "unit": unit, "speed": 5} for unit in ("hood", "prince-of-wales")]
            )
        )
        page = visit(game.link("british"), **PHONE)
        expect(page.locator(".post-notice")).to_contain_text("It is time to roll for the initiative")
        page.get_by_role("button", name="More", exact=True).click()
        expect(page.locator(".post li")).to_have_text(
            ["Hood rings down for speed 5. Drop", "Prince of Wales rings down for speed 5. Drop"]
        )
        page.locator(".post li button").first.click()
        expect(page.locator(".post li")).to_have_text(["Prince of Wales rings down for speed 5. Drop"])

        page.get_by_text("Tell me when it is my move").click()
        page.get_by_label("Your user id").fill("80351110224678912")
        for address in ("https://chat.example/hook", f"http://{receiver.host}/chat"):
            page.get_by_label("Webhook address").fill(address)
            page.get_by_role("button", name="Add", exact=True).click()
            expect(page.locator(".webhooks")).to_contain_text("working" if "127" in address else "sends no webhooks to")
        [told] = receiver.taken("/chat?wait=true", 1)
        assert b"Your move" in told.body
        assert b"<@80351110224678912>" in told.body
        assert violations(page) == []
        page.get_by_role("button", name=f"Remove {receiver.host}").click()
        expect(page.locator(".webhooks .badge")).to_have_count(0)

        page.get_by_label("Give routine orders").click()
        assert wait_until(game.orders, "a routine order")[0]["given_by"] == "routine"


def test_the_api_page_shows_a_command_that_can_be_pasted_and_finds_a_schema(server, visit):
    page = visit(f"{server.url}/docs#give_order")
    expect(page.locator("details[open] pre")).to_contain_text(f'curl "{server.url}/v1/games/$GAME/orders"')
    expect(page.locator("details[open] pre")).to_contain_text("Idempotency-Key")
    page.locator("details[open]").get_by_role("link", name="Receipt").click()
    expect(page.locator("#Receipt")).to_contain_text("signature")
    assert violations(page) == []


def test_a_league_games_page_says_whom_its_clock_waits_for(embedded, phone):
    cup = RemoteTournament(embedded, 2, system="league", clock={"seconds": 86_400})
    [table] = cup.pair()["tables"]
    game = cup.game(table)
    screen = phone(game, "british").ready()
    notice = screen.page.locator(".absence")
    expect(notice).to_contain_text("The clock waits for you and")
    screen.give()
    expect(notice).to_have_text(f"The clock waits for {game.view()['players']['german']} to turn up.")
    ok(cup.post("/rounds/1/tables/1/arrival", by=table["players"]["german"]), 201)
    expect(notice).to_have_count(0)
