"""Item 12: who can see what."""

from msgspec.structs import replace

from decklog_domain.errors import IllegalOrder
from decklog_domain.kit.facts import Reason
from decklog_domain.kit.state import find, get
from decklog_domain.rulesets.cruel_seas.facts import BeamLost, LostFromSight, Sighted
from decklog_domain.rulesets.cruel_seas.fixes import Fix
from decklog_domain.rulesets.cruel_seas.measuring import island_between, last_measured, place, reach
from decklog_domain.rulesets.cruel_seas.state import Beam, Craft, Game, Marker, Sea
from decklog_domain.rulesets.cruel_seas.tables import Night, Waters
from decklog_domain.table.measures import UNIT, Distance
from decklog_domain.table.point import distance


def is_spotted(night: Night, between: Distance, speed: int, visibility: int, illuminated: bool, fog: bool) -> bool:
    """cruel-seas.item-12.visibility: a wake shows further, a light at any range, and in fog neither helps."""
    if fog:
        return between <= visibility * UNIT
    wake = night.big_wake if speed > night.big_wake_above else night.wake if speed > night.wake_above else 0
    return illuminated or between <= (visibility + wake) * UNIT


def in_beam(sea: Sea, unit: str) -> bool:
    return any(unit == beam.unit or (unit == beam.target and beam.holds) for beam in sea.beams)


def is_illuminated(waters: Waters, sea: Sea, craft: Craft) -> bool:
    """cruel-seas.item-12.illuminated: on fire, at either end of a searchlight, or under a starshell."""
    if craft.fires or craft.id in sea.lit or (sea.beams and in_beam(sea, craft.id)):
        return True
    radius = waters.rules.night.starshell_radius * UNIT
    return any(burst and distance(burst, place(craft)) <= radius for burst in sea.starshells)


def _shows(waters: Waters, sea: Sea, target: Craft, between: Distance, speed: int) -> bool:
    lit = is_illuminated(waters, sea, target)
    return is_spotted(waters.rules.night, between, speed, waters.visibility(sea.turn), lit, waters.conditions.fog)


def can_see(waters: Waters, sea: Sea, target: Craft, between: Distance) -> bool:
    """Well enough to aim at it. A marker's wake doesn't count here, or a refusal would tell its speed."""
    return not waters.murky or _shows(waters, sea, target, between, target.speed if target.seen else 0)


def is_shown(waters: Waters, sea: Sea, craft: Craft, lookouts: list[Craft]) -> bool:
    """cruel-seas.item-12.markers: a craft is on the table while any enemy sees it; a wreck or an aircraft always."""
    if craft.status == "wrecked" or craft.line.aircraft or not waters.murky:
        return True
    if waters.tracked:
        ranges = [reach(lookout, craft) for lookout in lookouts if not island_between(waters, lookout, craft)]
    else:
        ranges = [last_measured(sea, lookout.id, craft.id) for lookout in lookouts]
    return bool(ranges) and _shows(waters, sea, craft, min(ranges), craft.speed)


def _check_beam(game: Game, beam: Beam) -> None:
    """cruel-seas.item-13.searchlights: it holds its target only within its range, and not across an island."""
    waters, craft, target = game.setup, get(game.state.units, beam.unit), get(game.state.units, beam.target)
    between = reach(craft, target) if waters.tracked else last_measured(game.state, craft.id, target.id)
    if between > waters.rules.night.searchlight_range * UNIT or island_between(waters, craft, target):
        game.record(BeamLost(craft.id, target.id, explain=(Reason("cruel-seas.item-13.searchlights", "out of reach"),)))


def look_out(game: Game) -> None:
    """Swap markers and craft to suit the position."""
    waters = game.setup
    if not waters.murky:
        return
    for beam in game.state.beams:
        if beam.holds and waters.rules.since(Fix.BEAM_REACH):
            _check_beam(game, beam)
    sea = game.state
    lookouts = {side: sea.enemies_of(side) for side in waters.side_ids}
    for craft in sea.units:
        if craft.in_play and is_shown(waters, sea, craft, lookouts[craft.side]) != craft.seen:
            game.record((LostFromSight if craft.seen else Sighted)(craft.id, craft.name))


def enemy(sea: Sea, side: str, unit: str, rule: str) -> Craft:
    """The refusal is the same for a craft that never was and for a marker that has left."""
    craft = find(sea.units, unit)
    if craft is None or craft.side == side or not craft.in_play:
        raise IllegalOrder(rule, f"There is no enemy `{unit}` on the table")
    return craft


def view(waters: Waters, sea: Sea, side: str | None) -> Sea:
    """cruel-seas.item-12.secrets: an unseen craft keeps its position and heading, and nothing else."""
    if sea.reserves and waters.murky:
        unknown = {craft.id for craft in sea.reserves if craft.side != side}
        gaps = tuple([gap for gap in sea.gaps if not unknown & {gap.first, gap.second}])
        sea = replace(sea, reserves=tuple([craft for craft in sea.reserves if craft.side == side]), gaps=gaps)
    hidden = [craft for craft in sea.units if not craft.seen and craft.side != side]
    if not hidden:
        return sea
    markers = [Marker(craft.id, craft.side, craft.at, craft.heading) for craft in hidden if craft.in_play]
    shown = [craft for craft in sea.units if craft.seen or craft.side == side]
    return replace(sea, units=tuple(shown), markers=tuple(markers))
