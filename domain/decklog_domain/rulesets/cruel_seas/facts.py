"""What happens. A fact that tells of a marker's identity or state is recorded for its own side alone."""

from typing import Literal, TypeAlias

from msgspec import Struct

from decklog_domain.kit.arrivals import UnitArrived
from decklog_domain.kit.club import TargetEngaged
from decklog_domain.kit.facts import Fact, Movement, Shot
from decklog_domain.kit.objectives import AreasDeclared, ObjectiveAchieved
from decklog_domain.rulesets.cruel_seas.state import Gap, Status, Torpedo, Trouble
from decklog_domain.rulesets.cruel_seas.tables import Crew
from decklog_domain.table.edges import Edge
from decklog_domain.table.point import Point


class DieDrawn(Fact, frozen=True):
    """A side's die came out of a bag of `out_of` dice."""

    side: str
    out_of: int


class TorpedoDieDrawn(Fact, frozen=True):
    """The torpedoes' die came out of the bag."""

    running: int


class DieSetAside(Fact, frozen=True):
    """An amendment left the drawn die with no craft to activate."""

    side: str


class Moved(Movement, frozen=True):
    """A craft moved. A marker's track holds only its two ends."""

    heading: int
    speed: int
    turned: bool
    lit: bool


class MarkerMoved(Movement, frozen=True):
    """What everyone knows of a move by a craft out of sight."""

    heading: int


class RanAground(Fact, frozen=True):
    """A vessel was brought up short by the land."""

    unit: str


class Collided(Fact, frozen=True):
    """A vessel ran into the `other`, and came to rest short of it."""

    unit: str
    other: str


class LeftTable(Fact, frozen=True):
    """A craft left the action for good."""

    unit: str
    edge: Edge


class RangesMeasured(Fact, frozen=True):
    """The players measured between enemies on their own table."""

    gaps: tuple[Gap, ...]


class Sighted(Fact, frozen=True):
    """A marker gave way to its craft."""

    unit: str
    name: str


class LostFromSight(Fact, frozen=True):
    """A craft became a marker again."""

    unit: str
    name: str


class SearchlightShone(Fact, frozen=True):
    """Both ends of the beam are illuminated until the turn ends."""

    unit: str
    target: str


class BeamLost(Fact, frozen=True):
    """The target of a searchlight got out of its reach. The light itself still shows."""

    unit: str
    target: str


class StarshellBurst(Fact, frozen=True):
    """A patch of sea is illuminated until the turn ends. `lit` is what the players found in it on their own table."""

    unit: str
    target: str
    at: Point | None
    lit: tuple[str, ...]


class GunFired(Shot, frozen=True):
    """One mount fired, needing `needs` or less on a D10."""

    weapon: str
    needs: int
    roll: int


class MarkerFired(Shot, frozen=True):
    """What everyone knows of a shot from a craft out of sight."""


class BombDropped(Shot, frozen=True):
    """An aircraft bombed a vessel that it passed over, needing `needs` or less on a D10."""

    needs: int
    roll: int


class ProjectorFired(Shot, frozen=True):
    """A vessel met an attacking aircraft with its PAC or Holman Projector."""

    projector: Literal["pac", "holman"]
    needs: int
    roll: int
    mishap: bool


class TorpedoLaunched(Fact, frozen=True):
    """A torpedo entered the water."""

    unit: str
    torpedo: Torpedo


class TorpedoRan(Fact, frozen=True):
    """A torpedo struck no vessel. It is `gone` if it reached the land or the edge."""

    torpedo: str
    at: Point | None
    gone: bool


class TorpedoCrossed(Fact, frozen=True):
    """A torpedo crossed a vessel's hull, needing `needs` or less on a D10 to strike it."""

    torpedo: str
    target: str
    needs: int
    roll: int


class TorpedoStruck(Fact, frozen=True):
    """A torpedo met a vessel."""

    torpedo: str
    target: str
    roll: int
    dud: bool


class MinefieldCrossed(Fact, frozen=True):
    """A vessel passed through a minefield."""

    unit: str
    field: str
    rolls: tuple[int, ...]
    struck: bool


class BoatExpended(Shot, frozen=True):
    """An explosive boat struck, leaving its pilot in the water where the run began."""

    name: str
    roll: int
    swimmer_at: Point | None


class Critical(Struct, frozen=True, omit_defaults=True):
    """One result on the critical chart. If it is `stopped_by` something, it has no effects."""

    roll: int
    name: str
    stopped_by: Literal["size", "armour"] | None = None
    armour_roll: int | None = None
    damage: int = 0
    fires: int = 0
    bridge: bool = False
    crew: bool = False
    trouble: Trouble | None = None


class Damaged(Fact, frozen=True):
    """One hit and all its criticals. `points` includes their damage."""

    unit: str
    faces: tuple[int, ...]
    points: int
    hull_left: int
    criticals: tuple[Critical, ...]


class DamageFeigned(Fact, frozen=True):
    """The dice of a hit and of that many criticals were rolled only to keep a marker's secret."""

    unit: str
    criticals: int


class Wrecked(Fact, frozen=True):
    """A vessel has no hull points left. It is shown to everyone from now on."""

    unit: str
    excess: int


class ShotDown(Fact, frozen=True):
    """An aircraft has no hull points left."""

    unit: str


class Scuttled(Fact, frozen=True):
    """A wreck's crew added to its excess damage."""

    unit: str
    roll: int
    excess: int


class SinkingTested(Fact, frozen=True):
    """A wreck sinks on 2D6 of its excess damage or less."""

    unit: str
    rolls: tuple[int, ...]
    excess: int
    sinks: bool


class BoardingTried(Fact, frozen=True):
    """A wreck is captured on 2D6 above its excess damage."""

    unit: str
    target: str
    rolls: tuple[int, ...]
    excess: int
    captured: bool


class Rescued(Fact, frozen=True):
    """A vessel picked up a wreck's survivors, or an explosive boat's pilot."""

    unit: str
    crew_of: str
    swimmer: bool


class Repair(Struct, frozen=True):
    """A skill test, and what it put right: hull points, and a fire or else the oldest lasting critical."""

    needs: int
    roll: int
    points: int
    fire_out: bool
    mended: str | None


class DamageControlled(Fact, frozen=True):
    """The end of a damaged craft's activation: any repair, and then what its fires burned."""

    unit: str
    repair: Repair | None
    burned: int


class ReloadTested(Fact, frozen=True):
    """A try at reloading a tube. `needs` is null where the die was rolled only to keep a marker's secret."""

    unit: str
    needs: int | None
    roll: int
    reloaded: bool


class ActivationEnded(Fact, frozen=True):
    """A craft is done for the turn."""

    unit: str


class TurnEnded(Fact, frozen=True):
    """The bag is empty, and the lights go out."""

    turn: int


class CraftAmended(Fact, frozen=True):
    """A craft as the umpire has set it."""

    unit: str
    status: Status
    damage: int
    fires: int
    troubles: tuple[Trouble, ...]
    bridge_hit: bool
    crew_hit: bool
    crew: Crew
    speed: int
    at: Point | None
    heading: int


AnyFact: TypeAlias = (
    DieDrawn
    | TorpedoDieDrawn
    | DieSetAside
    | Moved
    | MarkerMoved
    | RanAground
    | LeftTable
    | RangesMeasured
    | Sighted
    | LostFromSight
    | SearchlightShone
    | StarshellBurst
    | GunFired
    | MarkerFired
    | BombDropped
    | ProjectorFired
    | TorpedoLaunched
    | TorpedoRan
    | TorpedoCrossed
    | TorpedoStruck
    | MinefieldCrossed
    | BoatExpended
    | Damaged
    | DamageFeigned
    | Wrecked
    | ShotDown
    | Scuttled
    | SinkingTested
    | BoardingTried
    | Rescued
    | DamageControlled
    | ReloadTested
    | ActivationEnded
    | TurnEnded
    | CraftAmended
    | ObjectiveAchieved
    | AreasDeclared
    | UnitArrived
    | Collided
    | BeamLost
    | TargetEngaged
)
