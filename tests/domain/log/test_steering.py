"""Moving by pointing, and what a form says its parts are for."""

from math import dist

import msgspec
import pytest

from decklog_domain.errors import Refusal
from decklog_domain.kit.choices import fill_at_random
from decklog_domain.log import orders
from decklog_domain.log.steering import reach, towards
from decklog_domain.rulesets.cas.orders import Helm, Plot
from decklog_domain.table.point import Point, advance
from tests.support.logbook import Logbook

GAMES = [
    ("vas", "convoy"),
    ("ironclads", "river-passage"),
    ("cas", "submarine-hunt"),
    ("cruel-seas", "harbour-raid"),
    ("skirmish", "crossroads"),
]


def offered(book):
    side = book.game.waiting_for[0]
    return side, book.ruleset.offer(book.game.setup, book.ruleset.view(book.game.setup, book.state, side), side)


def play_until(book, kind):
    """The side that may give that type of order, and its first such form."""
    while True:
        side, choices = offered(book)
        if found := [choice for choice in choices if choice.type == kind]:
            return side, found[0]
        view = book.ruleset.view(book.game.setup, book.state, side)
        book.order(side, book.ruleset.suggest(book.game.setup, view, side))


def end_of(preview, unit):
    return next((move.at.x, move.at.y) for move in preview.moves if move.unit == unit)


@pytest.mark.parametrize(("ruleset", "scenario"), GAMES)
def test_pointing_at_where_any_legal_move_ends_gets_there(ruleset, scenario):
    book, tried = Logbook(ruleset, scenario, seed=3), 0
    while tried < 15:
        side, choices = offered(book)
        for choice in [choice for choice in choices if "course" in choice.roles.values()][:3]:
            written = {"type": choice.type} | choice.given | fill_at_random(choice.fields, book.random)
            try:
                moves = orders.dry_run(book.game, side, msgspec.convert(written, book.ruleset.order_type)).moves
            except Refusal:
                continue
            start, wanted = moves[0].track[0], moves[0].at
            _, preview = towards(book.game, side, moves[0].unit, wanted)
            run = dist((start.x, start.y), (wanted.x, wanted.y))
            assert dist(end_of(preview, moves[0].unit), (wanted.x, wanted.y)) <= run / 50, written
            tried += 1
        view = book.ruleset.view(book.game.setup, book.state, side)
        book.order(side, book.ruleset.suggest(book.game.setup, view, side))


def test_a_point_out_of_reach_gets_the_best_speed_and_the_hardest_turn():
    book = Logbook()
    side, choice = play_until(book, "move")
    ship = next(unit for unit in book.state.units if unit.id == choice.given["unit"])
    speed, turn = choice.fields[:2]
    order, _ = towards(book.game, side, ship.id, advance(ship.at, ship.heading + 50, 40_000))
    assert (order.speed, order.turn) == (speed.most, turn.most)

    (area,) = reach(book.game, side, ship.id)
    assert advance(ship.at, ship.heading, speed.most * 1000) in area.outline
    assert max(dist((ship.at.x, ship.at.y), (p.x, p.y)) for p in area.outline) < speed.most * 1000 + 2


@pytest.mark.parametrize(("inches", "pace"), [(2, "tactical"), (3, "tactical"), (7, "normal"), (11, "rapid")])
def test_a_squad_takes_the_slowest_pace_that_gets_there(inches, pace):
    book = Logbook("skirmish", "crossroads")
    side, choice = play_until(book, "move")
    squad = next(unit for unit in book.state.units if unit.id == choice.given["unit"])
    order, _ = towards(book.game, side, squad.id, advance(squad.at, squad.heading, inches * 1000))
    assert (order.pace, order.heading, order.distance) == (pace, squad.heading, inches * 1000)


def test_steering_one_ship_keeps_the_rest_of_the_plot():
    book = Logbook("cas", "cruiser-action")
    side = book.game.waiting_for[0]
    first, second = [ship for ship in book.state.units if ship.side == side][:2]
    order, _ = towards(book.game, side, first.id, first.at, Plot((Helm(second.id, 7, 10), Helm(first.id, 20))))
    assert set(order.ships) == {Helm(second.id, 7, 10), Helm(first.id, 0)}


def test_what_cannot_be_steered_is_refused_alike_whether_it_is_hidden_or_unknown():
    book = Logbook("cruel-seas", "harbour-raid")
    side, _ = play_until(book, "move")
    enemy = next(unit for unit in book.state.units if unit.side != side)
    for unit in (enemy.id, "nobody"):
        with pytest.raises(Refusal, match=f"You have no unit `{unit}`"):
            towards(book.game, side, unit, Point(0, 0))

    table = Logbook(positions="declared")
    side, choice = play_until(table, "move")
    assert choice.roles == {"unit": "unit"}
    with pytest.raises(Refusal, match="moved on your table"):
        towards(table.game, side, choice.given["unit"], Point(0, 0))

    early = Logbook()
    with pytest.raises(Refusal):
        reach(early.game, "british", "hood")


def test_a_salvo_at_a_real_table_shares_its_measurements_and_expects_its_hits():
    book = Logbook(positions="declared")
    side, choice = play_until(book, "fire")
    measurements = dict.fromkeys(("distance", "arc", "aspect", "obscured"), "measurement")
    assert choice.roles == {"unit": "unit", "target": "target"} | measurements

    entry = choice.fields[0].entries[0]
    salvo = entry.given | {"target": entry.fields[0].default, "distance": 12_000, "arc": "port", "aspect": "fore"}
    order = msgspec.convert({"type": "fire", "salvos": [salvo]} | choice.given, book.ruleset.order_type)
    (shot,) = orders.dry_run(book.game, side, order).shots
    dice = next(unit for unit in book.state.units if unit.id == shot.unit).line.weapons[0].attack_dice
    assert shot.needs <= 6
    assert shot.expected_hits == round(1000 * dice * (7 - shot.needs) / 6)
