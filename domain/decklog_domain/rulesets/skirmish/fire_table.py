"""The one table of the game, which serves small arms, melee and bursts, and the shifts that they share."""

from msgspec import Struct

from decklog_domain.errors import IllegalOrder
from decklog_domain.kit.dice import Dice
from decklog_domain.kit.facts import Reason
from decklog_domain.rulesets.skirmish.facts import GrenadeThrown
from decklog_domain.rulesets.skirmish.fixes import Fix
from decklog_domain.rulesets.skirmish.ground import Cover
from decklog_domain.rulesets.skirmish.state import Skirmish, Squad
from decklog_domain.rulesets.skirmish.tables import Column, FireTable, SkirmishRules
from decklog_domain.rulesets.skirmish.weapons import manned
from decklog_domain.rulesets.skirmish.wording import inches
from decklog_domain.table.measures import UNIT, Distance

LOW, HIGH = 2, 5
ARMOUR, PROOF, LIGHT_ARMOUR = "skirmish.vehicles.armour", "skirmish.vehicles.proof", "skirmish.vehicles.light-armour"


class Attack(Struct, frozen=True):
    """All that the table asks before the die is rolled."""

    firers: int
    shifts: tuple[Reason, ...]

    @property
    def shift(self) -> int:
        return sum([reason.value or 0 for reason in self.shifts])


def _column(table: FireTable, firers: int, shift: int) -> Column:
    if not table.columns:
        average = firers // table.firers_per_casualty + shift
        return Column(firers, average + table.low, average, average + table.high)
    # skirmish.fire.columns: round up to a column, then shift, stopping at either edge.
    last = len(table.columns) - 1
    start = next((n for n, column in enumerate(table.columns) if column.firers >= firers), last)
    return table.columns[min(max(start + shift, 0), last)]


def outcomes(rules: SkirmishRules, attack: Attack) -> tuple[int, int, int]:
    """skirmish.fire.casualties: on a 2, on a 3 or 4, and on a 5. That is a third of the firers plus the shifts, ± 1."""
    column = _column(rules.fire_table, attack.firers, attack.shift)
    # The armour's own reason comes last.
    armour = attack.shifts[-1].rule if attack.shifts else None
    if rules.vehicles and armour in (PROOF, LIGHT_ARMOUR):
        return 0, 0, max(0, min(column.high, rules.vehicles.lucky_hit)) if armour == LIGHT_ARMOUR else 0
    # skirmish.fire.minimum
    least = int(rules.options.minimum_one_casualty and not (armour == ARMOUR and rules.since(Fix.PROOF_ARMOUR)))
    return max(column.low, least), max(column.average, least), max(column.high, least)


def casualties(rules: SkirmishRules, attack: Attack, face: int) -> int:
    return outcomes(rules, attack)[(face > LOW) + (face == HIGH)]


def roll_casualties(rules: SkirmishRules, dice: Dice, purpose: str, attack: Attack) -> tuple[int, int]:
    """The face of the average die, and the casualties."""
    low, usual, high = outcomes(rules, attack)
    face = dice.needing(f"Casualties: {low} on a 2, {usual} on a 3 or 4, {high} on a 5").one(purpose, "average")
    return face, casualties(rules, attack, face)


def close_quarter_shifts(rules: SkirmishRules, unit: Squad, grenade: bool) -> list[Reason]:
    """skirmish.shifts.grenade and skirmish.shifts.smg-each, which count in fire and melee alike."""
    shifts = [Reason("skirmish.shifts.grenade", "grenade", rules.shifts.grenade)] if grenade else []
    if sum([arms.count for arms in manned(unit) if arms.kind == "smg"]) == unit.figures:
        shifts.append(Reason("skirmish.shifts.smg-each", "an SMG each", rules.shifts.smg_each))
    return shifts


def cover_shifts(rules: SkirmishRules, target: Squad, cover: Cover) -> list[Reason]:
    """skirmish.shifts.cover: only the best cover counts, and a tactical move gives soft cover anywhere."""
    if cover == "hard":
        return [Reason("skirmish.shifts.cover", "hard cover", rules.shifts.hard_cover)]
    if cover == "soft":
        return [Reason("skirmish.shifts.cover", "soft cover", rules.shifts.soft_cover)]
    if target.pace == "tactical":
        return [Reason("skirmish.movement.tactical", "creeping target", rules.shifts.soft_cover)]
    return []


def armour_shifts(rules: SkirmishRules, target: Squad, penetration: int = 0) -> list[Reason]:
    """skirmish.vehicles.armour: each point that the weapon does not pierce is a shift against it.

    skirmish.vehicles.proof, .light-armour: a weapon with no penetration can't hurt a tank, and seldom a lighter hull.
    """
    left = target.line.armour - penetration
    if left <= 0:
        return []
    if rules.vehicles and not penetration and target.line.armour >= rules.vehicles.proof_from:
        return [Reason(PROOF, "its armour is proof against that")]
    if rules.vehicles and not penetration:
        return [Reason(LIGHT_ARMOUR, "only a 5 can find a gap in the armour", -left)]
    return [Reason(ARMOUR, "armour not pierced" if penetration else "armour", -left)]


def check_grenade(rules: SkirmishRules, unit: Squad, distance: Distance) -> None:
    """skirmish.shifts.grenade-range: it needs a grenade left, and short range."""
    if not unit.grenades:
        raise IllegalOrder("skirmish.shifts.grenade", f"{unit.name} has no grenade left.")
    if distance > (short := rules.range.short * UNIT):
        detail = f"{unit.name} may throw a grenade {inches(short)}, not {inches(distance)}."
        raise IllegalOrder("skirmish.shifts.grenade-range", detail)


def throw_grenade(play: Skirmish, unit: Squad) -> None:
    play.record(GrenadeThrown(unit.id, unit.grenades - 1))
