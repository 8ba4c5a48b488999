from tests.support.vas import alpha, fire, gun, next_phase, table


def test_a_gun_that_is_knocked_out_is_listed_once_and_by_name():
    game = table([alpha(weapons=[gun(), gun("Aft Turret")])], phase="attack")
    next_phase(game, "attack", "red")
    fire(game, [4, 6, 5, 2, 3, 2], unit="zulu", target="alpha")
    (trouble,) = game.ruleset.scene(game.setup, game.state).pieces[0].troubles
    assert "Aft Turret" in trouble
