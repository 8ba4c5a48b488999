"""A game that is folded from briefs is the game that its lines hold."""

import pytest

from decklog_domain.log import remedies
from decklog_domain.log.briefs import brief_of
from decklog_domain.log.game import Game
from decklog_domain.rulesets import SHIPPED
from tests.support.logbook import Logbook

SCENARIOS = [(ruleset, scenario) for ruleset in SHIPPED.ids for scenario in SHIPPED.latest(ruleset).scenario_ids]


@pytest.mark.parametrize("positions", ["tracked", "declared"])
@pytest.mark.parametrize(("ruleset", "scenario"), SCENARIOS)
def test_every_position_purpose_and_commitment_is_the_same(ruleset, scenario, positions):
    book = Logbook(ruleset, scenario, positions=positions)
    book.play(turns=2)
    book.do(remedies.undo, "umpire", book.game.head.turn, None, "Again.", "keep")
    for _ in range(10):
        book.game.head.result or book.random_order()
    book.play(turns=8)
    first, *rest = book.game.line_of_play.moments
    brief_game, whole_game, briefs = Game.begun(SHIPPED, first.lines), Game.begun(SHIPPED, first.lines), 0
    for moment in rest:
        whole_game.add(moment.lines)
        if brief := brief_of(book.ruleset, book.game.read(moment.lines)):
            briefs += 1
            assert b'"explain"' not in brief
            brief_game.go_on_to_order(
                *brief_game.moment_of_order(brief, moment.lines, moment.actor, moment.seq, moment.hash)
            )
        else:
            brief_game.add(moment.lines)
        for kept in ("situation", "head", "commitment", "committed_after", "committed_at", "pool", "purposes"):
            assert getattr(brief_game, kept) == getattr(whole_game, kept), kept
    assert briefs >= len(rest) - 3
