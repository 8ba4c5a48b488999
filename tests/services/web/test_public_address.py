"""A link for somebody else has the public address, whichever address the page was opened by."""

from playwright.sync_api import expect

from tests.support.screen import Screen
from tests.support.server import Server

PUBLIC = "https://club.example/decklog"


def test_a_shared_link_a_replaced_one_and_a_friends_fork_use_the_public_address(tmp_path, visit):
    with Server(tmp_path, public_url=PUBLIC) as server:
        game = server.game()
        page = visit(game.link("umpire").replace("/games/", "/decklog/games/"))
        umpire = Screen(page, game, touch=False)

        def link_shown():
            link = page.get_by_label("Link", exact=True).input_value()
            umpire.press("Close")
            return link

        umpire.press("More")
        umpire.press("Link…")
        assert link_shown() == f"{PUBLIC}/games/{game.id}#token={game.tokens['spectator']}&at=2"

        umpire.press("Replace a lost link…")
        page.get_by_label("Reason").fill("It was lost.")
        umpire.press("Replace it")
        assert link_shown().startswith(f"{PUBLIC}/games/{game.id}#token={game.id}.british.")

        umpire.press("Report")
        umpire.press("Play on from here…")
        page.get_by_role("combobox", name="Against").select_option("friend")
        umpire.press("Start the fork")
        own = page.get_by_role("link", name="Open the fork")
        expect(own).to_be_visible()
        assert own.get_attribute("href").startswith("/decklog/games/")
        assert link_shown().startswith(f"{PUBLIC}/games/")
