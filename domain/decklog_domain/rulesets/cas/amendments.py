"""The umpire's corrections to a ship."""

from collections.abc import Mapping
from typing import Any

from msgspec.structs import replace

from decklog_domain.kit.choices import OneOf, Option, Several, Simple, Whole
from decklog_domain.kit.placing import amended_place, place_fields
from decklog_domain.kit.state import get
from decklog_domain.rulesets.cas.choices import options
from decklog_domain.rulesets.cas.evolve import ranked, worst_first
from decklog_domain.rulesets.cas.facts import ShipAmended
from decklog_domain.rulesets.cas.harm import in_words
from decklog_domain.rulesets.cas.hazards import MOST_AT_ONCE, out_of_hand
from decklog_domain.rulesets.cas.sonar import show_if_exposed
from decklog_domain.rulesets.cas.state import Battle, CasPlay, Ship, Trouble, TroubleKind, audience
from decklog_domain.rulesets.cas.tables import CasSetup
from decklog_domain.rulesets.cas.terms import DEPTHS, SEVERITIES, Severity
from decklog_domain.rulesets.cas.victory import finish_if_over

USUAL_TURNS = 3
_ANY_SHIP: tuple[TroubleKind, ...] = ("engineering", "rudder", "signals")
_SUBMARINES: tuple[TroubleKind, ...] = ("switchboard", "planes", "deformation", "sinking")
_TIMED = ("bridge", "switchboard", "planes", "sinking")


def _key(trouble: Trouble) -> str:
    return f"{trouble.kind}:{trouble.part}" if trouble.part else trouble.kind


def _possible(ship: Ship) -> dict[str, Trouble]:
    """The criticals that she could still suffer."""
    troubles = [
        *(Trouble("director", battery) for battery in ("main", "area_aa") if ship.directors(battery)),
        *(Trouble("mount", weapon_id) for weapon_id in ship.weapon_ids if ship.mounts(weapon_id)),
        *(Trouble("sensor", sensor) for sensor in ship.line.sensors if ship.sensors(sensor)),
        *([Trouble("light_aa", amount=min(25, ship.light_aa))] if ship.light_aa else []),
        *(Trouble("bridge", helm) for helm in ("holds", "starboard", "port")),
        *map(Trouble, _ANY_SHIP + _SUBMARINES if ship.line.submarine else _ANY_SHIP),
    ]
    return {_key(trouble): trouble for trouble in troubles}


def amendable(setup: CasSetup, state: Battle, unit: str) -> tuple[Simple, ...]:
    ship = get(state.units, unit)
    top_speed = max(ship.line.speed, ship.line.submerged_speed or 0)
    present = {_key(trouble): trouble for trouble in ship.troubles}

    def listed(troubles: dict[str, Trouble]) -> tuple[Option, ...]:
        return tuple(Option(key, in_words(ship, trouble)) for key, trouble in troubles.items())

    fields: list[Simple] = [
        Whole("damage", "Damage taken; all her points sinks her", 0, ship.line.points, "points", default=ship.damage),
        Whole("speed", "Present speed", 0, top_speed, "knots", default=ship.speed),
        *(
            Whole(f"{severity}_{what}", f"{severity.title()} {what}", 0, MOST_AT_ONCE, default=now.count(severity))
            for what, now in (("fires", ship.fires), ("floods", ship.floods))
            for severity in SEVERITIES
        ),
        Several("clear_criticals", "Criticals to clear, one of each", listed(present)),
        Several("add_criticals", "Criticals to add", listed(_possible(ship))),
        Whole("turns", "Turns that an added bridge, switchboard, planes or hull hit lasts", 1, 20, default=USUAL_TURNS),
    ]
    if ship.line.submarine:
        fields.append(OneOf("depth", "Depth", options(DEPTHS), ship.depth))
    return (*fields, *place_fields(setup, ship, "yard"))


def _hazards(now: tuple[Severity, ...], what: str, changes: Mapping[str, Any]) -> tuple[Severity, ...]:
    counts = {severity: changes.get(f"{severity}_{what}", now.count(severity)) for severity in SEVERITIES}
    return worst_first(severity for severity, count in counts.items() for _ in range(count))[:MOST_AT_ONCE]


def _troubles(state: Battle, ship: Ship, changes: Mapping[str, Any]) -> tuple[Trouble, ...]:
    troubles, possible = list(ship.troubles), _possible(ship)
    for key in dict.fromkeys(changes.get("clear_criticals", ())):
        troubles.remove(next(trouble for trouble in troubles if _key(trouble) == key))
    until = state.clock + changes.get("turns", USUAL_TURNS)
    for key in dict.fromkeys(changes.get("add_criticals", ())):
        troubles.append(replace(possible[key], until=until if possible[key].kind in _TIMED else None))
    return ranked(troubles)


def amend(play: CasPlay, unit: str, changes: Mapping[str, Any]) -> None:
    """cas.turn.amendments: she is lost with all her points gone, and otherwise afloat."""
    ship = get(play.state.units, unit)
    damage, floods = changes.get("damage", ship.damage), _hazards(ship.floods, "floods", changes)
    troubles = _troubles(play.state, ship, changes)
    holed = any(trouble.kind == "sinking" for trouble in troubles)
    at, heading = amended_place(ship, changes)
    play.record(
        ShipAmended(
            unit=unit,
            at=at,
            heading=heading,
            speed=changes.get("speed", ship.speed),
            depth="surface" if holed else changes.get("depth", ship.depth),
            damage=damage,
            fires=_hazards(ship.fires, "fires", changes),
            floods=floods,
            capsize_checks=ship.capsize_checks if out_of_hand(play.setup.rules.flooding, floods) else 0,
            troubles=troubles,
            fate=ship.fate or "sunk" if damage == ship.line.points else None,
        ),
        audience(ship),
    )
    show_if_exposed(play, unit)
    finish_if_over(play)
