from tests.support.skirmish import act, area, arms, duel, move, refusal


def hits(facts):
    return [(fact.unit, fact.hits) for fact in facts if type(fact).__name__ == "MeleeFought"]


def test_both_units_roll_on_the_fire_table_and_the_defender_still_acts():
    table = duel(1, z={"figures": 6})
    assert hits(act(table, "assault", "a", [5, 2], target="z")) == [("a", 4), ("z", 1)]
    assert (table.waiting_for, table.unit("z").figures) == (("red",), 6)


def test_a_charge_ignores_movement_and_cover_but_not_smgs_or_a_grenade():
    table = duel(10, a={"weapons": [arms("smg", 9)], "grenades": 1}, terrain=[area("building", 19, 9, 21, 11)])
    move(table, "a", "normal", 9)
    assert hits(act(table, "assault", "a", [3, 3], target="z", grenade=True)) == [("a", 5), ("z", 3)]
    assert table.unit("a").grenades == 0


def test_a_vehicles_armour_counts_and_its_gun_does_not():
    table = duel(1, z={"figures": 3, "vehicle": True, "armour": 2, "weapons": [arms("hmg")]})
    assert hits(act(table, "assault", "a", [5, 3], target="z")) == [("a", 1), ("z", 1)]


def test_an_assault_needs_contact_and_men_on_foot():
    too_far = ("melee.assault", 'A must be within 1" of Z to assault, not 1.5".')
    assert refusal(duel(1.5), "assault", "a", target="z") == too_far
    assert refusal(duel(1, a={"vehicle": True}), "assault", "a", target="z")[0] == "melee.assault"


def test_a_declared_assault_gives_its_distance():
    table = duel(positions="declared")
    assert refusal(table, "assault", "a", target="z", distance=1001)[0] == "melee.assault"
    assert hits(act(table, "assault", "a", [3, 4], target="z", distance=1000)) == [("a", 3), ("z", 3)]


def test_a_pair_fight_one_melee_in_a_turn():
    table = duel(1, a={"figures": 3, "weapons": [arms("rifle", 3)], "morale": 20}, z={"figures": 3, "morale": 20})
    act(table, "assault", "a", [2, 2], target="z")
    assert refusal(table, "assault", "z", target="a") == ("melee.assault", "Z has fought A already in this turn.")
    act(table, "hold", "z", [1, 1, 1, 1])
    assert hits(act(table, "assault", "a", [2, 2], target="z")) == [("a", 1), ("z", 1)]
