from decklog_domain.kit.dice import EnteredDice
from decklog_domain.kit.play import Play
from tests.support.skirmish import act, area, arms, duel, field, move, squad


def amend(table, unit, **changes):
    assert set(changes) <= {field.name for field in table.ruleset.amendable(table.setup, table.state, unit)}
    play = Play(table.setup, table.state, EnteredDice([]), table.ruleset.evolve)
    table.ruleset.amend(play, unit, changes)
    table.state = play.state
    return play


def test_moving_a_unit_works_out_its_objective():
    table = duel(terrain=[area("objective", 20, 5, 30, 15) | {"name": "the hill"}])
    play = amend(table, "a", x=25_000, figures=4)
    assert table.told(play.facts) == ['The umpire amends A: 4 figures, on the hill, at 25" east and 10" north.']
    assert table.ruleset.scores(table.setup, table.state) == {"blue": 10, "red": 5}


def test_removing_a_sides_last_unit_ends_the_game_and_restoring_it_does_not():
    table = duel()
    assert amend(table, "z", figures=0).ending == "No unit of Red is left in action."
    assert amend(table, "z", figures=2).ending is None


def test_removing_the_last_unit_to_act_leaves_the_turn_to_be_rolled_out():
    table = field([squad("a", initiative=5)], [squad("y", x=15, initiative=3), squad("z", x=15)])
    act(table, "fire", "a", [3], target="y")
    act(table, "hold", "y")
    move(table, "z", "normal", 1)
    amend(table, "z", nerve="routed")
    table.order("blue", {"type": "roll"}, [1, 1])
    assert (table.state.turn, table.unit("y").figures) == (2, 6)


def test_a_round_that_has_landed_bursts_though_its_firer_is_removed():
    table = field([squad("a", initiative=5, weapons=[arms("gun")]), squad("b")], [squad("z")], "declared")
    act(table, "shell", "a", [6], target="z", distance=9000)
    amend(table, "a", figures=0)
    table.order("blue", {"type": "roll", "caught": [{"unit": "z", "cover": "none"}]}, [3])
    assert (table.unit("z").casualties, table.waiting_for) == (6, ("red",))


def test_casualties_never_outnumber_the_figures():
    table = duel()
    amend(table, "z", casualties=5, figures=2)
    assert table.unit("z").casualties == 2
