"""Victory points."""

from collections.abc import Container, Iterable

from decklog_domain.kit.objectives import Objectives, Standing, got_through
from decklog_domain.kit.score import ScoreItem, enough_to_lead
from decklog_domain.rulesets.fleet_action.state import FleetState, Ship
from decklog_domain.rulesets.fleet_action.tables import FleetRules, FleetSetup
from decklog_domain.table.measures import nearest


def _standing(ship: Ship) -> Standing:
    return "in_action" if ship.in_action else "left" if ship.status == "withdrawn" else "out"


def value(ship: Ship) -> int:
    """victory.points: its Damage rating, unless the scenario gives it another."""
    return ship.line.damage if ship.value is None else ship.value


def objectives(rules: FleetRules) -> Objectives:
    """victory.objectives."""
    return Objectives(rules.rule("victory.objectives"), _standing, value)


def share(rules: FleetRules, rule: str, side: str, ship: Ship, percent: int, why: str) -> ScoreItem:
    return ScoreItem(side, nearest(value(ship) * percent, 100), f"{ship.name} {why}", rules.rule(rule), ship.id)


def _loss(setup: FleetSetup, ship: Ship) -> ScoreItem:
    """victory.points: what the enemy scores for this ship."""
    table, standing = setup.rules.victory, _standing(ship)
    shares = ((table.crippled * ship.crippled, "crippled"), (table.withdrawn * (standing == "left"), "withdrawn"))
    percent, why = (table.destroyed, ship.status.replace("exploded", "blown up")) if standing == "out" else max(shares)
    if ship.line.starting_damage and ship.line.damage - ship.line.starting_damage <= ship.crippled_at:
        # club.campaigns
        percent, why = max(0, percent - table.crippled), f"{why}, having begun crippled"
    return share(setup.rules, "victory.points", setup.enemy_of(ship.side), ship, percent, why)


def itemised(
    setup: FleetSetup, state: FleetState, own: Iterable[ScoreItem] = (), through: Container[str] = ()
) -> list[ScoreItem]:
    """With the ruleset's `own` items. A ship that has got `through` scores nothing for the enemy.

    victory.last-afloat: a side that alone has survivors is given enough points to lead.
    """
    safe = [
        ship
        for ship in state.units
        if _standing(ship) == "left" and (ship.id in through or got_through(setup, state, ship))
    ]
    fighting = {ship.side for ship in state.units if ship.in_action}
    items = [*(_loss(setup, ship) for ship in state.units if ship not in safe), *own]
    items += objectives(setup.rules).items(setup, state, fighting.pop() if len(fighting) == 1 else None)
    surviving = {ship.side for ship in state.units if _standing(ship) != "out"}
    if setup.scoring.last_afloat_wins and len(surviving) == 1:
        why, rule = "The only side with a ship left", setup.rules.rule("victory.last-afloat")
        items += enough_to_lead(setup.side_ids, items, surviving.pop(), why, rule)
    return [item for item in items if item.points]


def in_words(setup: FleetSetup) -> list[str]:
    table = setup.rules.victory
    shares = f"{table.destroyed}% if destroyed, {table.crippled}% if crippled, and {table.withdrawn}% if it runs away"
    told = [f"An enemy ship scores a share of its value, which is usually its Damage rating: {shares}."]
    return told + ["A side whose every ship is destroyed loses."] * setup.scoring.last_afloat_wins
