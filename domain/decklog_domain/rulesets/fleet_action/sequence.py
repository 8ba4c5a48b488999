"""The order of the phases, and whose go it is."""

from collections.abc import Callable
from typing import Any

from decklog_domain.kit.arrivals import bring_on
from decklog_domain.kit.names import did_you_mean
from decklog_domain.kit.objectives import why_it_ends
from decklog_domain.kit.state import find
from decklog_domain.rulesets.fleet_action.facts import PhaseBegan, ShipsPassed, TurnEnded
from decklog_domain.rulesets.fleet_action.orders import Pass
from decklog_domain.rulesets.fleet_action.state import FleetState, Phase, Ship, ShipT
from decklog_domain.rulesets.fleet_action.tables import AnyPlay, FleetRules, FleetSetup
from decklog_domain.rulesets.fleet_action.victory import objectives

DUE: dict[Phase, str] = {
    "initiative": "roll for the initiative",
    "first_move": "say who moves first",
    "movement": "move",
    "air": "fly",
    "mines": "see to the mines",
    "attack": "fire",
    "damage_control": "attempt damage control",
}


def waiting_for(setup: FleetSetup, state: FleetState) -> tuple[str, ...]:
    """turn.alternation: the sides take it in turns, and one with no ship left to act is passed over."""
    if state.pending and not state.has_pending(state.next_side):
        return (setup.enemy_of(state.next_side),)
    return (state.next_side,)


def pending_ships(units: tuple[ShipT, ...], state: FleetState, side: str) -> list[ShipT]:
    return [ship for ship in units if ship.side == side and ship.id in state.pending]


def check_phase(rules: FleetRules, state: FleetState, phase: Phase) -> None:
    """turn.phases."""
    if state.phase != phase:
        raise rules.forbid("turn.phases", f"It is time to {DUE[state.phase]}, not to {DUE[phase]}")


def named_ship(rules: FleetRules, units: tuple[ShipT, ...], unit: str, rule: str) -> ShipT:
    ship = find(units, unit)
    if ship is None:
        raise rules.forbid(rule, f"There is no ship `{unit}`. {did_you_mean(unit, [known.id for known in units])}")
    return ship


def nominate(rules: FleetRules, state: FleetState, side: str, unit: str, phase: Phase) -> Any:
    """turn.alternation: that ship, if it is this side's and has yet to act in this phase."""
    check_phase(rules, state, phase)
    ship = named_ship(rules, state.units, unit, "turn.alternation")
    if ship.side != side:
        raise rules.forbid("turn.alternation", f"{ship.name} is the enemy's ship")
    if not ship.in_action:
        raise rules.forbid("turn.alternation", f"{ship.name} is out of the action")
    if unit not in state.pending:
        raise rules.forbid("turn.alternation", f"{ship.name} has nothing more to do in this phase")
    return ship


def may_pass(state: FleetState) -> bool:
    """Movement can't be passed, unless an amendment took away the last ship that had to move."""
    return state.phase in ("attack", "damage_control") or (state.phase in ("movement", "air") and not state.pending)


def pass_go(play: AnyPlay, side: str, order: Pass) -> None:
    """turn.alternation: a ship need not fire or repair."""
    rules: FleetRules = play.setup.rules
    state: FleetState = play.state
    if not may_pass(state):
        raise rules.forbid("turn.phases", f"It is time to {DUE[state.phase]}, which can't be passed")
    if order.unit is None:
        ships = [ship for ship in pending_ships(state.units, state, side) if ship.id not in play.held_by_others]
    else:
        ships = [nominate(rules, state, side, order.unit, state.phase)]
    play.record(ShipsPassed(tuple([ship.id for ship in ships]), state.phase))


def begin(play: AnyPlay, phase: Phase, first: str, has_work: Callable[[Any], bool]) -> bool:
    """Begin that phase, unless no ship has anything to do in it."""
    ships = tuple([ship.id for ship in play.state.units if ship.status == "in_action" and has_work(ship)])
    if ships:
        play.record(PhaseBegan(phase, first, ships))
    return bool(ships)


def is_over(play: AnyPlay) -> bool:
    """victory.end: finish the game if a side has no ship in action, or the last turn is played."""
    setup: FleetSetup = play.setup
    fighting = [ship.side for ship in play.state.units if ship.status == "in_action"]
    if not fighting:
        play.finish("Neither side has a ship left in action.")
    for side in setup.sides:
        if side.id not in fighting:
            through = [ship.id for ship in play.state.units if ship.through]
            play.finish(why_it_ends(setup, play.state, side, f"No ship is left in action for {side.name}.", through))
    play.finish_at_turn_limit()
    return play.ending is not None


def _needs_repair(ship: Ship) -> bool:
    return ship.fires > 0 or any(not critical.permanent for critical in ship.criticals)


def carry_on(
    play: AnyPlay,
    after_moving: Callable[[Any], bool],
    can_fire: Callable[[Any, Any, Any], bool],
    end_phase: Callable[[Any], None],
) -> None:
    """turn.phases: after an order, go on to the next thing that someone must decide.

    `after_moving` begins the ruleset's own phase between moving and firing, if there is anything to do in it.
    """
    state: FleetState = play.state
    if is_over(play) or state.pending or state.phase == "first_move":
        return
    assert state.initiative
    if state.phase == "movement" and after_moving(play):
        return
    moved = state.phase in ("movement", "air", "mines")
    if moved and begin(play, "attack", state.initiative, lambda ship: can_fire(play.setup, state, ship)):
        return
    if state.phase != "damage_control" and begin(play, "damage_control", state.initiative, _needs_repair):
        return
    end_phase(play)
    objectives(play.setup.rules).end_turn(play)
    play.record(TurnEnded(state.turn))
    if not is_over(play):
        bring_on(play, play.setup.rules.rule("turn.arrivals"))
