"""What this game adds to a ship's condition between battles: a wrecked wheel, the spar torpedo and mines."""

from decklog_domain.kit.campaign import Campaign
from decklog_domain.kit.setup import StatLine
from decklog_domain.rulesets.fleet_action import campaign as shared
from decklog_domain.rulesets.ironclads.attack import EXPOSED
from decklog_domain.rulesets.ironclads.stat_lines import IroncladLine
from decklog_domain.rulesets.ironclads.state import MINE, SPAR, WHEEL, IroncladState, Vessel
from decklog_domain.rulesets.ironclads.tables import IroncladSetup, Rules


def _criticals(rules: Rules, line: IroncladLine) -> dict[str, int]:
    return shared.criticals(rules, line) | ({WHEEL: 1} if EXPOSED.keys() & line.traits else {})


def _stores(line: IroncladLine) -> dict[str, int]:
    return {word: count for word, count in ((SPAR, int(line.has_spar)), (MINE, line.mines)) if count}


def _survivor(setup: IroncladSetup, state: IroncladState, ship: Vessel) -> StatLine | None:
    spent = {SPAR: int(ship.line.has_spar and not ship.spar_rigged), MINE: ship.line.mines - ship.mines_left}
    return shared.survivor(ship, {WHEEL: int(ship.immobilised)}, spent)


CAMPAIGN = Campaign(strength=lambda line: line.damage, criticals=_criticals, stores=_stores, survivor=_survivor)
