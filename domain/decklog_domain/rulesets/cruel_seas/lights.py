"""Item 13: searchlights, and starshell."""

from decklog_domain.errors import IllegalOrder
from decklog_domain.rulesets.cruel_seas.facts import RangesMeasured, SearchlightShone, StarshellBurst
from decklog_domain.rulesets.cruel_seas.measuring import gap, island_between, measures_for_itself, range_to
from decklog_domain.rulesets.cruel_seas.orders import Searchlight, Starshell
from decklog_domain.rulesets.cruel_seas.sighting import can_see, enemy, look_out
from decklog_domain.rulesets.cruel_seas.state import Craft, Game, Marker, Sea, called
from decklog_domain.rulesets.cruel_seas.tables import Waters
from decklog_domain.table.measures import UNIT, Distance, in_units

SEARCHLIGHT, STARSHELL = "cruel-seas.item-13.searchlights", "cruel-seas.item-13.starshell"


def has_searchlight(waters: Waters, sea: Sea, craft: Craft) -> bool:
    return waters.conditions.night and craft.line.searchlight and all(beam.unit != craft.id for beam in sea.beams)


def has_starshell(waters: Waters, craft: Craft) -> bool:
    return waters.conditions.night and craft.line.starshell and not craft.fired and not craft.crew_hit


def can_train_on(waters: Waters, sea: Sea, craft: Craft, contact: Craft | Marker, between: Distance) -> bool:
    """cruel-seas.item-13.searchlights: the craft itself must have spotted the target, or hold it by radar."""
    if island_between(waters, craft, contact):
        return False
    if craft.line.radar and between <= waters.rules.night.radar_range * UNIT:
        return True
    return isinstance(contact, Craft) and can_see(waters, sea, contact, between)


def shine(game: Game, craft: Craft, order: Searchlight) -> None:
    """cruel-seas.item-13.searchlights"""
    waters, sea, limit = game.setup, game.state, game.setup.rules.night.searchlight_range
    if not has_searchlight(waters, sea, craft):
        raise IllegalOrder(SEARCHLIGHT, f"{craft.name} has no searchlight to use now: it takes a light, and the night")
    target = enemy(sea, craft.side, order.target, SEARCHLIGHT)
    between = range_to(waters, craft, target, order.distance)
    if between > limit * UNIT:
        raise IllegalOrder(SEARCHLIGHT, f"A searchlight reaches {limit} cm, not {in_units(between)} cm")
    if not can_train_on(waters, sea, craft, target, between):
        raise IllegalOrder(SEARCHLIGHT, f"{craft.name} has neither spotted {called(target)} nor found it by radar")
    if not waters.tracked:
        game.record(RangesMeasured((gap(craft.id, target.id, between),)))
    game.record(SearchlightShone(craft.id, target.id))
    look_out(game)


def fire_starshell(game: Game, craft: Craft, order: Starshell) -> None:
    """cruel-seas.item-13.starshell"""
    waters, sea, limit = game.setup, game.state, game.setup.rules.night.starshell_range
    if not has_starshell(waters, craft):
        raise IllegalOrder(STARSHELL, f"{craft.name} has no starshell to fire now: one an activation, and by night")
    target = enemy(sea, craft.side, order.target, STARSHELL)
    measures_for_itself(waters, order.also_lit)
    between = range_to(waters, craft, target, order.distance)
    if between > limit * UNIT:
        raise IllegalOrder(STARSHELL, f"Starshell reaches {limit} cm, not {in_units(between)} cm")
    on_table = [other.id for other in sea.units if other.in_play]
    if strays := [unit for unit in order.also_lit if unit not in on_table]:
        raise IllegalOrder(STARSHELL, f"There is no `{strays[0]}` on the table to be lit")
    lit = () if waters.tracked else tuple(sorted({target.id, *order.also_lit}))
    game.record(StarshellBurst(craft.id, target.id, target.at, lit))
    look_out(game)
