"""A club's own traits and modifiers, visibility by turn, and weapons' own figures."""

from fractions import Fraction
from random import Random

import msgspec
import pytest

from decklog_domain.analysis.odds import odds
from decklog_domain.errors import BadDocument
from decklog_domain.importing.fleet import fleet_from_sheets
from decklog_domain.importing.house_rules import rules_with
from decklog_domain.importing.scenario import set_up, stat_line
from decklog_domain.importing.sheets import Sheet
from decklog_domain.kit.exhibits import Exhibitor
from decklog_domain.rulesets import SHIPPED
from tests.support import cas, cruel_seas, ironclads, skirmish
from tests.support.logbook import Logbook
from tests.support.tabletop import procedure
from tests.support.vas import act, alpha, end_turn, fire, gun, move, next_phase, refused, ship, table, zulu

VAS = SHIPPED.latest("vas")


def club(to="hit", value=1, **conditions):
    modifier = {"name": "Ours", "to": to, "value": value} | conditions
    return {"club": {"traits": {"Night Trained": "Drilled in the dark", "flashless": ""}, "modifiers": [modifier]}}


@pytest.mark.parametrize(
    ("conditions", "applies"),
    [
        ({}, True),
        ({"unit_has": "night trained"}, True),
        ({"unit_has": ["night_trained", "radar"]}, False),
        ({"unit_lacks": "night_trained"}, False),
        ({"target_has": "radar"}, True),
        ({"target_has": "night_trained"}, False),
        ({"target_lacks": "radar"}, False),
        ({"weapon_has": ["main", "flashless"]}, True),
        ({"weapon_has": "torpedo"}, False),
        ({"weapon_lacks": "flashless"}, False),
        ({"range": {"up_to": 10}}, True),
        ({"range": {"over": 10}}, False),
        ({"range": {"over": 5, "up_to": 9}}, False),
        ({"speed": {"over": 5}}, True),
        ({"target_speed": {"over": 5}}, False),
        ({"turn": {"up_to": 1}}, True),
        ({"turn": {"over": 1}}, False),
        ({"same_target": True}, False),
        ({"same_target": False}, True),
    ],
)
def test_a_modifier_applies_when_all_its_conditions_hold(conditions, applies):
    blue = alpha(traits=["Night trained"], weapons=[gun(traits=["flashless"])])
    game = table([blue], [zulu(traits=["radar"])], "attack", house_rules=club(**conditions))
    game.arrange_unit("alpha", speed=6)
    assert fire(game, [1])[0].needs == 4 - applies


def test_the_same_target_is_the_one_attacked_in_the_turn_just_past():
    game = table(red=[zulu(), ship("Yankee", 14, 28)], phase="attack", house_rules=club(same_target=True))
    needs = []
    for target in ("zulu", "zulu", "yankee", "zulu", None, "zulu"):
        next_phase(game, "attack")
        needs += [fire(game, [1], target=target)[0].needs] if target else []
        end_turn(game)
    assert needs == [4, 3, 4, 4, 4]


def test_a_modifier_is_previewed_explained_and_on_the_rules_page():
    game = table([alpha(traits=["night_trained"])], phase="attack", house_rules=club("damage", 2, range={"up_to": 12}))
    order = {"type": "fire", "unit": "alpha", "salvos": [{"weapon": "gun", "target": "zulu"}]}
    preview = VAS.preview(game.setup, game.state, "blue", msgspec.convert(order, VAS.order_type))
    assert "Ours +2" in preview.notes[0]
    rolled = fire(game, [4, 2])[1]
    assert (rolled.glancing, [(each.rule, each.value) for each in rolled.explain]) == (1, [("vas.club.modifiers", 2)])
    assert "Night Trained" in VAS.scene(game.setup, game.state).pieces[0].stats
    rule = next(rule for rule in VAS.rulebook if rule.id == "vas.club.modifiers")
    traits, modifiers = Exhibitor(VAS, game.setup.rules).of(rule)
    assert traits.rows[1].cells == ("Night Trained", "Drilled in the dark")
    assert (modifiers.rows[0].cells, modifiers.changed) == (("Ours", "+2 to damage", "The range is up to 12"), True)


def test_a_side_has_a_modifier_to_initiative_once():
    blue = [alpha(traits=["night_trained"]), ship("Bravo", 30, 10, traits=["night_trained"])]
    game = table(blue, house_rules=club("initiative", 2, unit_has="night_trained"))
    assert [roll.total for roll in game.order("blue", {"type": "roll_initiative"}, [1, 1, 1, 2])[0].rolls] == [4, 3]


def test_a_flight_has_its_carriers_traits():
    rules = club(unit_has="night_trained", weapon_has="dive_bombers")
    game = table([alpha(dive_bombers=1, traits=["night_trained"])], phase="movement", house_rules=rules)
    act(game, "launch_aircraft", flights=["alpha-dive-bombers-1"])
    move(game, 4), move(game, 4, unit="zulu")
    strike = {"type": "air_strike", "unit": "alpha-dive-bombers-1", "target": "zulu"}
    assert game.order("blue", strike, [1] * 4)[1].needs == 2


def test_the_odds_count_a_modifier():
    to_hit = next(each for each in VAS.procedures if each.name == "to_hit")
    rules, aim = rules_with(VAS, club(unit_has="night_trained")), {"target": 5, "distance": 9000, "target_moved": 5}
    for traits, chance in ([], Fraction(1, 3)), (["night_trained"], Fraction(1, 2)):
        given = msgspec.convert(aim | {"unit_has": traits}, to_hit.input)
        assert odds(lambda dice, given=given: to_hit.run(rules, given, dice))[1][1] == chance


@pytest.mark.parametrize(
    ("ruleset", "name", "given", "dice", "rules", "result"),
    [
        ("vas", "damage", {"armour": 4, "damage_dice": 1}, [3], club("damage"), {"damage": 1}),
        ("cas", "to_hit", {"chance": 30, "target_speed": 15}, [40], club("hit", 10), {"needs": 40, "hit": True}),
        ("cas", "to_hit", {"chance": 30, "damage": 20}, [1], club("damage", 50), {"damage": 30}),
        ("cruel-seas", "to_hit", {"modifier": -1}, [5], club(), {"needs": 5, "hit": True}),
        ("cruel-seas", "damage_dice", {"gun": "20mm"}, [], club("damage", weapon_has="20mm"), {"dice": 4}),
        ("skirmish", "fire", {"firers": 9, "turn": 3}, [3], club(turn={"over": 2}), {"casualties": 4}),
    ],
)
def test_procedures_count_modifiers(ruleset, name, given, dice, rules, result):
    assert procedure(ruleset, name, given, dice, rules).items() >= result.items()


def test_in_ironclads_a_modifier_can_ask_for_a_wooden_target():
    rules = club(target_has="wooden")
    game = ironclads.table(red=[ironclads.zulu(**ironclads.WOOD)], phase="attack", house_rules=rules)
    assert fire(game, [1])[0].needs == 3


def test_in_cas_a_sensor_is_a_trait_only_while_it_works():
    action = cas.Action(rules=club(value=15, unit_has="radar"))
    assert action.reply("flak", 100)[0].needs == 65
    action.afflict(("sensor", "radar"))
    assert action.reply("flak", 100)[0].needs == 50


def test_in_cas_a_torpedo_keeps_the_modifier_of_its_launch():
    action = cas.Action(rules=club("damage", 50, turn={"up_to": 1}) | {"torpedoes": {"run": 4500}})
    action.shoot("tubes", run="deep")
    action.end_turn(1, 1, 1)
    assert action.target.damage == 105


def test_in_cruel_seas_a_modifier_to_damage_is_in_dice():
    blue = cruel_seas.boat("A", weapons=[cruel_seas.gun(traits=["flashless"])])
    sea = cruel_seas.Action(blue, cruel_seas.boat("T", 100, 120), house_rules=club("damage", weapon_has="flashless"))
    facts = sea.fire("A", "T", [5, 1, 1, 1, 1])
    assert (sea["T"].damage, "Ours +1 to the damage dice" in sea.told(facts)[0]) == (4, True)


def test_in_skirmish_a_modifier_is_a_shift_and_one_to_initiative_can_lapse():
    field = skirmish.duel(house_rules=club(value=2, unit_has="on_foot"))
    assert skirmish.only(skirmish.act(field, "fire", "a", [3], target="z"), "VolleyFired").hits == 5
    surprise = club("initiative", 5, unit_has="night_trained", turn={"up_to": 1})
    field = skirmish.duel(z={"traits": ["night_trained"]}, house_rules=surprise)
    for unit in ("z", "a", "a", "z"):
        skirmish.act(field, "hold", unit)


@pytest.mark.parametrize(
    ("ruleset", "rules", "words"),
    [
        ("vas", club(unit_has="night_traned"), "Did you mean `night_trained`?"),
        ("vas", club(weapon_has="radar"), "there is no trait `radar`"),
        ("vas", club(unit_had="radar"), "Did you mean `unit_has`?"),
        ("vas", club(value=11), "from −10 to 10"),
        ("vas", club(range={"over": 9, "up_to": 9}), "nothing is both over 9 and up to 9"),
        ("vas", club(unit_has="radar", unit_lacks="radar"), "can never apply"),
        ("vas", club("initiative", range={"over": 1}), "only about the unit's traits and the turn"),
        ("vas", {"club": {"traits": ["Radar"]}}, "has that trait already"),
        ("vas", {"club": {"modifiers": {"name": "Ours"}}}, "expected a list"),
        ("cas", club("initiative"), "no roll for initiative"),
    ],
)
def test_a_mistake_in_a_modifier_is_refused_by_name(ruleset, rules, words):
    with pytest.raises(BadDocument) as refusal:
        rules_with(SHIPPED.latest(ruleset), rules)
    assert words in refusal.value.detail


def sheet(ruleset, rules, *rows):
    ruleset = SHIPPED.latest(ruleset)
    return fleet_from_sheets(ruleset, rules_with(ruleset, rules), [Sheet(None, [row.split(";") for row in rows])])


def test_a_sheet_lists_the_clubs_traits_with_the_games():
    rows = (
        "Name;Tons;Knots;Belt;Traits;Weapon;Kind;Barrels;Calibre;Weapon traits",
        "Chokai;13000;34;4;{};A;main;2;8;Flashless",
    )
    [line] = sheet("vas", club(), rows[0], rows[1].format("Radar, Night-trained")).lines
    assert (line.traits, line.club_traits, line.weapons[0].club_traits) == (
        ("radar",),
        ("night_trained",),
        ("flashless",),
    )
    with pytest.raises(BadDocument, match="Did you mean `night_trained`"):
        sheet("vas", club(), rows[0], rows[1].format("night traned"))


def test_a_column_of_traits_is_passed_over_where_neither_the_game_nor_the_club_has_any():
    rows = "Name;Size;Hull;Speed;Traits", "MTB;small;30;39;night trained"
    assert sheet("cruel-seas", club(), *rows).lines[0].club_traits == ("night_trained",)
    assert sheet("cruel-seas", None, *rows).notes == ["Column E was ignored: the house rules declare no traits."]


def test_a_scenario_may_not_use_a_trait_that_is_not_declared():
    with pytest.raises(BadDocument, match="there is no trait `elite`"):
        skirmish.duel(a={"traits": ["elite"]})


@pytest.mark.parametrize("name", SHIPPED.ids)
def test_a_game_with_modifiers_and_changing_visibility_replays_and_audits(name):
    ruleset = SHIPPED.latest(name)
    scenario = ruleset.scenarios[ruleset.scenario_ids[0]]
    dawn = {"visibility_changes": [{"turn": 2, "visibility": scenario["width"]}]}
    book = Logbook(
        name, scenario | {"conditions": scenario.get("conditions", {}) | dawn}, house_rules=club(same_target=True)
    )
    book.play(turns=7)
    assert book.state.engaged
    assert (book.replayed().head.state, book.audit().findings) == (book.state, [])


DAWN = {"visibility": 4, "visibility_changes": [{"turn": 2, "visibility": 20}]}


def test_visibility_changes_with_the_turn():
    game = table(phase="attack", conditions=DAWN)
    assert VAS.scene(game.setup, game.state).notes[-2:] == ('Visibility 4"', 'Visibility 20" from turn 2')
    with refused("attack.visibility"):
        fire(game)
    end_turn(game), next_phase(game, "attack")
    fire(game, [1])


def test_visibility_changes_in_every_other_game():
    river = ironclads.table(phase="attack", conditions=DAWN)
    with ironclads.refused("attack.visibility"):
        fire(river)
    end_turn(river), next_phase(river, "attack")
    fire(river, [1])

    field = skirmish.duel(conditions=DAWN)
    assert skirmish.refusal(field, "fire", "a", target="z")[0] == "terrain.sight"
    (
        skirmish.act(field, "hold", "a"),
        skirmish.act(field, "hold", "z"),
        skirmish.act(field, "fire", "a", [3], target="z"),
    )

    sea = cruel_seas.Action(cruel_seas.boat("A"), cruel_seas.boat("T", 100, 120), conditions=DAWN | {"fog": True})
    assert not sea["T"].seen
    sea.end_turn()
    assert sea["T"].seen

    dusk = {"visibility_changes": [{"turn": 2, "visibility": 3000}]}
    action = cas.Action(conditions=dusk)
    action.shoot("heavy", 100)
    with cas.refused("cas.attack.contact"):
        action.shoot("heavy")


@pytest.mark.parametrize(("turns", "words"), [([3, 2], "in order"), ([99], "turn 12 is the last")])
def test_changes_of_visibility_are_checked(turns, words):
    changes = {"visibility_changes": [{"turn": turn, "visibility": 9} for turn in turns]}
    with pytest.raises(BadDocument, match=words):
        set_up(VAS, VAS.scenarios["convoy"] | {"conditions": changes}, Random(0))


def test_particulars_can_override_any_figure_of_a_weapon():
    headings = "Name;Tons;Knots;Belt;Weapon;Kind;Barrels;Calibre;Range;AD;DD;Penetration"
    tubes, guns = (
        sheet("vas", None, headings, "Chokai;13000;34;4;Tubes;torpedo;4;;20;;4;", ";;;;Guns;main;3;6;;5;;ordinary")
        .lines[0]
        .weapons
    )
    assert (tubes.range, tubes.attack_dice, tubes.damage_dice) == (20, 4, 4)
    assert (guns.range, guns.attack_dice, guns.traits) == (20, 5, ())

    def weapon(name, hull, given):
        ruleset = SHIPPED.latest(name)
        return stat_line(
            ruleset, ruleset.rules, {"name": "A", **hull, "weapons": [{"name": "W"} | given]}, "", []
        ).weapons[0]

    rifle = {"bore": "rifle", "calibre_inches": 7, "barrels": 1, "penetration": 0, "shell": False}
    rifle = weapon("ironclads", {"length_ft": 200, "displacement": 900, "knots": 6}, rifle)
    assert (rifle.range, rifle.penetration, rifle.traits) == (18, 0, ())
    lance = {"role": "torpedo", "warhead_kg": 490, "range_yards": 20_000, "long_hit": 15}
    lance = weapon("cas", {"displacement": 2000, "speed": 34}, lance)
    assert (lance.medium_hit, lance.long_hit) == (20, 15)
