"""What happened."""

from typing import Literal

from decklog_domain.kit.arrivals import UnitArrived
from decklog_domain.kit.club import TargetEngaged
from decklog_domain.kit.facts import Fact, Movement, Shot, Wording
from decklog_domain.kit.objectives import AreasDeclared, ObjectiveAchieved
from decklog_domain.rulesets.cas.orders import Helm
from decklog_domain.rulesets.cas.state import Fate, Hit, Spread, Trouble
from decklog_domain.rulesets.cas.terms import Depth, Hazard, Severity, Table
from decklog_domain.table.edges import Edge
from decklog_domain.table.point import Point


class Plotted(Fact, frozen=True):
    """A side's plot, which only it and the umpire see."""

    side: str
    ships: tuple[Helm, ...]


class PlotSealed(Fact, frozen=True):
    """A side has plotted."""

    side: str


class PlotsRevealed(Fact, frozen=True):
    """Both plots are in, and the ships are about to move."""


class Moved(Movement, frozen=True):
    """A ship followed her plot. `charged` and `depleted` are a submarine's battery afterwards.

    An island that she was `stopped_by` cut her run short.
    """

    speed: int
    turn: int
    heading: int
    depth: Depth
    from_depth: Depth
    charged: int
    depleted: int
    in_minefield: bool
    stopped_by: str | None = None


class ShipLeft(Fact, frozen=True):
    """A ship left the table by her objective's edge."""

    unit: str
    edge: Edge


class BoatLocated(Fact, frozen=True):
    """A hidden submarine is shown. `finder` is the ship whose sonar found her, unless that is hidden too."""

    unit: str
    name: str
    by: Literal["sonar", "attack", "surfacing", "damage"]
    finder: str | None = None


class ContactLost(Fact, frozen=True):
    """No sonar holds a submerged submarine, and she is hidden from here on."""

    unit: str
    name: str


class AttacksCalled(Fact, frozen=True):
    """These sides are to declare their attacks."""

    sides: tuple[str, ...]


class Fired(Shot, frozen=True):
    """A weapon rolled a D100 for each mount, needing `needs` or less. A deep runner may then have `passed_under`."""

    weapon: str
    weapon_name: str
    distance: int | None
    needs: int
    faces: tuple[int, ...]
    passed_under: int
    struck: tuple[Hit, ...]


class TorpedoesLaunched(Fact, frozen=True):
    """A spread of torpedoes began its run."""

    spread: Spread
    weapon_name: str


class TorpedoesArrived(Fact, frozen=True):
    """A spread reached its target after that `distance`, and rolled a D100 for each mount, needing `needs` or less."""

    spread: Spread
    distance: int
    needs: int
    faces: tuple[int, ...]
    passed_under: int
    struck: tuple[Hit, ...]


class TorpedoesSpent(Fact, frozen=True):
    """A spread can no longer reach its target."""

    spread: Spread


class Collided(Fact, frozen=True):
    """A ship ended her move on the `other`, and is `struck` for it. The other has a fact of her own."""

    unit: str
    other: str
    closing_speed: int
    struck: Hit


class StruggleWentOn(Fact, frozen=True):
    """After the action, a ship that is burning or flooding has one more Intermediate Turn."""

    unit: str
    number: int


class AttacksMade(Fact, frozen=True):
    """A side has made all its attacks for the turn."""

    side: str


class MinefieldCrossed(Fact, frozen=True):
    """A ship rolled for mines."""

    unit: str
    chance: int
    face: int
    struck: tuple[Hit, ...]


class Damaged(Fact, frozen=True):
    """A ship lost damage points."""

    unit: str
    points: int
    left: int
    cause: Literal["hits", "critical", "magazine", "warhead", "fire", "flooding"]


class CriticalsCounted(Fact, frozen=True):
    """How many criticals the turn's damage caused."""

    unit: str
    face: int
    count: int


class CriticalRolled(Fact, frozen=True):
    """A roll on a critical hit table. Its effects are the facts that follow."""

    unit: str
    table: Table | Literal["torpedo_flooding"]
    total: int
    name: str
    outcome: Literal["effective", "not_penetrated", "nothing_there"]


class Impaired(Fact, frozen=True):
    """A critical put something out of action, for `turns` Tactical Turns or for good."""

    unit: str
    trouble: Trouble
    what: Wording
    turns: int | None


class Recovered(Fact, frozen=True):
    """A timed trouble is over. `what` is empty if another like it goes on."""

    unit: str
    trouble: Trouble
    what: Wording


class MagazineChecked(Fact, frozen=True):
    """The D10 for the magazine of a mount that was lost to an underwater hit."""

    unit: str
    face: int
    detonates: bool


class HazardStarted(Fact, frozen=True):
    """A fire or flood began. `now` is all of the ship's fires, or floods, and `percent` their total."""

    unit: str
    hazard: Hazard
    severity: Severity
    now: tuple[Severity, ...]
    percent: int
    out_of_hand: bool


class HazardsFought(Fact, frozen=True):
    """Each of a ship's fires, or floods, rolled for reduction."""

    unit: str
    hazard: Hazard
    before: tuple[Severity, ...]
    faces: tuple[int, ...]
    after: tuple[Severity | Literal["out"], ...]
    percent: int
    out_of_hand: bool


class CapsizeChecked(Fact, frozen=True):
    """A ship whose flooding stayed out of hand rolled to stay upright."""

    unit: str
    chance: int
    face: int


class BatteryDamaged(Fact, frozen=True):
    """A submarine lost a percentage of her battery, which leaves these cells."""

    unit: str
    percent: int
    charged: int
    depleted: int


class HullTested(Fact, frozen=True):
    """A deformed hull rolled against collapse for each zone below its limit."""

    unit: str
    chance: int
    faces: tuple[int, ...]


class PlanesChecked(Fact, frozen=True):
    """A submarine with damaged planes rolled to keep her depth."""

    unit: str
    chance: int
    face: int


class DepthForced(Fact, frozen=True):
    """A submarine was carried to a depth that she had not plotted, or held at one."""

    unit: str
    depth: Depth
    from_depth: Depth


class ShipLost(Fact, frozen=True):
    """A ship is out of the game."""

    unit: str
    fate: Fate


class ClockRequested(Fact, frozen=True):
    """One side wants to go to the next Intermediate Turn."""

    side: str


class ClockAdvanced(Fact, frozen=True):
    """One Tactical Turn went by, or more if both sides asked. They may have ended an Intermediate Turn."""

    turns: int
    minutes: int
    intermediate: bool


class TurnEnded(Fact, frozen=True):
    """The turn is over."""


class ShipAmended(Fact, frozen=True):
    """A ship as the umpire has corrected her."""

    unit: str
    at: Point | None
    heading: int
    speed: int
    depth: Depth
    damage: int
    fires: tuple[Severity, ...]
    floods: tuple[Severity, ...]
    capsize_checks: int
    troubles: tuple[Trouble, ...]
    fate: Fate | None


SECOND_FACTS = (
    Plotted,
    PlotSealed,
    PlotsRevealed,
    Moved,
    AttacksCalled,
    Fired,
    AttacksMade,
    MinefieldCrossed,
    Damaged,
    CriticalsCounted,
    CriticalRolled,
    Impaired,
    Recovered,
    MagazineChecked,
    HazardStarted,
    HazardsFought,
    CapsizeChecked,
    BatteryDamaged,
    HullTested,
    PlanesChecked,
    DepthForced,
    ShipLost,
    ClockRequested,
    ClockAdvanced,
    TurnEnded,
    ShipAmended,
    ShipLeft,
    BoatLocated,
    ContactLost,
    ObjectiveAchieved,
    AreasDeclared,
    UnitArrived,
)
FACTS = (*SECOND_FACTS, TorpedoesLaunched, TorpedoesArrived, TorpedoesSpent, Collided, StruggleWentOn, TargetEngaged)
