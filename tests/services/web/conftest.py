import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support.screen import PHONE, Screen, find_chromium

_OURS = ("http://127.0.0.1", "data:", "blob:", "file:", "about:")
expect.set_options(timeout=20_000)


# Not for the whole session, since Playwright holds this thread's event loop while it is open.
@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=find_chromium())


@pytest.fixture
def visit(browser):
    """Opens a page as another person would. The test fails on any script error or breach of the policy."""
    contexts, troubles = [], []

    def open_page(url, width=1300, height=850, beside=None, **options):
        """`beside` is a page in whose browser this one is another tab; `options` are Playwright's for a context."""
        if beside is None:
            contexts.append(browser.new_context(viewport={"width": width, "height": height}, **options))
        page = (beside.context if beside else contexts[-1]).new_page()
        page.on("pageerror", lambda error: troubles.append(str(error)))
        page.on("dialog", lambda dialog: (troubles.append(dialog.message), dialog.dismiss()))
        # A refused request is logged too, and is no fault of the page.
        page.on("console", lambda m: m.type == "error" and "Failed to load" not in m.text and troubles.append(m.text))
        page.on("request", lambda r: r.url.startswith(_OURS) or troubles.append(r.url))
        page.goto(url)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert troubles == []


@pytest.fixture
def phone(visit):
    """Opens a seat's link on a phone. Unless `motion` is asked for, nothing is played out, which saves waiting."""

    def open_seat(game, seat, motion=False, url=None, **options):
        stillness = "no-preference" if motion else "reduce"
        return Screen(visit(url or game.link(seat), **{**PHONE, "reduced_motion": stillness, **options}), game)

    return open_seat
