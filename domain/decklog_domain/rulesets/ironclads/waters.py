"""Measuring a track against the banks and shoals."""

from collections.abc import Sequence

from decklog_domain.kit.names import did_you_mean
from decklog_domain.kit.setup import ISLAND, Placed, Terrain
from decklog_domain.rulesets.ironclads.stat_lines import IroncladLine
from decklog_domain.rulesets.ironclads.state import Vessel
from decklog_domain.rulesets.ironclads.tables import Ground, IroncladSetup
from decklog_domain.table.point import Point


def ground_of(area: Terrain) -> str:
    """waters.aground: an island is a bank to a ship that runs onto it."""
    return "bank" if area.kind == ISLAND else area.kind


def too_shallow(ship: Vessel) -> tuple[Ground, ...]:
    """waters.aground."""
    return ("bank",) if "shallow_draught" in ship.line.traits else ("bank", "shoal")


def dangers(setup: IroncladSetup, ship: Vessel, track: Sequence[Point]) -> list[Terrain]:
    """waters.aground: the areas on that track that would ground it. It may work clear of one that it was put in."""
    kinds = too_shallow(ship)
    met = [
        area for area in setup.terrain if (area.kind in kinds or area.kind == ISLAND) and area.shape.meets_track(track)
    ]
    return met and [area for area in met if not area.shape.holds(ship.place)]


def check_scenario(setup: IroncladSetup, units: Sequence[Placed[IroncladLine]]) -> list[str]:
    problems = [
        f"{unit.line.name} starts on dry land ({area.name}). Give it an `x` and a `y` on the water."
        for unit in units
        for area in setup.terrain
        if setup.tracked and ground_of(area) == "bank" and "battery" not in unit.line.traits
        if area.shape.holds(unit.at)
    ]
    if (passage := setup.scoring.passage) and passage.side not in setup.side_ids:
        hint = did_you_mean(passage.side, setup.side_ids)
        problems.append(f"`scoring.passage.side`: there is no side `{passage.side}`. {hint}")
    if hidden := setup.conditions.hidden_mines:
        if hidden.side not in setup.side_ids:
            hint = did_you_mean(hidden.side, setup.side_ids)
            problems.append(f"`conditions.hidden_mines.side`: there is no side `{hidden.side}`. {hint}")
        if hidden.fields >= (sites := sum(area.kind.endswith("mines") for area in setup.terrain)):
            problems.append(f"`conditions.hidden_mines`: to hide {hidden.fields}, give more mine areas than {sites}.")
    return problems
