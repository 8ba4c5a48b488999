"""Items 5, 17 and 22: launching, running and reloading."""

from collections.abc import Sequence

from decklog_domain.errors import IllegalOrder
from decklog_domain.kit.facts import Reason
from decklog_domain.kit.state import find, get
from decklog_domain.kit.wording import counted
from decklog_domain.rulesets.cruel_seas.damage import BLAST, inflict
from decklog_domain.rulesets.cruel_seas.facts import (
    ReloadTested,
    TorpedoCrossed,
    TorpedoLaunched,
    TorpedoRan,
    TorpedoStruck,
)
from decklog_domain.rulesets.cruel_seas.helm import band_of
from decklog_domain.rulesets.cruel_seas.measuring import MEASURING, keel, measures_for_itself, off_line, sea_room
from decklog_domain.rulesets.cruel_seas.orders import Launch, Run, RunTorpedoes
from decklog_domain.rulesets.cruel_seas.state import Craft, Game, Sea, Torpedo, audience
from decklog_domain.rulesets.cruel_seas.tables import Size, TorpedoToHit, Waters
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
    return craft.in_play and not craft.line.aircraft and craft.id not in (torpedo.leaving, *torpedo.missed)


def _trace(waters: Waters, sea: Sea, torpedo: Torpedo) -> tuple[list[str], Point, bool]:
    """cruel-seas.torpedoes.hits: the hulls along its track, friend or foe; its end; and whether it is then gone."""
    rules, start = waters.rules, torpedo.at
    assert start is not None
    room = sea_room(waters, start, torpedo.heading, rules.torpedoes.run * UNIT)
    end, near = advance(start, torpedo.heading, room), rules.torpedoes.near * UNIT
    hulls = {craft.id: keel(rules, craft) for craft in sea.units if can_strike(torpedo, craft)}
    met = [unit for unit, hull in hulls.items() if line_nears_track(start, end, hull, near)]
    met.sort(key=lambda unit: off_line(*hulls[unit], start))
    return met, end, room < rules.torpedoes.run * UNIT or not waters.on_table(end)


def _declared_runs(sea: Sea, order: RunTorpedoes) -> dict[str, Run]:
    waiting = {torpedo.id: torpedo for torpedo in due(sea)}
    for each in order.runs:
        torpedo = waiting.pop(each.torpedo, None)
        if torpedo is None:
            raise IllegalOrder(RUNNING, f"`{each.torpedo}` is not due to run, or is listed twice")
        if each.strikes is not None and not ((craft := find(sea.units, each.strikes)) and can_strike(torpedo, craft)):
            raise IllegalOrder("cruel-seas.torpedoes.hits", f"`{each.strikes}` is no vessel that it could strike")
    return {each.torpedo: each for each in order.runs}


def to_hit(table: TorpedoToHit, size: Size, runs: int) -> tuple[int, tuple[Reason, ...]]:
    """cruel-seas.torpedoes.to-hit: harder the farther it has run, and the smaller the hull."""
    modifiers = ((f"{size} target", getattr(table, size)), (f"after {counted(runs, 'run')}", table.each_run * runs))
    reasons = tuple(Reason("cruel-seas.torpedoes.to-hit", text, value) for text, value in modifiers if value)
    return max(table.least, table.needs + sum(value for _, value in modifiers)), reasons


def _strikes(game: Game, torpedo: Torpedo, unit: str) -> bool:
    """Tables without a roll to hit have it strike whatever it crosses."""
    if (table := game.setup.rules.torpedoes.to_hit) is None:
        return True
    craft = get(game.state.units, unit)
    needs, modifiers = to_hit(table, craft.line.size, torpedo.runs)
    roll = game.dice.needing(f"{needs} or less" if craft.seen else "").one(f"{torpedo.id}/{unit}/to-hit", "d10")
    game.record(TorpedoCrossed(torpedo.id, unit, needs, roll, explain=modifiers), audience(craft))
    return roll <= needs


def run(game: Game, order: RunTorpedoes) -> None:
    """cruel-seas.item-5.torpedo-die: they all move together, and keep going until they leave the table."""
    measures_for_itself(game.setup, order.runs)
    rules, told = game.setup.rules.torpedoes, _declared_runs(game.state, order)
    for torpedo in due(game.state):
        if game.setup.tracked:
            crossed, end, gone = _trace(game.setup, game.state, torpedo)
        else:
            said = told.get(torpedo.id, Run(torpedo.id))
            crossed, end, gone = [said.strikes] if said.strikes else [], None, said.gone
        struck = next((unit for unit in crossed if _strikes(game, torpedo, unit)), None)
        if struck is None:
            game.record(TorpedoRan(torpedo.id, end, gone))
            continue
        purpose = f"{torpedo.id}/{struck}"
        roll = game.dice.needing(f"Over {rules.dud_on} explodes").one(f"{purpose}/dud")
        game.record(TorpedoStruck(torpedo.id, struck, roll, roll <= rules.dud_on))
        if roll > rules.dud_on:
            inflict(game, struck, purpose, rules.dice, BLAST)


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
