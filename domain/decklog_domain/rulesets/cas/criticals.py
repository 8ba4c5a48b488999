"""Reading the five tables, and following each row through."""

from collections.abc import Iterator

from decklog_domain.kit.chart import Chart, throw
from decklog_domain.kit.dice import Dice
from decklog_domain.kit.state import get
from decklog_domain.rulesets.cas import submarines
from decklog_domain.rulesets.cas.facts import MagazineChecked
from decklog_domain.rulesets.cas.fixes import Fix
from decklog_domain.rulesets.cas.harm import impair, lose, wound
from decklog_domain.rulesets.cas.hazards import break_out
from decklog_domain.rulesets.cas.hits import not_penetrating
from decklog_domain.rulesets.cas.stat_lines import Weapon
from decklog_domain.rulesets.cas.state import CasPlay, Ship, TroubleKind
from decklog_domain.rulesets.cas.tables import Critical, Rules
from decklog_domain.rulesets.cas.terms import Size, is_minor
from decklog_domain.table.measures import rounded_up


def read(
    chart: Chart[Critical], size: Size, penetrated: bool, dice: Dice, purpose: str
) -> Iterator[tuple[str, int, Critical, bool]]:
    """cas.critical.surface, cas.critical.penetration: each roll's purpose, total and row, and whether it tells.

    A row that the armour stops calls for no further roll.
    """

    def as_minor(rolled_on: Chart[Critical], row: Critical) -> Critical:
        return row if row.minor_reads is None or rolled_on is not chart else chart.row(row.minor_reads)

    for step, total, row in chart.results(dice, purpose, as_minor if is_minor(size) else None):
        tells = penetrated or not row.needs_penetration
        yield step, total, row, tells
        if not tells:
            return


def _is_main(ship: Ship, weapon: Weapon) -> bool:
    """cas.submarine.surfaced: her tubes are her main battery."""
    return weapon.role == ("torpedo" if ship.line.submarine else "main")


def _weapons_in(ship: Ship, group: str | None) -> list[str]:
    """cas.critical.weapon: the ids of her weapons of that group. Light AA has its own row."""
    return [
        weapon_id
        for weapon_id, weapon in ship.weapons.items()
        if weapon.role != "light_aa"
        and (group in ("any", "main" if _is_main(ship, weapon) else "other") or group == weapon.role == "area_aa")
    ]


def _mounts_at_risk(ship: Ship, group: str | None) -> list[str]:
    """A weapon's id for each of its mounts in action."""
    return [weapon_id for weapon_id in _weapons_in(ship, group) for _ in range(ship.mounts(weapon_id))] if group else []


def _magazines_alone(rules: Rules, ship: Ship, row: Critical) -> list[str]:
    """cas.critical.lacking: a magazine outlasts its mounts, unless it has been shot empty."""
    if not row.magazine or not rules.since(Fix.MAGAZINE_OUTLASTS) or _mounts_at_risk(ship, row.weapon):
        return []
    return [weapon_id for weapon_id in _weapons_in(ship, row.weapon) if ship.salvoes_left(weapon_id) != 0]


def _sensors_at_risk(ship: Ship) -> list[str]:
    return [sensor for sensor in dict.fromkeys(ship.line.sensors) for _ in range(ship.sensors(sensor))]


def _allocate(dice: Dice, purpose: str, candidates: list[str]) -> str:
    """cas.critical.allocation: by lot, with a die of as many faces as there are candidates."""
    if candidates.count(candidates[0]) == len(candidates):
        return candidates[0]
    return candidates[dice.one(purpose, f"d{len(candidates)}") - 1]


def _losses(ship: Ship, row: Critical) -> list[tuple[TroubleKind, list[str], int]]:
    """What the row puts out of action, of the things that she has: the kind, the parts to choose from, and how much."""
    losses: tuple[tuple[TroubleKind, list[str], int], ...] = (
        ("director", [row.director] if row.director and ship.directors(row.director) else [], 1),
        ("light_aa", [""], row.light_aa and min(row.light_aa, ship.light_aa)),
        ("sensor", _sensors_at_risk(ship) if row.sensor else [], 1),
        ("engineering", [""], row.speed),
        ("bridge", [row.bridge] if row.bridge else [], 1),
        ("rudder", [""], int(row.rudder and not any(t.kind == "rudder" and t.until is None for t in ship.troubles))),
        ("switchboard", [""], int(row.switchboard)),
        ("planes", [""], int(row.planes and ship.line.submarine)),
        ("mount", _mounts_at_risk(ship, row.weapon), 1),
    )
    return [(kind, parts, amount) for kind, parts, amount in losses if parts and amount]


def _hull_at_risk(ship: Ship, row: Critical) -> bool:
    return bool(row.hull) and ship.line.submarine and not ship.lost("sinking")


def finds_nothing(rules: Rules, ship: Ship, row: Critical) -> bool:
    """cas.critical.lacking: every effect of the row is on something that she hasn't got, or has lost already."""
    always = row.damage or row.destroyed or row.fire or row.flooding or row.further or row.again
    below = _hull_at_risk(ship, row) or (row.battery and ship.line.submarine)
    return not (always or below or _losses(ship, row) or _magazines_alone(rules, ship, row))


def _magazine(play: CasPlay, ship: Ship, weapon: Weapon, row: Critical, purpose: str) -> None:
    """cas.critical.magazine, cas.critical.underwater: whether it detonates, and what that does."""
    if not row.magazine:
        if row.magazine_on is None:
            return
        face = play.dice.needing(f"{row.magazine_on} or more detonates it").one(f"{purpose}/magazine", "d10")
        play.record(MagazineChecked(ship.id, face, face >= row.magazine_on))
        if face < row.magazine_on:
            return
    rules, damage = play.setup.rules, weapon.short_damage or 0
    if _is_main(ship, weapon):
        lose(play, ship.id, "blown_up", "cas.critical.magazine")
    elif weapon.role == "aircraft":
        break_out(play, ship.id, "fire", rules.damage.aircraft_fire)
    elif weapon.is_gun:
        wound(play, ship.id, damage * rules.damage.magazine_multiplier, "magazine")
    else:
        wound(play, ship.id, not_penetrating(rules, damage), "warhead")


def _put_out_of_action(play: CasPlay, ship: Ship, row: Critical, purpose: str) -> None:
    losses = [
        (kind, _allocate(play.dice, f"{purpose}/which-{kind}", parts), amount)
        for kind, parts, amount in _losses(ship, row)
    ]
    turns = None
    if losses and row.turns is not None:
        turns = rounded_up(throw(play.dice, f"{purpose}/turns", row.turns), 2 if row.halve_turns else 1)
    for kind, part, amount in losses:
        impair(play, ship.id, kind, turns, part, amount)
        if kind == "bridge" and not ship.lost("signals"):
            impair(play, ship.id, "signals")
        if kind == "mount":
            _magazine(play, ship, ship.weapons[part], row, purpose)
    if magazines := _magazines_alone(play.setup.rules, ship, row):
        _magazine(play, ship, ship.weapons[_allocate(play.dice, f"{purpose}/which-mount", magazines)], row, purpose)


def suffer(play: CasPlay, unit: str, row: Critical, purpose: str) -> None:
    """Each effect of the row in turn, for as long as she is afloat."""

    def ship() -> Ship:
        return get(play.state.units, unit)

    if row.destroyed:
        lose(play, unit, "blown_up", "cas.critical.surface")
        return
    _put_out_of_action(play, ship(), row, purpose)
    if row.damage and not ship().fate:
        wound(play, unit, throw(play.dice, f"{purpose}/damage", row.damage), "critical")
    if ship().fate:
        return
    if row.fire:
        break_out(play, unit, "fire", row.fire)
    if row.flooding:
        break_out(play, unit, "flooding", row.flooding)
    if row.battery and ship().line.submarine:
        submarines.damage_battery(play, ship(), throw(play.dice, f"{purpose}/battery", row.battery))
    if _hull_at_risk(ship(), row):
        breach = submarines.deform_hull if row.hull == "deformed" else submarines.penetrate_hull
        breach(play, ship(), purpose)
