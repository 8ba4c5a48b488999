"""What a ship may plot.

Limits are applied from the most binding to the least: what she can do, then loss of control, then her duties.
Each narrows what the earlier ones left, so a duty that can't be met comes to mean "as near as you can".
A cap on speed is the exception: it holds even for a ship that is out of control.
"""

from collections.abc import Container, Sequence
from typing import NamedTuple, TypeAlias

from msgspec import Struct
from msgspec.structs import replace

from decklog_domain.rulesets.cas.fixes import Fix
from decklog_domain.rulesets.cas.hazards import grades_on
from decklog_domain.rulesets.cas.state import Ship
from decklog_domain.rulesets.cas.submarines import on_battery
from decklog_domain.rulesets.cas.tables import CasSetup, Grade, Rules
from decklog_domain.rulesets.cas.terms import DEPTHS, Hazard, Severity
from decklog_domain.table.compass import turn_between


class Limit(Struct, frozen=True, gc=False):
    """The values allowed, and the rule that last narrowed them."""

    least: int
    most: int
    rule: str
    why: str = ""

    def nearest(self, wanted: int) -> int:
        return self.most if wanted > self.most else self.least if wanted < self.least else wanted

    def narrowed(self, least: int, most: int, rule: str, why: str) -> "Limit":
        least, most = self.nearest(least), self.nearest(most)
        return self if least == self.least and most == self.most else Limit(least, most, rule, why)


_ON_THE_SURFACE = Limit(0, 0, "cas.plot.depth", "she is no submarine")
Hazards: TypeAlias = Sequence[tuple[Hazard, Severity, Grade]]


class Limits(NamedTuple):
    """`depth` counts levels down from the surface."""

    speed: Limit
    turn: Limit
    depth: Limit


def _bridge(ship: Ship) -> str | None:
    """cas.critical.bridge: of several hits, the one that lasts longest has the helm."""
    helm = None
    for trouble in ship.troubles:
        if trouble.kind == "bridge":
            helm = trouble.part
    return helm


def speed_left(rules: Rules, ship: Ship) -> int:
    """cas.damage.speed, cas.critical.engineering: the percentage of her speed on the breakdown chart."""
    levels = rules.damage.breakdown
    level = sum([ship.damage * 100 >= step.damage * ship.line.points for step in levels]) + ship.lost("engineering")
    return levels[min(level, len(levels)) - 1].speed if level else 100


def _speed(rules: Rules, ship: Ship, hit: Container[str], grades: Hazards) -> Limit:
    """cas.plot.lowest-limit."""
    top = ship.line.submerged_speed or 0 if ship.submerged else ship.line.speed
    limit = Limit(0, top, "cas.plot.speed")
    if "switchboard" in hit:
        limit = limit.narrowed(0, 0, "cas.submarine.switchboard", "her switchboard is out")
    if "engineering" in hit:
        limit = limit.narrowed(
            0, top * speed_left(rules, ship) // 100, "cas.critical.engineering", "her engines are hit"
        )
    elif ship.damage:
        limit = limit.narrowed(0, top * speed_left(rules, ship) // 100, "cas.damage.speed", "she is damaged")
    if "rudder" in hit:
        limit = limit.narrowed(0, top // rules.helm.rudder_speed_divisor, "cas.critical.rudder", "her rudder is hit")
    if on_battery(ship):
        limit = limit.narrowed(0, ship.charged, "cas.submarine.endurance", "her battery is low")
    for hazard, severity, grade in grades:
        if grade.knots is not None and not (ship.submerged and rules.since(Fix.SUBMERGED_HAZARDS)):
            limit = limit.narrowed(0, grade.knots, f"cas.{hazard}.speed", f"of {severity} {hazard}")
    if "bridge" in hit and ship.speed > limit.most:
        return replace(limit, least=limit.most)
    if "bridge" in hit:
        return limit.narrowed(ship.speed, ship.speed, "cas.critical.bridge", "her bridge is hit")
    return limit


def _turn(setup: CasSetup, ship: Ship, hit: Container[str], grades: Hazards, speed: Limit) -> Limit:
    helm = setup.rules.helm
    most = getattr(helm.turn, ship.size)
    limit = Limit(-most, most, "cas.plot.turn")
    if "switchboard" in hit:
        limit = limit.narrowed(0, 0, "cas.submarine.switchboard", "her switchboard is out")
    if not speed.most:
        limit = limit.narrowed(0, 0, "cas.plot.turn", "she is dead in the water")
    if "rudder" in hit:
        limit = limit.narrowed(-helm.rudder_turn, helm.rudder_turn, "cas.critical.rudder", "her rudder is hit")
    if "bridge" in hit and (bridge := _bridge(ship)):
        turn = {"holds": 0, "starboard": helm.circling, "port": -helm.circling}[bridge]
        limit = limit.narrowed(turn, turn, "cas.critical.bridge", "her bridge is hit")
    for _, _, grade in grades:
        if grade.wind_within is not None and not ship.submerged:
            to_wind, within = turn_between(ship.heading, setup.conditions.wind_from), grade.wind_within
            why = f"she must bring the wind within {within}° of her bow"
            limit = limit.narrowed(to_wind - within, to_wind + within, "cas.fire.wind", why)
    return limit


def _depth(rules: Rules, ship: Ship, hit: Container[str], grades: Hazards) -> Limit:
    if not ship.line.submarine:
        return _ON_THE_SURFACE
    now, levels = DEPTHS.index(ship.depth), rules.submarines.levels_per_turn
    limit = Limit(max(0, now - levels), min(now + levels, len(DEPTHS) - 1), "cas.plot.depth")
    if "sinking" in hit:
        limit = limit.narrowed(0, 0, "cas.submarine.penetration", "her hull is holed")
    if "switchboard" in hit:
        limit = limit.narrowed(now, now, "cas.submarine.switchboard", "her switchboard is out")
    if "broached" in hit:
        limit = limit.narrowed(0, 0, "cas.submarine.planes", "she has broached")
    if "bridge" in hit:
        limit = limit.narrowed(now, now, "cas.critical.bridge", "her bridge is hit")
    for deformation in rules.submarines.deformation[: ship.lost("deformation")]:
        limit = limit.narrowed(
            0, DEPTHS.index(deformation.deepest), "cas.submarine.deformation", "her hull is deformed"
        )
    for hazard, severity, grade in grades:
        deepest = max(DEPTHS.index(grade.deepest), int(grade.snorkel_serves and ship.line.snorkel))
        limit = limit.narrowed(0, deepest, f"cas.submarine.{hazard}", f"of {severity} {hazard}")
    return limit


def limits_on(setup: CasSetup, ship: Ship) -> Limits:
    hit, grades = [trouble.kind for trouble in ship.troubles if trouble.amount], grades_on(setup.rules, ship)
    speed = _speed(setup.rules, ship, hit, grades)
    return Limits(speed, _turn(setup, ship, hit, grades, speed), _depth(setup.rules, ship, hit, grades))
