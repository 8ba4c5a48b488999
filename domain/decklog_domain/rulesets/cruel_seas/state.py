"""The position."""

from typing import Literal, TypeAlias

from msgspec import Struct

from decklog_domain.kit.play import Play
from decklog_domain.kit.state import State, Unit
from decklog_domain.rulesets.cruel_seas.stat_lines import CraftLine, Weapon
from decklog_domain.rulesets.cruel_seas.tables import Waters
from decklog_domain.table.edges import Edge
from decklog_domain.table.point import Point

Status: TypeAlias = Literal["fighting", "wrecked", "sunk", "captured", "shot_down", "expended", "left"]
IN_PLAY = ("fighting", "wrecked")
Phase: TypeAlias = Literal["draw", "move", "action", "torpedoes"]


class Trouble(Struct, frozen=True):
    """A critical that lasts until it is mended. `speed` is the percentage lost; `weapons` are mounts, from 1."""

    name: str
    speed: int
    steering: bool
    weapons: tuple[int, ...]


class Craft(Unit, frozen=True, kw_only=True):
    """A vessel or an aircraft. Unless it is `seen`, the enemy has only a marker for it."""

    line: CraftLine
    speed: int
    seen: bool
    loaded: int
    reloads: int
    bombs: int
    status: Status = "fighting"
    left_by: Edge | None = None
    came_from: Point | None = None
    damage_taken: int = 0
    repaired: int = 0
    fires: int = 0
    troubles: tuple[Trouble, ...] = ()
    bridge_hit: bool = False
    crew_hit: bool = False
    rescued: bool = False
    # Anyone can tell these two from the public rolls, so they may decide which dice a marker rolls.
    ever_hit: bool = False
    launched: int = 0
    # In this turn.
    turned: bool = False
    fired: bool = False
    under_fire: bool = False

    @property
    def damage(self) -> int:
        return self.damage_taken - self.repaired

    @property
    def excess(self) -> int:
        return self.damage - self.line.hull

    @property
    def in_play(self) -> bool:
        return self.status in IN_PLAY

    @property
    def lost(self) -> bool:
        return self.status != "fighting" and self.status != "left"

    @property
    def weapon_names(self) -> dict[str, str]:
        return {f"mount-{number}": weapon.name for number, weapon in enumerate(self.line.weapons, 1)}

    @property
    def guns(self) -> dict[int, Weapon]:
        """The mounts that still work, by number."""
        if not self.troubles:
            return dict(enumerate(self.line.weapons, 1))
        out = [number for trouble in self.troubles for number in trouble.weapons]
        return {number: weapon for number, weapon in enumerate(self.line.weapons, 1) if number not in out}


class Marker(Struct, frozen=True):
    """All that is known of a craft out of sight."""

    id: str
    side: str
    at: Point | None
    heading: int


class Torpedo(Struct, frozen=True):
    """`due` while it has still to run for the die just drawn. `leaving` is its launcher, until its first run.

    It has made that many `runs`, and can't strike a vessel that it has `missed`.
    """

    id: str
    side: str
    at: Point | None
    heading: int
    leaving: str | None
    due: bool = False
    runs: int = 0
    missed: tuple[str, ...] = ()


class Swimmer(Struct, frozen=True):
    """The pilot of an explosive boat, who goes by the boat's id."""

    id: str
    side: str
    at: Point | None


class Beam(Struct, frozen=True):
    """A searchlight that is lit. It `holds` its target until that gets out of reach."""

    unit: str
    target: str
    holds: bool = True


class Gap(Struct, frozen=True, order=True):
    """The distance between two enemies when the players last measured it. `first` is the lesser id."""

    first: str
    second: str
    distance: int


class Sea(State, frozen=True, kw_only=True):
    """Only craft are secret. `markers` is filled only in a view, `gaps` and `lit` only with declared positions."""

    units: tuple[Craft, ...]
    reserves: tuple[Craft, ...] = ()
    markers: tuple[Marker, ...] = ()
    phase: Phase = "draw"
    drawn: str | None = None
    active: str | None = None
    activated: tuple[str, ...] = ()
    torpedo_die_drawn: bool = False
    torpedoes: tuple[Torpedo, ...] = ()
    swimmers: tuple[Swimmer, ...] = ()
    beams: tuple[Beam, ...] = ()
    starshells: tuple[Point | None, ...] = ()
    lit: tuple[str, ...] = ()
    gaps: tuple[Gap, ...] = ()

    def enemies_of(self, side: str) -> list[Craft]:
        return [craft for craft in self.units if craft.side != side and craft.status in IN_PLAY]

    def contacts_of(self, side: str) -> list[Craft | Marker]:
        """Every enemy on the table, seen or not."""
        return [*self.enemies_of(side), *(marker for marker in self.markers if marker.side != side)]

    def yet_to_act(self, side: str | None) -> list[Craft]:
        return [
            craft
            for craft in self.units
            if craft.side == side and craft.status in IN_PLAY and craft.id not in self.activated
        ]


Game: TypeAlias = Play[Waters, Sea]


def called(contact: Craft | Marker) -> str:
    """What the enemy may call it."""
    return contact.name if isinstance(contact, Craft) and contact.seen else f"contact {contact.id}"


def audience(craft: Craft) -> tuple[str, ...] | None:
    """Who may read a fact that tells of this craft's identity or state: everyone (None), or its own side."""
    return None if craft.seen else (craft.side,)
