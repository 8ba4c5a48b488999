"""What happens in a skirmish. A `distance` is in thousandths of an inch."""

from decklog_domain.kit.arrivals import UnitArrived
from decklog_domain.kit.club import TargetEngaged
from decklog_domain.kit.facts import Fact, Movement, Shot, Wording
from decklog_domain.kit.objectives import AreasDeclared, ObjectiveAchieved
from decklog_domain.rulesets.skirmish.state import Nerve, Pace
from decklog_domain.table.edges import Edge
from decklog_domain.table.point import Point


class TieRolled(Fact, frozen=True):
    """A die settled which side opens the game."""

    face: int
    winner: str
    loser: str


class InitiativeModified(Fact, frozen=True):
    """From this turn, a club's own modifiers add that much to a unit's initiative."""

    unit: str
    bonus: int


class UnitActivated(Fact, frozen=True):
    """A unit's turn to act came."""

    unit: str
    side: str
    initiative: int


class ActivationEnded(Fact, frozen=True):
    """A unit has done all that it will this turn."""

    unit: str


class StoodTo(Fact, frozen=True):
    """A unit went on overwatch."""

    unit: str


class UnitMoved(Movement, frozen=True):
    """A unit moved, and ended on that objective or on none. With declared positions `distance` is null."""

    pace: Pace
    heading: int
    distance: int | None
    objective: int | None
    objective_name: str | None


class UnitLeft(Fact, frozen=True):
    """A unit left the table by its objective's edge."""

    unit: str
    edge: Edge


class Embarked(Fact, frozen=True):
    """A squad boarded a transport."""

    unit: str
    transport: str


class Disembarked(Fact, frozen=True):
    """A squad got off a transport, to move from there."""

    unit: str
    transport: str


class BailedOut(Fact, frozen=True):
    """A squad left a transport that was lost, and rolled on the fire table for its own `casualties`."""

    unit: str
    transport: str
    face: int
    casualties: int


class OverwatchCalled(Fact, frozen=True):
    """That side must say which of its units on overwatch saw the move."""

    unit: str
    side: str


class OverwatchAnswered(Fact, frozen=True):
    """That many units on overwatch had the moving unit in sight and range."""

    unit: str
    sightings: int


class GrenadeThrown(Fact, frozen=True):
    """A unit used up a grenade."""

    unit: str
    left: int


class TableRolled(Shot, frozen=True):
    """A roll on the fire table. `hits` are casualties, which come off when the turn ends."""

    firers: int
    shift: int
    face: int


class VolleyFired(TableRolled, frozen=True):
    """A unit fired its small arms, in its own activation or from overwatch."""

    distance: int
    overwatch: bool


class MeleeFought(TableRolled, frozen=True):
    """One side's blows in a melee."""

    defending: bool


class BurstStruck(TableRolled, frozen=True):
    """A burst caught a unit, friend or foe."""


class ShellLanded(Shot, frozen=True):
    """A round came down `drift` from its target, on the bearing `direction`. `hits` is 1 if it did not deviate.

    The `distance` that it was fired over is given only where a club's own modifiers may ask about it.
    """

    firers: int
    rolls: tuple[int, ...]
    results: tuple[str, ...]
    drift: int
    direction: int | None
    at: Point | None
    distance: int = 0


class BurstCleared(Fact, frozen=True):
    """A burst has done its work on that many units."""

    caught: int


class CasualtiesRemoved(Fact, frozen=True):
    """The turn's casualties came off a unit."""

    unit: str
    lost: int
    left: int


class OfficerRisked(Fact, frozen=True):
    """A die told whether the officer was among the casualties."""

    unit: str
    face: int
    falls_on: int
    killed: bool


class MoraleTested(Fact, frozen=True):
    """A unit that took casualties tested its morale."""

    unit: str
    needs: int
    total: int
    nerve: Nerve


class RallyTried(Fact, frozen=True):
    """A pinned unit tried to rally."""

    unit: str
    needs: int
    total: int
    nerve: Nerve


class TurnEnded(Fact, frozen=True):
    """Every unit has acted, and the casualties are off."""

    turn: int


class UnitAmended(Fact, frozen=True):
    """The umpire set a unit's state; `changes` says in words what differs."""

    unit: str
    changes: tuple[Wording, ...]
    figures: int
    casualties: int
    officer_alive: bool
    grenades: int
    nerve: Nerve
    standing_to: bool
    objective: int | None
    at: Point | None
    heading: int


AMENDED = ("figures", "casualties", "officer_alive", "grenades", "nerve", "standing_to", "objective", "at", "heading")
"""The fields that UnitAmended copies to its unit."""

SECOND_FACTS = (
    TieRolled,
    UnitActivated,
    ActivationEnded,
    StoodTo,
    UnitMoved,
    OverwatchCalled,
    OverwatchAnswered,
    GrenadeThrown,
    VolleyFired,
    MeleeFought,
    BurstStruck,
    ShellLanded,
    BurstCleared,
    CasualtiesRemoved,
    OfficerRisked,
    MoraleTested,
    RallyTried,
    TurnEnded,
    UnitAmended,
    UnitLeft,
    Embarked,
    Disembarked,
    BailedOut,
    ObjectiveAchieved,
    AreasDeclared,
    UnitArrived,
)
FACTS = (*SECOND_FACTS, InitiativeModified, TargetEngaged)
