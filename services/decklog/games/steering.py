"""Moving and aiming by pointing at the table."""

from typing import Annotated

from msgspec import Meta, Struct

from decklog.games.requests import Write
from decklog.games.shapes import AnyOrder
from decklog_domain.importing.orders import read_order
from decklog_domain.kit.facts import Reason
from decklog_domain.kit.names import Id
from decklog_domain.kit.scene import Preview
from decklog_domain.kit.steering import Reach
from decklog_domain.log import coaching, steering
from decklog_domain.log.game import Game
from decklog_domain.table.point import Point

Coordinate = Annotated[int, Meta(ge=-(10**10), le=10**10)]


class Destination(Struct, forbid_unknown_fields=True):
    """Thousandths of the unit, east and north of the table's south-west corner. It may be off the table."""

    x: Coordinate
    y: Coordinate


class Towards(Write, kw_only=True):
    """`order` is one that is begun: all of it is kept but this unit's course."""

    unit: Id
    to: Destination
    order: AnyOrder | None = None


class Steered(Struct):
    order: AnyOrder
    preview: Preview


class UnitReach(Struct):
    """An area for each way of moving, such as ahead and astern, or each pace."""

    unit: str
    areas: list[Reach]


class Shot(Write, kw_only=True):
    """`after` is a move that the unit would make first, where its dry run has `follow_ups`."""

    unit: Id
    target: Id
    after: AnyOrder | None = None


class WhyNot(Struct):
    """A sentence for each reason, which names its weapons. There is none while the unit can't attack at all."""

    reasons: list[Reason]


def towards(game: Game, side: str, asked: Towards) -> Steered:
    begun = None if asked.order is None else read_order(game.ruleset, asked.order)
    asked.check(game)
    return Steered(*steering.towards(game, side, asked.unit, Point(asked.to.x, asked.to.y), begun))


def reach(game: Game, side: str, unit: str) -> UnitReach:
    return UnitReach(unit, steering.reach(game, side, unit))


def why_not(game: Game, side: str, asked: Shot) -> WhyNot:
    after = None if asked.after is None else read_order(game.ruleset, asked.after, "after")
    asked.check(game)
    return WhyNot(coaching.why_not(game, side, asked.unit, asked.target, after))
