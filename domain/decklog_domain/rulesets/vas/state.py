"""The position: ships, smoke, spotter planes and flights."""

from collections.abc import Sequence
from typing import TypeAlias

from msgspec import Struct
from msgspec.structs import replace

from decklog_domain.kit.arrivals import deployed
from decklog_domain.kit.campaign import tally
from decklog_domain.kit.names import slug
from decklog_domain.kit.play import Play
from decklog_domain.kit.setup import Placed
from decklog_domain.kit.state import Unit
from decklog_domain.kit.terrain import marooned
from decklog_domain.rulesets.fleet_action.campaign import as_it_starts
from decklog_domain.rulesets.fleet_action.state import FleetState, Ship, fresh_ship
from decklog_domain.rulesets.vas.stat_lines import VasLine
from decklog_domain.rulesets.vas.tables import FlightKind, VasSetup
from decklog_domain.table.point import Point

MOST_FLIGHTS = 40


class VasShip(Ship, frozen=True, kw_only=True):
    line: VasLine
    aircraft_left: int = 0
    submerged: bool = False
    just_dived: bool = False

    @property
    def is_submarine(self) -> bool:
        return self.line.submerged_speed is not None

    @property
    def deck_is_holed(self) -> bool:
        return any(critical.no_flights for critical in self.criticals)

    @property
    def on_surface(self) -> bool:
        return not self.submerged and self.status in ("in_action", "adrift")


class Spotter(Struct, frozen=True):
    """A plane that circles `over` an enemy ship until the end of `last_turn`."""

    side: str
    over: str
    last_turn: int


class Flight(Unit, frozen=True, kw_only=True):
    """A carrier's aircraft of one kind. It is lost at `strength` 0, and `armed` until it attacks."""

    carrier: str
    kind: FlightKind
    strength: int
    aloft: bool = False
    armed: bool = True

    @property
    def flying(self) -> bool:
        return self.aloft and self.strength > 0


class Smoke(Struct, frozen=True):
    """The track that a ship made smoke along this turn. It is empty with declared positions."""

    unit: str
    track: tuple[Point, ...]


class VasState(FleetState, frozen=True, kw_only=True):
    units: tuple[VasShip, ...]
    reserves: tuple[VasShip, ...] = ()
    spotters: tuple[Spotter, ...] = ()
    smoke: tuple[Smoke, ...] = ()
    flights: tuple[Flight, ...] = ()

    @property
    def named(self) -> tuple[Unit, ...]:
        return (*self.units, *self.flights)

    @property
    def actors(self) -> tuple[Unit, ...]:
        return self.flights if self.phase == "air" else self.units

    def spotter_of(self, side: str) -> Spotter | None:
        for spotter in self.spotters:
            if spotter.side == side:
                return spotter
        return None


VasPlay: TypeAlias = Play[VasSetup, VasState]


def _deployed(setup: VasSetup, placed: Placed[VasLine]) -> VasShip:
    line, rules = placed.line, setup.rules
    if line.submerged_speed is not None:
        line = replace(line, target=rules.submarines.target)
    ship = VasShip(
        **fresh_ship(setup, replace(placed, line=line)),
        crew_left=line.crew - line.starting_crew_lost,
        skeleton_at=line.crew // rules.crew.divisor if line.skeleton_at is None else line.skeleton_at,
        aircraft_left=line.aircraft,
        submerged=line.starts_submerged,
    )
    return as_it_starts(rules, ship)


def _flights(setup: VasSetup, ships: Sequence[VasShip]) -> tuple[Flight, ...]:
    flights: list[Flight] = []
    taken = {*setup.side_ids, *(ship.id for ship in ships)}
    for ship in ships:
        for kind, number in ship.line.flights:
            lost = number > getattr(ship.line, kind) - tally(ship.line.starting_spent)[kind]
            what = f"{kind.replace('_', ' ')} {number}"
            flight_id = slug(f"{ship.id[:18]} {what}", taken)
            taken.add(flight_id)
            flights.append(
                Flight(
                    id=flight_id,
                    name=f"{ship.name} {what}",
                    side=ship.side,
                    at=None,
                    heading=ship.heading,
                    carrier=ship.id,
                    kind=kind,
                    strength=0 if lost else setup.rules.air.of(kind).strength,
                )
            )
    return tuple(flights)


def check_scenario(setup: VasSetup, units: Sequence[Placed[VasLine]]) -> list[str]:
    problems = marooned(setup, units)
    for side in setup.sides:
        flights = sum(len(unit.line.flights) for unit in units if unit.side == side.id)
        if flights and setup.rules.carriers is None:
            problems.append(f"{side.name} has flights, but the tables have no `carriers`.")
        if flights > MOST_FLIGHTS:
            problems.append(f"{side.name} has {flights} flights, and {MOST_FLIGHTS} is the most for a side.")
    return problems


def start(setup: VasSetup, units: Sequence[Placed[VasLine]]) -> VasState:
    ships = tuple(_deployed(setup, placed) for placed in units)
    return deployed(setup, VasState(units=ships, flights=_flights(setup, ships), next_side=setup.sides[0].id), units)
