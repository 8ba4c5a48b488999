"""The position: ships, smoke and spotter planes."""

from collections.abc import Sequence
from typing import TypeAlias

from msgspec import Struct
from msgspec.structs import replace

from decklog_domain.kit.arrivals import deployed
from decklog_domain.kit.play import Play
from decklog_domain.kit.setup import Placed
from decklog_domain.rulesets.fleet_action.state import FleetState, Ship, fresh_ship
from decklog_domain.rulesets.vas.stat_lines import VasLine
from decklog_domain.rulesets.vas.tables import Action, VasSetup
from decklog_domain.table.point import Point


class VasShip(Ship, frozen=True, kw_only=True):
    """`attempted` is this turn's special action, and `action` is the same if its command roll succeeded."""

    line: VasLine
    attempted: Action | None = None
    action: Action | None = None
    aircraft_left: int = 0
    submerged: bool = False
    just_dived: bool = False

    @property
    def is_submarine(self) -> bool:
        return self.line.submerged_speed is not None

    @property
    def on_surface(self) -> bool:
        return not self.submerged and self.status in ("in_action", "adrift")


class Spotter(Struct, frozen=True):
    """A plane that circles `over` an enemy ship until the end of `last_turn`."""

    side: str
    over: str
    last_turn: int


class Smoke(Struct, frozen=True):
    """The track that a ship made smoke along this turn. It is empty with declared positions."""

    unit: str
    track: tuple[Point, ...]


class VasState(FleetState, frozen=True, kw_only=True):
    units: tuple[VasShip, ...]
    reserves: tuple[VasShip, ...] = ()
    spotters: tuple[Spotter, ...] = ()
    smoke: tuple[Smoke, ...] = ()

    def spotter_of(self, side: str) -> Spotter | None:
        return next((spotter for spotter in self.spotters if spotter.side == side), None)

    @property
    def nominated(self) -> VasShip | None:
        """The ship that has declared a special action, and so must be the next to move."""
        for ship in self.units if self.phase == "movement" else ():
            if ship.attempted and ship.id in self.pending:
                return ship
        return None


VasPlay: TypeAlias = Play[VasSetup, VasState]


def _deployed(setup: VasSetup, placed: Placed[VasLine]) -> VasShip:
    line, rules = placed.line, setup.rules
    if line.submerged_speed is not None:
        line = replace(line, target=rules.submarines.target)
    return VasShip(
        **fresh_ship(setup, replace(placed, line=line)),
        crew_left=line.crew,
        skeleton_at=line.crew // rules.crew.divisor if line.skeleton_at is None else line.skeleton_at,
        aircraft_left=line.aircraft,
        submerged=line.starts_submerged,
    )


def start(setup: VasSetup, units: Sequence[Placed[VasLine]]) -> VasState:
    ships = tuple(_deployed(setup, placed) for placed in units)
    return deployed(VasState(units=ships, next_side=setup.sides[0].id), units)
