"""What happens in every fleet action."""

from typing import Literal

from msgspec import Struct

from decklog_domain.kit.facts import Fact, Movement, Reason, Shot
from decklog_domain.rulesets.fleet_action.state import Critical, Mount, Phase, Status
from decklog_domain.rulesets.fleet_action.tables import Action
from decklog_domain.table.point import Point


class InitiativeRoll(Struct, frozen=True):
    side: str
    faces: tuple[int, ...]
    modifiers: tuple[Reason, ...]
    total: int


class InitiativeRolled(Fact, frozen=True):
    """Both sides rolled for the initiative. A tie has no winner, and is rolled again."""

    rolls: tuple[InitiativeRoll, ...]
    winner: str | None


class PhaseBegan(Fact, frozen=True):
    """A phase began in which these ships have something to do."""

    phase: Phase
    first: str
    ships: tuple[str, ...]


class SpecialActionAttempted(Fact, frozen=True):
    """A ship made its command roll. `face` is null where its Command made success certain."""

    unit: str
    action: Action
    face: int | None
    command: int
    needs: int
    succeeded: bool


class ShipMoved(Movement, frozen=True):
    """A ship moved. `turns` are degrees to starboard; `close_to` is declared by the players."""

    speed: int
    turns: tuple[int, ...]
    heading: int
    close_to: tuple[str, ...] = ()


class ShipsPassed(Fact, frozen=True):
    """These ships did nothing in this phase."""

    ships: tuple[str, ...]
    phase: Phase


class Volley(Struct, frozen=True, omit_defaults=True):
    """One throw of attack dice, and the second die of each 6 where more than 6 is needed."""

    dice: Literal["attack", "misses", "hits"]
    faces: tuple[int, ...]
    past_six: tuple[int, ...]
    hits: int


class WeaponFired(Shot, frozen=True):
    """A weapon rolled to hit a ship whose Target is `rating`. `mount` is the weapon as it is afterwards."""

    weapon: str
    mount: Mount
    rating: int
    needs: int
    volleys: tuple[Volley, ...]


class DamageRolled(Fact, frozen=True):
    """Damage dice were rolled against a ship's armour, and then a check for a critical on each solid hit."""

    unit: str
    armour: int
    faces: tuple[int, ...]
    glancing: int
    solid: int
    checks: tuple[int, ...]
    criticals: int
    damage: int
    crew: int


class CriticalHit(Fact, frozen=True):
    """A result on the critical chart. `weapon` names one that it puts out."""

    unit: str
    roll: int
    name: str
    damage: int
    crew: int
    fires: int
    lasting: Critical | None
    weapon: str | None = None


class ShipCrippled(Fact, frozen=True):
    """A ship was crippled, and rolled for each turret. `wrecked` are the ids of those lost, and `weapons` the names."""

    unit: str
    faces: tuple[int, ...]
    wrecked: tuple[str, ...]
    weapons: tuple[str, ...]


class CrewDepleted(Fact, frozen=True):
    """A ship is down to a skeleton crew."""

    unit: str


class ShipLost(Fact, frozen=True):
    """A ship is out of the game. `roll` is its roll on the destruction table, if it made one."""

    unit: str
    status: Status
    roll: int | None


class BlastFelt(Fact, frozen=True):
    """A ship was close to one that exploded."""

    unit: str
    source: str


class RepairAttempted(Fact, frozen=True):
    """A damage control roll on a fire, or on the critical with that id."""

    unit: str
    critical: str | None
    name: str
    face: int
    command: int
    needs: int
    repaired: bool


class DamageSpread(Fact, frozen=True):
    """Fires and flooding took their toll in the End Phase."""

    unit: str
    fires: int
    flooding: int
    damage: int
    crew: int


class TurnEnded(Fact, frozen=True):
    """The End Phase is over."""

    turn: int


class ShipAmended(Fact, frozen=True):
    """A ship as the umpire's amendment leaves it."""

    unit: str
    status: Status
    damage_left: int
    crew_left: int | None
    crippled: bool
    fires: int
    criticals: tuple[Critical, ...]
    mounts: tuple[Mount, ...]
    at: Point | None
    heading: int
