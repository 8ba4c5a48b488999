"""The first half of an activation: the move, and all that it runs into."""

from decklog_domain.errors import IllegalOrder
from decklog_domain.kit.state import get
from decklog_domain.rulesets.cruel_seas import collisions, explosive_boats, mines, wrecks
from decklog_domain.rulesets.cruel_seas.damage import BUMP, inflict
from decklog_domain.rulesets.cruel_seas.facts import LeftTable, MarkerMoved, Moved, RanAground, RangesMeasured
from decklog_domain.rulesets.cruel_seas.helm import Course, check_speed, check_turns, flight, plot
from decklog_domain.rulesets.cruel_seas.measuring import MEASURING, gap, measures_for_itself
from decklog_domain.rulesets.cruel_seas.orders import Fly, Move
from decklog_domain.rulesets.cruel_seas.scoring import objectives
from decklog_domain.rulesets.cruel_seas.sighting import enemy, look_out
from decklog_domain.rulesets.cruel_seas.state import Craft, Game, Sea, audience
from decklog_domain.rulesets.cruel_seas.tables import Waters


def course_of(waters: Waters, sea: Sea, craft: Craft, order: Move | Fly) -> Course:
    if not waters.tracked:
        return Course((), craft.heading, isinstance(order, Move) and order.aground, order.leaves)
    if isinstance(order, Fly):
        return flight(waters, craft, order.speed, craft.heading if order.heading is None else order.heading)
    course = plot(waters, craft, order.speed, order.turns)
    if order.ram is None:
        return collisions.cut_short(waters, sea, craft, course)
    if run := explosive_boats.attack_run(waters.rules, course, get(sea.units, order.ram)):
        return run
    raise IllegalOrder(explosive_boats.RULE, f"That move does not bring {craft.name} against its target")


def _check_declarations(waters: Waters, sea: Sea, craft: Craft, order: Move | Fly) -> None:
    measures_for_itself(waters, order.ranges, order.lit, order.leaves)
    objectives(waters.rules).check_areas(waters, order.areas)
    for measured in order.ranges:
        enemy(sea, craft.side, measured.to, MEASURING)
    if len({measured.to for measured in order.ranges}) < len(order.ranges):
        raise IllegalOrder(MEASURING, "The order gives two ranges to one craft")
    if order.lit and not sea.starshells:
        raise IllegalOrder(MEASURING, f"No starshell is burning for {craft.name} to be lit by")
    if order.leaves and not order.speed:
        raise IllegalOrder(MEASURING, f"{craft.name} can't leave the table without moving")


def _travel(game: Game, craft: Craft, order: Move | Fly, course: Course, turned: bool) -> None:
    # Where a marker turned would tell its size, so only the ends of its track are published.
    track = course.track if craft.seen or not course.track else (course.track[0], course.track[-1])
    game.record(Moved(craft.id, track, course.heading, order.speed, turned, order.lit), audience(craft))
    if not craft.seen:
        game.record(MarkerMoved(craft.id, track, course.heading))
    if order.ranges and game.setup.murky:
        game.record(RangesMeasured(tuple(sorted(gap(craft.id, each.to, each.distance) for each in order.ranges))))
    look_out(game)


def _score_move(game: Game, unit: str, order: Move | Fly, course: Course) -> None:
    hidden_from_others = audience(get(game.state.units, unit))
    objectives(game.setup.rules).after_move(game, unit, order.areas, course.leaves, hidden_from_others)


def _check_move(waters: Waters, sea: Sea, craft: Craft, order: Move) -> None:
    if craft.line.aircraft:
        raise IllegalOrder("cruel-seas.air.flight", f"{craft.name} is an aircraft, and takes the order `fly`")
    measures_for_itself(waters, order.turned, order.minefields, order.alongside, order.aground)
    if order.turns and not waters.tracked:
        raise IllegalOrder(MEASURING, "With declared positions a move says only whether the vessel `turned`")
    _check_declarations(waters, sea, craft, order)
    check_speed(craft, order.speed)
    check_turns(waters.rules, craft, order)
    if order.aground and (not order.speed or order.leaves or order.ram):
        raise IllegalOrder("cruel-seas.move.land", f"{craft.name} runs aground only in a move that ends no other way")
    if order.ram is not None:
        explosive_boats.check(sea, craft, order)


def move(game: Game, craft: Craft, order: Move) -> None:
    """cruel-seas.move.speed"""
    waters, sea = game.setup, game.state
    _check_move(waters, sea, craft, order)
    course = course_of(waters, sea, craft, order)
    fields = mines.crossed(waters, order, course)
    castaways = wrecks.within_reach(waters, sea, craft, order)

    _travel(game, craft, order, course, order.turned or any(turn.degrees for turn in order.turns))
    mines.cross(game, craft.id, fields)
    if get(game.state.units, craft.id).status != "fighting":
        return
    if course.leaves:
        game.record(LeftTable(craft.id, course.leaves))
    elif course.collides:
        collisions.collide(game, craft.id, course.collides)
    elif course.aground:
        game.record(RanAground(craft.id))
        inflict(game, craft.id, f"{craft.id}/aground", waters.rules.damage.grounding_dice, BUMP)
    elif order.ram is not None:
        explosive_boats.strike(game, craft, order.ram)
    else:
        wrecks.rescue(game, craft, castaways)
    if fields or course.aground or course.collides:
        # A fire may have lit it up, or the land taken away its wake.
        look_out(game)
    _score_move(game, craft.id, order, course)


def fly(game: Game, craft: Craft, order: Fly) -> None:
    """cruel-seas.air.flight"""
    waters = game.setup
    if not craft.line.aircraft:
        raise IllegalOrder("cruel-seas.air.flight", f"{craft.name} is no aircraft")
    _check_declarations(waters, game.state, craft, order)
    check_speed(craft, order.speed)
    if order.heading is not None and not waters.tracked:
        raise IllegalOrder(MEASURING, "With declared positions a flight gives no heading")
    if order.heading is not None and not 0 <= order.heading <= 359:
        raise IllegalOrder("cruel-seas.air.flight", f"A heading is from 0° to 359°, not {order.heading}°")
    course = course_of(waters, game.state, craft, order)
    _travel(game, craft, order, course, course.heading != craft.heading)
    if course.leaves:
        game.record(LeftTable(craft.id, course.leaves))
    _score_move(game, craft.id, order, course)
