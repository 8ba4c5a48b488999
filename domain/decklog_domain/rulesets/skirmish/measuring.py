"""What lies between a unit and its target: worked out in a tracked game, and taken on trust in a declared one."""

from msgspec import Struct

from decklog_domain.errors import IllegalOrder
from decklog_domain.kit.state import find
from decklog_domain.rulesets.skirmish.ground import Cover
from decklog_domain.rulesets.skirmish.orders import Assault, Fire, Shell
from decklog_domain.rulesets.skirmish.state import SkirmishState, Squad
from decklog_domain.rulesets.skirmish.tables import SkirmishSetup
from decklog_domain.rulesets.skirmish.weapons import longest_reach
from decklog_domain.rulesets.skirmish.wording import inches
from decklog_domain.table.measures import UNIT, Distance
from decklog_domain.table.point import Point, distance, within

POSITIONS = "skirmish.game.positions"


class Sight(Struct, frozen=True):
    """`hidden_by` names whatever keeps the target from being seen."""

    distance: Distance
    cover: Cover
    hidden_by: str | None


def _gloom(setup: SkirmishSetup, state: SkirmishState, gap: Distance) -> str | None:
    """skirmish.terrain.sight: nobody sees beyond the scenario's visibility."""
    limit = setup.conditions.visibility_in(state.turn)
    return f"the visibility of {inches(limit * UNIT)}" if limit and gap > limit * UNIT else None


def sight_between(setup: SkirmishSetup, state: SkirmishState, origin: Point, target: Point) -> Sight:
    gap, screen = distance(origin, target), setup.ground.screen_between(origin, target)
    return Sight(gap, setup.ground.cover_at(target), screen.name if screen else _gloom(setup, state, gap))


def enemies_in_reach(setup: SkirmishSetup, state: SkirmishState, unit: Squad) -> list[Squad]:
    """With declared positions, any may be."""
    longest, here = longest_reach(setup.rules, unit), unit.at
    return [enemy for enemy in state.enemies_of(unit) if not (here and enemy.at) or within(here, enemy.at, longest)]


def declared_sight(
    setup: SkirmishSetup, state: SkirmishState, gap: Distance, cover: Cover, hidden: bool = False
) -> Sight:
    if gap < 0:
        raise IllegalOrder(POSITIONS, f"A distance can't be {inches(gap)}.")
    return Sight(gap, cover, "the terrain" if hidden else _gloom(setup, state, gap))


def target_of(
    setup: SkirmishSetup, state: SkirmishState, unit: Squad, order: Fire | Assault | Shell
) -> tuple[Squad, Sight]:
    """skirmish.game.positions: an attack carries its measurements if positions are declared, and only then."""
    target = find(state.units, order.target)
    if target is None or target.side == unit.side or not target.in_action:
        raise IllegalOrder("skirmish.fire.target", f"`{order.target}` is not an enemy unit in action.")
    if target.aboard:
        raise IllegalOrder("skirmish.vehicles.transport", f"{target.name} is aboard a transport: attack that instead.")
    cover = order.cover if isinstance(order, Fire) else None
    hidden = order.hidden if isinstance(order, Shell) else None
    if setup.tracked:
        if (order.distance, cover, hidden) != (None, None, None):
            raise IllegalOrder(POSITIONS, "Decklog tracks the positions in this game: leave the measurements out.")
        return target, sight_between(setup, state, unit.place, target.place)
    if order.distance is None:
        raise IllegalOrder(POSITIONS, f"Measure from {unit.name} to {target.name}, and give the `distance`.")
    if isinstance(order, Fire) and cover is None:
        raise IllegalOrder(POSITIONS, f"Give the `cover` that {target.name} stands in: none, soft or hard.")
    return target, declared_sight(setup, state, order.distance, cover or "none", bool(hidden))
