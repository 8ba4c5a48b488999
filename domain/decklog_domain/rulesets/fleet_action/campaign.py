"""A ship's damage, lasting criticals and spent weapons, from one battle to the next."""

from collections import Counter
from collections.abc import Mapping

from msgspec.structs import replace

from decklog_domain.kit.campaign import tally, worn
from decklog_domain.kit.chart import every_row
from decklog_domain.kit.names import slug
from decklog_domain.rulesets.fleet_action.criticals import lasting_effect, row_for
from decklog_domain.rulesets.fleet_action.stat_lines import ShipLine
from decklog_domain.rulesets.fleet_action.state import MOST_CRITICALS, Ship, ShipT
from decklog_domain.rulesets.fleet_action.tables import CriticalRow, FleetRules


def _word(name: str, weapon: str | None) -> str:
    return slug(name, fallback="critical") + (f": {weapon}" if weapon else "")


def _lasting(rules: FleetRules, line: ShipLine) -> dict[str, tuple[CriticalRow, str | None]]:
    """Return each row of the chart that can stay on that ship's card, with any weapon that it puts out."""
    found: dict[str, tuple[CriticalRow, str | None]] = {}
    for row in (row_for(rules, line, row) for row in every_row(rules.criticals)):
        hampers = row.speed or row.to_hit or row.secondary_dice or row.no_turns or row.no_special_actions
        if hampers or (row.no_flights and line.has_flight_deck):
            found[_word(row.name, None)] = row, None
        for mount, weapon in zip(line.weapon_ids, line.weapons, strict=True):
            if row.weapon_lost in (weapon.kind, "any"):
                found[_word(row.name, mount)] = row, mount
    return found


def criticals(rules: FleetRules, line: ShipLine) -> dict[str, int]:
    """club.campaigns: the chart's lasting results by name, and the main weapons that crippling can wreck."""
    lasting = {word: 1 if weapon else MOST_CRITICALS for word, (_, weapon) in _lasting(rules, line).items()}
    turrets = [mount for mount, weapon in zip(line.weapon_ids, line.weapons, strict=True) if weapon.kind == "main"]
    return lasting | {f"wrecked: {mount}": 1 for mount in turrets}


def stores(line: ShipLine) -> dict[str, int]:
    return {
        mount: 1 for mount, weapon in zip(line.weapon_ids, line.weapons, strict=True) if "one_shot" in weapon.traits
    }


def as_it_starts(rules: FleetRules, ship: ShipT) -> ShipT:
    """club.campaigns: a ship that starts crippled makes no roll for its turrets."""
    line = ship.line
    if not (line.starting_damage or line.starting_criticals or line.starting_spent):
        return ship
    suffered, spent, left = (
        tally(line.starting_criticals),
        tally(line.starting_spent),
        line.damage - line.starting_damage,
    )
    mounts = [replace(each, spent=each.id in spent, wrecked=f"wrecked: {each.id}" in suffered) for each in ship.mounts]
    ship = replace(ship, damage_left=left, crippled=left <= ship.crippled_at, mounts=tuple(mounts))
    for word, (row, weapon) in _lasting(rules, line).items():
        for _ in range(suffered[word]):
            if critical := lasting_effect(ship, replace(row, flooding=0), weapon):
                ship = replace(ship, criticals=(*ship.criticals, critical))
    return ship


def survivor(ship: Ship, more_criticals: Mapping[str, int], more_spent: Mapping[str, int]) -> ShipLine | None:
    """club.campaigns: fires and floods are dealt with between battles, and a hulk is lost."""
    if ship.status not in ("in_action", "withdrawn"):
        return None
    suffered = Counter(_word(critical.name, critical.weapon) for critical in ship.criticals)
    suffered.update(f"wrecked: {mount.id}" for mount in ship.mounts if mount.wrecked)
    spent = {mount.id: 1 for mount in ship.mounts if mount.spent}
    return worn(ship.line, ship.line.damage - ship.damage_left, {**suffered, **more_criticals}, {**spent, **more_spent})
