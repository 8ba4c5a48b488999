import msgspec
import pytest

from tests.support.cas import BOAT, CRUISER, GUNSHIP, NO_CRITICAL, Action, of_type, refused, weapon

HEAVY = {"unit": "gunship", "weapon": "heavy", "target": "target"}
BANDED = weapon("heavy", "main", 40, short_penetration=20, arcs=["starboard"], mounts=2) | {
    "medium_range": 10_000, "medium_hit": 30, "medium_damage": 30, "medium_penetration": 4,
    "long_range": 15_000, "long_hit": 10, "long_damage": 20, "long_penetration": 4,
    "extreme_range": 20_000, "extreme_hit": 5, "extreme_damage": 15, "extreme_penetration": 3,
}  # fmt: skip
NIGHT = {"night": True, "visibility": 1000}


@pytest.mark.parametrize("positions", ["tracked", "declared"])
@pytest.mark.parametrize(
    ("yards", "chance", "damage"), [(5000, 50, 40), (5001, 30, 15), (15_000, 10, 20), (20_000, 5, 8)]
)
def test_the_range_band_gives_the_chance_and_damage_and_picks_belt_or_deck(positions, yards, chance, damage):
    action = Action(CRUISER | {"x": 10_000 + yards}, GUNSHIP | {"weapons": [BANDED]}, positions=positions)
    measured = {"distance": yards * 1000, "arc": "starboard"} if positions == "declared" else {}
    action.shoot("heavy", chance, chance + 1, NO_CRITICAL, **measured)
    assert action.target.damage == damage


def test_penetration_that_only_equals_the_armour_does_half_damage():
    action = Action()
    assert action.told(action.shoot("light", 50, NO_CRITICAL))[:2] == [
        "Gunship attacks Target with her light at 4,000 yards, needs 50 or less (short range) and rolls 50: "
        "1 hit for 5; penetration 10 fails against belt 10.",
        "Target takes 5 points, which leaves 995.",
    ]


@pytest.mark.parametrize(
    ("target", "change", "rule"),
    [
        ({"x": 30_001}, {}, "cas.attack.roll"),
        ({"x": 6000}, {}, "cas.attack.roll"),
        ({}, {"weapon": "ray"}, "cas.turn.command"),
        ({}, {"unit": "target"}, "cas.turn.command"),
        ({}, {"target": "gunship"}, "cas.attack.targets"),
        ({}, {"target": "nobody"}, "cas.attack.targets"),
        ({}, {"distance": 1000, "arc": "starboard"}, "cas.turn.declared"),
    ],
)
def test_an_illegal_attack_is_refused_with_its_rule(target, change, rule):
    with refused(rule):
        Action(CRUISER | target, GUNSHIP | {"weapons": [BANDED]}).attack("blue", HEAVY | change)


def test_a_weapon_attacks_once_and_the_refusal_comes_before_any_die():
    with refused("cas.attack.roll"):
        Action().attack("blue", HEAVY, HEAVY)


def test_salvoes_run_out():
    action = Action(gunship=GUNSHIP | {"weapons": [weapon("tubes", "torpedo", 70, salvoes=1)]})
    action.shoot("tubes", 100)
    with refused("cas.attack.roll", "Gunship can't attack with her tubes: no salvoes are left."):
        action.shoot("tubes")


@pytest.mark.parametrize(("target", "name"), [(BOAT, "heavy"), (BOAT, "tubes"), (CRUISER, "charges")])
def test_depth_charges_and_only_they_attack_submerged_boats(target, name):
    with refused("cas.attack.targets"):
        Action(target).shoot(name)


@pytest.mark.parametrize(("depth", "name"), [("periscope", "deck-gun"), ("int-1", "fish")])
def test_a_submerged_boat_has_only_torpedoes_and_only_from_shallow_depth(depth, name):
    with refused("cas.attack.targets"):
        Action(BOAT | {"starting_depth": depth}).reply(name)


def test_damage_is_simultaneous_so_two_ships_can_sink_each_other():
    action = Action(CRUISER | {"points": 10}, GUNSHIP | {"points": 20})
    action.plot(speed=0)
    action.order("blue", {"type": "attack", "attacks": [HEAVY]}, [1])
    assert action.target.damage == 0
    reply = {"unit": "target", "weapon": "turrets", "target": "gunship"}
    action.order("red", {"type": "attack", "attacks": [reply]}, [1, 100])
    assert [ship.fate for ship in action.state.units] == ["sunk", "sunk"]
    assert (action.result.winner, action.result.summary) == (None, "Neither side has a ship left.")


@pytest.mark.parametrize(
    ("points", "face", "count"), [(111, 1, 0), (111, 6, 1), (110, 6, 2), (30, 3, 3), (20, 1, 6), (11, 6, 11)]
)
def test_criticals_are_a_d6_and_ten_times_the_ratio_less_five(points, face, count):
    facts = Action(CRUISER | {"points": points}).shoot("heavy", 1, face, *[1] * count)
    assert len(of_type(facts, "CriticalRolled")) == count


def test_criticals_are_dealt_out_by_damage_and_each_takes_its_own_hits_table():
    action = Action(CRUISER | {"points": 200, "belt": 0})
    # 10 and 70 points against 120 left: 2 + 6 − 5 = 3 criticals, all within the torpedo's seven eighths.
    facts = action.attack("blue", HEAVY, HEAVY | {"weapon": "tubes"}, dice=[1, 1, 2, 1, 31, 31, 31])
    assert [fact.table for fact in of_type(facts, "CriticalRolled")] == ["torpedo_flooding", *["underwater"] * 3]
    action = Action(CRUISER | {"points": 200, "belt": 0})
    facts = action.attack("blue", HEAVY | {"weapon": "tubes"}, HEAVY, dice=[1, 1, 6, 1, *[31] * 7])
    assert [fact.table for fact in of_type(facts, "CriticalRolled")][1:] == ["surface", *["underwater"] * 6]


@pytest.mark.parametrize(("face", "severity"), list(enumerate(["minor"] * 3 + ["major"] * 2 + ["severe"], 1)))
def test_a_torpedo_floods_by_itself(face, severity):
    action = Action()
    action.shoot("tubes", 1, NO_CRITICAL, face)
    assert (action.target.damage, action.target.floods) == (63, (severity,))


def test_the_sources_example_of_underwater_protection():
    action = Action(CRUISER | {"protection": 100})
    action.shoot("tubes", 1, NO_CRITICAL, 1, run="deep")
    assert (action.target.damage, action.target.floods) == (37, ("minor",))


@pytest.mark.parametrize("target", [{"protection": 210}, {"size": "C"}])
def test_a_deep_runner_that_is_absorbed_or_passes_under_does_nothing(target):
    action = Action(CRUISER | target)
    action.shoot("tubes", 1, run="deep")
    assert (action.target.damage, action.target.floods) == (0, ())


@pytest.mark.parametrize(
    ("face", "table", "damage"), [(5, "lethal", 40), (6, "major", 16), (20, "major", 16), (21, "minor", 6)]
)
def test_a_depth_charges_roll_picks_the_table_and_gives_a_critical_at_least(face, table, damage):
    action = Action(BOAT)
    (critical,) = of_type(action.shoot("charges", face, 1, 1), "CriticalRolled")
    assert (critical.table, action.target.damage) == (f"submarine_{table}", damage)


def test_a_deep_boat_is_harder_to_hit_and_a_dry_run_says_so():
    action = Action(BOAT | {"starting_depth": "deep"})
    order = msgspec.convert({"type": "attack", "attacks": [HEAVY | {"weapon": "charges"}]}, action.ruleset.order_type)
    (shot,) = action.ruleset.preview(action.setup, action.state, "blue", order).shots
    assert (shot.needs, [str(reason) for reason in shot.modifiers]) == (25, ["short range 50", "target at deep −25"])
    assert of_type(action.shoot("charges", 26), "Fired")[0].hits == 0


@pytest.mark.parametrize(("fire", "lit"), [("minor", False), ("major", True), ("severe", True)])
def test_a_big_fire_lights_a_ship_up_at_night(fire, lit):
    action = Action(conditions=NIGHT)
    action.afflict(fires=(fire,))
    if lit:
        assert of_type(action.shoot("heavy", 100), "Fired")
    else:
        with refused("cas.attack.contact"):
            action.shoot("heavy")


@pytest.mark.parametrize("sensor", ["radar", "searchlight", "esm", "hf_df"])
def test_a_sensor_holds_a_target_in_the_dark_until_it_is_lost(sensor):
    action = Action(CRUISER | {"sensors": [sensor]}, GUNSHIP | {"sensors": ["radar"]}, conditions=NIGHT)
    action.reply("flak", 100)
    action.shell(51)
    with refused("cas.attack.contact"):
        action.reply("flak")


def test_a_boat_needs_her_periscope_beyond_sonar_range_and_an_escort_her_sonar():
    action = Action(BOAT | {"x": 14_000, "starting_depth": "periscope"})
    action.reply("fish", 100)
    action.afflict(("sensor", "periscope"))
    with refused("cas.attack.contact"):
        action.reply("fish")
    with refused("cas.attack.contact"):
        Action(BOAT, GUNSHIP | {"sensors": []}).shoot("charges")


def blind_with_a_consort(**more):
    consort = CRUISER | {"name": "Consort", "y": 11_000}
    return Action(
        CRUISER | {"sensors": []}, GUNSHIP | {"sensors": ["radar"]}, consort=consort, conditions=NIGHT, **more
    )


def test_a_bridge_hit_stops_reports_and_then_halves_them():
    action = blind_with_a_consort()
    assert "reported by Consort" in action.told(action.reply("flak", 100))[0]
    action.shell(71, 1)
    with refused("cas.attack.reports"):
        action.reply("flak")
    action.end_turn()
    action.reply("flak", 100)

    action = blind_with_a_consort(rules={"sighting": {"messages": 1}})
    action.reply("flak", 100)
    action.afflict(("signals",))
    with refused("cas.attack.reports"):
        action.reply("flak")


def test_on_a_real_table_the_attack_gives_its_measurements_and_its_spotter():
    action = blind_with_a_consort(positions="declared")
    with refused("cas.turn.declared"):
        action.reply("flak")
    with refused("cas.attack.contact"):
        action.reply("flak", distance=4_000_000, arc="port")
    action.reply("flak", 1, NO_CRITICAL, distance=4_000_000, arc="port", spotter="consort")
    assert action.unit("gunship").damage == 6


def test_on_a_real_table_the_players_may_log_a_hit_or_set_its_chance():
    action = Action(positions="declared")
    action.attack("blue", HEAVY | {"damage": 30, "penetrated": False}, dice=[6, 10], kind="worked_out")
    assert (action.target.damage, action.target.fate) == (15, None)
    action.attack("blue", HEAVY | {"damage": 30, "chance": 77}, dice=[77, 6, 10], kind="worked_out")
    assert action.target.fate == "blown_up"


@pytest.mark.parametrize(
    ("positions", "figures"),
    [("tracked", {}), ("declared", {"shots": 2}), ("declared", {"chance": 0}), ("declared", {"damage": -1})],
)
def test_an_order_sets_its_own_figures_only_on_a_real_table_and_within_bounds(positions, figures):
    with refused("cas.attack.worked-out"):
        Action(positions=positions).attack("blue", HEAVY | {"damage": 30} | figures, kind="worked_out")


@pytest.mark.parametrize(
    ("size", "speed", "needs"),
    [("B", 16, 50), ("A", 16, 63), ("C", 16, 40), ("B", 0, 75), ("B", 31, 35), ("C", 32, 28)],
)
def test_a_small_or_fast_target_is_harder_to_hit(size, speed, needs):
    action = Action(CRUISER | {"size": size})
    action.afflict(speed=speed)
    assert action.shoot("heavy", 100)[0].needs == needs


def test_an_eight_inch_turret_does_more_than_four_five_inch_guns():
    gun = {"role": "main", "range_yards": 10_000}
    guns = [
        gun | {"name": "Eight", "calibre_mm": 203, "barrels": 2},
        gun | {"name": "Five", "calibre_mm": 127, "barrels": 4},
    ]
    action = Action({"name": "Target", "displacement": 9000, "speed": 30, "weapons": guns})
    assert [each.short_damage for each in action.target.line.weapons] == [16, 13]
