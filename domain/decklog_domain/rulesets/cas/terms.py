"""The game's own words."""

from typing import Literal, TypeAlias, get_args

Size: TypeAlias = Literal["A", "B", "C", "D", "E"]
Depth: TypeAlias = Literal["surface", "periscope", "shallow", "int-1", "int-2", "deep"]
Band: TypeAlias = Literal["short", "medium", "long", "extreme"]
Role: TypeAlias = Literal["main", "secondary", "area_aa", "light_aa", "torpedo", "asw", "aircraft"]
Sensor: TypeAlias = Literal["radar", "sonar", "esm", "hf_df", "searchlight", "periscope"]
Run: TypeAlias = Literal["shallow", "deep"]
Blast: TypeAlias = Literal["minor", "major", "lethal"]
Hazard: TypeAlias = Literal["fire", "flooding"]
Severity: TypeAlias = Literal["minor", "major", "severe"]
Table: TypeAlias = Literal["surface", "underwater", "submarine_minor", "submarine_major", "submarine_lethal"]

DEPTHS: tuple[Depth, ...] = get_args(Depth)
BANDS: tuple[Band, ...] = get_args(Band)
RUNS: tuple[Run, ...] = get_args(Run)
BLASTS: tuple[Blast, ...] = get_args(Blast)
HAZARDS: tuple[Hazard, ...] = get_args(Hazard)
SEVERITIES: tuple[Severity, ...] = get_args(Severity)

SENSOR_NAMES = {"esm": "ESM", "hf_df": "HF/DF"}


def is_minor(size: Size) -> bool:
    """cas.ship.size: A and B are major combatants, and the rest minor."""
    return size not in ("A", "B")


def counted(number: int, thing: str) -> str:
    return f"{number:,} {thing}{'' if number == 1 else 's'}"


def yards(distance: int) -> str:
    """A measured distance, rounded up so that one just out of range never reads as in range."""
    return counted(-(-distance // 1000), "yard")


def helm_order(turn: int) -> str:
    return f"{abs(turn)}° to {'starboard' if turn > 0 else 'port'}" if turn else "0°"
