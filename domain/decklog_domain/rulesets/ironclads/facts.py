"""The facts that are this game's own."""

from typing import Literal, TypeAlias

from msgspec import Struct

from decklog_domain.kit.facts import Fact, Shot
from decklog_domain.rulesets.fleet_action.state import Critical
from decklog_domain.rulesets.ironclads.tables import Ground
from decklog_domain.table.arcs import Arc
from decklog_domain.table.edges import Edge
from decklog_domain.table.point import Point

Explosive: TypeAlias = Literal["spar_torpedo", "backlash", "contact_mine", "shore_mine"]


class StoppedShort(Fact, frozen=True):
    """A ship's move was cut short, and it lost its way: by running `aground`, or else against another hull."""

    unit: str
    aground: Ground | None


class RefloatAttempted(Fact, frozen=True):
    """A ship that was aground tried to get off."""

    unit: str
    face: int
    command: int
    needs: int
    afloat: bool


class MinesCrossed(Fact, frozen=True):
    """A ship was over the mines that are fired from the shore."""

    unit: str


class PassageForced(Fact, frozen=True):
    """A ship left by the edge that the scenario set for its side."""

    unit: str
    edge: Edge


class RamAttempted(Shot, frozen=True):
    """A ship made its command check to ram, on that arc of the target. `hits` is 1 if it struck home."""

    aspect: Arc
    closing_speed: int
    face: int
    needs: int


class ChargeTried(Fact, frozen=True):
    """A die was rolled for an explosive under `target`. `unit` is whoever used it up, if anyone did."""

    unit: str | None
    target: str
    charge: Explosive
    face: int
    needs: int
    went_off: bool


class HullBreached(Fact, frozen=True):
    """A ship took damage below the waterline, where armour is no help."""

    unit: str
    damage: int


class FloodingStarted(Fact, frozen=True):
    """A ship with Low Freeboard began to flood."""

    unit: str
    lasting: Critical


class FiresStarted(Fact, frozen=True):
    """Shell set a wooden hull alight."""

    unit: str
    fires: int


class WheelTested(Fact, frozen=True):
    """One attacker's gunfire did that much damage from where it could reach a paddle wheel."""

    unit: str
    damage: int
    face: int
    immobilised: bool


class Drift(Struct, frozen=True):
    """`to` is null with declared positions, where the players move the model."""

    unit: str
    to: Point | None


class CarriedDownstream(Fact, frozen=True):
    """The current carried these ships so many inches towards that edge."""

    towards: Edge
    inches: int
    drifts: tuple[Drift, ...]


class MinesLaid(Fact, frozen=True):
    """A side chose the sites that hold its hidden mines. `names` are theirs."""

    side: str
    sites: tuple[int, ...]
    names: tuple[str, ...]


class SitesCrossed(Fact, frozen=True):
    """A ship crossed these sites, where the enemy may have hidden mines."""

    unit: str
    sites: tuple[int, ...]


class SiteRevealed(Fact, frozen=True):
    """Both sides now know whether that site is `mined`."""

    site: int
    name: str
    mined: bool


class VesselAmended(Fact, frozen=True):
    """What an umpire's amendment leaves of the troubles that only this game has."""

    unit: str
    aground: Ground | None
    immobilised: bool
    spar_rigged: bool
    mines_left: int


AMENDABLE = ("aground", "immobilised", "spar_rigged", "mines_left")
