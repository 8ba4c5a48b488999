"""What a ship may plot.

Limits are applied from the most binding to the least: what she can do, then loss of control, then her duties.
Each narrows what the earlier ones left, so a duty that can't be met comes to mean "as near as you can".
A cap on speed is the exception: it holds even for a ship that is out of control.
"""

from typing import NamedTuple

from decklog_domain.rulesets.cas.fixes import Fix
from decklog_domain.rulesets.cas.hazards import grades_on
from decklog_domain.rulesets.cas.state import Ship
from decklog_domain.rulesets.cas.submarines import on_battery
from decklog_domain.rulesets.cas.tables import CasSetup, Rules
from decklog_domain.rulesets.cas.terms import DEPTHS
from decklog_domain.table.compass import turn_between


class Limit(NamedTuple):
    """The values allowed, and the rule that last narrowed them."""

    least: int
    most: int
    rule: str
    why: str = ""

    def nearest(self, wanted: int) -> int:
        return min(max(wanted, self.least), self.most)

    def narrowed(self, least: int, most: int, rule: str, why: str) -> "Limit":
        least, most = self.nearest(least), self.nearest(most)
        return self if (least, most) == (self.least, self.most) else Limit(least, most, rule, why)


class Limits(NamedTuple):
    """`depth` counts levels down from the surface."""

    speed: Limit
    turn: Limit
    depth: Limit


def _bridge(ship: Ship) -> str | None:
    """cas.critical.bridge: of several hits, the one that lasts longest has the helm."""
    return next((trouble.part for trouble in reversed(ship.troubles) if trouble.kind == "bridge"), None)


def speed_left(rules: Rules, ship: Ship) -> int:
    """cas.damage.speed, cas.critical.engineering: the percentage of her speed on the breakdown chart."""
    levels = rules.damage.breakdown
    level = sum([ship.damage * 100 >= step.damage * ship.line.points for step in levels]) + ship.lost("engineering")
    return levels[min(level, len(levels)) - 1].speed if level else 100


def _speed(rules: Rules, ship: Ship) -> Limit:
    """cas.plot.lowest-limit."""
    top = ship.line.submerged_speed or 0 if ship.submerged else ship.line.speed
    limit = Limit(0, top, "cas.plot.speed")
    if ship.lost("switchboard"):
        limit = limit.narrowed(0, 0, "cas.submarine.switchboard", "her switchboard is out")
    if ship.lost("engineering"):
        limit = limit.narrowed(
            0, top * speed_left(rules, ship) // 100, "cas.critical.engineering", "her engines are hit"
        )
    elif ship.damage:
        limit = limit.narrowed(0, top * speed_left(rules, ship) // 100, "cas.damage.speed", "she is damaged")
    if ship.lost("rudder"):
        limit = limit.narrowed(0, top // rules.helm.rudder_speed_divisor, "cas.critical.rudder", "her rudder is hit")
    if on_battery(ship):
        limit = limit.narrowed(0, ship.charged, "cas.submarine.endurance", "her battery is low")
    for hazard, severity, grade in grades_on(rules, ship):
        if grade.knots is not None and not (ship.submerged and rules.since(Fix.SUBMERGED_HAZARDS)):
            limit = limit.narrowed(0, grade.knots, f"cas.{hazard}.speed", f"of {severity} {hazard}")
    if _bridge(ship) and ship.speed > limit.most:
        return limit._replace(least=limit.most)
    if _bridge(ship):
        return limit.narrowed(ship.speed, ship.speed, "cas.critical.bridge", "her bridge is hit")
    return limit


def _turn(setup: CasSetup, ship: Ship, speed: Limit) -> Limit:
    helm = setup.rules.helm
    most = getattr(helm.turn, ship.size)
    limit = Limit(-most, most, "cas.plot.turn")
    if ship.lost("switchboard"):
        limit = limit.narrowed(0, 0, "cas.submarine.switchboard", "her switchboard is out")
    if not speed.most:
        limit = limit.narrowed(0, 0, "cas.plot.turn", "she is dead in the water")
    if ship.lost("rudder"):
        limit = limit.narrowed(-helm.rudder_turn, helm.rudder_turn, "cas.critical.rudder", "her rudder is hit")
    if bridge := _bridge(ship):
        turn = {"holds": 0, "starboard": helm.circling, "port": -helm.circling}[bridge]
        limit = limit.narrowed(turn, turn, "cas.critical.bridge", "her bridge is hit")
    for _, _, grade in grades_on(setup.rules, ship):
        if grade.wind_within is not None and not ship.submerged:
            to_wind, within = turn_between(ship.heading, setup.conditions.wind_from), grade.wind_within
            why = f"she must bring the wind within {within}° of her bow"
            limit = limit.narrowed(to_wind - within, to_wind + within, "cas.fire.wind", why)
    return limit


def _depth(rules: Rules, ship: Ship) -> Limit:
    if not ship.line.submarine:
        return Limit(0, 0, "cas.plot.depth", "she is no submarine")
    now, levels = DEPTHS.index(ship.depth), rules.submarines.levels_per_turn
    limit = Limit(max(0, now - levels), min(now + levels, len(DEPTHS) - 1), "cas.plot.depth")
    if ship.lost("sinking"):
        limit = limit.narrowed(0, 0, "cas.submarine.penetration", "her hull is holed")
    if ship.lost("switchboard"):
        limit = limit.narrowed(now, now, "cas.submarine.switchboard", "her switchboard is out")
    if ship.lost("broached"):
        limit = limit.narrowed(0, 0, "cas.submarine.planes", "she has broached")
    if _bridge(ship):
        limit = limit.narrowed(now, now, "cas.critical.bridge", "her bridge is hit")
    for deformation in rules.submarines.deformation[: ship.lost("deformation")]:
        limit = limit.narrowed(
            0, DEPTHS.index(deformation.deepest), "cas.submarine.deformation", "her hull is deformed"
        )
    for hazard, severity, grade in grades_on(rules, ship):
        deepest = max(DEPTHS.index(grade.deepest), int(grade.snorkel_serves and ship.line.snorkel))
        limit = limit.narrowed(0, deepest, f"cas.submarine.{hazard}", f"of {severity} {hazard}")
    return limit


def limits_on(setup: CasSetup, ship: Ship) -> Limits:
    speed = _speed(setup.rules, ship)
    return Limits(speed, _turn(setup, ship, speed), _depth(setup.rules, ship))
