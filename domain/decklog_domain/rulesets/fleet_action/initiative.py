"""The Initiative Phase."""

from collections.abc import Callable, Mapping
from typing import Any

from decklog_domain.kit.facts import Reason, total
from decklog_domain.rulesets.fleet_action.facts import InitiativeRoll, InitiativeRolled, PhaseBegan
from decklog_domain.rulesets.fleet_action.orders import ChooseFirstMover
from decklog_domain.rulesets.fleet_action.sequence import check_phase
from decklog_domain.rulesets.fleet_action.tables import AnyPlay, FleetRules, FleetSetup


def roll_initiative(play: AnyPlay, modifiers: Mapping[str, tuple[Reason, ...]]) -> None:
    """initiative.roll: 2D6 a side, with any modifiers of that side's, until one is higher."""
    setup: FleetSetup = play.setup
    check_phase(setup.rules, play.state, "initiative")
    while play.state.initiative is None:
        first, second = (_roll(play, side, modifiers.get(side, ())) for side in setup.side_ids)
        winner = None if first.total == second.total else (first if first.total > second.total else second).side
        play.record(InitiativeRolled((first, second), winner))


def _roll(play: AnyPlay, side: str, modifiers: tuple[Reason, ...]) -> InitiativeRoll:
    rules: FleetRules = play.setup.rules
    if rules.club.modifiers:
        ships = [ship.line.all_traits for ship in play.state.units if ship.side == side and ship.in_action]
        modifiers += rules.club.for_initiative(rules.book, play.state.turn, ships)
    faces = play.dice.needing("The higher total wins").handful(f"{side}/initiative", 2)
    return InitiativeRoll(side, faces, modifiers, sum(faces) + total(modifiers))


def choose_first_mover(
    play: AnyPlay, order: ChooseFirstMover, moves: Callable[[Any], bool] = lambda ship: True
) -> None:
    """initiative.roll: the winner says who moves first, of the ships that have a move to make."""
    setup: FleetSetup = play.setup
    check_phase(setup.rules, play.state, "first_move")
    if order.side not in setup.side_ids:
        raise setup.rules.forbid("initiative.roll", f"The sides are {' and '.join(setup.side_ids)}, not {order.side}")
    ships = tuple([ship.id for ship in play.state.units if ship.in_action and moves(ship)])
    play.record(PhaseBegan("movement", order.side, ships))
