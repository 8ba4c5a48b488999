"""Ships, and where the turn has got to."""

from collections.abc import Iterator
from typing import Any, Literal, TypeAlias, TypeVar

from msgspec import Struct

from decklog_domain.kit.setup import Placed
from decklog_domain.kit.state import State, Unit
from decklog_domain.rulesets.fleet_action.stat_lines import ShipLine, Weapon
from decklog_domain.rulesets.fleet_action.tables import Action, FleetSetup
from decklog_domain.table.point import Point

Phase: TypeAlias = Literal["initiative", "first_move", "movement", "air", "mines", "attack", "damage_control"]
"""`first_move` is the end of the Initiative Phase, when the winner chooses. The End Phase needs no order.

`air` and `mines` come between moving and firing, in a game that has flights or hidden mines.
"""

Status: TypeAlias = Literal["in_action", "adrift", "sunk", "exploded", "silenced", "withdrawn"]

MOST_FIRES = 20
MOST_CRITICALS = 30


class Mount(Struct, frozen=True, omit_defaults=True):
    """The weapon at the same place in the stat line: its id in orders, and the first turn when it may fire again."""

    id: str
    ready_on: int = 0
    spent: bool = False
    wrecked: bool = False


class Critical(Struct, frozen=True, omit_defaults=True):
    """What a critical hit does until it is repaired. `weapon` is the id of one that is out."""

    id: str
    name: str
    speed: int = 0
    to_hit: int = 0
    secondary_dice: int = 0
    flooding: int = 0
    no_turns: bool = False
    no_special_actions: bool = False
    weapon: str | None = None
    permanent: bool = False
    no_flights: bool = False


class Ship(Unit, frozen=True, kw_only=True):
    """`speed` is that of its last move. `crew_left` is null in a game that doesn't count crew.

    `attempted` is this turn's special action, and `action` is the same if its command roll succeeded.
    """

    status: Status = "in_action"
    speed: int = 0
    damage_left: int
    crippled_at: int
    crippled: bool = False
    crew_left: int | None = None
    skeleton_at: int = 0
    fires: int = 0
    criticals: tuple[Critical, ...] = ()
    mounts: tuple[Mount, ...]
    line: ShipLine
    attempted: Action | None = None
    action: Action | None = None

    @property
    def in_action(self) -> bool:
        return self.status == "in_action"

    @property
    def on_surface(self) -> bool:
        """Whether there is a hull to steer round, or to be caught in a blast."""
        return self.status in ("in_action", "adrift")

    @property
    def ashore(self) -> bool:
        """A battery on land doesn't move, takes no criticals, and is silenced where a ship would be sunk."""
        return False

    @property
    def through(self) -> bool:
        """Whether it has left by an edge that the ruleset's own scoring set for it."""
        return False

    @property
    def moved(self) -> int:
        """The inches that count when it is fired on."""
        return abs(self.speed)

    @property
    def skeleton_crew(self) -> bool:
        return self.crew_left is not None and self.crew_left <= self.skeleton_at

    @property
    def place(self) -> Point:
        """For a game with tracked positions."""
        assert self.at is not None
        return self.at

    def armament(self) -> Iterator[tuple[Mount, Weapon]]:
        return zip(self.mounts, self.line.weapons, strict=True)

    @property
    def weapon_names(self) -> dict[str, str]:
        return {mount.id: weapon.name for mount, weapon in self.armament()}

    def is_out(self, mount: Mount) -> bool:
        return mount.wrecked or any(critical.weapon == mount.id for critical in self.criticals)


class FleetState(State, frozen=True, kw_only=True):
    """`pending` are the ships yet to act in this phase. `next_side` goes next if it has one of them.

    `close` are the pairs of ships that the players have declared to be within a blast of each other.
    """

    units: tuple[Ship, ...]
    reserves: tuple[Ship, ...] = ()
    phase: Phase = "initiative"
    initiative: str | None = None
    next_side: str
    pending: tuple[str, ...] = ()
    close: tuple[tuple[str, str], ...] = ()

    @property
    def nominated(self) -> Any:
        """The ship that has declared a special action, and so must be the next to move."""
        for ship in self.units if self.phase == "movement" else ():
            if ship.attempted and ship.id in self.pending:
                return ship
        return None

    def has_pending(self, side: str) -> bool:
        return side in [each.side for each in self.actors if each.id in self.pending]

    @property
    def actors(self) -> tuple[Unit, ...]:
        """Those that can be pending in this phase."""
        return self.units


ShipT = TypeVar("ShipT", bound=Ship)


def enemies(units: tuple[ShipT, ...], side: str) -> list[ShipT]:
    return [ship for ship in units if ship.side != side and ship.status == "in_action"]


def fresh_ship(setup: FleetSetup, placed: Placed[Any]) -> dict[str, Any]:
    """The fields of a Ship as it is deployed."""
    line: ShipLine = placed.line
    return {
        "id": placed.id,
        "name": line.name,
        "side": placed.side,
        "at": placed.at if setup.tracked else None,
        "heading": placed.heading,
        "damage_left": line.damage,
        "crippled_at": line.damage // setup.rules.crippled.divisor if line.crippled_at is None else line.crippled_at,
        "mounts": tuple(Mount(mount) for mount in line.weapon_ids),
        "line": line,
    }
