"""Rules that can be called alone."""

from typing import Annotated, Literal

from msgspec import Meta, Struct
from msgspec.structs import replace

from decklog_domain.kit.club import Occasion
from decklog_domain.kit.dice import Dice
from decklog_domain.kit.facts import total
from decklog_domain.kit.ruleset import Procedure
from decklog_domain.kit.setup import Data
from decklog_domain.rulesets.cruel_seas import damage, gunnery, helm, repairs, sighting, wrecks
from decklog_domain.rulesets.cruel_seas.tables import Band, Cm, Gun, Knots, Rules, Size

Points = Annotated[int, Meta(ge=0, le=100_000)]


class TurnPointsInput(Data, frozen=True):
    size: Size
    speed: Annotated[int, Meta(ge=1, le=500)]


class TurnPoints(Struct, frozen=True):
    after: tuple[int, ...]


def turn_points(rules: Rules, given: TurnPointsInput, dice: Dice) -> TurnPoints:
    return TurnPoints(helm.turn_points(rules, given.size, given.speed))


class DamageDiceInput(Occasion, frozen=True):
    gun: Gun
    barrels: Annotated[int, Meta(ge=1, le=100)] = 1
    manual: bool = False
    aircraft: bool = False


class DamageDice(Struct, frozen=True):
    dice: int


def damage_dice(rules: Rules, given: DamageDiceInput, dice: Dice) -> DamageDice:
    parties = replace(given, weapon_has=(*given.weapon_has, given.gun))
    extra = rules.club.reasons(gunnery.BOOK, "damage", parties, given.distance, given.target_speed)
    usual = gunnery.damage_dice(rules, given.gun, given.barrels, given.manual, given.aircraft)
    return DamageDice(gunnery.with_extra(usual, extra))


class ToHitInput(Occasion, frozen=True):
    modifier: Annotated[int, Meta(ge=-100, le=100)] = 0


class GunHit(Struct, frozen=True):
    needs: int
    hit: bool


def to_hit(rules: Rules, given: ToHitInput, dice: Dice) -> GunHit:
    own = rules.club.reasons(gunnery.BOOK, "hit", given, given.distance, given.target_speed)
    needs = rules.gunnery.to_hit + given.modifier + total(own)
    return GunHit(needs, dice.one("to-hit", "d10") <= needs)


class ShooterInput(Data, frozen=True):
    size: Size
    band: Band
    speed: Knots


class ShooterModifier(Struct, frozen=True):
    modifier: int


def shooter_modifier(rules: Rules, given: ShooterInput, dice: Dice) -> ShooterModifier:
    return ShooterModifier(gunnery.shooter_modifier(rules, given.size, given.band, given.speed))


class ArmourInput(Data, frozen=True):
    gun: Gun


class Penetration(Struct, frozen=True):
    penetrates: bool


def armour(rules: Rules, given: ArmourInput, dice: Dice) -> Penetration:
    return Penetration(damage.pierces(damage.blow_of(rules, given.gun), dice, "armour")[0])


class CriticalInput(Data, frozen=True):
    size: Size
    steel: bool
    gun: Gun | Literal["torpedo", "mine", "bomb"]


class CriticalResult(Struct, frozen=True):
    number: int
    name: str
    ignored: bool


def critical(rules: Rules, given: CriticalInput, dice: Dice) -> CriticalResult:
    blow = next((damage.blow_of(rules, gun) for gun in rules.guns if gun == given.gun), damage.BLAST)
    number, row = rules.criticals.roll(dice, "critical")
    return CriticalResult(number, row.name, damage.shrugs_off(rules, row, given.size, given.steel, blow))


class WreckInput(Data, frozen=True):
    excess: Points
    action: Literal["sink_test", "board", "scuttle"]


class WreckResult(Struct, frozen=True, omit_defaults=True):
    sinks: bool | None = None
    captured: bool | None = None
    excess: int | None = None


def wreck(rules: Rules, given: WreckInput, dice: Dice) -> WreckResult:
    if given.action == "sink_test":
        return WreckResult(sinks=wrecks.sink_test(given.excess, dice, "sinking")[0])
    if given.action == "board":
        return WreckResult(captured=wrecks.boarding(given.excess, dice, "boarding")[0])
    return WreckResult(excess=wrecks.scuttling(given.excess, dice, "scuttle"))


class SpottingInput(Data, frozen=True):
    distance: Annotated[int, Meta(ge=0, le=10**9)]
    target_speed: Knots
    visibility: Cm | None = None
    illuminated: bool = False
    fog: bool = False


class Spotting(Struct, frozen=True):
    seen: bool


def spotting(rules: Rules, given: SpottingInput, dice: Dice) -> Spotting:
    visibility = rules.night.visibility if given.visibility is None else given.visibility
    limit = sighting.seen_within(rules.night, given.target_speed, visibility, given.illuminated, given.fog)
    return Spotting(given.distance <= limit)


class RepairInput(Data, frozen=True):
    size: Size
    damage_taken: Points
    repaired: Points


class RepairLimit(Struct, frozen=True):
    points: int
    weapons: int


def repair_limit(rules: Rules, given: RepairInput, dice: Dice) -> RepairLimit:
    return RepairLimit(*repairs.repair_limit(rules, given.size, given.damage_taken, given.repaired))


PROCEDURES = (
    Procedure(
        "turn_points",
        "Items 1 and 2: the distances after which a vessel may turn.",
        TurnPointsInput,
        TurnPoints,
        turn_points,
        {"size": "small", "speed": 24},
    ),
    Procedure(
        "damage_dice",
        "Items 6, 8 and 16: how many D6 of damage a hit rolls.",
        DamageDiceInput,
        DamageDice,
        damage_dice,
        {"gun": "lmg", "barrels": 8, "aircraft": True},
    ),
    Procedure(
        "shooter_modifier",
        "Item 21: the modifier for the shooter's own speed.",
        ShooterInput,
        ShooterModifier,
        shooter_modifier,
        {"size": "small", "band": "full", "speed": 36},
    ),
    Procedure(
        "armour", "Item 10: whether a hit gets through armour.", ArmourInput, Penetration, armour, {"gun": "20mm"}
    ),
    Procedure(
        "critical",
        "Item 9: one roll on the critical chart, and whether a big steel ship ignores it.",
        CriticalInput,
        CriticalResult,
        critical,
        {"size": "large", "steel": True, "gun": "20mm"},
    ),
    Procedure(
        "wreck",
        "Item 11: a wreck's sinking test, or a try at boarding or scuttling it.",
        WreckInput,
        WreckResult,
        wreck,
        {"excess": 5, "action": "sink_test"},
    ),
    Procedure(
        "spotting",
        "Item 12: whether a craft is seen at night.",
        SpottingInput,
        Spotting,
        spotting,
        {"distance": 110_000, "target_speed": 24},
    ),
    Procedure(
        "repair_limit",
        "Items 18 and 19: the points that can still be repaired, and the weapons usable meanwhile.",
        RepairInput,
        RepairLimit,
        repair_limit,
        {"size": "small", "damage_taken": 10, "repaired": 0},
    ),
    Procedure(
        "to_hit",
        "A gun's D10, given the sum of the game's modifiers, after a club's own.",
        ToHitInput,
        GunHit,
        to_hit,
        {"modifier": -1},
    ),
)
