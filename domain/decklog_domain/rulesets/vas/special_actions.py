"""Which special actions a ship may attempt, and those that take effect at once."""

from typing import get_args

from decklog_domain.errors import IllegalOrder
from decklog_domain.kit.state import find
from decklog_domain.rulesets.fleet_action import special_actions as shared
from decklog_domain.rulesets.fleet_action.state import enemies
from decklog_domain.rulesets.fleet_action.tables import Action
from decklog_domain.rulesets.vas import carriers
from decklog_domain.rulesets.vas.facts import DepthChanged, SpotterLaunched
from decklog_domain.rulesets.vas.orders import SpecialAction
from decklog_domain.rulesets.vas.state import VasPlay, VasShip, VasState
from decklog_domain.rulesets.vas.tables import Rules

ACTIONS: tuple[Action, ...] = get_args(Action)


def ship_to_move(rules: Rules, state: VasState, side: str, unit: str) -> VasShip:
    ship: VasShip = shared.ship_to_move(rules, state, side, unit, "movement.steps")
    return ship


def objection(rules: Rules, state: VasState, ship: VasShip, action: Action) -> IllegalOrder | None:
    """Why the ship may not attempt that action, if it may not. Here Launch Aircraft is for a spotter."""
    if refusal := shared.objection_to_any(rules, ship):
        return refusal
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
            fault = "name the `flights` to launch or land" if ship.line.flights else "it has no aircraft aboard"
        case "launch_aircraft" if state.spotter_of(ship.side):
            return rules.forbid("initiative.spotter", "A side may have only one spotter in the air")
        case _:
            return None
    return shared.ruled_out(rules, ship, action, fault)


def _spotter_station(rules: Rules, state: VasState, side: str, order: SpecialAction) -> str:
    """actions.launch-aircraft: over the enemy that is named, or else over the first."""
    foes = tuple(enemies(state.units, side))
    if order.over is None:
        return foes[0].id
    if order.action != "launch_aircraft" or not find(foes, order.over):
        raise rules.forbid("actions.launch-aircraft", "`over` is for Launch Aircraft, and names an enemy in action")
    return order.over


def attempt(play: VasPlay, side: str, order: SpecialAction) -> None:
    rules, state, action = play.setup.rules, play.state, order.action
    ship = ship_to_move(rules, state, side, order.unit)
    if order.flights:
        carriers.work_the_deck(play, ship, order)
        return
    if refusal := objection(rules, state, ship, action):
        raise refusal
    over = _spotter_station(rules, state, side, order)
    succeeded = shared.command_roll(play, ship, action, getattr(rules.actions.needs, action))
    if succeeded and action == "crash_dive":
        play.record(DepthChanged(ship.id, submerged=True, crash_dive=True))
    if succeeded and action == "launch_aircraft":
        play.record(SpotterLaunched(ship.id, over, state.turn + rules.spotter.turns - 1))
