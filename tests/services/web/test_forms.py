"""The game page's reading of every kind of form, run in Node on the offers of whole games."""

import json
import subprocess
from pathlib import Path

import msgspec
import pytest

from decklog_domain.kit.choices import choice_of
from decklog_domain.rulesets import SHIPPED
from tests.support.logbook import Logbook

MOST_ORDERS = 80


def offers_in(ruleset, scenario, positions):
    book = Logbook(ruleset, scenario, positions=positions)
    for _ in range(MOST_ORDERS):
        if not book.game.waiting_for:
            return
        side, setup = book.game.waiting_for[0], book.game.setup
        view = book.ruleset.view(setup, book.state, side)
        choices, suggested = book.ruleset.offer(setup, view, side), book.ruleset.suggest(setup, view, side)
        first = choice_of(choices, suggested) or 0
        yield {"choices": [choices[first], *choices[:8]], "suggested": suggested, "tracked": setup.tracked}
        book.order(side, suggested)


def unordered(order):
    def key(value):
        return sorted(json.dumps(item, sort_keys=True) for item in value) if isinstance(value, tuple | list) else value

    return {name: key(value) for name, value in msgspec.to_builtins(order).items()}


@pytest.mark.parametrize("name", SHIPPED.ids)
def test_every_form_can_be_completed_and_a_suggestion_comes_back_unchanged(name):
    ruleset = SHIPPED.latest(name)
    modes = ("tracked", "declared")
    offers = [offer for id in ruleset.scenario_ids for mode in modes for offer in offers_in(name, id, mode)]
    script = Path(__file__).with_name("fill_forms.mjs")
    ran = subprocess.run(["node", script], input=msgspec.json.encode(offers), capture_output=True)
    assert ran.returncode == 0, ran.stderr.decode()
    for offer, answer in zip(offers, json.loads(ran.stdout), strict=True):
        for choice, filled in zip(offer["choices"], answer["filled"], strict=True):
            assert filled["wanting"] is None, choice.label
            msgspec.convert(filled["order"], ruleset.order_type)
        if offer["tracked"]:
            assert unordered(msgspec.convert(answer["suggested"], ruleset.order_type)) == unordered(offer["suggested"])
