"""A river's current."""

from msgspec.structs import replace

from decklog_domain.kit.state import get
from decklog_domain.rulesets.fleet_action import helm
from decklog_domain.rulesets.fleet_action.victory import objectives
from decklog_domain.rulesets.ironclads import waters
from decklog_domain.rulesets.ironclads.facts import CarriedDownstream, Drift
from decklog_domain.rulesets.ironclads.movement import leave
from decklog_domain.rulesets.ironclads.state import IroncladPlay, IroncladState, Vessel
from decklog_domain.rulesets.ironclads.tables import Current, IroncladSetup
from decklog_domain.table.edges import EDGES
from decklog_domain.table.measures import UNIT
from decklog_domain.table.point import Point, advance


def carried_to(current: Current, at: Point) -> Point:
    return advance(at, EDGES[current.towards], current.inches * UNIT)


def _drifts(setup: IroncladSetup, state: IroncladState, current: Current) -> list[Drift]:
    """waters.current: a ship that would be carried onto the ground or another hull stays where it is."""
    hulls = {ship.id: ship for ship in state.units if ship.on_surface}
    free = [ship for ship in hulls.values() if not ship.ashore and not ship.aground]
    if not setup.tracked:
        return [Drift(ship.id, None) for ship in free]
    flow, drifts = carried_to(current, Point(0, 0)), []
    # The furthest downstream goes first, and so makes room for the rest.
    for ship in sorted(free, key=lambda ship: -(ship.place.x * flow.x + ship.place.y * flow.y)):
        end = carried_to(current, ship.place)
        if not waters.dangers(setup, ship, (ship.place, end)) and not helm.fouled(
            setup.rules, ship, end, [*hulls.values()]
        ):
            hulls[ship.id] = replace(ship, at=end)
            drifts.append(Drift(ship.id, end))
    return drifts


def carry(play: IroncladPlay) -> None:
    """waters.current: in the End Phase. It can carry a ship off the table, or into an objective."""
    setup, current = play.setup, play.setup.conditions.current
    if current is None or not (drifts := _drifts(setup, play.state, current)):
        return
    why = setup.rules.cite("waters.current", "current")
    play.record(CarriedDownstream(current.towards, current.inches, tuple(drifts), explain=(why,)))
    for drift in drifts:
        ship: Vessel = get(play.state.units, drift.unit)
        if drift.to and ship.in_action:
            edge = setup.edge_left([drift.to])
            if edge:
                leave(play, ship, edge)
            objectives(setup.rules).after_move(play, ship.id, left_by=edge)
