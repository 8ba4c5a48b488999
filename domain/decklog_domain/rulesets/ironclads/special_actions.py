"""The base game's special actions that suit the period."""

from typing import get_args

from decklog_domain.errors import IllegalOrder
from decklog_domain.rulesets.fleet_action import special_actions as shared
from decklog_domain.rulesets.ironclads.orders import SpecialAction
from decklog_domain.rulesets.ironclads.state import IroncladPlay, IroncladState, Vessel
from decklog_domain.rulesets.ironclads.tables import PeriodAction, Rules

ACTIONS: tuple[PeriodAction, ...] = get_args(PeriodAction)


def ship_to_move(rules: Rules, state: IroncladState, side: str, unit: str) -> Vessel:
    ship: Vessel = shared.ship_to_move(rules, state, side, unit, "actions.command-roll")
    return ship


def needs(rules: Rules, action: PeriodAction) -> int:
    assert rules.actions
    return int(getattr(rules.actions.needs, action))


def objection(rules: Rules, ship: Vessel, action: PeriodAction) -> IllegalOrder | None:
    """Why the ship may not attempt that action, if it may not."""
    if rules.actions is None:
        return rules.forbid("turn.phases", "This game's tables have no special actions")
    if refusal := shared.objection_to_any(rules, ship):
        return refusal
    if action != "all_hands_on_deck" and (ship.aground or ship.immobilised):
        return shared.ruled_out(rules, ship, action, "it can't move")
    if action in ("flank_speed", "evasive") and ship.under_sail:
        return shared.ruled_out(rules, ship, action, "it is under sail")
    return None


def attempt(play: IroncladPlay, side: str, order: SpecialAction) -> None:
    rules = play.setup.rules
    ship = ship_to_move(rules, play.state, side, order.unit)
    if refusal := objection(rules, ship, order.action):
        raise refusal
    shared.command_roll(play, ship, order.action, needs(rules, order.action))
