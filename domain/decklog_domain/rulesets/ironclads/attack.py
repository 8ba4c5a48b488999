"""The Attack Phase: what this game adds to gunfire is armour by arc, shell, and paddle wheels."""

from collections.abc import Iterator, Sequence

from msgspec import Struct

from decklog_domain.errors import IllegalOrder
from decklog_domain.kit.dice import Dice
from decklog_domain.kit.facts import Reason
from decklog_domain.kit.state import get
from decklog_domain.rulesets.fleet_action import gunnery
from decklog_domain.rulesets.fleet_action.damage import strike
from decklog_domain.rulesets.fleet_action.gunnery import Laid
from decklog_domain.rulesets.fleet_action.orders import Fire
from decklog_domain.rulesets.fleet_action.sequence import nominate
from decklog_domain.rulesets.fleet_action.sighting import UNMEASURED, Screens, Sighting
from decklog_domain.rulesets.fleet_action.state import MOST_FIRES
from decklog_domain.rulesets.ironclads.facts import FiresStarted, WheelTested
from decklog_domain.rulesets.ironclads.small_craft import small_craft
from decklog_domain.rulesets.ironclads.stat_lines import Gun, IroncladLine
from decklog_domain.rulesets.ironclads.state import IroncladPlay, IroncladState, Vessel
from decklog_domain.rulesets.ironclads.tables import IroncladSetup, Rules
from decklog_domain.rulesets.ironclads.torpedoes import mine_targets
from decklog_domain.table.arcs import Arc
from decklog_domain.table.measures import UNIT, in_units

EXPOSED: dict[str, tuple[Arc, ...]] = {"side_wheel": ("port", "starboard"), "stern_wheel": ("aft",)}


class Impact(Struct, frozen=True):
    """What a shot's damage dice are rolled against, and with. It `bursts` if it is shell on wood."""

    armour: int
    modifiers: tuple[Reason, ...]
    bursts: bool


def _screens(setup: IroncladSetup, state: IroncladState) -> Screens:
    return Screens([ship for ship in state.units if ship.on_surface] if setup.rules.to_hit.obscured else ())


def _unseen(setup: IroncladSetup, state: IroncladState, shot: Laid) -> IllegalOrder | None:
    """attack.visibility, traits.small-craft."""
    rules, visibility = setup.rules, setup.conditions.visibility_in(state.turn)
    if visibility and shot.sighting.distance > visibility * UNIT:
        detail = f'{shot.ship.name} can see {visibility}", not {in_units(shot.sighting.distance)}"'
        return rules.forbid("attack.visibility", detail)
    assert isinstance(shot.target.line, IroncladLine)
    craft = small_craft(rules, shot.target.line)
    if craft is None or shot.sighting.distance <= craft.seen_within * UNIT:
        return None
    detail = f'{shot.target.name} can be seen within {craft.seen_within}", not at {in_units(shot.sighting.distance)}"'
    return rules.forbid("traits.small-craft", detail)


def open_shots(
    setup: IroncladSetup, state: IroncladState, ship: Vessel, supposed: Sighting = UNMEASURED
) -> Iterator[Laid]:
    shots = gunnery.in_reach(setup, state, _screens(setup, state), ship, supposed)
    return (shot for shot in shots if _unseen(setup, state, shot) is None)


def can_fire(setup: IroncladSetup, state: IroncladState, ship: Vessel) -> bool:
    return any(open_shots(setup, state, ship)) or bool(mine_targets(state, ship))


def _facing(line: IroncladLine, aspect: Arc) -> tuple[int, str | None]:
    """traits.armour-by-arc: the armour against fire from that arc, and the trait that gives it."""
    if aspect == "fore" and line.thick_front_armour:
        return line.thick_front_armour, "Thick Front Armour"
    if aspect == "aft" and line.poor_rear_armour:
        return line.poor_rear_armour, "Poor Rear Armour"
    return line.armour, None


def impact(rules: Rules, shot: Laid) -> Impact:
    """guns.penetration, guns.shell: a tinclad's plated front is not wood."""
    gun, line = shot.weapon, shot.target.line
    assert isinstance(gun, Gun) and isinstance(line, IroncladLine)
    armour, trait = min([_facing(line, aspect) for aspect in shot.sighting.aspects], key=lambda facing: facing[0])
    bursts = "shell" in gun.traits and line.wooden and trait != "Thick Front Armour"
    found = [rules.cite("guns.penetration", "penetration", gun.penetration)] if gun.penetration else []
    found += [rules.cite("guns.shell", "shell on wood", rules.traits.shell)] if bursts else []
    found += [rules.cite("traits.armour-by-arc", trait)] if trait else []
    return Impact(armour, (*found, *gunnery.club_damage(rules, shot)), bursts)


def exposes_wheel(traits: Sequence[str], aspects: Sequence[Arc]) -> bool:
    """traits.wheels: side wheels are hit from the side, and a stern wheel from the rear."""
    return any(aspect in EXPOSED.get(trait, ()) for trait in traits for aspect in aspects)


def roll_for_wheel(dice: Dice, purpose: str, damage: int) -> tuple[int, bool]:
    """traits.wheels: a die that is lower than the damage immobilises the ship."""
    face = dice.needing(f"Under {damage} wrecks the wheel").one(purpose)
    return face, face < damage


def declare(setup: IroncladSetup, state: IroncladState, side: str, order: Fire) -> list[Laid]:
    """attack.declaration: every target is named, and checked, before any die is rolled."""
    ship = nominate(setup.rules, state, side, order.unit, "attack")
    firing = gunnery.weapons_named(setup.rules, ship, order.salvos, state.turn)
    shots = gunnery.lay(setup, state, _screens(setup, state), ship, firing)
    for shot in shots:
        if refusal := _unseen(setup, state, shot):
            raise refusal
    return shots


def fire(play: IroncladPlay, side: str, order: Fire) -> None:
    """traits.wheel-test: once for each target, on all that this ship's guns did to it where the wheel is exposed."""
    shots, on_wheels = declare(play.setup, play.state, side, order), dict[str, int]()
    split = gunnery.is_split(shots)
    for shot in shots:
        if gunnery.still_stands(play.state, shot):
            before = get(play.state.units, shot.target.id)
            _fire_gun(play, shot, split)
            if exposes_wheel(before.line.traits, shot.sighting.aspects):
                damage = before.damage_left - get(play.state.units, before.id).damage_left
                on_wheels[before.id] = on_wheels.get(before.id, 0) + damage
    for unit, damage in on_wheels.items():
        target = get(play.state.units, unit)
        if damage and target.in_action and not target.immobilised:
            face, immobilised = roll_for_wheel(play.dice, f"{order.unit}/{unit}/wheel", damage)
            why = play.setup.rules.cite("traits.wheels", "paddle wheel")
            play.record(WheelTested(unit, damage, face, immobilised, explain=(why,)))


def _fire_gun(play: IroncladPlay, shot: Laid, split: bool) -> None:
    """guns.shell: on wood, each critical also starts a fire."""
    evasive = "evasive" in (shot.ship.action, shot.target.action)
    hits = gunnery.shoot(play, shot, gunnery.aim_of(play.setup.rules, shot, split), shot.mount, hits_again=evasive)
    if not hits:
        return
    rules, unit, hit = play.setup.rules, shot.target.id, impact(play.setup.rules, shot)
    criticals = strike(play, shot.purpose, unit, hits * shot.weapon.damage_dice, hit.armour, hit.modifiers)
    target = get(play.state.units, unit)
    fires = min(criticals * rules.traits.shell_fires, MOST_FIRES - target.fires)
    if hit.bursts and fires and target.in_action:
        play.record(FiresStarted(unit, fires, explain=(rules.cite("guns.shell", "shell on wood"),)))
