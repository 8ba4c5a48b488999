"""Rules that can be called alone."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from decklog_domain.kit.club import Occasion
from decklog_domain.kit.dice import Dice
from decklog_domain.kit.names import slug
from decklog_domain.kit.ruleset import Procedure
from decklog_domain.kit.setup import Data
from decklog_domain.rulesets.cas import criticals, hazards, hits
from decklog_domain.rulesets.cas.aiming import modified, target_shares
from decklog_domain.rulesets.cas.club import advantage_of
from decklog_domain.rulesets.cas.tables import Percent, Points, Rules
from decklog_domain.rulesets.cas.terms import Run, Severity, Size, Table
from decklog_domain.table.measures import nearest


class CriticalHit(Data, frozen=True):
    """The table to roll on, the size of the ship, and whether the hit penetrated."""

    table: Table
    size: Size = "A"
    penetrated: bool = True


class CriticalEffect(Struct, frozen=True):
    """The row's name as an id, or `none`; and likewise for any further rolls that a club's chart calls for."""

    effect: str
    further: tuple[str, ...]


class TorpedoHit(Data, frozen=True):
    """A torpedo's damage and setting, and the ship that it meets."""

    damage: Points
    run: Run
    size: Size
    belt: Points = 0
    protection: Points = 0


class Reduction(Data, frozen=True):
    """A fire or flood, and the national modifier that is added to the die."""

    severity: Severity
    modifier: Annotated[int, Meta(ge=-100, le=100)] = 0


class SeverityLeft(Struct, frozen=True):
    """What the fire or flood has become."""

    severity: Severity | Literal["out"]


class MountsAim(Occasion, frozen=True):
    """One mount's chance and damage in its range band, and the size of its target."""

    chance: Percent
    size: Size = "B"
    damage: Points = 0


class MountsHit(Struct, frozen=True):
    """The chance after every modifier, whether the mount hit, and its damage before armour."""

    needs: int
    hit: bool
    damage: int


def _to_hit(rules: Rules, given: MountsAim, dice: Dice) -> MountsHit:
    advantage = advantage_of(rules, given, given.distance, given.target_speed)
    needs, _ = modified(given.chance, target_shares(rules, given.size, given.target_speed), advantage)
    hit = dice.one("to-hit", "d100") <= needs
    return MountsHit(needs, hit, nearest(given.damage * advantage.damage_percent, 100) * hit)


def _critical(rules: Rules, given: CriticalHit, dice: Dice) -> CriticalEffect:
    rolls = criticals.read(getattr(rules.criticals, given.table), given.size, given.penetrated, dice, "critical")
    first, *further = (
        slug(row.name, fallback="effect").replace("-", "_") if tells else "none" for *_, row, tells in rolls
    )
    return CriticalEffect(first, tuple(further))


def _torpedo(rules: Rules, given: TorpedoHit, dice: Dice) -> hits.TorpedoResult:
    return hits.torpedo(rules, given.damage, given.run, given.size, given.belt, given.protection)


def _reduction(rules: Rules, given: Reduction, dice: Dice) -> SeverityLeft:
    return SeverityLeft(hazards.reduction(rules, dice, "reduction", given.severity, given.modifier)[1])


PROCEDURES = (
    Procedure(
        "critical",
        "One D100 on a critical hit table.",
        CriticalHit,
        CriticalEffect,
        _critical,
        {"table": "surface", "size": "B", "penetrated": True},
    ),
    Procedure(
        "torpedo",
        "What a torpedo does against a belt or underwater protection.",
        TorpedoHit,
        hits.TorpedoResult,
        _torpedo,
        {"damage": 70, "run": "deep", "size": "A", "protection": 100},
    ),
    Procedure(
        "reduction",
        "The D10 that a fire or flood rolls each Intermediate Turn.",
        Reduction,
        SeverityLeft,
        _reduction,
        {"severity": "major"},
    ),
    Procedure(
        "to_hit",
        "One mount's D100, after the target's size and speed and a club's own modifiers.",
        MountsAim,
        MountsHit,
        _to_hit,
        {"chance": 30, "size": "C", "target_speed": 34},
    ),
)
