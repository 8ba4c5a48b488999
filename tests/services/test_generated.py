import re

import pytest

from decklog.cli.rulebook import rulebook_page
from decklog.http.chapters import spec_text
from decklog.http.problems import CODES
from decklog_domain.rulesets import SHIPPED
from tests.support.server import ROOT


def test_the_spec_is_not_stale():
    fresh = (ROOT / "openapi/decklog.json").read_bytes() == spec_text(SHIPPED)
    assert fresh, "run `make generated`"


@pytest.mark.parametrize("name", SHIPPED.ids)
def test_the_rulebook_is_not_stale(name):
    fresh = (ROOT / f"docs/rulebook/{name}.md").read_text() == rulebook_page(SHIPPED.latest(name))
    assert fresh, "run `make generated`"


def test_every_code_that_is_raised_has_a_status_and_is_in_the_docs():
    sources = "".join(
        path.read_text() for layer in ("domain", "infra", "services") for path in (ROOT / layer).rglob("*.py")
    )
    known = {code for codes in CODES.values() for code in codes}
    assert set(re.findall(r'(?:Refusal|BadDocument)\(\s*"(\w+)"', sources)) <= known
    assert known <= set(re.findall(r"`(\w+)`", (ROOT / "docs/api.md").read_text()))
