"""The position: the ships, the clock and the sealed plots."""

from collections.abc import Mapping, Sequence
from typing import Any, Literal, TypeAlias

from msgspec import Struct
from msgspec.structs import replace

from decklog_domain.kit.arrivals import deployed
from decklog_domain.kit.campaign import tally
from decklog_domain.kit.facts import Reason
from decklog_domain.kit.play import Play
from decklog_domain.kit.setup import Placed
from decklog_domain.kit.state import State, Unit
from decklog_domain.rulesets.cas.orders import Helm
from decklog_domain.rulesets.cas.stat_lines import ShipLine, Weapon
from decklog_domain.rulesets.cas.tables import CasSetup
from decklog_domain.rulesets.cas.terms import Depth, Hazard, Run, Sensor, Severity, Size, Table
from decklog_domain.table.edges import Edge
from decklog_domain.table.point import Point

Fate: TypeAlias = Literal["sunk", "blown_up", "capsized", "abandoned", "crushed", "lost_with_all_hands"]
TroubleKind: TypeAlias = Literal[
    "director",
    "mount",
    "light_aa",
    "sensor",
    "engineering",
    "bridge",
    "signals",
    "rudder",
    "switchboard",
    "planes",
    "broached",
    "deformation",
    "sinking",
]


LIGHT_AA_HIT = 25
"""The percentage of her light AA that a sheet counts as one critical."""


class Trouble(Struct, frozen=True):
    """What a critical has left behind.

    `part` says which director, weapon or sensor, or what the helm is doing. `amount` is mounts, levels of speed or a
    percentage of the light AA. It lasts until the clock reaches `until`, or for good.
    """

    kind: TroubleKind
    part: str = ""
    amount: int = 1
    until: int | None = None

    @property
    def rank(self) -> tuple[str, int, str, int]:
        return self.kind, self.until or 0, self.part, self.amount


class Hit(Struct, frozen=True):
    """A hit that waits for the turn's damage to be settled. `source` begins the purpose of each roll it causes."""

    source: str
    damage: int
    table: Table
    penetrated: bool = True
    floods: bool = False


class Datum(Struct, frozen=True):
    """Where a boat was, and on what heading, when the enemy last knew; and the clock then."""

    at: Point
    heading: int
    clock: int


class Ship(Unit, frozen=True, kw_only=True):
    """`weapon_ids` and `salvoes` follow the order of the line's weapons. Fires and floods run from worst to least.

    The enemy does not know where a `hidden` boat is. One that is `glimpsed` has just given herself away by attacking.
    """

    line: ShipLine
    weapon_ids: tuple[str, ...]
    salvoes: tuple[int | None, ...]
    speed: int
    depth: Depth
    charged: int
    depleted: int = 0
    damage: int = 0
    fires: tuple[Severity, ...] = ()
    floods: tuple[Severity, ...] = ()
    capsize_checks: int = 0
    troubles: tuple[Trouble, ...] = ()
    in_minefield: bool = False
    hits: tuple[Hit, ...] = ()
    fate: Fate | None = None
    left_by: Edge | None = None
    hidden: bool = False
    glimpsed: bool = False
    last_located: Datum | None = None

    @property
    def gone(self) -> bool:
        return self.fate is not None or self.left_by is not None

    @property
    def left(self) -> int:
        return self.line.points - self.damage

    @property
    def submerged(self) -> bool:
        return self.depth != "surface"

    @property
    def size(self) -> Size:
        """cas.submarine.surfaced: she counts as size D."""
        return "D" if self.line.submarine else self.line.size

    @property
    def weapons(self) -> Mapping[str, Weapon]:
        return self.line.armament

    @property
    def weapon_names(self) -> Mapping[str, str]:
        return {weapon_id: weapon.name for weapon_id, weapon in self.weapons.items()}

    def hazards(self, hazard: Hazard) -> tuple[Severity, ...]:
        return self.fires if hazard == "fire" else self.floods

    def lost(self, kind: TroubleKind, part: str | None = None) -> int:
        """How much of that is out of action; 0 if none is."""
        amount = 0
        for trouble in self.troubles:
            if trouble.kind == kind and (part is None or part == trouble.part):
                amount += trouble.amount
        return amount

    def mounts(self, weapon_id: str) -> int:
        fitted = self.line.armament[weapon_id].mounts
        return max(0, fitted - self.lost("mount", weapon_id)) if self.troubles else fitted

    def salvoes_left(self, weapon_id: str) -> int | None:
        return self.salvoes[self.weapon_ids.index(weapon_id)]

    def sensors(self, sensor: Sensor) -> int:
        fitted = self.line.sensors.count(sensor)
        return max(0, fitted - self.lost("sensor", sensor)) if fitted and self.troubles else fitted

    def directors(self, battery: str) -> int:
        fitted = self.line.main_directors if battery == "main" else self.line.aa_directors
        return max(0, fitted - self.lost("director", battery))

    @property
    def light_aa(self) -> int:
        """The percentage of her original light AA that is left."""
        fitted = "light_aa" in [weapon.role for weapon in self.line.weapons]
        return max(0, 100 - self.lost("light_aa")) if fitted else 0


class Spread(Struct, frozen=True):
    """Torpedoes in the water: so many `shots`, launched in that `turn` at a target that was `distance` away.

    `origin` is where they were launched from, and is null with declared positions. A club's `modifiers` and
    `damage_percent` are settled at the launch.
    """

    unit: str
    name: str
    side: str
    weapon: str
    target: str
    run: Run
    shots: int
    turn: int
    origin: Point | None
    distance: int
    modifiers: tuple[Reason, ...] = ()
    damage_percent: int = 100


class Undetected(Struct, frozen=True):
    """All that is known of a hidden boat."""

    id: str
    name: str
    side: str
    points: int
    damage: int
    value: int | None
    last_located: Datum | None
    starting_damage: int = 0


class SealedPlot(Struct, frozen=True):
    """`ships` is null for a reader who may not see it."""

    side: str
    ships: tuple[Helm, ...] | None


class Battle(State, frozen=True, kw_only=True):
    """`clock` counts the Tactical Turns gone by, which outruns `turns_played` once it has been moved on.

    The sides plot while `to_attack` is empty. `asked` is the side that wants the clock moved on. `undetected` is
    filled only in a view.
    """

    units: tuple[Ship, ...]
    reserves: tuple[Ship, ...] = ()
    undetected: tuple[Undetected, ...] = ()
    clock: int = 0
    plots: tuple[SealedPlot, ...] = ()
    asked: str | None = None
    to_attack: tuple[str, ...] = ()
    spreads: tuple[Spread, ...] = ()

    @property
    def names(self) -> dict[str, str]:
        return super().names | {boat.id: boat.name for boat in self.undetected}

    def afloat(self, side: str | None = None) -> list[Ship]:
        return [ship for ship in self.units if (side is None or side == ship.side) and not (ship.fate or ship.left_by)]

    def has_plotted(self, side: str) -> bool:
        return side in [plot.side for plot in self.plots]


CasPlay: TypeAlias = Play[CasSetup, Battle]


def starts_hidden(setup: CasSetup, placed: Placed[ShipLine]) -> bool:
    """cas.sonar.hidden: on a real table the players see to this themselves."""
    return setup.tracked and setup.rules.sonar is not None and placed.line.starting_depth != "surface"


def _old_troubles(line: ShipLine) -> tuple[Trouble, ...]:
    """cas.club.campaigns: `mount: forward-guns` is a kind and a part, and a hit on the light AA is a quarter of it."""
    troubles = []
    for word, count in tally(line.starting_criticals).items():
        kind: Any
        kind, _, part = word.partition(": ")
        troubles += [Trouble(kind, part, LIGHT_AA_HIT if kind == "light_aa" else 1)] * count
    return tuple(sorted(troubles, key=lambda trouble: trouble.rank))


def _launched(setup: CasSetup, placed: Placed[ShipLine]) -> Ship:
    line, spent = placed.line, tally(placed.line.starting_spent)
    return Ship(
        id=placed.id,
        name=line.name,
        side=placed.side,
        at=placed.at if setup.tracked else None,
        heading=placed.heading,
        line=line,
        weapon_ids=tuple(line.armament),
        salvoes=tuple(w.salvoes and w.salvoes - spent[key] for key, w in line.armament.items()),
        damage=line.starting_damage,
        troubles=_old_troubles(line),
        speed=(line.speed if line.starting_depth == "surface" else line.submerged_speed or 0) // 2,
        depth=line.starting_depth,
        charged=setup.rules.submarines.battery if line.submarine else 0,
        hidden=starts_hidden(setup, placed),
    )


def start(setup: CasSetup, units: Sequence[Placed[ShipLine]]) -> Battle:
    """cas.plot.speed: every ship begins at half speed."""
    return deployed(setup, Battle(units=tuple(_launched(setup, placed) for placed in units)), units)


def _without_hidden_boats(state: Battle, side: str | None) -> Battle:
    """cas.sonar.hidden"""
    hidden = [boat for boat in (*state.units, *state.reserves) if boat.hidden and boat.side != side]
    if not hidden:
        return state
    return replace(
        state,
        units=tuple([ship for ship in state.units if not ship.hidden or ship.side == side]),
        reserves=tuple([ship for ship in state.reserves if not ship.hidden or ship.side == side]),
        undetected=tuple(
            [
                Undetected(
                    b.id, b.name, b.side, b.line.points, b.damage, b.value, b.last_located, b.line.starting_damage
                )
                for b in hidden
            ]
        ),
    )


def view(setup: CasSetup, state: Battle, side: str | None) -> Battle:
    """cas.plot.secret: the others know only that a plot has been made."""
    if state.plots:
        state = replace(state, plots=tuple(p if p.side == side else SealedPlot(p.side, None) for p in state.plots))
    return _without_hidden_boats(state, side)


def audience(ship: Ship) -> tuple[str, ...] | None:
    """Who may read a fact that tells where she is: everyone (None), or her own side."""
    return (ship.side,) if ship.hidden else None
