"""The built-in player. It works from a side's view, so a marker is to it just something to close with."""

from contextlib import suppress

from decklog_domain.errors import IllegalOrder
from decklog_domain.kit.objectives import tasks
from decklog_domain.kit.state import get
from decklog_domain.rulesets.cruel_seas import aircraft, gunnery, helm, lights, navigator, repairs, torpedoes, wrecks
from decklog_domain.rulesets.cruel_seas import orders as o
from decklog_domain.rulesets.cruel_seas.measuring import island_between, last_measured, off_line, place, reach
from decklog_domain.rulesets.cruel_seas.points import worth
from decklog_domain.rulesets.cruel_seas.sighting import can_see, in_beam
from decklog_domain.rulesets.cruel_seas.stat_lines import Weapon
from decklog_domain.rulesets.cruel_seas.state import Craft, Marker, Sea
from decklog_domain.rulesets.cruel_seas.tables import Waters
from decklog_domain.table.arcs import arcs_to
from decklog_domain.table.compass import turn_between
from decklog_domain.table.measures import UNIT, Distance
from decklog_domain.table.point import advance, bearing

_CLOSE_ACTION = 18 * UNIT
_SLOW_ENOUGH_TO_TORPEDO = 15


def _range(waters: Waters, sea: Sea, craft: Craft, contact: Craft | Marker) -> Distance:
    """With declared positions there is no table to measure, so it supposes that the sides have been closing."""
    if waters.tracked:
        return reach(craft, contact)
    if waters.murky:
        return last_measured(sea, craft.id, contact.id)
    return max(_CLOSE_ACTION, (120 - 30 * sea.turn) * UNIT)


def _stated(waters: Waters, between: Distance) -> Distance | None:
    return None if waters.tracked else between


def _targets(sea: Sea, craft: Craft) -> list[Craft]:
    return [other for other in sea.enemies_of(craft.side) if other.status == "fighting"]


def _declared_move(waters: Waters, sea: Sea, craft: Craft) -> o.Move | o.Fly:
    least, most = helm.speeds(craft)
    speed = max(least, min(most, helm.band_limits(craft.line.speed)[2]))
    closing = 0 if craft.line.merchant else speed * UNIT
    gaps = {
        contact.id: max(
            min(_CLOSE_ACTION, waters.visibility(sea.turn) * UNIT), _range(waters, sea, craft, contact) - closing
        )
        for contact in sea.contacts_of(craft.side)
    }
    ranges = tuple(o.Range(*each) for each in gaps.items()) if waters.murky else ()
    due = tasks(waters, craft) if 2 * sea.turn > waters.turn_limit else []
    areas = tuple(each.id for each in due if each.outline)
    leaves = next((each.edge for each in due if each.edge and speed and sea.turn + 2 > waters.turn_limit), None)
    if craft.line.aircraft:
        return o.Fly(craft.id, speed, ranges=ranges, leaves=leaves, areas=areas)
    near = [other for other in _targets(sea, craft) if not other.line.aircraft and gaps[other.id] <= closing]
    victim = (
        max(near, key=lambda other: worth(waters.rules, other.line)).id
        if craft.line.explosive and speed and near
        else None
    )
    return o.Move(craft.id, speed, ram=victim, ranges=ranges, leaves=None if victim else leaves, areas=areas)


def _activate(waters: Waters, sea: Sea, side: str) -> o.AnyOrder:
    # Wrecks wait, to give rescuers time, and so do merchant ships, which have nothing to gain by going first.
    craft = min(sea.yet_to_act(side), key=lambda craft: (craft.status == "wrecked", craft.line.merchant))
    if craft.status == "wrecked":
        threatened = waters.tracked and any(craft in wrecks.prizes(waters, sea, each) for each in _targets(sea, craft))
        return o.Drift(craft.id, scuttle=threatened and not craft.rescued)
    if not waters.tracked:
        return _declared_move(waters, sea, craft)
    if craft.line.aircraft:
        return navigator.fly(waters, sea, craft)
    prize = next(filter(navigator.worth_boarding, wrecks.prizes(waters, sea, craft)), None)
    return o.Board(craft.id, prize.id) if prize else navigator.steer(waters, sea, craft)


def _light(waters: Waters, sea: Sea, craft: Craft) -> o.Searchlight | o.Starshell | None:
    """Starshell for the nearest marker, and a searchlight on an enemy that the guns can reach."""
    night = waters.rules.night
    if lights.has_starshell(waters, craft) and not waters.conditions.fog and not craft.fires:
        markers = [(_range(waters, sea, craft, each), each.id) for each in sea.markers if each.side != craft.side]
        if markers and (nearest := min(markers))[0] <= night.starshell_range * UNIT:
            return o.Starshell(craft.id, nearest[1], _stated(waters, nearest[0]))
    if lights.has_searchlight(waters, sea, craft) and craft.guns and not craft.crew_hit:
        limit = min(night.searchlight_range, max(waters.rules.guns[each.gun].range for each in craft.guns.values()))
        for other in _targets(sea, craft):
            between = _range(waters, sea, craft, other)
            fresh = between <= limit * UNIT and not in_beam(sea, other.id)
            if fresh and lights.can_train_on(waters, sea, craft, other, between):
                return o.Searchlight(craft.id, other.id, _stated(waters, between))
    return None


def _bears(craft: Craft, weapon: Weapon, target: Craft) -> bool:
    """It saves laying a gun that would only be refused."""
    if craft.line.aircraft or not (craft.at and target.at):
        return True
    return not set(arcs_to(craft.at, craft.heading, target.at)).isdisjoint(weapon.arcs)


def _aims(waters: Waters, sea: Sea, craft: Craft, ranges: list[tuple[Craft, Distance]]) -> list[o.Aim]:
    """Each mount takes the shot that does most for the score; the heaviest are listed first."""
    rules, aims = waters.rules, []
    for number, weapon in sorted(craft.guns.items(), key=lambda mount: -rules.guns[mount[1].gun].dice):
        least, most = gunnery.ranges(rules, craft, weapon)
        arc = None if waters.tracked or craft.line.aircraft else weapon.arcs[0]
        best, value = None, 0
        for target, between in ranges:
            if least * UNIT <= between <= most * UNIT and _bears(craft, weapon, target):
                aim = o.Aim(number, target.id, _stated(waters, between), arc)
                with suppress(IllegalOrder):
                    chance = min(10, gunnery.lay(waters, sea, craft, aim).needs)
                    if (gain := chance * 100 * (1 + worth(rules, target.line)) // max(1, -target.excess)) > value:
                        best, value = aim, gain
        if best:
            aims.append(best)
    return aims


def _launches(waters: Waters, sea: Sea, craft: Craft, ranges: list[tuple[Craft, Distance]]) -> list[o.Launch]:
    """A pair at a big or slow ship, aimed where it should be when they arrive; failing that, at close range."""
    rules = waters.rules.torpedoes
    no_big_game = not any(
        isinstance(each, Marker) or each.line.size in ("large", "huge") for each in sea.contacts_of(craft.side)
    )
    for target, between in sorted(ranges, key=lambda each: -worth(waters.rules, each[0].line)):
        big = target.line.size in ("large", "huge")
        slow = target.line.size == "medium" and (
            target.speed <= _SLOW_ENOUGH_TO_TORPEDO or (no_big_game and between <= _CLOSE_ACTION)
        )
        if target.line.aircraft or between > rules.run * UNIT or not (big or slow):
            continue
        tubes = range(1, min(craft.loaded, 2) + 1)
        if not waters.tracked:
            return [o.Launch(tube) for tube in tubes]
        half_moves = (target.id not in sea.activated) + 2 * sea.torpedo_die_drawn
        aim = advance(place(target), target.heading, target.speed * UNIT * half_moves // 2)
        angle = turn_between(craft.heading, bearing(place(craft), aim))
        friends = [other for other in sea.units if other.side == craft.side and other.in_play and other is not craft]
        if abs(angle) <= rules.angle and all(off_line(place(craft), aim, place(each)) > 6 * UNIT for each in friends):
            return [o.Launch(tube, max(-rules.angle, min(rules.angle, angle + 6 * tube - 9))) for tube in tubes]
    return []


def _air_attack(waters: Waters, sea: Sea, craft: Craft, ranges: list[tuple[Craft, Distance]]) -> o.Engage:
    if not waters.tracked:
        ranges = [(target, 0) for target, between in ranges if between <= craft.speed * UNIT]
    below = [each for each in ranges if gunnery.passes_over(waters.rules, each[1]) and not each[0].line.aircraft]
    if not below:
        return o.Engage(craft.id, tuple(_aims(waters, sea, craft, ranges)))
    target, between = max(below, key=lambda each: worth(waters.rules, each[0].line))
    shots = tuple(_aims(waters, sea, craft, [(target, between)]))
    with suppress(IllegalOrder):
        aircraft.aim_bomb(waters, sea, craft, target.id, _stated(waters, between))
        return o.Engage(craft.id, shots, bomb=target.id, bomb_distance=_stated(waters, between))
    return o.Engage(craft.id, shots)


def _engage(waters: Waters, sea: Sea, craft: Craft) -> o.Engage:
    ranges = [(other, _range(waters, sea, craft, other)) for other in _targets(sea, craft) if not craft.crew_hit]
    furthest = max(
        [waters.rules.torpedoes.run, *(gunnery.ranges(waters.rules, craft, each)[1] for each in craft.line.weapons)]
    )
    ranges = [
        (other, between)
        for other, between in ranges
        if between <= furthest * UNIT or craft.line.aircraft
        if can_see(waters, sea, other, between) and not island_between(waters, craft, other)
    ]
    if craft.line.aircraft:
        return _air_attack(waters, sea, craft, ranges)
    aims, launches = _aims(waters, sea, craft, ranges), _launches(waters, sea, craft, ranges) if craft.loaded else []
    spare = repairs.spare_mounts(waters.rules, craft) - len(launches)
    repair = spare >= 0 and (len(aims) <= spare or craft.fires > 1) and repairs.can_repair(waters.rules, craft)
    return o.Engage(craft.id, tuple(aims[:spare] if repair else aims), tuple(launches), repair=repair)


def _declared_runs(sea: Sea) -> tuple[o.Run, ...]:
    """It supposes that every third torpedo finds the biggest enemy in sight."""
    runs = []
    for number, torpedo in enumerate(torpedoes.due(sea), sea.turn):
        vessels = [other for other in sea.enemies_of(torpedo.side) if torpedoes.can_strike(torpedo, other)]
        victim = max(vessels, key=lambda other: -other.excess).id if vessels and number % 3 == 0 else None
        runs.append(o.Run(torpedo.id, victim, gone=victim is None))
    return tuple(runs)


def suggest(waters: Waters, sea: Sea, side: str) -> o.AnyOrder:
    if sea.phase == "draw":
        return o.Draw()
    if sea.phase == "torpedoes":
        return o.RunTorpedoes(() if waters.tracked else _declared_runs(sea))
    if sea.active is None:
        return _activate(waters, sea, side)
    craft = get(sea.units, sea.active)
    return _light(waters, sea, craft) or _engage(waters, sea, craft)
