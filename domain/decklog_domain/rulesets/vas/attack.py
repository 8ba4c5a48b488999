"""The Attack Phase: what this game adds to the rules of range and arc, and one ship's fire."""

from collections.abc import Iterator

from msgspec import Struct

from decklog_domain.errors import IllegalOrder
from decklog_domain.kit.facts import Reason, total
from decklog_domain.kit.state import get
from decklog_domain.rulesets.fleet_action import gunnery
from decklog_domain.rulesets.fleet_action.damage import strike
from decklog_domain.rulesets.fleet_action.gunnery import Laid
from decklog_domain.rulesets.fleet_action.orders import Fire
from decklog_domain.rulesets.fleet_action.sequence import nominate
from decklog_domain.rulesets.fleet_action.sighting import NO_SCREENS, UNMEASURED, Screens, Sighting
from decklog_domain.rulesets.fleet_action.stat_lines import Weapon
from decklog_domain.rulesets.fleet_action.state import Mount
from decklog_domain.rulesets.vas import anti_aircraft
from decklog_domain.rulesets.vas.facts import SubmarineSought
from decklog_domain.rulesets.vas.state import VasPlay, VasShip, VasState
from decklog_domain.rulesets.vas.tables import Rules, VasSetup
from decklog_domain.rulesets.vas.weapons import after_firing, damage_modifiers
from decklog_domain.table.measures import UNIT, in_units


class Attack(Struct, frozen=True):
    """A legal order to fire."""

    ship: VasShip
    at_spotter: list[tuple[Mount, Weapon]]
    shots: list[Laid]


def _screens(setup: VasSetup, state: VasState) -> Screens:
    """to-hit.obscured: smoke, and any ship that is no submarine."""
    hulls = [ship for ship in state.units if ship.on_surface and not ship.is_submarine]
    return Screens(hulls, [smoke.track for smoke in state.smoke], setup.rules.actions.smoke_radius)


def limits(setup: VasSetup, state: VasState, ship: VasShip, weapon: Weapon) -> list[tuple[int, str, str]]:
    """What holds a weapon short of its range: the inches, the rule, and the words for it."""
    rules, found = setup.rules, []
    if weapon.kind == "depth_charge":
        return [(rules.submarines.depth_charges_within, "submarines.depth-charges", "with depth charges")]
    if "radar" not in ship.line.traits:
        if weapon.range > rules.spotter.needed_over and not state.spotter_of(ship.side):
            found.append((rules.spotter.needed_over, "attack.horizon", "without a spotter or Radar"))
        if visibility := setup.conditions.visibility_in(state.turn):
            found.append((visibility, "attack.visibility", "in this visibility, without Radar"))
    return found


def _objection(setup: VasSetup, state: VasState, ship: VasShip, shot: Laid) -> IllegalOrder | None:
    """Why a shot that is in range and arc is forbidden all the same, if it is."""
    rules, kind, target = setup.rules, shot.weapon.kind, shot.target
    if ship.submerged and kind != "torpedo":
        return rules.forbid("submarines.depth", f"{ship.name} is submerged, so it may fire only torpedoes")
    if target.on_surface and kind == "depth_charge":
        return rules.forbid("submarines.depth-charges", f"Depth charges can't harm {target.name} on the surface")
    if not target.on_surface and kind != "depth_charge":
        return rules.forbid("submarines.depth-charges", f"{target.name} is submerged, so only depth charges reach it")
    if ship.action == "evasive" and kind == "torpedo":
        return rules.forbid("actions.evasive", f"{ship.name} is evading, so it can't fire torpedoes")
    for inches, rule, words in limits(setup, state, ship, shot.weapon):
        if shot.sighting.distance > inches * UNIT:
            return rules.forbid(
                rule, f'{ship.name} can reach {inches}" {words}, not {in_units(shot.sighting.distance)}"'
            )
    return None


def open_shots(setup: VasSetup, state: VasState, ship: VasShip, supposed: Sighting | None = None) -> Iterator[Laid]:
    """Every legal shot at a ship. Only a player who has `supposed` a sighting needs to know which are obscured."""
    screens = _screens(setup, state) if supposed else NO_SCREENS
    for shot in gunnery.in_reach(setup, state, screens, ship, supposed or UNMEASURED):
        if shot.weapon.kind != "aa" and not _objection(setup, state, ship, shot):
            yield shot


def can_fire(setup: VasSetup, state: VasState, ship: VasShip) -> bool:
    return any(open_shots(setup, state, ship)) or bool(anti_aircraft.weapons_in_range(setup, state, ship))


def declare(setup: VasSetup, state: VasState, side: str, order: Fire) -> Attack:
    """attack.declaration: every target is named, and checked, before any die is rolled."""
    ship: VasShip = nominate(setup.rules, state, side, order.unit, "attack")
    at_ships, at_spotter = [], []
    for salvo, mount, weapon in gunnery.weapons_named(setup.rules, ship, order.salvos, state.turn):
        if weapon.kind == "aa":
            anti_aircraft.check(setup, state, ship, salvo, weapon)
            at_spotter.append((mount, weapon))
        else:
            at_ships.append((salvo, mount, weapon))
    shots = gunnery.lay(setup, state, _screens(setup, state), ship, at_ships)
    for shot in shots:
        if refusal := _objection(setup, state, ship, shot):
            raise refusal
    return Attack(ship, at_spotter, shots)


def fire(play: VasPlay, side: str, order: Fire) -> None:
    """attack.declaration: damage applies at once, so a weapon whose target is already lost does not fire."""
    rules, attack = play.setup.rules, declare(play.setup, play.state, side, order)
    ship, split, found = attack.ship, gunnery.is_split(attack.shots), dict[str, bool]()
    for mount, weapon in attack.at_spotter:
        anti_aircraft.fire(play, ship, mount, weapon)
    for shot in attack.shots:
        if not gunnery.still_stands(play.state, shot):
            continue
        target = get(play.state.units, shot.target.id)
        if target.submerged and target.id not in found:
            found[target.id] = _detect(play, ship, target)
        if not found.get(target.id, True):
            continue
        after = after_firing(rules, shot.mount, shot.weapon, play.state.turn)
        twin_linked, evasive = "twin_linked" in shot.weapon.traits, "evasive" in (ship.action, target.action)
        if hits := gunnery.shoot(play, shot, gunnery.aim_of(rules, shot, split), after, twin_linked, evasive):
            modifiers = damage_modifiers(rules, shot)
            strike(play, shot.purpose, target.id, hits * shot.weapon.damage_dice, target.line.armour, modifiers)


def detection_modifiers(rules: Rules, ship: VasShip, boat: VasShip) -> tuple[Reason, ...]:
    table = rules.submarines
    cases = (
        (True, "submarines.detection", "Command", ship.line.command),
        ("sub_hunter" in ship.line.traits, "submarines.detection", "Sub-Hunter", table.sub_hunter),
        (boat.action == "silent_running", "actions.silent-running", "silent running", table.silent_running),
        (boat.just_dived, "submarines.detection", "just dived", table.just_dived),
    )
    return tuple([rules.cite(rule, text, value) for applies, rule, text, value in cases if applies and value])


def _detect(play: VasPlay, ship: VasShip, boat: VasShip) -> bool:
    """submarines.detection: one check for each boat that a ship attacks."""
    needs, modifiers = play.setup.rules.submarines.detection_needs, detection_modifiers(play.setup.rules, ship, boat)
    face = play.dice.needing(f"{needs - total(modifiers)} or more finds her").one(f"{ship.id}/{boat.id}/detection")
    found = face + total(modifiers) >= needs
    play.record(SubmarineSought(ship.id, boat.id, face, needs, found, explain=modifiers))
    return found
