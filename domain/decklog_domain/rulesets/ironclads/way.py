"""How fast a ship may go and how it may turn: momentum, going astern, and sail."""

from typing import TypeAlias

from decklog_domain.rulesets.fleet_action import helm
from decklog_domain.rulesets.ironclads.orders import Move
from decklog_domain.rulesets.ironclads.state import Vessel
from decklog_domain.rulesets.ironclads.tables import IroncladSetup, Rules
from decklog_domain.table.compass import turn_between
from decklog_domain.table.edges import EDGES
from decklog_domain.table.measures import UNIT, Distance, Heading, rounded_up

Legs: TypeAlias = tuple[tuple[Distance, int], ...]
"""Each straight run of a move, and the turn that follows it."""


def has_a_move(ship: Vessel) -> bool:
    """turn.alternation: batteries, and paddle steamers that have come to rest for good, need no order."""
    return not ship.ashore and not (ship.immobilised and ship.speed == 0)


def off_wind(setup: IroncladSetup, heading: Heading) -> int:
    """sail.wind: the degrees between a heading and the wind's eye."""
    return abs(turn_between(heading, EDGES[setup.conditions.wind]))


def top_speed(rules: Rules, ship: Vessel, degrees_off_wind: int) -> int:
    """sail.speed: none close to the wind, half up to a beam wind, and all of it beyond."""
    if ship.immobilised or ship.aground:
        return 0
    speed = helm.speed_left(rules, ship, ship.line.speed)
    if speed and ship.action == "flank_speed" and rules.actions:
        speed += rules.actions.flank_speed_inches
    if not ship.under_sail or degrees_off_wind > max(rules.sail.no_way_within, rules.sail.slow_within):
        return speed
    return 0 if degrees_off_wind <= rules.sail.no_way_within else rounded_up(speed * rules.sail.slow_percent, 100)


def speeds(rules: Rules, ship: Vessel, degrees_off_wind: int) -> range:
    """movement.momentum: within 5 of the last speed, as far as damage allows.

    movement.astern: 3 at most, and a whole turn at speed 0 comes between ahead and astern.
    """
    table, top = rules.momentum, top_speed(rules, ship, degrees_off_wind)
    ahead = top if ship.speed >= 0 else 0
    astern = -min(top, table.most_astern) if ship.speed <= 0 and not ship.under_sail else 0
    least, most = (max(astern, min(ahead, ship.way + change)) for change in (-table.most_change, table.most_change))
    return range(least, most + 1)


def slowest(rules: Rules, ship: Vessel, degrees_off_wind: int) -> int:
    """movement.no-slower: the allowed speed that is nearest to a stop."""
    return min(speeds(rules, ship, degrees_off_wind), key=abs)


def check_speed(rules: Rules, ship: Vessel, speed: int, degrees_off_wind: int) -> None:
    allowed = speeds(rules, ship, degrees_off_wind)
    if speed in allowed:
        return
    if ship.aground:
        rule, why = "waters.aground", "is aground"
    elif ship.immobilised:
        rule, why = "traits.wheels", "has a wrecked wheel"
    elif ship.under_sail and speed < 0:
        rule, why = "sail.speed", "is under sail, and can't go astern"
    elif speed * ship.speed < 0:
        rule, why = "movement.astern", "must lie stopped for a turn before it reverses"
    elif speed < -rules.momentum.most_astern:
        rule, why = "movement.astern", f'can make no more than {rules.momentum.most_astern}" astern'
    elif abs(speed) <= (top := top_speed(rules, ship, degrees_off_wind)):
        rule, why = "movement.momentum", f'is making {ship.way}"'
    elif ship.under_sail:
        rule, why = "sail.speed", f"is {degrees_off_wind}° off the wind"
    else:
        rule, why = "movement.speed", f'has {top}" of Speed'
    bounds = f'from {allowed[0]}" to {allowed[-1]}"' if allowed[1:] else f'only {allowed[0]}"'
    raise rules.forbid(rule, f'{ship.name} {why}, so it may move {bounds}, not {speed}"')


def turn_limit(rules: Rules, ship: Vessel, speed: int) -> int:
    """movement.turning, sail.speed: with no way on only a sailing ship can turn, and by one point."""
    limit = helm.turn_limit(
        rules, ship, rules.actions.come_about_points if rules.actions and ship.action == "come_about" else 0
    )
    if speed:
        return limit
    swings = ship.under_sail and not ship.aground
    return min(limit, rules.sail.turning_without_way * rules.movement.degrees_a_point) if swings else 0


def legs_of(rules: Rules, ship: Vessel, order: Move) -> Legs:
    """movement.two-turns: half the move, a turn, the other half, and a turn.

    movement.delayed-turn: or one turn at any later point. movement.astern: one turn, at the end.
    """
    run, after = order.speed * UNIT, order.turn_after
    helm.check_turn(rules, ship, max(order.turn, order.second_turn, key=abs), turn_limit(rules, ship, order.speed))
    if run <= 0:
        if order.second_turn or after is not None:
            rule = "movement.astern" if run else "movement.turning"
            raise rules.forbid(rule, f"{ship.name} is not going ahead, so it has only one `turn`, at the end")
        return ((run, order.turn),)
    if after is None or 2 * after == order.speed:
        return (run // 2, order.turn), (run // 2, order.second_turn)
    if not order.speed < 2 * after <= 2 * order.speed:
        bounds = f'from {order.speed // 2 + 1}" to {order.speed}"' if order.speed > 2 else f'only to {order.speed}"'
        raise rules.forbid("movement.delayed-turn", f'{ship.name} may delay its turn {bounds}, not {after}"')
    if order.second_turn:
        raise rules.forbid("movement.delayed-turn", f"{ship.name} has delayed its turn, so it may not turn again")
    return (after * UNIT, order.turn), (run - after * UNIT, 0)
