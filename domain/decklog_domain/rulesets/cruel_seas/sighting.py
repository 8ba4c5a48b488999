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
from decklog_domain.table.point import within

ANY_RANGE = 10**12


def seen_within(night: Night, speed: int, visibility: int, illuminated: bool, fog: bool) -> Distance:
    """cruel-seas.item-12.visibility: a wake shows further, a light at any range, and in fog neither helps."""
    if fog:
        return visibility * UNIT
    wake = night.big_wake if speed > night.big_wake_above else night.wake if speed > night.wake_above else 0
    return ANY_RANGE if illuminated else (visibility + wake) * UNIT


def in_beam(sea: Sea, unit: str) -> bool:
    return bool(sea.beams) and any(unit == beam.unit or (unit == beam.target and beam.holds) for beam in sea.beams)


def is_illuminated(waters: Waters, sea: Sea, craft: Craft) -> bool:
    """cruel-seas.item-12.illuminated: on fire, at either end of a searchlight, or under a starshell."""
    if craft.fires or craft.id in sea.lit or (sea.beams and in_beam(sea, craft.id)):
        return True
    radius = waters.rules.night.starshell_radius * UNIT
    return bool(sea.starshells) and any(burst and within(burst, place(craft), radius) for burst in sea.starshells)


def _shows_within(waters: Waters, sea: Sea, target: Craft, speed: int, visibility: int) -> Distance:
    return seen_within(
        waters.rules.night, speed, visibility, is_illuminated(waters, sea, target), waters.conditions.fog
    )


def can_see(waters: Waters, sea: Sea, target: Craft, between: Distance) -> bool:
    """Well enough to aim at it. A marker's wake doesn't count here, or a refusal would tell its speed."""
    speed = target.speed if target.seen else 0
    return not waters.murky or between <= _shows_within(waters, sea, target, speed, waters.visibility(sea.turn))


def is_shown(waters: Waters, sea: Sea, craft: Craft, lookouts: list[Craft]) -> bool:
    """cruel-seas.item-12.markers: a craft is on the table while any enemy sees it; a wreck or an aircraft always."""
    if craft.status == "wrecked" or craft.line.aircraft or not waters.murky:
        return True
    limit = _shows_within(waters, sea, craft, craft.speed, waters.visibility(sea.turn))
    for lookout in lookouts:
        if not (lookout.at and craft.at):
            near = last_measured(sea, lookout.id, craft.id) <= limit
        else:
            near = reach(lookout, craft) <= limit if lookout.came_from else within(lookout.at, craft.at, limit)
        if near and not (waters.islands and island_between(waters, lookout, craft)):
            return True
    return False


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
    """The refusal is the same for a craft that never was and for a marker that has left. Only a view has markers."""
    if any(marker.id == unit for marker in sea.markers):
        raise IllegalOrder("cruel-seas.item-12.markers", f"Contact {unit} has not been sighted")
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
