"""The position as something to draw, and an order as a dry run."""

from msgspec.structs import replace

from decklog_domain.kit.facts import Order
from decklog_domain.kit.scene import Gauge, Mark, MovePreview, Piece, Preview, Scene, ShotPreview
from decklog_domain.kit.state import get
from decklog_domain.rulesets.fleet_action import scene as shared
from decklog_domain.rulesets.fleet_action.gunnery import aim_of, attack_dice, is_split
from decklog_domain.rulesets.fleet_action.narrative import PHASES, bracketed, spoken
from decklog_domain.rulesets.fleet_action.orders import Fire, Repair
from decklog_domain.rulesets.fleet_action.reckoning import expected_hits
from decklog_domain.rulesets.fleet_action.special_actions import title
from decklog_domain.rulesets.vas import air_scene, anti_aircraft, attack, movement
from decklog_domain.rulesets.vas.orders import SPOTTER, AirStrike, Fly, Move, SpecialAction
from decklog_domain.rulesets.vas.state import Spotter, VasShip, VasState
from decklog_domain.rulesets.vas.tables import VasSetup
from decklog_domain.rulesets.vas.weapons import damage_modifiers
from decklog_domain.table.measures import nearest
from decklog_domain.table.point import advance


def _ship(setup: VasSetup, state: VasState, ship: VasShip) -> Piece:
    piece, line = shared.piece(setup, state, ship), ship.line
    stats = [spoken(trait).title() for trait in line.traits]
    stats += [f"Submerged speed {line.submerged_speed}"] * ship.is_submarine
    stats += [f"Aircraft {ship.aircraft_left} of {line.aircraft}"] * (line.aircraft > 0)
    stats += air_scene.hangar(state, ship)
    doing = (spoken(piece.status), "submerged" * ship.submerged, title(ship.action) if ship.action else "")
    return replace(
        piece,
        shape="submarine" if ship.is_submarine else "ship",
        status=", ".join(filter(None, doing)) if ship.in_action else piece.status,
        submerged=ship.submerged,
        gauges=(*piece.gauges, Gauge("Crew", ship.crew_left or 0, line.crew)),
        stats=(*piece.stats, *stats),
    )


def _plane(setup: VasSetup, state: VasState, spotter: Spotter) -> Piece:
    """Drawn a little to one side, so that it doesn't hide the ship under it."""
    under = get(state.units, spotter.over)
    return Piece(
        id=f"{spotter.side}/{SPOTTER}",
        name="Spotter",
        side=spotter.side,
        shape="aircraft",
        at=under.at and advance(under.at, under.heading + 90, setup.width * 20),
        heading=under.heading,
        length=setup.width * 15,
        status=f"over {under.name} until the end of turn {spotter.last_turn}",
    )


def scene(setup: VasSetup, state: VasState) -> Scene:
    pieces = [_ship(setup, state, ship) for ship in state.units]
    pieces += [_plane(setup, state, spotter) for spotter in state.spotters] + air_scene.pieces(setup, state)
    smoke = [(f"Smoke from {get(state.units, bank.unit).name}", bank.track) for bank in state.smoke]
    radius = setup.rules.actions.smoke_radius
    marks = [Mark(kind="smoke", label=label, points=track, radius=radius) for label, track in smoke if track]
    notes = shared.notes(setup, state)
    notes += [label for label, track in smoke if not track]
    return Scene(PHASES[state.phase], tuple(pieces), tuple(marks), tuple(notes))


def _move(setup: VasSetup, state: VasState, order: Move) -> Preview:
    ship = get(state.units, order.unit)
    course = movement.plot(setup, state, ship, order)
    edge = setup.edge_left(course.track) or order.leaves_by
    notes = [f"{ship.name} would {shared.leaving(setup, ship, edge)}."] * course.leaves_table
    notes += [f"{ship.name} would ram {course.rams.name}."] if course.rams else []
    end = MovePreview(ship.id, course.track, course.track[-1] if course.track else None, course.heading)
    return Preview(moves=(end,), notes=tuple(notes))


def _fire(setup: VasSetup, state: VasState, side: str, order: Fire) -> Preview:
    rules, declared = setup.rules, attack.declare(setup, state, side, order)
    ship, shots, notes = declared.ship, [], []
    for mount, weapon in declared.at_spotter:
        needs, modifiers = anti_aircraft.score_needed(rules, ship)
        text = f"{weapon.name} on the spotter: {shared.needs_in_words(rules, needs)}{bracketed(*modifiers)}"
        again = "twin_linked" in weapon.traits, ship.action == "evasive"
        expected = nearest(1000 * expected_hits(rules, attack_dice(ship, weapon), needs, *again))
        shots.append(ShotPreview(ship.id, mount.id, SPOTTER, needs, text, modifiers, expected))
    for shot in declared.shots:
        target, aim = get(state.units, shot.target.id), aim_of(rules, shot, is_split(declared.shots))
        evasive = "evasive" in (ship.action, target.action)
        shots.append(shared.shot_preview(rules, shot, aim, "twin_linked" in shot.weapon.traits, evasive))
        if target.submerged:
            bonuses = bracketed(*attack.detection_modifiers(rules, ship, target))
            notes.append(f"{target.name} must first be detected, on {rules.submarines.detection_needs}{bonuses}.")
        if evasive:
            notes.append(f"Hits on {target.name} are rolled again, for evasive action.")
        modifiers = damage_modifiers(rules, shot)
        notes.append(shared.damage_note(shot, target.line.armour, modifiers))
    return Preview(shots=tuple(shots), notes=tuple(dict.fromkeys(notes)))


def preview(setup: VasSetup, state: VasState, side: str, order: Order) -> Preview:
    match order:
        case Move():
            return _move(setup, state, order)
        case Fire():
            return _fire(setup, state, side, order)
        case Fly():
            return air_scene.fly_preview(setup, state, order)
        case AirStrike():
            return air_scene.strike_preview(setup, state, side, order)
        case SpecialAction():
            needs = f"{getattr(setup.rules.actions.needs, order.action)} for {title(order.action)}"
            return shared.command_preview(get(state.units, order.unit), needs)
        case Repair():
            return shared.repair_preview(setup.rules, get(state.units, order.unit), order.job)
    return Preview()
