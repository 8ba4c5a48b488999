"""The turn: units act one at a time, and then the casualties come off."""

from decklog_domain.errors import IllegalOrder
from decklog_domain.kit.arrivals import bring_on
from decklog_domain.kit.facts import Order
from decklog_domain.rulesets.skirmish import explosives, melee, morale, movement, orders, overwatch, shooting, transport
from decklog_domain.rulesets.skirmish.activation import (
    Step,
    activate,
    end_activation,
    roll_for_tie,
    step_of,
    unit_to_act,
)
from decklog_domain.rulesets.skirmish.club import settle_initiatives
from decklog_domain.rulesets.skirmish.facts import TurnEnded
from decklog_domain.rulesets.skirmish.state import Skirmish, Squad
from decklog_domain.rulesets.skirmish.victory import finish_if_over, objectives

_DUE: dict[Step, tuple[str, str]] = {
    "tie": ("skirmish.activation.first-tie", "The highest initiatives are tied: `roll` for who goes first."),
    "activation": ("skirmish.activation.once", "It is time for one of your units to act."),
    "overwatch": ("skirmish.movement.overwatch", "First `roll` for overwatch, giving the `sightings` of the move."),
    "burst": ("skirmish.explosive.burst", "First `roll` for the burst, giving the units `caught` under it."),
    "casualties": ("skirmish.fire.simultaneous", "Every unit has acted: `roll` to end the turn."),
}


def _act(play: Skirmish, unit: Squad, order: orders.UnitOrder) -> None:
    if not isinstance(order, orders.Move | orders.Rally | orders.Hold):
        transport.check_on_foot(play.state, unit)
    match order:
        case orders.Embark():
            transport.embark(play, unit, order)
        case orders.Move():
            movement.move(play, unit, order)
        case orders.Fire():
            shooting.fire(play, unit, order)
        case orders.Shell():
            explosives.shell(play, unit, order)
        case orders.Assault():
            melee.assault(play, unit, order)
        case orders.StandTo():
            overwatch.stand_to(play, unit)
        case orders.Rally():
            morale.rally(play, unit)
        case orders.Hold():
            activate(play, unit)
            end_activation(play)


def _end_turn(play: Skirmish) -> None:
    morale.take_casualties(play)
    transport.bail_out(play)
    morale.take_casualties(play)
    objectives(play.setup).end_turn(play)
    play.record(TurnEnded(play.state.turn))
    finish_if_over(play)
    if not play.ending:
        bring_on(play, "skirmish.game.arrivals")
        settle_initiatives(play)


def decide(play: Skirmish, side: str, order: Order) -> None:
    match step := step_of(play.state), order:
        case "activation", orders.UnitOrder() as action:
            _act(play, unit_to_act(play.state, side, action.unit), action)
        case "overwatch", orders.Roll(caught=()) as answer:
            movement.answer_overwatch(play, answer)
        case "burst", orders.Roll(sightings=()) as mark:
            explosives.mark_burst(play, mark)
        case "tie", orders.Roll(sightings=(), caught=()):
            roll_for_tie(play)
        case "casualties", orders.Roll(sightings=(), caught=()):
            pass
        case _:
            raise IllegalOrder(*_DUE[step])
    if step_of(play.state) == "casualties":
        _end_turn(play)
