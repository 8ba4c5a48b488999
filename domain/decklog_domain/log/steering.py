"""Steering a unit by pointing at the table."""

from collections.abc import Sequence
from typing import Any

from decklog_domain.errors import Refusal
from decklog_domain.kit.facts import Order
from decklog_domain.kit.names import did_you_mean
from decklog_domain.kit.scene import Preview
from decklog_domain.kit.state import find
from decklog_domain.kit.steering import Manoeuvre, Reach, nearest_move, reach_of
from decklog_domain.log.game import Game
from decklog_domain.log.orders import check_turn, dry_run
from decklog_domain.log.shared_orders import check_holds
from decklog_domain.table.point import Point


def _manoeuvres(game: Game, seat: str, unit_id: str, begun: Order | None) -> tuple[Point, Sequence[Manoeuvre]]:
    side = check_turn(game, seat)
    if not game.setup.tracked:
        raise Refusal("cannot_steer", "Positions are declared in this game, so the models are moved on your table.")
    view = game.ruleset.view(game.setup, game.head.state, side)
    own = tuple([unit for unit in view.named if unit.side == side and unit.at])
    unit: Any = find(own, unit_id)
    if unit is None:
        hint = did_you_mean(unit_id, [each.id for each in own])
        raise Refusal("cannot_steer", f"You have no unit `{unit_id}` on the table. {hint}")
    check_holds(game, seat, [unit_id])
    return unit.at, game.ruleset.manoeuvres(game.setup, view, unit, begun)


def towards(game: Game, seat: str, unit: str, to: Point, begun: Order | None = None) -> tuple[Order, Preview]:
    """The legal order that ends the unit's move nearest to that point, and its dry run."""
    start, manoeuvres = _manoeuvres(game, seat, unit, begun)
    ending = nearest_move(manoeuvres, start, to)
    if ending is None and begun:
        # Its own refusal says best what is wrong with it.
        dry_run(game, seat, begun)
    if ending is None:
        raise Refusal("cannot_steer", f"`{unit}` has no such move to make now.")
    preview = dry_run(game, seat, ending.order)
    if all(move.unit != unit for move in preview.moves):
        raise Refusal("cannot_steer", f"`{unit}` has no move to make now.")
    return ending.order, preview


def reach(game: Game, seat: str, unit: str) -> list[Reach]:
    """Where the unit can end its move. It is refused just as `towards` is."""
    start, manoeuvres = _manoeuvres(game, seat, unit, None)
    plain = [manoeuvre for manoeuvre in manoeuvres if len(manoeuvre.axes) == 2]
    ending = nearest_move(plain, start, start)
    if ending is None:
        raise Refusal("cannot_steer", f"`{unit}` has no move to make now.")
    dry_run(game, seat, ending.order)
    return [area for area in map(reach_of, plain) if len(area.outline) > 1]
