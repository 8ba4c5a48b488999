"""The dry run: where a move would end, and what each shot would need."""

from decklog_domain.kit.scene import MovePreview, Preview, ShotPreview
from decklog_domain.kit.state import find, get
from decklog_domain.rulesets.cruel_seas import aircraft, gunnery, mines, wrecks
from decklog_domain.rulesets.cruel_seas.movement import course_of
from decklog_domain.rulesets.cruel_seas.narrative import to_hit
from decklog_domain.rulesets.cruel_seas.orders import AnyOrder, Board, Drift, Engage, Fly, Move
from decklog_domain.rulesets.cruel_seas.state import Craft, Sea
from decklog_domain.rulesets.cruel_seas.tables import Waters
from decklog_domain.table.compass import turned


def _move(waters: Waters, sea: Sea, craft: Craft, order: Move | Fly) -> Preview:
    course = course_of(waters, sea, craft, order)
    notes = [f"It would leave the action to the {course.leaves}."] if course.leaves else []
    notes += ["It would run aground."] if course.aground else []
    if course.collides:
        known = find(sea.units, course.collides)
        notes.append(f"It would run into {known.name if known else f'contact {course.collides}'}.")
    if isinstance(order, Move):
        notes += [
            f"It would cross {waters.terrain[number - 1].name}." for number in mines.crossed(waters, order, course)
        ]
        crews = wrecks.within_reach(waters, sea, craft, order)
        notes += [f"It would pick up whoever is left of {get(sea.units, crew).name}." for crew in crews]
    end = course.track[-1] if course.track else None
    return Preview((MovePreview(craft.id, course.track, end, course.heading),), notes=tuple(notes))


def _shot(craft: Craft, weapon: str, target: str, shot: gunnery.Laid | None) -> ShotPreview:
    if shot is None:
        return ShotPreview(craft.id, weapon, target, None, "The score is known once the marker is sighted.")
    text, expected = f"A D10 {to_hit(shot.needs, ())}.", 100 * min(10, max(0, shot.needs))
    return ShotPreview(craft.id, weapon, target, shot.needs, text, shot.explain, expected)


def _engage(waters: Waters, sea: Sea, craft: Craft, order: Engage) -> Preview:
    rules, shots = waters.rules, []
    for aim in order.shots:
        shot = gunnery.lay(waters, sea, craft, aim) if find(sea.units, aim.target) else None
        shots.append(_shot(craft, craft.guns[aim.weapon].name, aim.target, shot))
    if order.bomb:
        known = find(sea.units, order.bomb)
        bomb = aircraft.aim_bomb(waters, sea, craft, order.bomb, order.bomb_distance) if known else None
        shots.append(_shot(craft, "bomb", order.bomb, bomb))
    notes = [f"The repair needs {rules.crews[craft.line.crew].skill} or more on a D6."] if order.repair else []
    for launch in order.launches if craft.at else ():
        notes.append(f"Tube {launch.tube} would run on heading {turned(craft.heading, launch.angle):03}°.")
    return Preview(shots=tuple(shots), notes=tuple(notes))


def preview(waters: Waters, sea: Sea, side: str, order: AnyOrder) -> Preview:
    match order:
        case Move() | Fly():
            return _move(waters, sea, get(sea.units, order.unit), order)
        case Engage():
            return _engage(waters, sea, get(sea.units, order.unit), order)
        case Board():
            return Preview(notes=(f"It is captured on 2D6 of more than {get(sea.units, order.target).excess}.",))
        case Drift():
            more = ", plus a D6 for scuttling," if order.scuttle else ""
            return Preview(notes=(f"It sinks on 2D6 of {get(sea.units, order.unit).excess}{more} or less.",))
    return Preview()
