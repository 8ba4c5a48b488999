"""Damage below the waterline."""

from collections.abc import Sequence

from decklog_domain.kit.chart import every_row
from decklog_domain.kit.facts import Fact, Reason
from decklog_domain.kit.state import get
from decklog_domain.rulesets.fleet_action.criticals import lasting_effect
from decklog_domain.rulesets.fleet_action.damage import settle
from decklog_domain.rulesets.fleet_action.facts import CriticalHit
from decklog_domain.rulesets.fleet_action.tables import CriticalRow
from decklog_domain.rulesets.ironclads.facts import FloodingStarted, HullBreached
from decklog_domain.rulesets.ironclads.state import IroncladPlay


def breach(
    play: IroncladPlay, purpose: str, unit: str, damage: int, why: Sequence[Reason], floods: bool = True
) -> None:
    """Damage that takes no account of armour, and all that follows from it."""
    before = get(play.state.units, unit)
    if damage and before.in_action:
        play.record(HullBreached(unit, damage, explain=tuple(why)))
        settle(play, purpose, before)
        if floods:
            _flood(play, unit)


def _flood(play: IroncladPlay, unit: str) -> None:
    """traits.low-freeboard-flooding: it lasts until it is repaired, like a critical."""
    rules, ship = play.setup.rules, get(play.state.units, unit)
    if ship.in_action and "low_freeboard" in ship.line.traits:
        row = CriticalRow(roll=0, name="flooding", flooding=rules.traits.low_freeboard_flooding)
        if lasting := lasting_effect(ship, row, None):
            why = rules.cite("traits.low-freeboard-flooding", "Low Freeboard")
            play.record(FloodingStarted(unit, lasting, explain=(why,)))


def flood_through_holes(play: IroncladPlay, facts: Sequence[Fact]) -> None:
    """traits.low-freeboard-flooding: once for each of those facts that is a critical which holes the hull."""
    for hit in [fact for fact in facts if isinstance(fact, CriticalHit)]:
        rows = every_row(play.setup.rules.criticals)
        if any(row.holes and row.name == hit.name and hit.roll in row.span for row in rows):
            _flood(play, hit.unit)
