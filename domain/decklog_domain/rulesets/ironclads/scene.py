"""The position as something to draw, and an order as a dry run."""

from collections.abc import Iterator

from msgspec.structs import replace

from decklog_domain.kit.facts import Order
from decklog_domain.kit.scene import Gauge, Mark, MovePreview, Piece, Preview, Scene
from decklog_domain.kit.state import get
from decklog_domain.rulesets.fleet_action import scene as shared
from decklog_domain.rulesets.fleet_action.gunnery import aim_of, is_split
from decklog_domain.rulesets.fleet_action.narrative import PHASES, bracketed, spoken
from decklog_domain.rulesets.fleet_action.orders import Fire, Repair
from decklog_domain.rulesets.fleet_action.special_actions import title
from decklog_domain.rulesets.ironclads import attack, ramming
from decklog_domain.rulesets.ironclads.course import Course, plot
from decklog_domain.rulesets.ironclads.narrative import STRUCK
from decklog_domain.rulesets.ironclads.orders import FireMine, Move, SpecialAction
from decklog_domain.rulesets.ironclads.small_craft import small_craft
from decklog_domain.rulesets.ironclads.special_actions import needs
from decklog_domain.rulesets.ironclads.state import IroncladState, Vessel
from decklog_domain.rulesets.ironclads.tables import Charge, IroncladSetup


def _piece(setup: IroncladSetup, state: IroncladState, ship: Vessel) -> Piece:
    piece, line = shared.piece(setup, state, ship), ship.line
    stats = [f"Armour {line.armour}W" if line.wooden and stat.startswith("Armour") else stat for stat in piece.stats]
    stats += [f"{gun.name}: penetration {gun.penetration:+}" for gun in line.weapons if gun.penetration]
    stats += [f"Size {line.size}"] * bool(line.size) + [spoken(trait).title() for trait in line.traits]
    stats += [f'Seen within {craft.seen_within}"'] if (craft := small_craft(setup.rules, line)) else []
    stats += [f"Thick Front Armour ({line.thick_front_armour})"] * bool(line.thick_front_armour)
    stats += [f"Poor Rear Armour ({line.poor_rear_armour})"] * bool(line.poor_rear_armour)
    stats += [f'Making {abs(ship.way)}" {"ahead" if ship.way > 0 else "astern"}'] * bool(ship.way and ship.in_action)
    doing = (
        piece.status,
        "aground" * bool(ship.aground),
        "immobilised" * ship.immobilised,
        title(ship.action) if ship.action else "",
    )
    out = "through" if ship.through else piece.status
    stores = (
        ("Mines", ship.mines_left, line.mines),
        ("Spar", int(ship.spar_rigged), int(line.has_spar)),
    )
    return replace(
        piece,
        shape="submarine" if "submarine" in line.traits else piece.shape,
        status=", ".join(filter(None, doing)) if ship.in_action else out,
        gauges=(*piece.gauges, *(Gauge(label, left, full) for label, left, full in stores if full)),
        stats=tuple(stats),
    )


def scene(setup: IroncladSetup, state: IroncladState) -> Scene:
    notes = [*shared.notes(setup, state), f"Wind from the {setup.conditions.wind}"]
    notes += [f"{side.name} must leave by the {edge} edge" for side in setup.sides if (edge := setup.goal_of(side.id))]
    pieces = tuple(_piece(setup, state, ship) for ship in state.units)
    if current := setup.conditions.current:
        notes.append(f'Current {current.inches}" a turn, to the {current.towards}')
    return Scene(PHASES[state.phase], pieces, tuple(_mines(setup, state)), (*notes, *_mine_notes(setup, state)))


def _mines(setup: IroncladSetup, state: IroncladState) -> Iterator[Mark]:
    """The hidden mines that the reader knows of."""
    for site in state.sown:
        area = setup.sites[site]
        label = f"{area.name}: mined{'' if site in state.revealed else ', unknown to the enemy'}"
        yield Mark(kind="mine", label=label, points=(area.shape.middle,))


def _mine_notes(setup: IroncladSetup, state: IroncladState) -> list[str]:
    if (hidden := setup.conditions.hidden_mines) is None:
        return []
    sites = setup.sites
    known = [
        f"{sites[site].name}: {'mined' if site in state.sown else 'clear'}"
        for site in sorted({*state.sown, *state.revealed})
    ]
    return [f"Up to {hidden.fields} of the {len(sites)} sites are mined", *known]


def _risk(charge: Charge) -> str:
    return f"{charge.damage} damage on a {charge.needs} or more"


def _warnings(setup: IroncladSetup, ship: Vessel, order: Move, course: Course) -> Iterator[str]:
    rules, victim = setup.rules, course.victim
    if "contact_mines" in course.meets and order.speed:
        yield f"risk a contact mine: {_risk(rules.charges.contact_mine)}"
    if "shore_mines" in course.meets:
        yield "be over the mines that are fired from the shore"
    for site in course.sites:
        yield f"cross {setup.sites[site].name}, where mines may lie"
    if victim and order.rams:
        blow = ramming.best_blow(rules, ship, order.speed, victim, course.aspects)
        check = f"needing {rules.ram.needs} on a D6{bracketed(*ramming.check_modifiers(rules, ship, victim))}"
        yield f"ram {victim.name} {STRUCK[blow.aspect]}, {check}, for {blow.damage} damage and {blow.recoil} to itself"
    elif victim:
        yield f"torpedo {victim.name}: {_risk(rules.charges.spar_torpedo)}"
    elif course.leaves_by:
        through = course.leaves_by == setup.goal_of(ship.side)
        yield "leave the table, and so force the passage" if through else shared.leaving(setup, ship, course.leaves_by)
    elif course.stopped_short:
        yield f"run aground on a {course.aground}" if course.aground else "stop short of another ship"
    elif ship.aground:
        yield f"need {getattr(rules.refloating, ship.aground)} to get off, on D6 + Command {ship.line.command}"


def _fire(setup: IroncladSetup, state: IroncladState, side: str, order: Fire) -> Preview:
    rules, laid = setup.rules, attack.declare(setup, state, side, order)
    impacts = [(shot, attack.impact(rules, shot)) for shot in laid]
    shots = tuple(
        shared.shot_preview(
            rules, shot, aim_of(rules, shot, is_split(laid)), False, "evasive" in (shot.ship.action, shot.target.action)
        )
        for shot in laid
    )
    return Preview(
        shots=shots, notes=tuple(shared.damage_note(shot, hit.armour, hit.modifiers) for shot, hit in impacts)
    )


def preview(setup: IroncladSetup, state: IroncladState, side: str, order: Order) -> Preview:
    match order:
        case Move():
            ship = get(state.units, order.unit)
            course = plot(setup, state, ship, order)
            end = MovePreview(ship.id, course.track, course.track[-1] if course.track else None, course.heading)
            notes = tuple(f"{ship.name} would {warning}." for warning in _warnings(setup, ship, order, course))
            return Preview(moves=(end,), notes=notes)
        case Fire():
            return _fire(setup, state, side, order)
        case FireMine():
            return Preview(notes=(f"The mine does {_risk(setup.rules.charges.shore_mine)}.",))
        case SpecialAction():
            roll = f"{needs(setup.rules, order.action)} for {title(order.action)}"
            return shared.command_preview(get(state.units, order.unit), roll)
        case Repair():
            return shared.repair_preview(setup.rules, get(state.units, order.unit), order.job)
    return Preview()
