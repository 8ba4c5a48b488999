"""The sequence of play, the clock, and the end of the game."""

from decklog_domain.errors import IllegalOrder
from decklog_domain.rulesets.cas import plotting
from decklog_domain.rulesets.cas.aiming import open_to
from decklog_domain.rulesets.cas.attacks import attack
from decklog_domain.rulesets.cas.damage import settle_damage
from decklog_domain.rulesets.cas.facts import AttacksCalled, ClockAdvanced, ClockRequested, TurnEnded
from decklog_domain.rulesets.cas.harm import lose, recover
from decklog_domain.rulesets.cas.hazards import damage_control
from decklog_domain.rulesets.cas.orders import Attack, MoveClockOn, Plot
from decklog_domain.rulesets.cas.state import Battle, CasPlay, Ship
from decklog_domain.rulesets.cas.submarines import check_planes, planes_astray
from decklog_domain.rulesets.cas.tables import CasSetup

FULL_SCORE = 1000


def waiting_for(setup: CasSetup, state: Battle) -> tuple[str, ...]:
    return state.to_attack or tuple(side for side in setup.side_ids if not state.has_plotted(side))


def turns_to_intermediate(setup: CasSetup, state: Battle) -> int:
    """cas.turn.clock: this one included."""
    length = setup.rules.clock.turns_per_intermediate
    return length - state.clock % length


def may_ask_for_clock(setup: CasSetup, state: Battle, side: str) -> bool:
    """cas.turn.move-on: once, and not after the enemy has plotted without asking."""
    return state.asked != side and (state.asked is not None or not state.has_plotted(setup.enemy_of(side)))


def score(setup: CasSetup, state: Battle) -> dict[str, int]:
    """cas.victory.score: thousandths of the enemy's force. Only its whole loss scores in full."""

    def worth(ship: Ship) -> int:
        return ship.line.points * 100 if ship.fate or ship.lost("sinking") else ship.damage * setup.scoring.damaged

    scores = {}
    for side in setup.side_ids:
        enemies = [ship for ship in state.units if ship.side != side]
        scores[side] = FULL_SCORE * sum(map(worth, enemies)) // (100 * sum(ship.line.points for ship in enemies))
    return scores


def finish_if_over(play: CasPlay) -> None:
    """cas.victory.end."""
    beaten = [side.name for side in play.setup.sides if not play.state.afloat(side.id)]
    if beaten:
        play.finish(f"{beaten[0]} has no ship left." if len(beaten) == 1 else "Neither side has a ship left.")
    elif play.state.turns_played >= play.setup.turn_limit:
        play.finish(f"The action is broken off after turn {play.setup.turn_limit}.")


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
        _run_timers(play, ship)
        if intermediate:
            damage_control(play, ship.id)
    play.record(TurnEnded())
    finish_if_over(play)


def _resolve(play: CasPlay) -> None:
    settle_damage(play)
    for ship in play.state.afloat():
        if planes_astray(ship, play.state.clock):
            check_planes(play, ship)
    _end_turn(play, 1)


def _is_called(setup: CasSetup, state: Battle, side: str) -> bool:
    """cas.turn.sequence: a side with an attack to make, or with dice due at the end of the turn.

    A plot must never roll. Asked for entered dice, the second side would learn of the first one's plot, and
    could still change its own.
    """
    intermediate = turns_to_intermediate(setup, state) == 1
    return any(open_to(setup, state, side)) or any(
        ship.in_minefield or planes_astray(ship, state.clock) or (intermediate and (ship.fires or ship.floods))
        for ship in state.afloat(side)
    )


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
