"""What one hit does against armour, belt, bulge and pressure hull. There are no dice here."""

from typing import NamedTuple

from msgspec import Struct

from decklog_domain.kit.facts import Reason
from decklog_domain.rulesets.cas.stat_lines import Reach
from decklog_domain.rulesets.cas.state import Hit, Ship
from decklog_domain.rulesets.cas.tables import Rules
from decklog_domain.rulesets.cas.terms import BANDS, Blast, Run, Size, Table, is_minor
from decklog_domain.table.measures import nearest


class TorpedoResult(Struct, frozen=True):
    """Whether it struck, the damage that got through, and whether it causes the automatic flooding."""

    hit: bool
    damage: int
    flooding: bool


class Outcome(NamedTuple):
    """`hit` is None for a torpedo that passed under."""

    hit: Hit | None
    reason: Reason | None = None


_SUBMARINE_TABLES: dict[Blast, Table] = {
    "minor": "submarine_minor",
    "major": "submarine_major",
    "lethal": "submarine_lethal",
}


def penetrates(rules: Rules, reach: Reach, target: Ship) -> Reason | None:
    """cas.attack.armour: None if the shell exceeds the armour that it meets at that range, or else why not."""
    plunging = BANDS.index(reach.band) >= BANDS.index(rules.gunnery.deck_from)
    name, armour = ("deck", target.line.deck) if plunging else ("belt", target.line.belt)
    if reach.penetration > armour:
        return None
    return Reason("cas.attack.armour", f"penetration {reach.penetration} fails against {name} {armour}")


def not_penetrating(rules: Rules, damage: int) -> int:
    """cas.attack.armour: half damage."""
    return nearest(damage * rules.gunnery.not_penetrating, 100)


def past_protection(rules: Rules, damage: int, protection: int) -> int:
    """cas.torpedo.protection: each hit is cut by a third of the rating, or by the option of the damage."""
    table = rules.torpedoes
    if table.absorbs_share_of_hit:
        return damage - min(protection, damage // table.protection_divisor)
    return max(0, damage - protection // table.protection_divisor)


def torpedo(rules: Rules, damage: int, run: Run, size: Size, belt: int, protection: int) -> TorpedoResult:
    """cas.torpedo.belt, cas.torpedo.deep, cas.torpedo.flooding."""
    if run == "shallow":
        steps = [step for step in rules.torpedoes.belt if belt >= step.belt]
        saved = max(steps, key=lambda step: step.belt).saves if steps else 0
        return TorpedoResult(True, nearest(damage * (100 - saved), 100), True)
    if is_minor(size):
        return TorpedoResult(False, 0, False)
    through = past_protection(rules, damage, protection)
    return TorpedoResult(True, through, through > 0)


def underwater_table(target: Ship) -> Table:
    """cas.submarine.surfaced: she takes the surface table, whatever hit her."""
    return "surface" if target.line.submarine else "underwater"


def shell_hit(rules: Rules, source: str, damage: int, stopped: Reason | None) -> Outcome:
    return Outcome(Hit(source, not_penetrating(rules, damage) if stopped else damage, "surface", not stopped), stopped)


def torpedo_hit(rules: Rules, source: str, damage: int, run: Run, target: Ship) -> Outcome:
    result = torpedo(rules, damage, run, target.size, target.line.belt, target.line.protection)
    if not result.hit:
        return Outcome(None, Reason("cas.torpedo.deep", f"deep runners pass under size {target.size}"))
    hit, saved = Hit(source, result.damage, underwater_table(target), floods=result.flooding), damage - result.damage
    rule, what = ("cas.torpedo.belt", "belt") if run == "shallow" else ("cas.torpedo.protection", "bulge")
    return Outcome(hit, Reason(rule, f"the {what} takes {saved} from each") if saved else None)


def blast_of(rules: Rules, face: int, chance: int) -> Blast:
    """cas.attack.depth-charges: the lower the roll that hit, the closer the charge."""
    if face * 100 <= chance * rules.depth_charges.lethal.within:
        return "lethal"
    return "major" if face * 100 <= chance * rules.depth_charges.major.within else "minor"


def blast_damage(rules: Rules, damage: int, blast: Blast) -> int:
    charges = rules.depth_charges
    share = {"minor": charges.minor_damage, "major": charges.major.damage, "lethal": charges.lethal.damage}[blast]
    return nearest(damage * share, 100)


def depth_charge_hit(source: str, damage: int, blast: Blast) -> Outcome:
    reason = Reason("cas.attack.depth-charges", f"{blast} damage")
    return Outcome(Hit(source, damage, _SUBMARINE_TABLES[blast]), reason)
