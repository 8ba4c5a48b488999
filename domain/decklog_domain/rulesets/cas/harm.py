"""The three things that can befall a ship: lost points, something out of action, and her end."""

from typing import Literal

from decklog_domain.kit.facts import Reason
from decklog_domain.kit.state import get
from decklog_domain.rulesets.cas.facts import Damaged, Impaired, Recovered, ShipLost
from decklog_domain.rulesets.cas.fixes import Fix
from decklog_domain.rulesets.cas.sonar import show_if_exposed
from decklog_domain.rulesets.cas.state import CasPlay, Fate, Ship, Trouble, TroubleKind
from decklog_domain.rulesets.cas.terms import HAZARDS, SENSOR_NAMES, counted

_HELM = {
    "holds": "her course and speed fixed",
    "starboard": "her helm stuck to starboard",
    "port": "her helm stuck to port",
}


def _gear(ship: Ship, trouble: Trouble) -> str:
    match trouble.kind:
        case "mount":
            weapon = ship.weapons[trouble.part]
            return f"{'one mount of ' if weapon.mounts > 1 else ''}her {weapon.name}"
        case "director":
            return "a main battery director" if trouble.part == "main" else "an area AA director"
        case "sensor":
            several = sum(sensor == trouble.part for sensor in ship.line.sensors) > 1
            return f"{'one' if several else 'her'} {SENSOR_NAMES.get(trouble.part, trouble.part)}"
    return f"{trouble.amount}% of her light AA"


def in_words(ship: Ship, trouble: Trouble) -> str:
    """A trouble as her card shows it, in words that can follow "has"."""
    match trouble.kind:
        case "mount" | "director" | "sensor" | "light_aa":
            return f"{_gear(ship, trouble)} out of action"
        case "engineering":
            return f"her speed cut by {counted(trouble.amount, 'level')}"
        case "bridge":
            return f"no signals and {_HELM[trouble.part]}"
    return {
        "signals": "her signalling capacity halved",
        "rudder": "a damaged rudder",
        "switchboard": "no power",
        "planes": "her diving planes jammed",
        "broached": "broached, and must stay up",
        "deformation": "a deformed hull",
        "sinking": "a holed hull, and can stay afloat",
    }[trouble.kind]


def _mended(ship: Ship, trouble: Trouble) -> str:
    """What the end of a trouble means, or nothing if another like it goes on."""
    mended = {
        "bridge": "has her bridge manned again",
        "rudder": "has her rudder working again",
        "switchboard": "has power again",
        "planes": "has freed her diving planes",
        "broached": "may dive again",
    }.get(trouble.kind)
    if mended:
        return mended if ship.lost(trouble.kind) == trouble.amount else ""
    return "has repaired her engines" if trouble.kind == "engineering" else f"has {_gear(ship, trouble)} back in action"


def recover(play: CasPlay, unit: str, trouble: Trouble) -> None:
    play.record(Recovered(unit, trouble, _mended(get(play.state.units, unit), trouble)))


def impair(
    play: CasPlay, unit: str, kind: TroubleKind, turns: int | None = None, part: str = "", amount: int = 1
) -> None:
    """cas.turn.timers: `turns` are counted from the end of this one."""
    trouble = Trouble(kind, part, amount, None if turns is None else play.state.clock + 1 + turns)
    play.record(Impaired(unit, trouble, in_words(get(play.state.units, unit), trouble), turns))


def lose(play: CasPlay, unit: str, fate: Fate, rule: str) -> None:
    play.record(ShipLost(unit, fate, explain=(Reason(rule, fate.replace("_", " ")),)))
    show_if_exposed(play, unit)


def wound(
    play: CasPlay, unit: str, points: int, cause: Literal["hits", "critical", "magazine", "warhead", "fire", "flooding"]
) -> None:
    """cas.damage.points: a ship with none left sinks."""
    if points:
        ship = get(play.state.units, unit)
        left = max(0, ship.left - points)
        play.record(Damaged(unit, points, left, cause))
        if left:
            return
        if cause in HAZARDS and not ship.submerged and play.setup.rules.since(Fix.END_BY_HAZARD):
            lose(play, unit, "abandoned" if cause == "fire" else "capsized", "cas.control.last-points")
        else:
            lose(play, unit, "sunk", "cas.damage.points")
