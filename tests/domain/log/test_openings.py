"""Games that share their tables and fleets in memory are still their own games."""

import pytest

from decklog_domain.errors import Refusal
from decklog_domain.log.openings import Openings
from decklog_domain.rulesets import SHIPPED
from tests.support.logbook import Logbook


def opening(book):
    return book.game.line_of_play.checkpoints[0].lines


@pytest.mark.parametrize("ruleset", SHIPPED.ids)
def test_playing_one_game_leaves_its_twin_as_it_was_set_up(ruleset):
    book = Logbook(ruleset, next(iter(SHIPPED.latest(ruleset).scenario_ids)))
    untouched, openings = book.replayed(), Openings(SHIPPED)
    played, twin = openings.begin(opening(book)), openings.begin(opening(book))
    assert played.setup is twin.setup
    book.play(turns=3)
    for checkpoint in book.game.line_of_play.checkpoints[1:]:
        played.add(checkpoint.lines)
    assert played.head == book.game.head
    assert (twin.created, twin.head) == (untouched.created, untouched.head)


def test_games_of_different_scenarios_keep_their_own_fleets():
    books, openings = [Logbook("vas", "denmark-strait"), Logbook("vas", "river-plate", seed=1)], Openings(SHIPPED)
    for book in books * 2:
        game = openings.begin(opening(book))
        assert (game.created, game.head) == (book.game.created, book.game.head)


@pytest.mark.parametrize("reshaped", [b'"setup":', b'"renamed":'])
def test_a_later_format_is_named_whatever_its_shape(reshaped):
    later = opening(Logbook()).replace(b'"format":1', b'"format":3', 1).replace(b'"setup":', reshaped, 1)
    with pytest.raises(Refusal) as refused:
        Openings(SHIPPED).begin(later)
    assert refused.value.code == "unknown_format"
