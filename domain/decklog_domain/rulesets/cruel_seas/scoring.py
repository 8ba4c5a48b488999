"""When the action ends, and who has won it."""

from decklog_domain.rulesets.cruel_seas.state import Craft, Sea
from decklog_domain.rulesets.cruel_seas.tables import Scoring, Waters
from decklog_domain.table.measures import nearest


def why_over(waters: Waters, sea: Sea) -> str | None:
    """cruel-seas.victory.end: a side is still in the fight while it has a craft fighting or a torpedo running."""
    for side in waters.sides:
        fighting = any(craft.side == side.id and craft.status == "fighting" for craft in sea.units)
        if not fighting and all(torpedo.side != side.id for torpedo in sea.torpedoes):
            return f"Nothing is left in action for {side.name}."
    return (
        f"The action is broken off after turn {waters.turn_limit}." if sea.turns_played >= waters.turn_limit else None
    )


def _to_the_enemy(scoring: Scoring, craft: Craft) -> int:
    worth, hull = craft.line.worth, craft.line.hull
    if craft.status == "captured":
        return worth + nearest(worth * scoring.prize_percent, 100)
    if craft.status == "expended":
        return 0
    return worth if craft.lost else nearest(worth * min(craft.damage, hull) * scoring.damaged_percent, hull * 100)


def _to_its_owner(scoring: Scoring, craft: Craft) -> int:
    safe = craft.status == "fighting" or (craft.status == "left" and craft.left_by == scoring.exit_edge)
    cargo = nearest(craft.line.worth * scoring.merchant_percent, 100) if craft.line.merchant and safe else 0
    return cargo + scoring.rescue * craft.rescued


def score(waters: Waters, sea: Sea) -> dict[str, int]:
    """cruel-seas.victory.points. A side that alone has lost everything has lost, whatever it sank."""
    points = dict.fromkeys(waters.side_ids, 0)
    for craft in sea.units:
        points[craft.side] += _to_its_owner(waters.scoring, craft)
        points[waters.enemy_of(craft.side)] += _to_the_enemy(waters.scoring, craft)
    wiped_out = [side for side in waters.side_ids if all(craft.lost for craft in sea.units if craft.side == side)]
    if len(wiped_out) == 1:
        victor = waters.enemy_of(wiped_out[0])
        points[victor] = max(points[victor], points[wiped_out[0]] + 1)
    return points
