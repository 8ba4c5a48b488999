"""The position of a skirmish."""

from typing import Literal, TypeAlias

from msgspec import Struct

from decklog_domain.kit.play import Play
from decklog_domain.kit.state import State, Unit
from decklog_domain.rulesets.skirmish.tables import SkirmishSetup
from decklog_domain.rulesets.skirmish.troops import Troops
from decklog_domain.table.point import Point

Pace: TypeAlias = Literal["tactical", "normal", "rapid"]
PACES: tuple[Pace, ...] = ("tactical", "normal", "rapid")
Nerve: TypeAlias = Literal["steady", "pinned", "routed"]


class Squad(Unit, frozen=True, kw_only=True):
    """Any unit, a vehicle included. `casualties` are this turn's, and are still among its `figures`.

    `pace`, `standing_to` and `shell_at` tell of its latest activation, and last until its next. It may be `aboard` a
    transport, or have `left` the table for an objective. It has `fought` those enemies hand to hand in this turn. House
    rules may give it an `initiative_bonus`.
    """

    line: Troops
    figures: int
    casualties: int
    officer_alive: bool
    grenades: int
    nerve: Nerve
    objective: int | None
    activated: bool
    pace: Pace | None
    standing_to: bool
    shell_at: Point | None
    aboard: str | None = None
    left: bool = False
    fought: tuple[str, ...] = ()
    initiative_bonus: int = 0

    @property
    def in_action(self) -> bool:
        return self.figures > 0 and self.nerve != "routed" and not self.left

    @property
    def exposed(self) -> bool:
        """skirmish.vehicles.transport: passengers neither fire nor are fired on."""
        return not self.aboard and self.in_action

    @property
    def grade(self) -> int:
        return self.line.officer if self.officer_alive else 0

    @property
    def initiative(self) -> int:
        """skirmish.activation.initiative: a living officer adds his grade to the unit's own."""
        return self.line.initiative + self.grade + self.initiative_bonus

    @property
    def place(self) -> Point:
        """Where it stands, in a tracked game."""
        assert self.at is not None
        return self.at


class Burst(Struct, frozen=True):
    """A round of high explosive that has landed."""

    unit: str
    target: str
    firers: int
    on_target: bool
    distance: int = 0


class SkirmishState(State, frozen=True, kw_only=True):
    """`active` is the unit in mid-activation, and `loses_ties` the side that activated last.

    With declared positions, `overwatch_due` and `burst` wait for the players to look at their table.
    """

    units: tuple[Squad, ...]
    reserves: tuple[Squad, ...] = ()
    active: str | None = None
    loses_ties: str | None = None
    overwatch_due: bool = False
    burst: Burst | None = None

    def enemies_of(self, unit: Squad) -> list[Squad]:
        return [other for other in self.units if other.side != unit.side and other.exposed]

    def passengers_of(self, transport: Squad) -> list[Squad]:
        return [unit for unit in self.units if unit.aboard == transport.id and unit.in_action]

    def has_moved(self, unit: Squad) -> bool:
        """Whether it has moved in the activation that it is now taking."""
        return self.active == unit.id and unit.pace is not None


Skirmish: TypeAlias = Play[SkirmishSetup, SkirmishState]
