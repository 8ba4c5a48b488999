"""Measuring a shot: by Decklog where positions are tracked, and by the players where they are declared."""

from collections.abc import Sequence

from msgspec import Struct

from decklog_domain.kit.setup import Terrain
from decklog_domain.kit.terrain import island_across
from decklog_domain.rulesets.fleet_action.orders import Salvo
from decklog_domain.rulesets.fleet_action.state import Ship
from decklog_domain.rulesets.fleet_action.tables import FleetRules, FleetSetup
from decklog_domain.table.arcs import ARCS, Arc, arcs_to
from decklog_domain.table.measures import Distance
from decklog_domain.table.point import Point, distance
from decklog_domain.table.shapes import line_nears_track, passes_within


class Sighting(Struct, frozen=True):
    """`arcs` are the shooter's that hold the target, and `aspects` the target's that hold the shooter."""

    distance: Distance
    arcs: tuple[Arc, ...]
    aspects: tuple[Arc, ...]
    obscured: bool

    @property
    def beam(self) -> bool:
        return "port" in self.aspects or "starboard" in self.aspects


UNMEASURED = Sighting(0, ARCS, ARCS, False)
"""With declared positions, any shot may turn out to be in range and arc."""


class Screens(Struct, frozen=True):
    """What can obscure a target: hulls, and tracks of smoke."""

    hulls: Sequence[Ship]
    smoke: Sequence[Sequence[Point]] = ()
    smoke_radius: Distance = 0


NO_SCREENS = Screens(())
"""For asking only what is in range and arc, which is much quicker."""


def sight(rules: FleetRules, screens: Screens, ship: Ship, target: Ship) -> Sighting:
    """attack.arcs: everything is measured from centre to centre."""
    here, there, radius = ship.place, target.place, rules.movement.hull_radius
    obscured = False
    for hull in screens.hulls:
        obscured = obscured or (hull.id not in (ship.id, target.id) and passes_within(here, there, hull.place, radius))
    for track in screens.smoke:
        obscured = obscured or line_nears_track(here, there, track, screens.smoke_radius)
    arcs, aspects = arcs_to(here, ship.heading, there), arcs_to(there, target.heading, here)
    return Sighting(distance(here, there), arcs, aspects, obscured)


def island_between(setup: FleetSetup, ship: Ship, target: Ship) -> Terrain | None:
    """attack.islands: one that either stands on is not in the way."""
    if not setup.islands or not setup.tracked:
        return None
    others = [area for area in setup.islands if not area.shape.holds(target.place)]
    return island_across(others, (ship.place, target.place)) if others else None


def check_unmeasured(setup: FleetSetup, salvo: Salvo) -> None:
    """table.declared."""
    if salvo.distance is not None or salvo.arc or salvo.aspect or salvo.obscured:
        raise setup.rules.forbid("table.declared", "Positions are tracked in this game, so give no measurements")


def declared_distance(setup: FleetSetup, salvo: Salvo) -> Distance:
    """table.declared."""
    if salvo.distance is None or salvo.distance < 0:
        detail = f"Measure the `distance` for {salvo.weapon}, and give it in thousandths of an inch, from 0 up"
        raise setup.rules.forbid("table.declared", detail)
    return salvo.distance


def declared_sighting(setup: FleetSetup, salvo: Salvo) -> Sighting:
    """table.declared: the log takes the players' word."""
    measured = declared_distance(setup, salvo)
    if salvo.arc is None or salvo.aspect is None:
        raise setup.rules.forbid("table.declared", f"Give the `arc` and the target's `aspect` for {salvo.weapon}")
    return Sighting(measured, (salvo.arc,), (salvo.aspect,), salvo.obscured)
