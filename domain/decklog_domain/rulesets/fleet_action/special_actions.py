"""Declaring a special action, and its command roll. Each one's effect is with the rule that it changes."""

from typing import Any

from decklog_domain.errors import IllegalOrder
from decklog_domain.rulesets.fleet_action.facts import SpecialActionAttempted
from decklog_domain.rulesets.fleet_action.sequence import nominate
from decklog_domain.rulesets.fleet_action.state import FleetState, Ship
from decklog_domain.rulesets.fleet_action.tables import Action, AnyPlay, FleetRules


def title(action: Action) -> str:
    return action.replace("_", " ").title().replace(" On ", " on ")


def _rule(action: Action) -> str:
    return f"actions.{action.replace('_', '-')}"


def ship_to_move(rules: FleetRules, state: FleetState, side: str, unit: str, rule: str) -> Any:
    """A ship that has declared a special action finishes its move before any other begins."""
    ship = nominate(rules, state, side, unit, "movement")
    nominated = state.nominated
    if nominated and nominated is not ship:
        raise rules.forbid(rule, f"{nominated.name} has declared a special action, so it moves next")
    return ship


def objection_to_any(rules: FleetRules, ship: Ship) -> IllegalOrder | None:
    if ship.attempted:
        return rules.forbid("actions.command-roll", f"{ship.name} may attempt only one special action in a turn")
    if ship.skeleton_crew:
        return rules.forbid("crew.skeleton", f"{ship.name} has too few crew left for special actions")
    if ship.criticals and any(critical.no_special_actions for critical in ship.criticals):
        return rules.forbid("criticals.chart", f"{ship.name} has a critical that rules out special actions")
    return None


def ruled_out(rules: FleetRules, ship: Ship, action: Action, why: str) -> IllegalOrder:
    return rules.forbid(_rule(action), f"{ship.name} can't attempt {title(action)}: {why}")


def command_roll(play: AnyPlay, ship: Ship, action: Action, needs: int) -> bool:
    """actions.command-roll: D6 + Command, with no roll where even a 1 would do."""
    rules, command = play.setup.rules, ship.line.command
    words = f"{needs - command} or more"
    face = None if 1 + command >= needs else play.dice.needing(words).one(f"{ship.id}/command/{action}")
    succeeded = face is None or face + command >= needs
    why = (rules.cite(_rule(action), title(action)), rules.cite("actions.command", "Command", command))
    play.record(SpecialActionAttempted(ship.id, action, face, command, needs, succeeded, explain=why))
    return succeeded
