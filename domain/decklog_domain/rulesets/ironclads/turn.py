"""The turn: which rule each order goes to, and the score."""

from decklog_domain.kit.facts import Order
from decklog_domain.rulesets.fleet_action import victory
from decklog_domain.rulesets.fleet_action.damage import burn_and_flood
from decklog_domain.rulesets.fleet_action.damage_control import repair
from decklog_domain.rulesets.fleet_action.initiative import choose_first_mover, roll_initiative
from decklog_domain.rulesets.fleet_action.orders import ChooseFirstMover, Fire, Pass, Repair, RollInitiative
from decklog_domain.rulesets.fleet_action.sequence import carry_on, nominate, pass_go
from decklog_domain.rulesets.ironclads import attack, movement, torpedoes, way
from decklog_domain.rulesets.ironclads.flooding import flood_through_holes
from decklog_domain.rulesets.ironclads.orders import FireMine, Move
from decklog_domain.rulesets.ironclads.state import IroncladPlay, IroncladState
from decklog_domain.rulesets.ironclads.tables import IroncladSetup
from decklog_domain.table.measures import nearest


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
            repair(play, nominate(play.setup.rules, play.state, side, order.unit, "damage_control"), order.job)
        case Pass():
            pass_go(play, side, order)
        case RollInitiative():
            roll_initiative(play, {})
        case ChooseFirstMover():
            choose_first_mover(play, order, way.has_a_move)
    flood_through_holes(play, play.facts[earlier:])
    carry_on(play, attack.can_fire, _end_phase)


def _end_phase(play: IroncladPlay) -> None:
    """end.fires. A ship that burns out may explode, and hole another."""
    earlier = len(play.facts)
    burn_and_flood(play)
    flood_through_holes(play, play.facts[earlier:])


def score(setup: IroncladSetup, state: IroncladState) -> dict[str, int]:
    """victory.wooden-afloat, victory.passage: a ship that gets through scores nothing for the enemy."""
    bonus, passage = dict.fromkeys(setup.side_ids, 0), setup.scoring.passage
    for ship in state.units:
        if ship.in_action and ship.line.wooden and not ship.ashore:
            bonus[ship.side] += nearest(ship.line.damage * setup.scoring.wooden_afloat, 100)
        elif passage and ship.forced_passage and ship.status == "withdrawn":
            bonus[ship.side] += nearest(ship.line.damage * passage.percent, 100)
            bonus[setup.enemy_of(ship.side)] -= victory.worth(setup.rules, ship)
    return victory.score(setup, state, bonus)
