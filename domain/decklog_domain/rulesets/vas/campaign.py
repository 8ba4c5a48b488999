"""What this game adds to a ship's condition between battles: its crew, and a carrier's lost flights."""

from collections import Counter

from msgspec.structs import replace

from decklog_domain.kit.campaign import Campaign
from decklog_domain.kit.setup import StatLine
from decklog_domain.rulesets.fleet_action import campaign as shared
from decklog_domain.rulesets.vas.stat_lines import VasLine
from decklog_domain.rulesets.vas.state import VasShip, VasState
from decklog_domain.rulesets.vas.tables import VasSetup


def _stores(line: VasLine) -> dict[str, int]:
    return {**shared.stores(line), **Counter[str](kind for kind, _ in line.flights)}


def _survivor(setup: VasSetup, state: VasState, ship: VasShip) -> StatLine | None:
    """club.campaigns: a flight that is not shot down is made up to strength."""
    shot_down = Counter[str](each.kind for each in state.flights if each.carrier == ship.id and not each.strength)
    line = shared.survivor(ship, {}, shot_down)
    return line and replace(line, starting_crew_lost=ship.line.crew - (ship.crew_left or 1))


CAMPAIGN = Campaign(strength=lambda line: line.damage, criticals=shared.criticals, stores=_stores, survivor=_survivor)
