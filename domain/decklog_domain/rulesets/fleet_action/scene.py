"""A ship as a piece and a card, and a shot as a dry run."""

from msgspec.structs import replace

from decklog_domain.kit import arrivals
from decklog_domain.kit.club import on_card
from decklog_domain.kit.facts import Reason
from decklog_domain.kit.objectives import got_through, tasks
from decklog_domain.kit.scene import Gauge, Piece, Preview, Sector, ShotPreview
from decklog_domain.kit.wording import counted, listed, roughly
from decklog_domain.rulesets.fleet_action import to_hit
from decklog_domain.rulesets.fleet_action.gunnery import Laid, unready
from decklog_domain.rulesets.fleet_action.narrative import bracketed, critical_card, spoken
from decklog_domain.rulesets.fleet_action.orders import EVERYTHING, FIRE
from decklog_domain.rulesets.fleet_action.reckoning import expected_hits
from decklog_domain.rulesets.fleet_action.stat_lines import Weapon
from decklog_domain.rulesets.fleet_action.state import Critical, FleetState, Ship
from decklog_domain.rulesets.fleet_action.tables import FleetRules, FleetSetup
from decklog_domain.table.arcs import ARCS, MIDDLE
from decklog_domain.table.edges import Edge
from decklog_domain.table.measures import UNIT, nearest

_CONDITIONS = {
    "adrift": "left a hulk",
    "sunk": "sunk",
    "exploded": "blown up",
    "silenced": "silenced",
    "withdrawn": "off the table",
}


def _weapon_card(weapon: Weapon) -> str:
    arcs = "all round" if all(arc in weapon.arcs for arc in ARCS) else "/".join(weapon.arcs)
    ratings = (f'{weapon.range}"', f"{weapon.attack_dice} AD", f"{weapon.damage_dice} DD", arcs)
    return f"{weapon.name}: {', '.join((*ratings, *map(spoken, weapon.traits)))}"


def critical_on(ship: Ship, critical: Critical) -> str:
    names = {mount.id: weapon.name for mount, weapon in ship.armament()}
    return critical_card(replace(critical, weapon=names.get(critical.weapon or "")))


def _troubles(ship: Ship, turn: int) -> tuple[str, ...]:
    troubles = [counted(ship.fires, "fire")] * (ship.fires > 0) + ["skeleton crew"] * ship.skeleton_crew
    troubles += [critical_on(ship, critical) for critical in ship.criticals]
    unlisted = [(mount, weapon) for mount, weapon in ship.armament() if mount.wrecked or not ship.is_out(mount)]
    troubles += [f"{weapon.name}: {why}" for mount, weapon in unlisted if (why := unready(ship, mount, weapon, turn))]
    return tuple(troubles)


def piece(setup: FleetSetup, state: FleetState, ship: Ship) -> Piece:
    line, turn = ship.line, state.turn
    through = ship.status == "withdrawn" and got_through(setup, state, ship)
    value = [f"Value {ship.value}"] * (ship.value is not None) + [f"Group: {ship.group}"] * bool(ship.group)
    ratings = (f"Speed {line.speed}", f"Turning {line.turning}", f"Target {line.target}+", f"Armour {line.armour}+")
    return Piece(
        id=ship.id,
        name=ship.name,
        side=ship.side,
        shape="gun" if ship.ashore else "ship",
        at=ship.at,
        heading=ship.heading,
        length=setup.width * (22 + min(line.damage, 50) // 2),
        status="through" if through else ship.status if not ship.in_action else "crippled" if ship.crippled else "",
        condition=_CONDITIONS.get(ship.status) or "crippled" * ship.crippled,
        out=not ship.in_action,
        departed=ship.status == "withdrawn",
        burning=ship.fires > 0 and ship.on_surface,
        gauges=(Gauge("Hull", ship.damage_left, line.damage),),
        stats=(*ratings, f"Command {line.command}", *value, *map(_weapon_card, line.weapons), *on_card(line)),
        troubles=_troubles(ship, turn) if ship.in_action else (),
        sectors=tuple(
            Sector(weapon.name, (MIDDLE[arc] - 45) % 360, 90, weapon.range * UNIT)
            for mount, weapon in ship.armament()
            if ship.in_action and not unready(ship, mount, weapon, turn)
            for arc in ARCS
            if arc in weapon.arcs
        ),
    )


def notes(setup: FleetSetup, state: FleetState) -> list[str]:
    visibility = setup.conditions.visibility_in(state.turn)
    return [
        *(f"Initiative: {side.name}" for side in setup.sides if side.id == state.initiative),
        *arrivals.notes(state),
        *[f'Visibility {visibility}"'] * bool(visibility),
        *setup.conditions.forecast(state.turn, '"'),
    ]


def leaving(setup: FleetSetup, ship: Ship, edge: Edge | None) -> str:
    task = next((task for task in tasks(setup, ship) if edge and task.edge == edge), None)
    return f"leave the table, and so score for {task.name}" if task else "leave the table, and so withdraw"


def needs_in_words(rules: FleetRules, needs: int) -> str:
    if needs <= 6:
        return f"needs {needs}"
    second = to_hit.second_die_needs(rules, needs)
    return f"needs {needs}, " + (f"a 6 and then {second} or more" if second else "which can't be made")


def shot_preview(
    rules: FleetRules, shot: Laid, aim: to_hit.Aim, misses_again: bool = False, hits_again: bool = False
) -> ShotPreview:
    modifiers = to_hit.modifiers(rules, aim)
    needs = to_hit.score_needed(rules, aim.target, modifiers)
    laid = f'{shot.weapon.name} on {shot.target.name} at {roughly(aim.distance)}", with {aim.attack_dice} AD'
    text = f"{laid}: {needs_in_words(rules, needs)}{bracketed(f'Target {aim.target}', *modifiers)}"
    expected = nearest(1000 * expected_hits(rules, aim.attack_dice, needs, misses_again, hits_again))
    return ShotPreview(shot.ship.id, shot.mount.id, shot.target.id, needs, text, modifiers, expected)


def damage_note(shot: Laid, armour: int, modifiers: tuple[Reason, ...]) -> str:
    dice = f"{shot.weapon.damage_dice} DD{bracketed(*modifiers)}"
    return f"{shot.weapon.name}: each hit rolls {dice} against armour {armour}."


def command_preview(ship: Ship, needs: str) -> Preview:
    return Preview(notes=(f"{ship.name} needs {needs}, on D6 + Command {ship.line.command}.",))


def repair_preview(rules: FleetRules, ship: Ship, job: str) -> Preview:
    fire, critical = f"{rules.damage_control.fire} for a fire", f"{rules.damage_control.critical} for a critical"
    return command_preview(ship, {FIRE: fire, EVERYTHING: listed((fire, critical))}.get(job, critical))
