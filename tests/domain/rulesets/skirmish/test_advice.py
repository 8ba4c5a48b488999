from random import Random

import msgspec
import pytest

from decklog_domain.errors import IllegalOrder
from decklog_domain.kit.choices import fill_at_random
from decklog_domain.kit.dice import RandomDice
from decklog_domain.table.point import Point
from tests.support.skirmish import act, duel, field, squad
from tests.support.tabletop import Tabletop

EXTREMES = {
    "options": {"smg_unlimited_range": True, "minimum_one_casualty": True},
    "movement": {"tactical": 100, "normal": 1, "rapid": 1},
    "range": {"short": 1, "medium": 1, "melee": 100},
    "fire_table": {"columns": [{"firers": 0, "low": 0, "average": 0, "high": 1}]},
    "high_explosive": {"burst": 100, "deviation": {"rows": [{"roll": "1-6", "name": "Wild", "drift": 9, "again": 3}]}},
    "morale": {"dice": "d2", "per_casualty": 0},
}


def preview(table, order):
    typed = msgspec.convert(order, table.ruleset.order_type)
    return table.ruleset.preview(table.setup, table.state, table.waiting_for[0], typed)


def test_a_dry_run_gives_the_casualties_for_each_face():
    (shot,) = preview(duel(20), {"type": "fire", "unit": "a", "target": "z"}).shots
    assert (shot.needs, shot.text) == (2, "9 firers: 1 casualty on a 2, 1 on a 3 or 4, 2 on a 5")
    assert [str(reason) for reason in shot.modifiers] == ["long range −2"]


def test_a_dry_run_of_a_move_shows_its_end_and_the_overwatch_that_it_would_draw():
    table = duel(20)
    act(table, "stand_to", "a")
    seen = preview(table, {"type": "move", "unit": "z", "pace": "rapid", "heading": 270, "distance": 12_000})
    assert seen.moves[0].at == Point(18_000, 10_000)
    assert [(shot.unit, shot.needs) for shot in seen.shots] == [("a", 2)]


def test_choices_offer_only_targets_that_can_be_reached():
    table = field([squad("a", initiative=5)], [squad("y", x=11), squad("z", x=40)])
    offered = table.ruleset.choices(table.setup, table.state, "blue")
    assert [(choice.type, choice.given["target"]) for choice in offered if "target" in choice.given] == [
        ("fire", "y"),
        ("assault", "y"),
    ]


def test_a_card_shows_the_casualties_still_to_come_off():
    table = duel()
    act(table, "fire", "a", [3], target="z")
    scene = table.ruleset.scene(table.setup, table.state)
    assert (scene.phase, scene.pieces[1].troubles) == ("Initiative 1", ("3 casualties to come off",))


def test_the_player_does_not_waste_fire_on_the_doomed_or_a_grenade_on_one_man():
    table = field([squad("a", initiative=5, grenades=1)], [squad("y", x=15), squad("z", x=15, figures=2)])
    table.arrange_unit("y", casualties=9)
    assert msgspec.to_builtins(table.suggestion("blue")) == {"type": "fire", "unit": "a", "target": "z"}


@pytest.mark.parametrize("positions", ["tracked", "declared"])
@pytest.mark.parametrize("house_rules", [None, EXTREMES])
def test_most_offered_orders_are_legal_and_every_suggestion_is(positions, house_rules):
    random, legal, refused = Random(1), 0, 0
    table, dice = Tabletop("skirmish", "crossroads", positions, house_rules), RandomDice(random)
    while not table.result:
        side, before = table.waiting_for[0], table.state
        choice = random.choice(table.ruleset.choices(table.setup, before, side))
        drawn = {"type": choice.type, **choice.given, **fill_at_random(choice.fields, random)}
        order = msgspec.convert(drawn, table.ruleset.order_type)
        try:
            table.give(side, order, dice)
        except IllegalOrder:
            refused += 1
        else:
            legal += 1
            table.ruleset.preview(table.setup, before, side, order)
        if not table.result:
            side = table.waiting_for[0]
            assert table.told([table.suggestion(side)])
            table.give(side, table.suggestion(side), dice)
    assert legal > 3 * refused
