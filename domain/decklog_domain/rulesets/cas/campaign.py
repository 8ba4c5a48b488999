"""A ship's damage, lasting criticals and spent salvoes, from one battle to the next."""

from collections import Counter

from decklog_domain.kit.campaign import Campaign, worn
from decklog_domain.rulesets.cas.stat_lines import ShipLine
from decklog_domain.rulesets.cas.state import LIGHT_AA_HIT, Battle, Ship
from decklog_domain.rulesets.cas.tables import CasSetup, Rules
from decklog_domain.table.measures import rounded_up


def _criticals(rules: Rules, line: ShipLine) -> dict[str, int]:
    most = {
        "engineering": len(rules.damage.breakdown),
        "rudder": 1,
        "signals": 1,
        "director: main": line.main_directors,
        "director: area_aa": line.aa_directors,
        "light_aa": 100 // LIGHT_AA_HIT * any(weapon.role == "light_aa" for weapon in line.weapons),
        "deformation": len(rules.submarines.deformation) * line.submarine,
        **{f"mount: {key}": weapon.mounts for key, weapon in line.armament.items()},
        **{f"sensor: {sensor}": line.sensors.count(sensor) for sensor in line.sensors},
    }
    return {word: count for word, count in most.items() if count}


def _stores(line: ShipLine) -> dict[str, int]:
    return {key: weapon.salvoes for key, weapon in line.armament.items() if weapon.salvoes}


def _survivor(setup: CasSetup, state: Battle, ship: Ship) -> ShipLine | None:
    """cas.club.campaigns: fires, floods and timed criticals are over by the next battle, and her battery is charged."""
    if ship.fate or ship.lost("sinking"):
        return None
    suffered = Counter[str]()
    for trouble in ship.troubles:
        if trouble.until is None:
            suffered[f"{trouble.kind}: {trouble.part}" if trouble.part else trouble.kind] += trouble.amount
    suffered["light_aa"] = rounded_up(suffered["light_aa"], LIGHT_AA_HIT)
    spent = {key: full - (ship.salvoes_left(key) or 0) for key, full in _stores(ship.line).items()}
    return worn(ship.line, ship.damage, suffered, spent)


CAMPAIGN = Campaign(strength=lambda line: line.points, criticals=_criticals, stores=_stores, survivor=_survivor)
