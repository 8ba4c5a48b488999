"""The turn: which rule each order goes to, and what this game adds to its first and last phases."""

from decklog_domain.kit.facts import Order, Reason
from decklog_domain.rulesets.fleet_action.damage import burn_and_flood
from decklog_domain.rulesets.fleet_action.damage_control import repair
from decklog_domain.rulesets.fleet_action.initiative import choose_first_mover, roll_initiative
from decklog_domain.rulesets.fleet_action.orders import ChooseFirstMover, Fire, Pass, Repair, RollInitiative
from decklog_domain.rulesets.fleet_action.sequence import carry_on, nominate, pass_go
from decklog_domain.rulesets.vas import air_strikes, attack, flying, movement, special_actions
from decklog_domain.rulesets.vas.facts import SpotterRecalled
from decklog_domain.rulesets.vas.orders import AirStrike, Fly, Move, SpecialAction
from decklog_domain.rulesets.vas.state import VasPlay, VasState
from decklog_domain.rulesets.vas.tables import Rules


def decide(play: VasPlay, side: str, order: Order) -> None:
    setup, state = play.setup, play.state
    match order:
        case Move():
            movement.move(play, side, order)
        case Fire():
            attack.fire(play, side, order)
        case Fly():
            flying.fly(play, side, order)
        case AirStrike():
            air_strikes.attack(play, side, order)
        case Pass() if state.phase == "air":
            flying.circle(play, side, order)
        case Pass():
            pass_go(play, side, order)
        case SpecialAction():
            special_actions.attempt(play, side, order)
        case RollInitiative():
            roll_initiative(play, {each: initiative_modifiers(setup.rules, state, each) for each in setup.side_ids})
        case ChooseFirstMover():
            choose_first_mover(play, order)
        case Repair():
            ship = nominate(setup.rules, state, side, order.unit, "damage_control")
            repair(play, ship, order.job, all_hands=ship.action == "all_hands_on_deck")
    carry_on(play, flying.begin, attack.can_fire, _end_phase)


def initiative_modifiers(rules: Rules, state: VasState, side: str) -> tuple[Reason, ...]:
    """initiative.spotter, initiative.fleet-commander: each counts once for a side, and they add up."""
    found = []
    if state.spotter_of(side):
        found.append(rules.cite("initiative.spotter", "spotter", rules.initiative.spotter))
    if any(ship.side == side and "fleet_commander" in ship.line.traits and ship.in_action for ship in state.units):
        found.append(rules.cite("initiative.fleet-commander", "fleet commander", rules.initiative.fleet_commander))
    return tuple(found)


def _end_phase(play: VasPlay) -> None:
    """end.fires, end.clearing. Smoke and special actions go when the turn does."""
    burn_and_flood(play)
    for spotter in play.state.spotters:
        if spotter.last_turn <= play.state.turn:
            play.record(SpotterRecalled(spotter.side))
