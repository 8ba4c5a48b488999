"""The rules that can be called alone."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from decklog_domain.kit.dice import Dice
from decklog_domain.kit.ruleset import Procedure
from decklog_domain.kit.setup import Data
from decklog_domain.rulesets.fleet_action.procedures import CRITICAL, DESTRUCTION, TO_HIT
from decklog_domain.rulesets.ironclads.attack import exposes_wheel, roll_for_wheel
from decklog_domain.rulesets.ironclads.design import Hull, Ratings, rate
from decklog_domain.rulesets.ironclads.tables import Rules
from decklog_domain.table.arcs import Arc


class WheelHit(Data, frozen=True):
    """`arc` is the ship's own that the fire came from."""

    wheel: Literal["side", "stern"]
    arc: Arc
    damage: Annotated[int, Meta(ge=0, le=1000)]


class WheelOutcome(Struct, frozen=True):
    immobilised: bool


def _wheel(rules: Rules, hit: WheelHit, dice: Dice) -> WheelOutcome:
    at_risk = hit.damage > 0 and exposes_wheel([f"{hit.wheel}_wheel"], [hit.arc])
    return WheelOutcome(at_risk and roll_for_wheel(dice, "wheel", hit.damage)[1])


DESIGN = Procedure(
    "design",
    "A ship's ratings from its length, displacement, speed and armour. No dice.",
    Hull,
    Ratings,
    lambda rules, hull, dice: rate(rules, hull),
    {"length_ft": 179, "displacement": 987, "knots": 6, "armour_inches": 8, "laminated": True},
)
WHEEL = Procedure(
    "wheel",
    "Whether gunfire wrecks a paddle wheel. Dice: one, if that arc exposes the wheel and there was any damage.",
    WheelHit,
    WheelOutcome,
    _wheel,
    {"wheel": "side", "arc": "port", "damage": 3},
)
PROCEDURES = (DESIGN, WHEEL, TO_HIT, CRITICAL, DESTRUCTION)
