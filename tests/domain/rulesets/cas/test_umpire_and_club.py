import re
from importlib.resources import files
from random import Random

import pytest

from decklog_domain.errors import BadDocument
from decklog_domain.kit.dice import EnteredDice, RandomDice
from decklog_domain.kit.play import Play
from decklog_domain.rulesets import SHIPPED
from tests.support.cas import BOAT, CRUISER, GUNSHIP, NO_CRITICAL, Action, weapon
from tests.support.tabletop import Tabletop, procedure

BANG = {"dice": "d2", "rows": [{"roll": "1-2", "name": "Bang", "destroyed": True}]}
HOME_MADE = {
    "dice": "d4",
    "rows": [
        {"roll": 1, "name": "Galley", "damage": "2d6", "fire": "severe", "rudder": True, "turns": 1},
        {"roll": 2, "name": "Ricochet", "again": 1},
        {"roll": 3, "name": "Paint store", "further": BANG},
        {"roll": 4, "name": "Conning tower", "hull": "penetrated", "planes": True, "battery": 1},
    ],
}


def amend(action, **changes):
    play = Play(action.setup, action.state, EnteredDice([]), action.ruleset.evolve)
    action.ruleset.amend(play, "target", changes)
    action.state = play.state
    return play.ending


def test_the_umpire_can_sink_a_ship_and_raise_her():
    action = Action()
    assert amend(action, damage=1000) == "Red has no ship left in action."
    assert (amend(action, damage=100, x=5, heading=7), action.target.fate) == (None, None)
    assert (action.target.left, action.target.at.x, action.target.heading) == (900, 5, 7)


def test_the_umpire_can_add_and_clear_criticals_fires_and_floods():
    action = Action()
    amend(action, add_criticals=["mount:turrets", "bridge:port"], turns=1, minor_fires=2, severe_floods=1)
    assert (action.target.mounts("turrets"), action.may_plot()["turn"]) == (1, (-45, -45))
    assert (action.target.fires, action.target.floods) == (("minor", "minor"), ("severe",))
    action.end_turn()
    amend(action, clear_criticals=["mount:turrets"], minor_fires=0)
    assert (action.troubles(), action.target.fires) == ([], ())


def test_a_sealed_plot_obeys_a_later_amendment():
    action = Action()
    action.order("red", {"type": "plot", "ships": [{"unit": "target", "speed": 32, "turn": 90}]})
    amend(action, add_criticals=["rudder"])
    action.order("blue", {"type": "plot"})
    assert (action.target.speed, action.target.heading) == (10, 15)


def test_at_the_turn_limit_damage_counts_half():
    action = Action(turn_limit=1)
    action.shoot("heavy", 1, NO_CRITICAL)
    assert (action.result.winner, action.result.scores) == ("blue", {"blue": 5, "red": 0})


def test_a_clubs_chart_works_by_its_effects():
    rules = {"criticals": {"surface": HOME_MADE}}
    action = Action(rules=rules)
    action.shell(2, 1, 3, 4)
    assert (action.target.damage, action.target.fires, action.troubles()) == (17, ("severe",), ["rudder"])
    action.shell(4)
    assert (action.target.fate, action.troubles()) == (None, [])
    action.shell(3, 1)
    assert action.target.fate == "blown_up"
    assert procedure("cas", "critical", {"table": "surface"}, [3, 1], rules) == {
        "effect": "paint_store",
        "further": ("bang",),
    }


def test_a_d100_chart_with_a_gap_is_refused_by_name():
    rows = [{"roll": "1-98", "name": "Splinters"}, {"roll": "100-101", "name": "Boom"}]
    with pytest.raises(BadDocument, match=r"criticals.underwater.*d100 runs from 1 to 100.*no row for 99"):
        Action(rules={"criticals": {"underwater": {"rows": rows}}})


def test_a_chart_that_feeds_on_itself_is_cut_short():
    class Counting(RandomDice):
        rolled = 0

        def _fall(self, purpose, die, count):
            self.rolled += count
            return super()._fall(purpose, die, count)

    chart = {"dice": "20d2", "rows": [{"roll": "20-40", "name": "More", "again": 3, "fire": "minor"}]}
    action = Action(rules={"criticals": {"surface": chart, "less": 0, "ratio_multiplier": 20}})
    action.afflict(damage=985)
    action.arrange_unit("gunship", salvoes=(None, 0, 0, 0))
    action.arrange(to_attack=("blue",))
    dice = Counting(Random(1))
    action.give("blue", action.suggestion("blue"), dice)
    assert 1000 <= dice.rolled < 1100
    assert len(action.target.fires) == 12


@pytest.mark.parametrize(
    ("tons", "size"), [(18_001, "A"), (18_000, "B"), (5501, "B"), (5500, "C"), (1500, "D"), (351, "D"), (350, "E")]
)
def test_size_follows_tonnage(tons, size):
    assert Action({"name": "Target", "displacement": tons, "speed": 20}).target.line.size == size


def test_a_ship_from_her_particulars():
    gun = {"name": "guns", "role": "main", "calibre_mm": 203.2, "barrels": 2, "range_yards": 30_000}
    line = Action({"name": "Target", "displacement": 10_000, "speed": 32, "belt_mm": 76, "weapons": [gun]}).target.line
    assert (line.points, line.belt) == (300, 8)
    assert list(line.weapons[0].bands) == [
        ("short", 6000, 50, 16, 24),
        ("medium", 12_000, 30, 16, 16),
        ("long", 21_000, 12, 16, 6),
        ("extreme", 30_000, 4, 16, 7),
    ]


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"weapons": [{"name": "gun", "role": "main"}]}, "gun needs short_range and short_hit and short_damage"),
        ({"weapons": [weapon("gun", "main", 1, long_range=9000, long_hit=5)]}, "gun needs long_damage"),
        ({"weapons": [weapon("gun", "main", 1, long_range=9, long_hit=5, long_damage=1)]}, "shortest to the longest"),
        ({"weapons": [weapon("gun", "main", 1, mounts=13)] * 2}, "26 mounts"),
        ({"starting_depth": "deep"}, "needs a submerged_speed"),
    ],
)
def test_an_incomplete_entry_is_refused(change, message):
    with pytest.raises(BadDocument, match=message):
        Action(CRUISER | change)


def test_a_card_shows_every_trouble_with_its_timer():
    action = Action(BOAT)
    action.depth_charge("minor", 21, 4)
    action.arrange_unit("target", floods=("major", "minor"))
    assert action.ruleset.scene(action.setup, action.state).pieces[1].troubles == (
        "flooding 6% (major, minor)",
        "no power for 2 more turns",
        "0 knots at most",
    )


@pytest.mark.parametrize("positions", ["tracked", "declared"])
@pytest.mark.parametrize(
    "rules",
    [
        {"criticals": dict.fromkeys(("surface", "underwater", "submarine_minor"), HOME_MADE) | {"less": 0}},
        {"helm": {"yards_per_knot": 1000, "advance": 0, "circling": 180, "turn": dict.fromkeys("ABCDE", 0)}},
        {"submarines": {"battery": 0, "deformation": [], "levels_per_turn": 5}, "clock": {"turns_per_intermediate": 1}},
        {
            "sighting": {"day": 0, "sonar": 100_000, "messages": 0},
            "fire": {"out_of_hand": 1},
            "torpedoes": {"belt": []},
        },
    ],
)
def test_the_built_in_player_finishes_a_game_under_odd_house_rules(positions, rules):
    table = Tabletop("cas", "submarine-hunt", positions, rules)
    table.play_out(Random(2))
    assert any(ship.damage for ship in table.state.units) or table.state.turns_played == table.setup.turn_limit


def test_the_built_in_player_steers_round_a_minefield():
    field = [{"kind": "minefield", "outline": [[9500, 12_000], [10_500, 12_000], [10_000, 13_000]]}]
    turns = [
        Action(CRUISER | {"x": 10_000, "y": 30_000}, GUNSHIP, terrain=terrain).suggestion("blue").ships[0].turn
        for terrain in ([], field)
    ]
    assert turns == [0, 45]


def test_every_rule_that_the_code_names_is_in_the_rulebook():
    ruleset = SHIPPED.latest("cas")
    code = "".join(file.read_text("utf-8") for file in files(ruleset.package).iterdir() if file.name.endswith(".py"))
    assert set(re.findall(r"(?<![.\w])cas\.[a-z]+\.[a-z-]+", code)) <= {rule.id for rule in ruleset.rulebook}
