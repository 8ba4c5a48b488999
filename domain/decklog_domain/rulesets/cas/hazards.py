"""Fires and floods: how they start, are fought, and end a ship."""

from typing import Literal

from decklog_domain.kit.dice import Dice
from decklog_domain.kit.facts import Reason
from decklog_domain.kit.state import get
from decklog_domain.rulesets.cas.evolve import worst_first
from decklog_domain.rulesets.cas.facts import CapsizeChecked, HazardsFought, HazardStarted, StruggleWentOn
from decklog_domain.rulesets.cas.fixes import Fix
from decklog_domain.rulesets.cas.harm import lose, wound
from decklog_domain.rulesets.cas.state import CasPlay, Ship
from decklog_domain.rulesets.cas.tables import Grade, Grades, Rules
from decklog_domain.rulesets.cas.terms import HAZARDS, SEVERITIES, Hazard, Severity
from decklog_domain.table.measures import rounded_up

MOST_AT_ONCE = 12
"""cas.critical.limits: fires on one ship, and likewise floods."""


def grades_of(rules: Rules, hazard: Hazard) -> Grades:
    return rules.fire if hazard == "fire" else rules.flooding


def grades_on(rules: Rules, ship: Ship) -> list[tuple[Hazard, Severity, Grade]]:
    if not ship.fires and not ship.floods:
        return []
    found: list[tuple[Hazard, Severity, Grade]] = [("fire", each, getattr(rules.fire, each)) for each in ship.fires]
    return found + [("flooding", each, getattr(rules.flooding, each)) for each in ship.floods]


def total(grades: Grades, severities: tuple[Severity, ...]) -> int:
    return sum(grades.of(severity).percent for severity in severities)


def out_of_hand(grades: Grades, severities: tuple[Severity, ...]) -> bool:
    return total(grades, severities) >= grades.out_of_hand


def is_dire(rules: Rules, ship: Ship, hazard: Hazard, severities: tuple[Severity, ...]) -> bool:
    """cas.submarine.submerged-hazards: the submarine tables have no rule for 15%."""
    spared = ship.submerged and rules.since(Fix.NO_CAPSIZE_BELOW)
    return not spared and out_of_hand(grades_of(rules, hazard), severities)


def in_peril(rules: Rules, ship: Ship) -> bool:
    """Whether her fires or her floods are out of hand."""
    return bool(ship.fires or ship.floods) and any(is_dire(rules, ship, each, ship.hazards(each)) for each in HAZARDS)


def break_out(play: CasPlay, unit: str, hazard: Hazard, severity: Severity) -> None:
    """cas.fire.cost, cas.flooding.cost: nothing is paid until the Intermediate Turn."""
    rules, ship = play.setup.rules, get(play.state.units, unit)
    now = worst_first((*ship.hazards(hazard), severity))[:MOST_AT_ONCE]
    percent = total(grades_of(rules, hazard), now)
    play.record(HazardStarted(unit, hazard, severity, now, percent, is_dire(rules, ship, hazard, now)))


def reduction(
    rules: Rules, dice: Dice, purpose: str, severity: Severity, modifier: int
) -> tuple[int, Severity | Literal["out"]]:
    """cas.control.reduction: the roll, and the severity that it leaves. A natural 10 takes no modifier."""
    chart = rules.damage_control.reduction
    face, row = chart.roll(dice, purpose)
    if face != rules.damage_control.natural:
        row = chart.row(face + modifier)
    level = SEVERITIES.index(severity) + row.change
    return face, "out" if level < 0 else SEVERITIES[min(level, len(SEVERITIES) - 1)]


def _fight(play: CasPlay, ship: Ship, hazard: Hazard) -> bool:
    """cas.control.order: roll, then pay. Returns whether it was out of hand and still is."""
    rules, before, modifier = play.setup.rules, ship.hazards(hazard), ship.line.damage_control
    grades = grades_of(rules, hazard)
    rolls = [
        reduction(rules, play.dice, f"{ship.id}/{hazard}-{n}/reduction", severity, modifier)
        for n, severity in enumerate(before, 1)
    ]
    faces, after = tuple(face for face, _ in rolls), tuple(severity for _, severity in rolls)
    now = worst_first(after)
    explain = (Reason("cas.control.reduction", "national modifier", modifier),) if modifier else ()
    dire = is_dire(rules, ship, hazard, now)
    play.record(HazardsFought(ship.id, hazard, before, faces, after, total(grades, now), dire, explain=explain))
    wound(play, ship.id, sum(rounded_up(grades.of(s).percent * ship.line.points, 100) for s in now), hazard)
    return dire and out_of_hand(grades, before)


def _check_capsize(play: CasPlay, ship: Ship) -> None:
    """cas.flooding.capsize: the chance grows with each check."""
    chance = min(100, play.setup.rules.damage_control.capsize_step * (ship.capsize_checks + 1))
    face = play.dice.needing(f"{chance} or less capsizes her").one(f"{ship.id}/capsize", "d100")
    play.record(CapsizeChecked(ship.id, chance, face))
    if face <= chance:
        lose(play, ship.id, "capsized", "cas.flooding.capsize")


def damage_control(play: CasPlay, unit: str) -> None:
    """cas.control.order: one ship's Intermediate Turn."""
    for hazard in HAZARDS:
        ship = get(play.state.units, unit)
        if ship.fate or not ship.hazards(hazard):
            continue
        if not _fight(play, ship, hazard) or get(play.state.units, unit).fate:
            continue
        if hazard == "fire":
            lose(play, unit, "abandoned", "cas.fire.conflagration")
        else:
            _check_capsize(play, ship)


def aftermath(play: CasPlay) -> None:
    """cas.control.aftermath: the end of the action doesn't save a ship that is burning or flooding."""
    rules = play.setup.rules
    for ship in play.state.afloat():
        for number in range(1, rules.damage_control.aftermath + 1):
            if (now := get(play.state.units, ship.id)).fate or not (now.fires or now.floods):
                break
            play.record(StruggleWentOn(ship.id, number, explain=(Reason("cas.control.aftermath", "after the action"),)))
            damage_control(play, ship.id)
