"""Every legal order as a form."""

from collections.abc import Iterable, Iterator, Sequence
from typing import get_args

from decklog_domain.errors import IllegalOrder
from decklog_domain.kit.choices import Choice, Entries, Entry, Field, Flag, OneOf, Option, Several, Simple, Value, Whole
from decklog_domain.kit.objectives import areas_field
from decklog_domain.kit.state import get
from decklog_domain.rulesets.cruel_seas import explosive_boats, gunnery, helm, lights, mines, repairs, torpedoes, wrecks
from decklog_domain.rulesets.cruel_seas.measuring import is_afloat, reach
from decklog_domain.rulesets.cruel_seas.orders import Aim
from decklog_domain.rulesets.cruel_seas.sighting import can_see
from decklog_domain.rulesets.cruel_seas.state import Craft, Marker, Sea, called
from decklog_domain.rulesets.cruel_seas.tables import SHORES, Waters
from decklog_domain.table.edges import Edge
from decklog_domain.table.measures import UNIT

_NONE = Option(None, "None")
_EDGE = OneOf("leaves", "Edge", tuple(Option(edge, edge.title()) for edge in get_args(Edge)), measured=True)


def _options(contacts: Iterable[Craft | Marker], side: str | None = None) -> tuple[Option, ...]:
    return tuple(
        Option(each.id, each.name if isinstance(each, Craft) and each.side == side else called(each))
        for each in contacts
    )


def _measure(name: str, label: str, least: int, most: int) -> Whole:
    return Whole(name, label, least * UNIT, most * UNIT, "cm", UNIT, measured=True)


def _aimed(waters: Waters, label: str, targets: Iterable[Craft | Marker], most: int) -> tuple[Field, ...]:
    target = OneOf("target", label, _options(targets))
    return (target,) if waters.tracked else (target, _measure("distance", "Distance", 0, most))


def _speed(craft: Craft, least: int = 0) -> Whole:
    slowest, fastest = helm.speeds(craft)
    slowest = max(slowest, least)
    return Whole("speed", "Speed", slowest, fastest, "cm", default=min(max(craft.speed, slowest), fastest))


def _sightlines(waters: Waters, sea: Sea, craft: Craft) -> Iterator[Field]:
    contacts = sea.contacts_of(craft.side)
    if waters.murky and contacts:
        length = (_measure("distance", "Distance", 0, waters.width + waters.depth),)
        entries = tuple(Entry(called(contact), {"to": contact.id}, length) for contact in contacts)
        yield Entries("ranges", "Ranges to the enemy, where they bear on who sees whom", entries, 0, len(entries))
    if sea.starshells:
        yield Flag("lit", "Ends under a starshell", measured=True)
    yield from areas_field(waters, craft)


def _helm(waters: Waters, craft: Craft) -> Iterator[Field]:
    if not helm.can_turn(waters.rules, craft):
        return
    if not waters.tracked:
        yield Flag("turned", "Made any turn", measured=True)
        return
    count = max(len(helm.turn_points(waters.rules, craft.line.size, speed)) for speed in helm.speeds(craft))
    angle = helm.turn_angle(waters.rules, craft.line)
    degrees = (Whole("degrees", "To starboard (minus is to port)", -angle, angle, "°", default=0),)
    points = tuple(Entry(f"Turning point {n} of {count}", {"point": n}, degrees) for n in range(1, count + 1))
    yield Entries("turns", "Turns", points, 0, count)


def _attack_runs(waters: Waters, sea: Sea, boat: Craft, steering: tuple[Field, ...]) -> Iterator[Choice]:
    """Few courses meet a hull, so a tracked game offers one ready laid for each vessel that the boat can reach."""
    vessels = [other for other in sea.enemies_of(boat.side) if not other.line.aircraft]
    if waters.tracked:
        runs = [(other, run) for other in vessels if (run := explosive_boats.find_run(waters, boat, other))]
        vessels = [other for other, _ in runs]
        for other, run in runs:
            turns = tuple(
                Entry(f"Turning point {turn.point}: {turn.degrees:+}°", {"point": turn.point, "degrees": turn.degrees})
                for turn in run.turns
            )
            fields = (Entries("turns", "Turns", turns, len(turns), len(turns)),) if turns else ()
            given: dict[str, Value] = {"unit": boat.id, "speed": run.speed, "ram": other.id}
            yield Choice("move", f"Set {boat.name} on its attack run at {other.name}", given, fields)
    if vessels:
        target = OneOf("ram", "Target", _options(vessels), measured=not waters.tracked)
        yield Choice("move", f"Steer {boat.name} on an attack run", {"unit": boat.id}, (target, *steering))


def _moves(waters: Waters, sea: Sea, craft: Craft) -> Iterator[Choice]:
    name, (least, most) = craft.name, helm.speeds(craft)
    fields = list(_helm(waters, craft))
    if not waters.tracked:
        fields += _sightlines(waters, sea, craft)
        if laid := tuple(Option(n, waters.terrain[n - 1].name) for n in mines.minefields(waters)):
            fields.append(Several("minefields", "Minefields crossed", laid, measured=True))
    yield Choice("move", f"Move {name}", {"unit": craft.id}, (_speed(craft), *fields))
    if not waters.tracked and not least and (waiting := wrecks.castaways(sea, craft.side)):
        crews = tuple(Option(each.id, get(sea.units, each.id).name) for each in waiting)
        alongside = Several("alongside", f"Crews within {waters.rules.wrecks.alongside} cm", crews, measured=True)
        yield Choice("move", f"Stop {name} for survivors", {"unit": craft.id, "speed": 0}, (alongside, *fields))
    if not most:
        return
    under_way = (_speed(craft, 1), *fields)
    if craft.line.explosive:
        yield from _attack_runs(waters, sea, craft, under_way)
    if not waters.tracked:
        yield Choice("move", f"Take {name} off the table", {"unit": craft.id}, (_EDGE, *under_way))
        if any(area.kind in SHORES for area in waters.terrain):
            yield Choice("move", f"Run {name} aground", {"unit": craft.id, "aground": True}, under_way)


def _activations(waters: Waters, sea: Sea, craft: Craft) -> Iterator[Choice]:
    name, unit = craft.name, craft.id
    if craft.status == "wrecked":
        scuttle = () if craft.rescued else (Flag("scuttle", "Scuttle it first"),)
        yield Choice("drift", f"{name}: test for sinking", {"unit": unit}, scuttle)
    elif not craft.line.aircraft:
        yield from _moves(waters, sea, craft)
        if prizes := wrecks.prizes(waters, sea, craft):
            fields = _aimed(waters, "Wreck", prizes, waters.rules.wrecks.alongside)
            yield Choice("board", f"Board from {name}", {"unit": unit}, fields)
    elif waters.tracked:
        heading = Whole("heading", "Heading", 0, 359, "°", default=craft.heading)
        yield Choice("fly", f"Fly {name}", {"unit": unit}, (_speed(craft), heading))
    else:
        flight = (_speed(craft), *_sightlines(waters, sea, craft))
        yield Choice("fly", f"Fly {name}", {"unit": unit}, flight)
        yield Choice("fly", f"Fly {name} off the table", {"unit": unit}, (_EDGE, *flight))


def _between(waters: Waters, craft: Craft, contact: Craft | Marker) -> int:
    """On a real table anything may be in reach, until the players measure."""
    return reach(craft, contact) if waters.tracked else 0


def searchlight_targets(
    waters: Waters, sea: Sea, craft: Craft, contacts: Sequence[Craft | Marker]
) -> list[Craft | Marker]:
    if not lights.has_searchlight(waters, sea, craft):
        return []
    return [
        each
        for each in contacts
        if (between := _between(waters, craft, each)) <= waters.rules.night.searchlight_range * UNIT
        and (not waters.tracked or lights.can_train_on(waters, sea, craft, each, between))
    ]


def starshell_targets(waters: Waters, craft: Craft, contacts: Sequence[Craft | Marker]) -> list[Craft | Marker]:
    if not lights.has_starshell(waters, craft):
        return []
    return [each for each in contacts if _between(waters, craft, each) <= waters.rules.night.starshell_range * UNIT]


def _lights(waters: Waters, sea: Sea, craft: Craft) -> Iterator[Choice]:
    night, contacts = waters.rules.night, sea.contacts_of(craft.side)
    if found := searchlight_targets(waters, sea, craft, contacts):
        fields = _aimed(waters, "Target", found, night.searchlight_range)
        yield Choice("searchlight", f"Shine {craft.name}'s searchlight", {"unit": craft.id}, fields)
    if reached := starshell_targets(waters, craft, contacts):
        form = list(_aimed(waters, "Over", reached, night.starshell_range))
        if not waters.tracked:
            everyone = _options([*(each for each in sea.units if each.in_play), *sea.markers], craft.side)
            form.append(Several("also_lit", f"Others within {night.starshell_radius} cm", everyone, measured=True))
        yield Choice("starshell", f"Fire starshell from {craft.name}", {"unit": craft.id}, tuple(form))


def _bears(waters: Waters, sea: Sea, craft: Craft, aim: Aim) -> bool:
    try:
        gunnery.lay(waters, sea, craft, aim)
    except IllegalOrder:
        return False
    return True


def aims_at(waters: Waters, sea: Sea, craft: Craft, target: Craft) -> list[Aim]:
    """Lay every gun that bears on the target, for tracked positions."""
    aims = (Aim(number, target.id) for number in craft.guns if not craft.crew_hit)
    return [aim for aim in aims if _bears(waters, sea, craft, aim)]


def _mounts(waters: Waters, sea: Sea, craft: Craft) -> Iterator[Entry]:
    for number, weapon in craft.guns.items():
        targets: list[Craft | Marker] = [
            other
            for other in sea.enemies_of(craft.side)
            if gunnery.can_engage(waters.rules, craft, weapon, other)
            and (not waters.tracked or _bears(waters, sea, craft, Aim(number, other.id)))
        ]
        least, most = gunnery.ranges(waters.rules, craft, weapon)
        measures: list[Simple] = []
        if not waters.tracked:
            targets += [marker for marker in sea.markers if marker.side != craft.side]
            measures.append(_measure("distance", "Distance", least, most))
            if not craft.line.aircraft:
                arcs = tuple(Option(arc, arc.title()) for arc in weapon.arcs)
                measures += [OneOf("arc", "Arc", arcs, measured=True), Flag("obscured", "Obscured", measured=True)]
        if targets and least <= most:
            yield Entry(weapon.name, {"weapon": number}, (OneOf("target", "Target", _options(targets)), *measures))


def bomb_targets(waters: Waters, sea: Sea, craft: Craft) -> list[Craft]:
    """List the vessels that an aircraft with bombs has passed over, for tracked positions."""
    vessels = [other for other in sea.enemies_of(craft.side) if craft.bombs and not other.line.aircraft]
    ranges = [(other, reach(craft, other)) for other in vessels]
    return [each for each, gap in ranges if gunnery.passes_over(waters.rules, gap) and can_see(waters, sea, each, gap)]


def _bomb(waters: Waters, sea: Sea, craft: Craft) -> Iterator[Field]:
    if not waters.tracked:
        contacts = [each for each in sea.contacts_of(craft.side) if is_afloat(each)]
        yield OneOf("bomb", "Bomb", (_NONE, *_options(contacts)))
        yield _measure("bomb_distance", "From the line of flight", 0, waters.rules.aircraft.passes_over)
    elif below := bomb_targets(waters, sea, craft):
        yield OneOf("bomb", "Bomb", (_NONE, *_options(below)))


def _arms(waters: Waters, sea: Sea, craft: Craft, most: int) -> Iterator[Field]:
    if craft.crew_hit or most <= 0:
        return
    if mounts := tuple(_mounts(waters, sea, craft)):
        yield Entries("shots", "Guns", mounts, 0, min(most, len(mounts)))
    if craft.loaded:
        limit = waters.rules.torpedoes.angle
        angle = (Whole("angle", "To starboard of the bow", -limit, limit, "°", default=0),) if waters.tracked else ()
        tubes = tuple(Entry(f"Tube {tube}", {"tube": tube}, angle) for tube in range(1, craft.loaded + 1))
        yield Entries("launches", "Torpedoes", tubes, 0, min(most, len(tubes)))
    if craft.bombs:
        yield from _bomb(waters, sea, craft)


def _actions(waters: Waters, sea: Sea, craft: Craft) -> Iterator[Choice]:
    arms = tuple(_arms(waters, sea, craft, len(craft.line.weapons) + craft.loaded + craft.bombs))
    yield Choice("engage", f"{'Fire' if arms else 'Hold fire'} with {craft.name}", {"unit": craft.id}, arms)
    spare = repairs.spare_mounts(waters.rules, craft)
    if spare >= 0 and repairs.can_repair(waters.rules, craft):
        arms = tuple(_arms(waters, sea, craft, spare))
        yield Choice("engage", f"Repair {craft.name}", {"unit": craft.id, "repair": True}, arms)
    yield from _lights(waters, sea, craft)


def _torpedo_runs(sea: Sea, side: str) -> Entries:
    entries = []
    for torpedo in torpedoes.due(sea):
        vessels = [craft for craft in sea.units if torpedoes.can_strike(torpedo, craft)]
        markers = [marker for marker in sea.markers if marker.id not in (torpedo.leaving, *torpedo.missed)]
        strikes = OneOf("strikes", "Crosses", (_NONE, *_options([*vessels, *markers], side)), measured=True)
        gone = Flag("gone", "Reaches land or the edge", measured=True)
        launcher, _, number = torpedo.id.rpartition("-torpedo-")
        source = next((craft.name for craft in sea.units if craft.id == launcher), f"contact {launcher}")
        entries.append(Entry(f"Torpedo {number} from {source}", {"torpedo": torpedo.id}, (strikes, gone)))
    return Entries("runs", "What the torpedoes met", tuple(entries), 0, len(entries))


def choices(waters: Waters, sea: Sea, side: str) -> list[Choice]:
    if sea.phase == "draw":
        return [Choice("draw", "Draw from the bag")]
    if sea.phase == "torpedoes":
        return [Choice("run_torpedoes", "Run the torpedoes", {}, () if waters.tracked else (_torpedo_runs(sea, side),))]
    if sea.active:
        return list(_actions(waters, sea, get(sea.units, sea.active)))
    return [choice for craft in sea.yet_to_act(side) for choice in _activations(waters, sea, craft)]
