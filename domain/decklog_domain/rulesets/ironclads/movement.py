"""The Movement Phase: a move, and what comes of the things that it meets."""

from decklog_domain.kit.state import get
from decklog_domain.rulesets.fleet_action.facts import ShipMoved
from decklog_domain.rulesets.fleet_action.helm import withdraw
from decklog_domain.rulesets.fleet_action.victory import objectives
from decklog_domain.rulesets.ironclads import minefields, ramming, torpedoes
from decklog_domain.rulesets.ironclads.course import Course, plot
from decklog_domain.rulesets.ironclads.facts import (
    PassageForced,
    RefloatAttempted,
    SitesCrossed,
    StoppedShort,
)
from decklog_domain.rulesets.ironclads.orders import Move
from decklog_domain.rulesets.ironclads.special_actions import ship_to_move
from decklog_domain.rulesets.ironclads.state import IroncladPlay, Vessel
from decklog_domain.table.edges import Edge


def move(play: IroncladPlay, side: str, order: Move) -> None:
    rules = play.setup.rules
    ship = ship_to_move(rules, play.state, side, order.unit)
    course = plot(play.setup, play.state, ship, order)
    play.record(ShipMoved(ship.id, course.track, order.speed, course.turns, course.heading, course.close_to))
    if course.sites:
        play.record(SitesCrossed(ship.id, course.sites))
    minefields.meet(play, ship, course.meets, order.speed)
    if get(play.state.units, ship.id).in_action:
        _arrive(play, ship, order, course)
    objectives(rules).after_move(play, ship.id, order.areas, course.leaves_by)


def _arrive(play: IroncladPlay, ship: Vessel, order: Move, course: Course) -> None:
    rules, victim = play.setup.rules, course.victim
    if course.stopped_short:
        rule = "waters.aground" if course.aground else "ramming.contact" if victim else "movement.no-slower"
        play.record(StoppedShort(ship.id, course.aground, explain=(rules.cite(rule, "stopped short"),)))
    if victim and order.rams:
        ramming.ram(play, ship, victim, ramming.best_blow(rules, ship, order.speed, victim, course.aspects))
    elif victim:
        torpedoes.use_spar(play, ship, victim)
    elif course.leaves_by:
        leave(play, ship, course.leaves_by)
    elif ship.aground:
        _refloat(play, ship, getattr(rules.refloating, ship.aground))


def leave(play: IroncladPlay, ship: Vessel, edge: Edge) -> None:
    """movement.withdrawal, victory.passage."""
    withdraw(play, ship)
    if edge == play.setup.goal_of(ship.side):
        play.record(PassageForced(ship.id, edge, explain=(play.setup.rules.cite("victory.passage", "through"),)))


def _refloat(play: IroncladPlay, ship: Vessel, needs: int) -> None:
    """waters.refloating: a ship that spends its move aground rolls D6 + Command."""
    command = ship.line.command
    face = play.dice.needing(f"{needs - command} or more gets her off").one(f"{ship.id}/refloat")
    why = play.setup.rules.cite("waters.refloating", "Command", command)
    play.record(RefloatAttempted(ship.id, face, command, needs, face + command >= needs, explain=(why,)))
