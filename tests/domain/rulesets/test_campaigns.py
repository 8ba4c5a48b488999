"""Starting a battle in the condition that the last one left a unit in."""

import pytest

from decklog_domain.errors import BadDocument
from decklog_domain.importing.campaign import survivors
from decklog_domain.importing.fleet import fleet_from_sheets, survivors_sheet
from decklog_domain.importing.sheets import Sheet
from decklog_domain.rulesets import SHIPPED
from tests.support import cas, cruel_seas, ironclads, skirmish
from tests.support.logbook import Logbook
from tests.support.tabletop import Tabletop
from tests.support.vas import alpha, amend, fire, gun, refused, ship, table, zulu

SCENARIOS = [(name, scenario) for name in SHIPPED.ids for scenario in SHIPPED.latest(name).scenario_ids]


def scores(game):
    return list(game.ruleset.scores(game.setup, game.state).values())


def left_of(game, side):
    return survivors(game.ruleset, game.setup, game.state, side)


@pytest.mark.parametrize(("name", "scenario"), SCENARIOS)
def test_the_survivors_sheet_starts_the_next_battle_as_they_ended_this_one_and_for_no_points(name, scenario):
    ruleset, first = SHIPPED.latest(name), Logbook(name, scenario, seed=1)
    first.play(turns=12 if scenario == "kola-inlet" else 6)  # its survivors are whole until then
    for checkpoint in reversed(first.game.line_of_play.checkpoints):
        fleets = {side: survivors(ruleset, first.game.setup, checkpoint.state, side) for side in first.game.sides}
        if all(fleets.values()):
            break
    sides = []
    for side, lines in fleets.items():
        rows = [list(map(str, row)) for row in survivors_sheet(ruleset, lines)]
        fleet = fleet_from_sheets(ruleset, ruleset.rules, [Sheet(None, rows)])
        assert (fleet.lines, fleet.notes) == (lines, [])
        sides.append({"id": side, "name": side, "units": fleet.units})
    assert any(line.starting_damage for lines in fleets.values() for line in lines)

    second = Tabletop(name, {"sides": sides})
    assert scores(second) == [0, 0]
    assert {side: [line.starting_damage for line in left_of(second, side)] for side in fleets} == {
        side: [line.starting_damage for line in lines] for side, lines in fleets.items()
    }
    for side, lines in fleets.items():
        for before, after in zip(lines, left_of(second, side), strict=True):
            assert sorted(before.starting_criticals) == sorted(after.starting_criticals)
            assert before.starting_spent == after.starting_spent
    book = Logbook(name, {"sides": sides})
    book.play(turns=2)
    assert book.audit().findings == []


def test_a_ship_starts_with_its_damage_criticals_and_spent_tubes():
    weapons = [gun(), gun("Aft"), gun("Tubes", kind="torpedo", traits=["one_shot"])]
    old = {"starting_damage": 5, "starting_crew_lost": 4, "starting_spent": ["Tubes"]}
    criticals = ["Engines (2)", "turret: gun", "wrecked: Aft"]
    game = table([alpha(weapons=weapons, starting_criticals=criticals, **old)], phase="attack")
    unit = game.unit("alpha")
    assert (unit.damage_left, unit.crew_left, [each.speed for each in unit.criticals]) == (25, 26, [0, -1, -1])
    for weapon, why in ("gun", "out of action"), ("aft", "out of action"), ("tubes", "spent"):
        with refused("attack.ready", why):
            fire(game, weapon=weapon)


def test_a_ship_that_begins_crippled_gives_the_enemy_only_the_rest_of_its_value():
    game = table(red=[zulu(starting_damage=25), ship("Yankee", 40, 40)])
    assert (game.unit("zulu").crippled, scores(game)) == (True, [0, 0])
    amend(game, "zulu", damage_left=0)
    assert scores(game) == [15, 0]
    assert [line.name for line in left_of(game, "red")] == ["Yankee"]


def test_a_reinforcement_arrives_damaged_and_survives_if_it_never_arrives():
    game = table(red=[zulu(), zulu(40, arrives=3, starting_damage=7, fighters=2, starting_spent=["fighters"])])
    assert (game.state.reserves[0].damage_left, [each.strength for each in game.state.flights]) == (23, [3, 0])
    late = left_of(game, "red")[1]
    assert (late.name, late.starting_damage, late.starting_spent) == ("Zulu 2", 7, ("fighters",))


def test_a_paddle_steamer_starts_with_its_wheel_wrecked_and_its_spar_gone():
    old = {"starting_criticals": ["wheel"], "starting_spent": ["spar torpedo"], "starting_speed": 5}
    unit = ironclads.table([ironclads.alpha(traits=["side_wheel", "spar_torpedo"], **old)]).unit("alpha")
    assert (unit.immobilised, unit.speed, unit.spar_rigged) == (True, 0, False)


def test_in_cas_only_new_damage_scores():
    weapons = [cas.weapon("fish", "torpedo", 80, salvoes=3), *cas.CRUISER["weapons"][:1]]
    old = {"starting_damage": 400, "starting_criticals": ["rudder", "mount: turrets"], "starting_spent": ["fish (2)"]}
    action = cas.Action(cas.CRUISER | old | {"weapons": weapons})
    assert (action.troubles(), action.target.salvoes, scores(action)) == (
        ["mount turrets", "rudder"],
        (1, None),
        [0, 0],
    )
    action.afflict(damage=500)
    assert scores(action) == [50, 0]
    action.afflict(damage=1000, fate="sunk")
    assert scores(action) == [800, 0]


def test_in_cruel_seas_reloads_are_spent_first_and_old_damage_is_not_mended():
    old = {"starting_damage": 30, "starting_spent": ["torpedo (3)"], "points": 100}
    sea = cruel_seas.Action(cruel_seas.boat("A", tubes=2, reloads=2, **old))
    assert (sea["A"].loaded, sea["A"].reloads, scores(sea)) == (1, 0, [0, 0])
    cruel_seas.refused("item-18.repairs", sea.act, "engage", "A", repair=True)
    sea.set("A", damage_taken=42)
    assert scores(sea) == [0, 10]


def test_the_dice_do_not_tell_which_marker_began_with_a_critical():
    blue = [cruel_seas.boat("A", starting_criticals=["engine hit"]), cruel_seas.boat("B", 150)]
    sea = cruel_seas.Action(blue, conditions={"night": True})
    sea.act("engage", "A", [1, 1], repair=True)
    sea.act("engage", "B", [1, 1])


def test_a_squad_starts_short_of_men_its_officer_and_a_grenade():
    old = {"starting_damage": 3, "starting_criticals": ["officer killed"], "starting_spent": ["grenade"]}
    field = skirmish.duel(z={"officer": 2, "grenades": 2} | old)
    squad = field.unit("z")
    assert (squad.figures, squad.initiative, squad.grenades, scores(field)) == (6, 1, 1, [0, 0])
    skirmish.act(field, "fire", "a", [3], target="z")
    assert scores(field) == [3, 0]


@pytest.mark.parametrize(
    ("old", "words"),
    [
        ({"starting_damage": 30}, "Alpha is lost at 30"),
        ({"starting_crew_lost": 30}, "must be fewer"),
        ({"starting_criticals": ["enginse"]}, "Did you mean `engines`?"),
        ({"starting_criticals": ["turret"]}, "Did you mean `turret: gun`?"),
        ({"starting_criticals": ["turret: gun (2)"]}, "can have 1 of `turret: gun`, not 2"),
        ({"starting_spent": ["gun"]}, "There is none to choose from"),
    ],
)
def test_a_condition_that_cannot_be_is_refused_by_name(old, words):
    with pytest.raises(BadDocument) as refusal:
        table([alpha(**old)])
    assert words in refusal.value.detail
