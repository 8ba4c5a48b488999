"""Rules that can be called alone, by a player at a real table or an author trying out a chart."""

from typing import Annotated

from msgspec import Meta, Struct

from decklog_domain.kit.chart import throw
from decklog_domain.kit.club import Occasion
from decklog_domain.kit.dice import Dice
from decklog_domain.kit.facts import Reason
from decklog_domain.kit.ruleset import Procedure
from decklog_domain.kit.setup import Data
from decklog_domain.rulesets.skirmish.club import shifts_for
from decklog_domain.rulesets.skirmish.explosives import deviate
from decklog_domain.rulesets.skirmish.fire_table import Attack, roll_casualties
from decklog_domain.rulesets.skirmish.morale import morale_needed
from decklog_domain.rulesets.skirmish.orders import LARGEST
from decklog_domain.rulesets.skirmish.tables import SkirmishRules
from decklog_domain.rulesets.skirmish.troops import SmallArmKind
from decklog_domain.rulesets.skirmish.weapons import Band, range_band


class FireInput(Occasion, frozen=True):
    firers: Annotated[int, Meta(ge=0, le=10_000)]
    shift: Annotated[int, Meta(ge=-100, le=100)] = 0


class FireResult(Struct, frozen=True):
    casualties: int


class RangeBandInput(Data, frozen=True):
    weapon: SmallArmKind
    distance: Annotated[int, Meta(ge=0, le=LARGEST, description="Thousandths of an inch.")]


class RangeBandResult(Struct, frozen=True):
    band: Band


class DeviationInput(Data, frozen=True):
    moved: bool = False


class DeviationResult(Struct, frozen=True):
    """`drift` is in thousandths of an inch, and `direction` in degrees from north."""

    drift: int
    direction: int | None


class MoraleInput(Data, frozen=True):
    morale: Annotated[int, Meta(ge=0, le=20)]
    officer: Annotated[int, Meta(ge=0, le=5)] = 0
    casualties: Annotated[int, Meta(ge=0, le=100)] = 0


class MoraleResult(Struct, frozen=True):
    needs: int
    passed: bool


def _fire(rules: SkirmishRules, given: FireInput, dice: Dice) -> FireResult:
    own = shifts_for(rules, given, given.distance, given.target_speed)
    attack = Attack(given.firers, (Reason("skirmish.fire.casualties", "shifts", given.shift), *own))
    return FireResult(roll_casualties(rules, dice, "fire", attack)[1])


def _range_band(rules: SkirmishRules, given: RangeBandInput, dice: Dice) -> RangeBandResult:
    return RangeBandResult(range_band(rules, given.weapon, given.distance))


def _deviation(rules: SkirmishRules, given: DeviationInput, dice: Dice) -> DeviationResult:
    fall = deviate(rules, dice, "shell", given.moved)
    return DeviationResult(fall.drift, fall.direction)


def _morale(rules: SkirmishRules, given: MoraleInput, dice: Dice) -> MoraleResult:
    needs, _ = morale_needed(rules, given.morale, given.officer, given.casualties)
    return MoraleResult(needs, throw(dice, "morale", rules.morale.dice) <= needs)


PROCEDURES = (
    Procedure("fire", "Casualties from the fire table.", FireInput, FireResult, _fire, {"firers": 9, "shift": -1}),
    Procedure(
        "range_band",
        "The band that a distance falls in for a small arm.",
        RangeBandInput,
        RangeBandResult,
        _range_band,
        {"weapon": "rifle", "distance": 12_000},
    ),
    Procedure(
        "deviation",
        "Where a round of high explosive lands.",
        DeviationInput,
        DeviationResult,
        _deviation,
        {"moved": False},
    ),
    Procedure(
        "morale",
        "Whether a unit passes its morale test.",
        MoraleInput,
        MoraleResult,
        _morale,
        {"morale": 7, "officer": 1, "casualties": 2},
    ),
)
