"""Victory points."""

from collections.abc import Mapping

from decklog_domain.rulesets.fleet_action.state import FleetState, Ship
from decklog_domain.rulesets.fleet_action.tables import FleetRules, FleetSetup
from decklog_domain.table.measures import nearest


def _destroyed(ship: Ship) -> bool:
    return ship.status not in ("in_action", "withdrawn")


def worth(rules: FleetRules, ship: Ship) -> int:
    """victory.points: what the enemy scores for this ship, as a share of its Damage rating."""
    table = rules.victory
    share = max(table.crippled * ship.crippled, table.withdrawn * (ship.status == "withdrawn"))
    return nearest(ship.line.damage * (table.destroyed if _destroyed(ship) else share), 100)


def score(setup: FleetSetup, state: FleetState, bonus: Mapping[str, int] | None = None) -> dict[str, int]:
    """victory.last-afloat: a side that alone has survivors is given enough points to lead."""
    points = {side: bonus[side] if bonus else 0 for side in setup.side_ids}
    for ship in state.units:
        points[setup.enemy_of(ship.side)] += worth(setup.rules, ship)
    surviving = [side for side in points if any(ship.side == side and not _destroyed(ship) for ship in state.units)]
    if setup.scoring.last_afloat_wins and len(surviving) == 1:
        side = surviving[0]
        points[side] = max(points[side], points[setup.enemy_of(side)] + 1)
    return points
