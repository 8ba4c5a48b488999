"""The Movement Phase."""

from msgspec import Struct

from decklog_domain.kit.state import find
from decklog_domain.kit.terrain import island_across
from decklog_domain.rulesets.fleet_action import helm
from decklog_domain.rulesets.fleet_action.damage import strike
from decklog_domain.rulesets.fleet_action.facts import ShipMoved
from decklog_domain.rulesets.fleet_action.victory import objectives
from decklog_domain.rulesets.vas.facts import DepthChanged, Rammed, SmokeLaid
from decklog_domain.rulesets.vas.orders import Move
from decklog_domain.rulesets.vas.special_actions import ship_to_move
from decklog_domain.rulesets.vas.state import VasPlay, VasShip, VasState
from decklog_domain.rulesets.vas.tables import Rules, VasSetup
from decklog_domain.table.measures import UNIT, Heading, rounded_up
from decklog_domain.table.point import Point


class Course(Struct, frozen=True):
    """Where a legal move takes a ship."""

    track: tuple[Point, ...]
    heading: Heading
    leaves_table: bool
    rams: VasShip | None
    close_to: tuple[str, ...] = ()


def top_speed(rules: Rules, ship: VasShip) -> int:
    """actions.flank-speed, actions.silent-running: on top of what damage has left. A stopped ship stays stopped."""
    speed = helm.speed_left(rules, ship, (ship.line.submerged_speed or 0) if ship.submerged else ship.line.speed)
    if ship.action == "silent_running":
        return rounded_up(speed * rules.actions.silent_speed_percent, 100)
    return speed + rules.actions.flank_speed_inches if speed and ship.action == "flank_speed" else speed


def turn_limit(rules: Rules, ship: VasShip) -> int:
    """actions.come-about."""
    return helm.turn_limit(rules, ship, rules.actions.come_about_points if ship.action == "come_about" else 0)


def may_ram(ship: VasShip, other: VasShip) -> bool:
    """actions.ramming-speed: an enemy on the surface."""
    return ship.action == "ramming_speed" and other.side != ship.side and other.in_action and other.on_surface


def plot(setup: VasSetup, state: VasState, ship: VasShip, order: Move) -> Course:
    """movement.steps: any speed up to the ship's best; half of it, a turn, the other half, and a turn if Agile."""
    rules, best = setup.rules, top_speed(setup.rules, ship)
    if not 0 <= order.speed <= best:
        may = f'may move from 0" to {best}"' if best else 'has no Speed left, so it may move only 0"'
        raise rules.forbid("movement.steps", f'{ship.name} {may}, not {order.speed}"')
    if order.change_depth and not ship.is_submarine:
        raise rules.forbid("submarines.depth", f"{ship.name} is no submarine, so it can't change depth")
    if order.areas:
        objectives(rules).check_areas(setup, order.areas)
    return _tracked(setup, state, ship, order) if setup.tracked else _declared(rules, state, ship, order)


def _tracked(setup: VasSetup, state: VasState, ship: VasShip, order: Move) -> Course:
    rules = setup.rules
    if order.close_to or order.leaves_table or order.leaves_by or order.rams:
        detail = (
            "Positions are tracked in this game, so a move gives no `close_to`, `leaves_table`, `leaves_by` or `rams`"
        )
        raise rules.forbid("table.declared", detail)
    if order.turn or order.second_turn:
        if not order.speed and not rules.options.turn_at_speed_0:
            raise rules.forbid("movement.turning", f"{ship.name} can't turn at speed 0")
        if order.second_turn and "agile" not in ship.line.traits:
            raise rules.forbid("movement.steps", f"{ship.name} is not Agile, so it may turn only once")
        helm.check_turn(rules, ship, max(order.turn, order.second_turn, key=abs), turn_limit(rules, ship))
    half = order.speed * UNIT // 2
    track, heading = helm.steer(ship, ((half, order.turn), (half, order.second_turn)))
    if order.speed and (island := island_across(setup.islands, track)):
        raise rules.forbid("movement.islands", f"{ship.name} would run onto {island.name}")
    if not all(map(setup.on_table, track)):
        return Course(track, heading, True, None)
    moves = order.speed or order.change_depth
    return Course(track, heading, False, _run_into(rules, state, ship, order, track[-1]) if moves else None)


def _run_into(rules: Rules, state: VasState, ship: VasShip, order: Move, end: Point) -> VasShip | None:
    """movement.hulls: no ship may end on another at its own depth, but for one that it rams."""
    submerged = ship.submerged != order.change_depth
    rammed = None
    for other in helm.fouled(rules, ship, end, state.units):
        if not (other.submerged and other.in_action if submerged else other.on_surface):
            continue
        if rammed or not order.speed or not may_ram(ship, other):
            raise rules.forbid("movement.hulls", f"{ship.name} may not end its move on {other.name}")
        rammed = other
    return rammed


def _declared(rules: Rules, state: VasState, ship: VasShip, order: Move) -> Course:
    """table.declared."""
    if order.turn or order.second_turn:
        raise rules.forbid("table.declared", "Positions are declared in this game: turn the model, and give no turns")
    leaves = order.leaves_table or order.leaves_by is not None
    if not order.speed and (leaves or order.rams):
        raise rules.forbid("table.declared", f"{ship.name} can neither leave the table nor ram at speed 0")
    rammed = find(state.units, order.rams) if order.rams else None
    if order.rams and not (rammed and may_ram(ship, rammed) and not leaves and not order.change_depth):
        detail = f"To ram, {ship.name} needs Ramming Speed, and must end on the surface, on an enemy that is there too"
        raise rules.forbid("actions.ramming-speed", detail)
    close_to = helm.declared_close(rules, state, ship, (*order.close_to, rammed.id) if rammed else order.close_to)
    return Course((), ship.heading, leaves, rammed, close_to)


def move(play: VasPlay, side: str, order: Move) -> None:
    ship = ship_to_move(play.setup.rules, play.state, side, order.unit)
    course = plot(play.setup, play.state, ship, order)
    turns = (order.turn, order.second_turn) if order.second_turn else (order.turn,) if order.turn else ()
    play.record(ShipMoved(ship.id, course.track, order.speed, turns, course.heading, course.close_to))
    if ship.action == "create_smoke":
        play.record(SmokeLaid(ship.id, course.track))
    if course.leaves_table:
        helm.withdraw(play, ship)
    elif order.change_depth:
        play.record(DepthChanged(ship.id, not ship.submerged, crash_dive=False))
    elif course.rams:
        _ram(play, ship, course.rams)
    edge = play.setup.edge_left(course.track) or order.leaves_by
    objectives(play.setup.rules).after_move(play, ship.id, order.areas, edge)


def _ram(play: VasPlay, ship: VasShip, target: VasShip) -> None:
    """actions.ramming-speed: each rolls damage dice on the other, more of them the bigger it is."""
    rules, table = play.setup.rules, play.setup.rules.ramming
    play.record(Rammed(ship.id, target.id))
    bows = (rules.cite("actions.ramming-speed", "ramming", table.rammer_bonus),)
    for striker, struck, modifiers in ((ship, target, bows), (target, ship, ())):
        count = min(table.most_dice, table.damage_dice + striker.line.damage // table.extra_die_every)
        strike(play, f"{ship.id}/{target.id}/ram/{struck.id}", struck.id, count, struck.line.armour, modifiers)
