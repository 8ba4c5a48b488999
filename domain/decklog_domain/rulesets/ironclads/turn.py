"""The turn: which rule each order goes to."""

from decklog_domain.kit.facts import Order
from decklog_domain.rulesets.fleet_action.damage import burn_and_flood
from decklog_domain.rulesets.fleet_action.damage_control import repair
from decklog_domain.rulesets.fleet_action.initiative import choose_first_mover, roll_initiative
from decklog_domain.rulesets.fleet_action.orders import ChooseFirstMover, Fire, Pass, Repair, RollInitiative
from decklog_domain.rulesets.fleet_action.routine import routine
from decklog_domain.rulesets.fleet_action.sequence import carry_on, nominate, pass_go
from decklog_domain.rulesets.ironclads import attack, current, minefields, movement, special_actions, torpedoes, way
from decklog_domain.rulesets.ironclads.flooding import flood_through_holes
from decklog_domain.rulesets.ironclads.orders import FireMine, LayMines, Move, RevealMines, SpecialAction
from decklog_domain.rulesets.ironclads.state import IroncladPlay, IroncladState
from decklog_domain.rulesets.ironclads.tables import IroncladSetup


def decide(play: IroncladPlay, side: str, order: Order) -> None:
    earlier = len(play.facts)
    match order:
        case Move():
            movement.move(play, side, order)
        case Fire():
            attack.fire(play, side, order)
        case FireMine():
            torpedoes.fire_mine(play, side, order)
        case Repair():
            ship = nominate(play.setup.rules, play.state, side, order.unit, "damage_control")
            repair(play, ship, order.job, all_hands=ship.action == "all_hands_on_deck")
        case SpecialAction():
            special_actions.attempt(play, side, order)
        case LayMines():
            minefields.lay(play, side, order)
            return
        case RevealMines():
            minefields.reveal(play)
        case Pass():
            pass_go(play, side, order)
        case RollInitiative():
            roll_initiative(play, {})
        case ChooseFirstMover():
            choose_first_mover(play, order, way.has_a_move)
    flood_through_holes(play, play.facts[earlier:])
    carry_on(play, minefields.begin, attack.can_fire, _end_phase)


def _end_phase(play: IroncladPlay) -> None:
    """end.fires, waters.current. A ship that burns out may explode, and hole another."""
    earlier = len(play.facts)
    burn_and_flood(play)
    flood_through_holes(play, play.facts[earlier:])
    current.carry(play)


def no_choice(setup: IroncladSetup, state: IroncladState, side: str) -> Order | None:
    if state.phase == "mines" and not minefields.being_laid(state):
        return RevealMines()
    return routine(setup, state, side, attack.can_fire)
