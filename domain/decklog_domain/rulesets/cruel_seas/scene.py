"""The position as the viewer draws it."""

from collections.abc import Iterator

from decklog_domain.kit import arrivals
from decklog_domain.kit.club import on_card
from decklog_domain.kit.scene import Gauge, Mark, Piece, Scene, Sector
from decklog_domain.kit.state import find
from decklog_domain.rulesets.cruel_seas import gunnery, helm
from decklog_domain.rulesets.cruel_seas.narrative import counted
from decklog_domain.rulesets.cruel_seas.points import worth
from decklog_domain.rulesets.cruel_seas.stat_lines import FLAGS
from decklog_domain.rulesets.cruel_seas.state import Craft, Marker, Sea
from decklog_domain.rulesets.cruel_seas.tables import Rules, Waters
from decklog_domain.table.arcs import ARCS, MIDDLE
from decklog_domain.table.measures import UNIT

_PHASES = {"draw": "Drawing from the bag", "move": "Activation", "action": "Fire and repair", "torpedoes": "Torpedoes"}
_CONDITIONS = {"fighting": "", "wrecked": "a wreck", "left": "off the table"}


def _stats(rules: Rules, craft: Craft) -> Iterator[str]:
    line = craft.line
    yield f"{line.size.title()}, {line.crew} crew, {counted(worth(rules, line), 'point')}"
    if line.aircraft:
        yield "Flies {} to {} cm".format(*helm.speeds(craft))
    else:
        yield "Slow {1}, combat {2}, full {3} knots".format(*helm.band_limits(line.speed))
        yield f"Turns {helm.turn_angle(rules, line)}°"
    for number, weapon in enumerate(line.weapons, 1):
        dice = gunnery.damage_dice(rules, weapon.gun, weapon.barrels, weapon.manual, line.aircraft)
        least, most = gunnery.ranges(rules, craft, weapon)
        arcs = "" if line.aircraft or set(weapon.arcs) == set(ARCS) else f", {'/'.join(weapon.arcs)}"
        yield f"{number}. {weapon.name}: {dice}D6, {least} to {most} cm{arcs}"
    traits = [trait.replace("_", " ") for trait in FLAGS if getattr(line, trait)]
    traits += [f"armoured {location}" for location in line.armour]
    traits += ["PAC" if line.projector == "pac" else "Holman Projector"] if line.projector else []
    if traits:
        yield ", ".join(traits)
    yield from on_card(line)


def _troubles(craft: Craft) -> Iterator[str]:
    if craft.fires:
        yield counted(craft.fires, "fire")
    for trouble in craft.troubles:
        lost = ", ".join(craft.line.weapons[number - 1].name for number in trouble.weapons)
        yield f"{trouble.name}: {lost}" if lost else trouble.name
    if craft.bridge_hit:
        yield "Must hold course and speed"
    if craft.crew_hit:
        yield "Can't fire next activation"


def _status(sea: Sea, craft: Craft) -> str:
    if craft.status == "wrecked":
        return f"wreck, {craft.excess} in excess{', abandoned' if craft.rescued else ''}"
    if craft.status != "fighting":
        return craft.status.replace("_", " ")
    pace = (
        "flying" if craft.line.aircraft else f"{helm.band_of(craft.line, craft.speed)}, {counted(craft.speed, 'knot')}"
    )
    return pace + ("" if craft.seen else ", unseen") + (", activated" if craft.id in sea.activated else "")


def _piece(waters: Waters, sea: Sea, craft: Craft) -> Piece:
    rules, line = waters.rules, craft.line
    gauges = (
        Gauge("Hull", max(0, -craft.excess), line.hull),
        Gauge("Tubes", craft.loaded, line.tubes),
        Gauge("Reloads", craft.reloads, line.reloads),
        Gauge("Bombs", craft.bombs, line.bombs),
    )
    sectors = [
        Sector(weapon.name, (MIDDLE[arc] - 45) % 360, 90, gunnery.ranges(rules, craft, weapon)[1] * UNIT)
        for weapon in craft.guns.values()
        for arc in weapon.arcs
    ]
    return Piece(
        id=craft.id,
        name=craft.name,
        side=craft.side,
        shape="aircraft" if line.aircraft else "ship",
        at=craft.at,
        heading=craft.heading,
        length=max(rules.sizes[line.size].length * UNIT, waters.width * UNIT // 50),
        status=_status(sea, craft),
        condition=_CONDITIONS.get(craft.status, craft.status.replace("_", " ")),
        out=not craft.in_play,
        departed=craft.status == "left",
        burning=craft.in_play and craft.fires > 0,
        gauges=tuple(gauge for gauge in gauges if gauge.full),
        stats=tuple(_stats(rules, craft)),
        troubles=tuple(_troubles(craft)),
        sectors=tuple(sectors) if craft.status == "fighting" and not line.aircraft else (),
    )


def _blip(waters: Waters, marker: Marker) -> Piece:
    return Piece(
        id=marker.id,
        name=f"Contact {marker.id}",
        side=marker.side,
        shape="marker",
        at=marker.at,
        heading=marker.heading,
        length=waters.width * UNIT // 40,
        status="out of sight",
    )


def _marks(waters: Waters, sea: Sea) -> Iterator[Mark]:
    for torpedo in sea.torpedoes:
        if torpedo.at:
            yield Mark(
                kind="torpedo", label="Torpedo", points=(torpedo.at,), heading=torpedo.heading, side=torpedo.side
            )
    for swimmer in sea.swimmers:
        if swimmer.at and (boat := find(sea.units, swimmer.id)):
            yield Mark(kind="swimmer", label=f"Pilot of {boat.name}", points=(swimmer.at,), side=swimmer.side)
    for burst in filter(None, sea.starshells):
        yield Mark(kind="light", label="Starshell", points=(burst,), radius=waters.rules.night.starshell_radius * UNIT)
    everyone: list[Craft | Marker] = [*sea.units, *sea.markers]
    for beam in sea.beams:
        lit = (beam.unit, beam.target) if beam.holds else (beam.unit,)
        if ends := tuple(each.at for each in everyone if each.at and each.id in lit):
            yield Mark(kind="light", label="Searchlight", points=ends, radius=UNIT)


def _notes(waters: Waters, sea: Sea) -> Iterator[str]:
    if waters.murky:
        yield f"{'Fog' if waters.conditions.fog else 'Night'}: visibility {waters.visibility(sea.turn)} cm"
        yield from waters.conditions.forecast(sea.turn, " cm")
    on_table: list[Craft | Marker] = [*(craft for craft in sea.units if craft.in_play), *sea.markers]
    to_come = [each.side for each in on_table if each.id not in sea.activated]
    dice = [
        f"{side.name} {to_come.count(side.id) - (side.id == sea.drawn and side.id in to_come)}" for side in waters.sides
    ]
    yield f"In the bag: {', '.join(dice)}{'' if sea.torpedo_die_drawn else ', and the torpedo die'}"
    yield from arrivals.notes(sea)
    if not waters.tracked and (sea.torpedoes or sea.swimmers):
        running = counted(len(sea.torpedoes), "torpedo", "torpedoes")
        yield f"In the water: {running}, {counted(len(sea.swimmers), 'swimmer')}"


def scene(waters: Waters, sea: Sea) -> Scene:
    pieces = (*(_piece(waters, sea, craft) for craft in sea.units), *(_blip(waters, each) for each in sea.markers))
    return Scene(_PHASES[sea.phase], pieces, tuple(_marks(waters, sea)), tuple(_notes(waters, sea)))
