"""Items 5, 17 and 22: launching, running and reloading."""

from collections.abc import Sequence

from decklog_domain.errors import IllegalOrder
from decklog_domain.kit.state import find
from decklog_domain.rulesets.cruel_seas.damage import BLAST, inflict
from decklog_domain.rulesets.cruel_seas.facts import ReloadTested, TorpedoLaunched, TorpedoRan, TorpedoStruck
from decklog_domain.rulesets.cruel_seas.helm import band_of
from decklog_domain.rulesets.cruel_seas.measuring import MEASURING, keel, measures_for_itself, off_line, sea_room
from decklog_domain.rulesets.cruel_seas.orders import Launch, Run, RunTorpedoes
from decklog_domain.rulesets.cruel_seas.state import Craft, Game, Sea, Torpedo, audience
from decklog_domain.rulesets.cruel_seas.tables import Waters
from decklog_domain.table.compass import turned
from decklog_domain.table.measures import UNIT
from decklog_domain.table.point import Point, advance
from decklog_domain.table.shapes import line_nears_track

LAUNCH, RUNNING = "cruel-seas.torpedoes.launch", "cruel-seas.item-5.torpedo-die"
MOST_AT_ONCE = 16
"""Any more wait for a further order, so that the dice of one stay within bounds."""


def check_launches(waters: Waters, craft: Craft, launches: Sequence[Launch]) -> None:
    """cruel-seas.torpedoes.launch"""
    tubes, most = [each.tube for each in launches], waters.rules.torpedoes.angle
    for each in launches:
        if not 1 <= each.tube <= craft.loaded or tubes.count(each.tube) > 1:
            detail = f"{craft.name} has {craft.loaded} loaded, to launch once each, so it can't launch tube {each.tube}"
            raise IllegalOrder(LAUNCH, detail)
        if each.angle and not waters.tracked:
            raise IllegalOrder(MEASURING, "With declared positions a torpedo is aimed on the table, and has no angle")
        if abs(each.angle) > most:
            raise IllegalOrder(LAUNCH, f"{craft.name} may angle a torpedo {most}°, not {abs(each.angle)}°")


def launch(game: Game, craft: Craft, launches: Sequence[Launch]) -> None:
    for number, each in enumerate(sorted(launches, key=lambda each: each.tube), craft.launched + 1):
        heading = turned(craft.heading, each.angle)
        torpedo = Torpedo(f"{craft.id}-torpedo-{number}", craft.side, craft.at, heading, craft.id)
        game.record(TorpedoLaunched(craft.id, torpedo))


def due(sea: Sea) -> list[Torpedo]:
    return [torpedo for torpedo in sea.torpedoes if torpedo.due][:MOST_AT_ONCE]


def can_strike(torpedo: Torpedo, craft: Craft) -> bool:
    return craft.in_play and not craft.line.aircraft and craft.id != torpedo.leaving


def _trace(waters: Waters, sea: Sea, torpedo: Torpedo) -> tuple[Run, Point]:
    """cruel-seas.torpedoes.hits: the first hull along its track, friend or foe."""
    rules, start = waters.rules, torpedo.at
    assert start is not None
    room = sea_room(waters, start, torpedo.heading, rules.torpedoes.run * UNIT)
    end, near = advance(start, torpedo.heading, room), rules.torpedoes.near * UNIT
    hulls = {craft.id: keel(rules, craft) for craft in sea.units if can_strike(torpedo, craft)}
    met = [unit for unit, hull in hulls.items() if line_nears_track(start, end, hull, near)]
    first = min(met, key=lambda unit: off_line(*hulls[unit], start), default=None)
    return Run(torpedo.id, first, room < rules.torpedoes.run * UNIT or not waters.on_table(end)), end


def _declared_runs(sea: Sea, order: RunTorpedoes) -> dict[str, Run]:
    waiting = {torpedo.id: torpedo for torpedo in due(sea)}
    for each in order.runs:
        torpedo = waiting.pop(each.torpedo, None)
        if torpedo is None:
            raise IllegalOrder(RUNNING, f"`{each.torpedo}` is not due to run, or is listed twice")
        if each.strikes is not None and not ((craft := find(sea.units, each.strikes)) and can_strike(torpedo, craft)):
            raise IllegalOrder("cruel-seas.torpedoes.hits", f"`{each.strikes}` is no vessel that it could strike")
    return {each.torpedo: each for each in order.runs}


def run(game: Game, order: RunTorpedoes) -> None:
    """cruel-seas.item-5.torpedo-die: they all move together, and keep going until they leave the table."""
    measures_for_itself(game.setup, order.runs)
    rules, told = game.setup.rules.torpedoes, _declared_runs(game.state, order)
    for torpedo in due(game.state):
        if game.setup.tracked:
            outcome, end = _trace(game.setup, game.state, torpedo)
        else:
            outcome, end = told.get(torpedo.id, Run(torpedo.id)), None
        if outcome.strikes is None:
            game.record(TorpedoRan(torpedo.id, end, outcome.gone))
            continue
        purpose = f"{torpedo.id}/{outcome.strikes}"
        roll = game.dice.needing(f"Over {rules.dud_on} explodes").one(f"{purpose}/dud")
        game.record(TorpedoStruck(torpedo.id, outcome.strikes, roll, roll <= rules.dud_on))
        if roll > rules.dud_on:
            inflict(game, outcome.strikes, purpose, rules.dice, BLAST)


def may_reload(craft: Craft) -> bool:
    """cruel-seas.item-17.reloads: slow, straight, silent and not under fire."""
    if not craft.reloads or craft.loaded >= craft.line.tubes:
        return False
    quiet = not (craft.turned or craft.fired or craft.under_fire)
    return quiet and band_of(craft.line, craft.speed) in ("stopped", "slow")


def reload(game: Game) -> None:
    """cruel-seas.item-17.reloads. A marker that has launched always rolls, so the die doesn't show that it can."""
    rules = game.setup.rules
    for craft in game.state.units:
        if craft.status != "fighting" or not craft.launched:
            continue
        needs = rules.crews[craft.line.crew].skill - rules.torpedoes.reload_bonus if may_reload(craft) else None
        if needs is not None or not craft.seen:
            roll = game.dice.needing(f"{needs} or more" if needs else "").one(f"{craft.id}/reload")
            game.record(ReloadTested(craft.id, needs, roll, needs is not None and roll >= needs), audience(craft))
