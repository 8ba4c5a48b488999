"""Declaring a special action, and its command roll. Each one's effect is with the rule that it changes."""

from typing import get_args

from decklog_domain.errors import IllegalOrder
from decklog_domain.kit.state import find
from decklog_domain.rulesets.fleet_action.sequence import nominate
from decklog_domain.rulesets.fleet_action.state import enemies
from decklog_domain.rulesets.vas.facts import DepthChanged, SpecialActionAttempted, SpotterLaunched
from decklog_domain.rulesets.vas.orders import SpecialAction
from decklog_domain.rulesets.vas.state import VasPlay, VasShip, VasState
from decklog_domain.rulesets.vas.tables import Action, Rules

ACTIONS: tuple[Action, ...] = get_args(Action)


def title(action: Action) -> str:
    return action.replace("_", " ").title().replace(" On ", " on ")


def _rule(action: Action) -> str:
    return f"actions.{action.replace('_', '-')}"


def ship_to_move(rules: Rules, state: VasState, side: str, unit: str) -> VasShip:
    """movement.steps: a ship that has declared a special action finishes its move before any other begins."""
    ship: VasShip = nominate(rules, state, side, unit, "movement")
    nominated = state.nominated
    if nominated and nominated is not ship:
        raise rules.forbid("movement.steps", f"{nominated.name} has declared a special action, so it moves next")
    return ship


def objection(rules: Rules, state: VasState, ship: VasShip, action: Action) -> IllegalOrder | None:
    """Why the ship may not attempt that action, if it may not."""
    if ship.attempted:
        return rules.forbid("actions.command-roll", f"{ship.name} may attempt only one special action in a turn")
    if ship.skeleton_crew:
        return rules.forbid("crew.skeleton", f"{ship.name} has too few crew left for special actions")
    if any(critical.no_special_actions for critical in ship.criticals):
        return rules.forbid("criticals.chart", f"{ship.name} has a critical that rules out special actions")
    match action:
        case "ramming_speed" if not rules.options.ramming_speed:
            fault = "the option `ramming_speed` is off in this game"
        case "create_smoke" | "launch_aircraft" | "ramming_speed" | "crash_dive" if ship.submerged:
            fault = "it is submerged"
        case "crash_dive" if not ship.is_submarine:
            fault = "it is no submarine"
        case "silent_running" if not ship.submerged:
            fault = "it is not submerged"
        case "launch_aircraft" if not ship.aircraft_left:
            fault = "it has no aircraft aboard"
        case "launch_aircraft" if state.spotter_of(ship.side):
            return rules.forbid("initiative.spotter", "A side may have only one spotter in the air")
        case _:
            return None
    return rules.forbid(_rule(action), f"{ship.name} can't attempt {title(action)}: {fault}")


def _spotter_station(rules: Rules, state: VasState, side: str, order: SpecialAction) -> str:
    """actions.launch-aircraft: over the enemy that is named, or else over the first."""
    foes = tuple(enemies(state.units, side))
    if order.over is None:
        return foes[0].id
    if order.action != "launch_aircraft" or not find(foes, order.over):
        raise rules.forbid("actions.launch-aircraft", "`over` is for Launch Aircraft, and names an enemy in action")
    return order.over


def attempt(play: VasPlay, side: str, order: SpecialAction) -> None:
    """actions.command-roll: D6 + Command, with no roll where even a 1 would do."""
    rules, state, action = play.setup.rules, play.state, order.action
    ship = ship_to_move(rules, state, side, order.unit)
    if refusal := objection(rules, state, ship, action):
        raise refusal
    over = _spotter_station(rules, state, side, order)
    command, needs = ship.line.command, getattr(rules.actions.needs, action)
    words = f"{needs - command} or more"
    face = None if 1 + command >= needs else play.dice.needing(words).one(f"{ship.id}/command/{action}")
    succeeded = face is None or face + command >= needs
    why = (rules.cite(_rule(action), title(action)), rules.cite("actions.command", "Command", command))
    play.record(SpecialActionAttempted(ship.id, action, face, command, needs, succeeded, explain=why))
    if succeeded and action == "crash_dive":
        play.record(DepthChanged(ship.id, submerged=True, crash_dive=True))
    if succeeded and action == "launch_aircraft":
        play.record(SpotterLaunched(ship.id, over, state.turn + rules.spotter.turns - 1))
