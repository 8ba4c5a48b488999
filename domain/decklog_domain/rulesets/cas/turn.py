"""The sequence of play, the clock, and the end of the game."""

from decklog_domain.errors import IllegalOrder
from decklog_domain.kit.arrivals import bring_on
from decklog_domain.rulesets.cas import plotting
from decklog_domain.rulesets.cas.attacks import attack, run_torpedoes
from decklog_domain.rulesets.cas.damage import settle_damage
from decklog_domain.rulesets.cas.facts import AttacksCalled, ClockAdvanced, ClockRequested, TurnEnded
from decklog_domain.rulesets.cas.harm import lose, recover
from decklog_domain.rulesets.cas.hazards import aftermath, damage_control
from decklog_domain.rulesets.cas.orders import Attack, MoveClockOn, Plot
from decklog_domain.rulesets.cas.spreads import clear_spent
from decklog_domain.rulesets.cas.state import Battle, CasPlay, Ship
from decklog_domain.rulesets.cas.submarines import check_planes, planes_astray
from decklog_domain.rulesets.cas.tables import CasSetup
from decklog_domain.rulesets.cas.targets import has_a_target
from decklog_domain.rulesets.cas.victory import finish_if_over, objectives


def waiting_for(setup: CasSetup, state: Battle) -> tuple[str, ...]:
    return state.to_attack or tuple(side for side in setup.side_ids if not state.has_plotted(side))


def turns_to_intermediate(setup: CasSetup, state: Battle) -> int:
    """cas.turn.clock: this one included."""
    length = setup.rules.clock.turns_per_intermediate
    return length - state.clock % length


def may_ask_for_clock(setup: CasSetup, state: Battle, side: str) -> bool:
    """cas.turn.move-on: once, not after the enemy has plotted without asking, and not with torpedoes running."""
    open_to_it = state.asked is not None or not state.has_plotted(setup.enemy_of(side))
    return open_to_it and state.asked != side and not state.spreads


def _run_timers(play: CasPlay, ship: Ship) -> None:
    """cas.turn.timers."""
    over = [t for t in ship.troubles if t.until is not None and t.until <= play.state.clock]
    if any(trouble.kind == "sinking" for trouble in over):
        lose(play, ship.id, "sunk", "cas.submarine.penetration")
        return
    for trouble in over:
        recover(play, ship.id, trouble)


def _end_turn(play: CasPlay, turns: int) -> None:
    """cas.turn.sequence: the clock, the timers and, when it falls due, the Intermediate Turn."""
    intermediate = turns == turns_to_intermediate(play.setup, play.state)
    play.record(ClockAdvanced(turns, (play.state.clock + turns) * play.setup.rules.clock.minutes, intermediate))
    for ship in play.state.afloat():
        if ship.troubles:
            _run_timers(play, ship)
        if intermediate:
            damage_control(play, ship.id)
    clear_spent(play)
    objectives(play.state).end_turn(play)
    play.record(TurnEnded())
    finish_if_over(play)
    if play.ending:
        aftermath(play)
    else:
        bring_on(play, "cas.turn.arrivals")


def _resolve(play: CasPlay) -> None:
    run_torpedoes(play)
    settle_damage(play)
    for ship in play.state.afloat():
        if planes_astray(ship, play.state.clock):
            check_planes(play, ship)
    _end_turn(play, 1)


def _aftermath_may_follow(setup: CasSetup, state: Battle) -> bool:
    if not setup.rules.damage_control.aftermath:
        return False
    return state.turn >= setup.turn_limit or len({ship.side for ship in state.afloat() if not ship.lost("sinking")}) < 2


def _is_called(setup: CasSetup, state: Battle, side: str) -> bool:
    """cas.turn.sequence: a side with an attack to make, or with dice due at the end of the turn.

    A plot must never roll. Asked for entered dice, the second side would learn of the first one's plot, and
    could still change its own. A side with a hidden boat is always asked, or its being asked would say where she is.
    """
    intermediate = turns_to_intermediate(setup, state) == 1 or _aftermath_may_follow(setup, state)
    for ship in state.afloat(side):
        fights_hazards = intermediate and (ship.fires or ship.floods)
        if ship.hidden or ship.in_minefield or ship.hits or fights_hazards or planes_astray(ship, state.clock):
            return True
    return side in [spread.side for spread in state.spreads] or has_a_target(setup, state, side)


def _plot(play: CasPlay, side: str, order: Plot) -> None:
    plotting.seal(play, side, order)
    if not play.state.has_plotted(play.setup.enemy_of(side)):
        return
    plotting.reveal_and_move(play)
    if called := tuple(each for each in play.setup.side_ids if _is_called(play.setup, play.state, each)):
        play.record(AttacksCalled(called))
    else:
        _end_turn(play, 1)


def _ask_for_clock(play: CasPlay, side: str) -> None:
    """cas.turn.move-on."""
    if not may_ask_for_clock(play.setup, play.state, side):
        why = "you have asked already" if play.state.asked else "the enemy has plotted without asking"
        why = "there are torpedoes in the water" if play.state.spreads else why
        raise IllegalOrder("cas.turn.move-on", f"It is time to plot: {why}.")
    if play.state.asked:
        _end_turn(play, turns_to_intermediate(play.setup, play.state))
    else:
        play.record(ClockRequested(side))


def decide(play: CasPlay, side: str, order: Plot | MoveClockOn | Attack) -> None:
    """cas.turn.sequence: plots, then attacks."""
    if isinstance(order, Attack) != bool(play.state.to_attack):
        due = "attack, or to hold your fire" if play.state.to_attack else "plot"
        raise IllegalOrder("cas.turn.sequence", f"It is time to {due}.")
    match order:
        case Plot():
            _plot(play, side, order)
        case MoveClockOn():
            _ask_for_clock(play, side)
        case Attack():
            attack(play, side, order)
            if not play.state.to_attack:
                _resolve(play)
