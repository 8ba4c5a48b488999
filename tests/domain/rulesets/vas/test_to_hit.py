import pytest

from decklog_domain.rulesets.fleet_action.orders import Fire, Salvo
from decklog_domain.rulesets.vas.state import Spotter
from tests.support.vas import BOAT, alpha, end_turn, fire, gun, next_phase, refused, ship, table, zulu


def needs(game):
    return fire(game, [1])[0].needs


@pytest.mark.parametrize(("inches", "score"), [(5, 3), (5.001, 4), (20, 4), (20.001, 5), (30, 5), (30.001, 6)], ids=str)
def test_range(inches, score):
    assert needs(table([alpha(y=0, traits=["radar"])], [zulu(y=inches)], "attack")) == score


@pytest.mark.parametrize(
    ("moved", "kind", "score"),
    [(0, "main", 3), (3, "main", 3), (4, "main", 4), (6, "main", 4), (7, "main", 5), (7, "secondary", 4)],
)
def test_the_targets_speed(moved, kind, score):
    game = table([alpha(weapons=[gun(kind=kind)])], phase="attack")
    game.arrange_unit("zulu", speed=moved)
    assert needs(game) == score


@pytest.mark.parametrize(("heading", "score"), [(90, 3), (270, 3), (45, 3), (44, 4), (180, 4)])
def test_fire_into_the_beam(heading, score):
    assert needs(table(red=[zulu(heading=heading)], phase="attack")) == score


@pytest.mark.parametrize(("x", "ratings", "score"), [(20.5, {}, 5), (20.501, {}, 4), (20, BOAT, 4)])
def test_a_ship_in_the_way_obscures_unless_it_is_a_submarine(x, ratings, score):
    assert needs(table([alpha(), ship("Bravo", x, 15, **ratings)], phase="attack")) == score


def test_two_fires_count_once():
    game = table(phase="attack")
    game.arrange_unit("alpha", fires=2)
    assert needs(game) == 5


@pytest.mark.parametrize(("second", "scores"), [("yankee", [5, 5, 4]), ("zulu", [4, 4, 4])])
def test_split_fire_spoils_the_main_armament_only(second, scores):
    weapons = [gun("A"), gun("B"), gun("C", kind="secondary")]
    game = table([alpha(weapons=weapons)], [zulu(), ship("Yankee", 24, 20)], "attack")
    salvos = [{"weapon": w, "target": t} for w, t in (("c", "yankee"), ("a", "zulu"), ("b", second))]
    assert [fact.needs for fact in fire(game, [1, 1, 1], salvos=salvos)] == scores


def test_the_score_is_never_under_two():
    game = table(red=[zulu(y=13, heading=90)], phase="attack")
    game.arrange_unit("zulu", speed=0)
    (shot,) = fire(game, [1])
    assert (shot.needs, shot.hits) == (2, 0)


@pytest.mark.parametrize(("target", "hits"), [(7, 3), (8, 2), (9, 1)])
def test_a_six_is_rolled_again_for_seven_eight_and_nine(target, hits):
    game = table([alpha(weapons=[gun(attack_dice=5)])], [zulu(target=target)], "attack")
    assert fire(game, [6, 6, 5, 6, 6, 3, 4, 5, 6] + [1] * hits)[0].hits == hits


def test_ten_cannot_be_made():
    game = table(red=[zulu(target=9)], phase="attack")
    game.arrange_unit("alpha", fires=1)
    (shot,) = fire(game, [6])
    assert (shot.needs, shot.hits) == (10, 0)


def test_a_weapon_needs_range_and_arc_and_a_boundary_is_in_both():
    with refused("attack.range", 'reach 9" with Gun, not 10"'):
        fire(table([alpha(weapons=[gun(range=9)])], phase="attack"))
    with refused("attack.arcs", "fore arc"):
        fire(table([alpha(heading=44, weapons=[gun(arcs=["port"])])], phase="attack"))
    for arc in ("port", "fore"):
        assert needs(table([alpha(heading=45, weapons=[gun(arcs=[arc], range=10)])], phase="attack")) == 4


def test_over_thirty_inches_needs_a_spotter_or_radar():
    game = table(red=[zulu(y=41)], phase="attack")
    with refused("attack.horizon"):
        fire(game)
    game.arrange(spotters=(Spotter("blue", "zulu", 3),))
    assert needs(game) == 6


def test_only_radar_sees_beyond_the_visibility():
    with refused("attack.visibility"):
        fire(table(phase="attack", conditions={"visibility": 9}))
    assert needs(table([alpha(traits=["radar"])], phase="attack", conditions={"visibility": 9})) == 4


@pytest.mark.parametrize(
    "salvos",
    [[], [("gun", "zulu")] * 2, [("cannon", "zulu")], [("gun", "alpha")], [("gun", "nobody")]],
    ids=["none", "twice", "unknown weapon", "itself", "unknown target"],
)
def test_a_silly_declaration_is_refused(salvos):
    with refused("attack.declaration"):
        fire(table(phase="attack"), salvos=[{"weapon": weapon, "target": target} for weapon, target in salvos])


def test_twin_linked_rolls_its_misses_once_more():
    game = table([alpha(weapons=[gun(attack_dice=3, traits=["twin_linked"])])], phase="attack")
    assert fire(game, [4, 1, 2, 5, 1, 1, 1])[0].hits == 2


def test_one_shot_fires_once():
    game = table([alpha(weapons=[gun(traits=["one_shot"])])], phase="attack")
    fire(game, [1])
    for _ in range(3):
        end_turn(game)
    next_phase(game, "attack")
    with refused("attack.ready", "spent"):
        fire(game)


def test_slow_loading_misses_one_turn():
    game = table([alpha(weapons=[gun(traits=["slow_loading"])])], phase="attack")
    fire(game, [1])
    end_turn(game)
    next_phase(game, "attack")
    with refused("attack.ready", "reloading until turn 3"):
        fire(game)
    end_turn(game)
    next_phase(game, "attack")
    assert needs(game) == 4


def test_the_dry_run_and_the_narrative_give_the_score_and_its_reasons():
    game = table(red=[zulu(y=32, heading=90)], phase="attack")
    (shown,) = game.ruleset.preview(game.setup, game.state, "blue", Fire("alpha", (Salvo("gun", "zulu"),))).shots
    assert (shown.needs, [why.rule for why in shown.modifiers]) == (4, ["vas.to-hit.range", "vas.to-hit.beam"])
    told = 'Alpha fires Gun at Zulu, needs 4 (Target 4, over 20" −1, beam +1) and rolls 3: no hits.'
    assert game.told(fire(game, [3])) == [told]
