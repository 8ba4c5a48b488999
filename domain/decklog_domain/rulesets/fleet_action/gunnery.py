"""The Attack Phase: which weapons may fire at what, and firing one."""

from collections.abc import Iterator, Sequence

from msgspec import Struct
from msgspec.structs import asdict

from decklog_domain.errors import IllegalOrder
from decklog_domain.kit.club import ANYONE, Parties, note_target, parties_in
from decklog_domain.kit.facts import Reason
from decklog_domain.kit.names import did_you_mean
from decklog_domain.kit.state import get
from decklog_domain.rulesets.fleet_action import to_hit
from decklog_domain.rulesets.fleet_action.facts import WeaponFired
from decklog_domain.rulesets.fleet_action.fixes import Fix
from decklog_domain.rulesets.fleet_action.orders import Salvo
from decklog_domain.rulesets.fleet_action.sequence import named_ship
from decklog_domain.rulesets.fleet_action.sighting import (
    UNMEASURED,
    Screens,
    Sighting,
    check_unmeasured,
    declared_sighting,
    island_between,
    sight,
)
from decklog_domain.rulesets.fleet_action.stat_lines import Weapon
from decklog_domain.rulesets.fleet_action.state import FleetState, Mount, Ship, enemies
from decklog_domain.rulesets.fleet_action.tables import AnyPlay, FleetRules, FleetSetup
from decklog_domain.table.measures import UNIT, Distance, in_units
from decklog_domain.table.point import within


class Laid(Struct, frozen=True):
    """A weapon laid on a target."""

    ship: Ship
    mount: Mount
    weapon: Weapon
    target: Ship
    sighting: Sighting
    parties: Parties

    @property
    def purpose(self) -> str:
        return f"{self.ship.id}/{self.target.id}/{self.mount.id}"


def parties_to(rules: FleetRules, state: FleetState, ship: Ship, weapon: Weapon, target: Ship) -> Parties:
    """club.modifiers."""
    if not rules.club.modifiers:
        return ANYONE
    traits = ship.line.all_traits, target.line.all_traits, weapon.all_traits
    return parties_in(state, ship.id, target.id, traits, ship.moved)


def club_damage(rules: FleetRules, shot: Laid) -> tuple[Reason, ...]:
    """club.modifiers: those that are added to each of the shot's damage dice."""
    return rules.club.reasons(rules.book, "damage", shot.parties, shot.sighting.distance, shot.target.moved)


def attack_dice(ship: Ship, weapon: Weapon) -> int:
    """criticals.chart: secondary and AA weapons can lose attack dice."""
    if ship.criticals and weapon.kind in ("secondary", "aa"):
        return max(0, weapon.attack_dice + sum([critical.secondary_dice for critical in ship.criticals]))
    return weapon.attack_dice


def unready(ship: Ship, mount: Mount, weapon: Weapon, turn: int) -> str | None:
    """attack.ready: why that weapon can't fire in this turn, if it can't."""
    if mount.wrecked or (ship.criticals and (ship.is_out(mount) or not attack_dice(ship, weapon))):
        return "out of action"
    if mount.spent:
        return "spent"
    return f"reloading until turn {mount.ready_on}" if turn < mount.ready_on else None


def ready_weapons(ship: Ship, turn: int) -> list[tuple[Mount, Weapon]]:
    return [(mount, weapon) for mount, weapon in ship.armament() if not unready(ship, mount, weapon, turn)]


def weapons_named(
    rules: FleetRules, ship: Ship, salvos: Sequence[Salvo], turn: int
) -> list[tuple[Salvo, Mount, Weapon]]:
    """attack.declaration: each weapon once at most. They fire in the stat line's order, however they are listed."""
    known, named = [mount.id for mount in ship.mounts], dict[str, Salvo]()
    if not salvos:
        raise rules.forbid("attack.declaration", f"Name a weapon for {ship.name} to fire, or pass")
    for salvo in salvos:
        if salvo.weapon not in known:
            hint = did_you_mean(salvo.weapon, known)
            raise rules.forbid("attack.declaration", f"{ship.name} has no weapon `{salvo.weapon}`. {hint}")
        if salvo.weapon in named:
            raise rules.forbid("attack.declaration", f"{ship.name} may fire `{salvo.weapon}` only once in a turn")
        named[salvo.weapon] = salvo
    firing = [(named[mount.id], mount, weapon) for mount, weapon in ship.armament() if mount.id in named]
    for _, mount, weapon in firing:
        if why := unready(ship, mount, weapon, turn):
            raise rules.forbid("attack.ready", f"{ship.name} can't fire {weapon.name}: {why}")
    return firing


def too_far(rules: FleetRules, ship: Ship, weapon: Weapon, distance: Distance) -> IllegalOrder:
    detail = f'{ship.name} can reach {weapon.range}" with {weapon.name}, not {in_units(distance)}"'
    return rules.forbid("attack.range", detail)


def _bears(weapon: Weapon, sighting: Sighting) -> bool:
    return not set(sighting.arcs).isdisjoint(weapon.arcs)


def lay(
    setup: FleetSetup, state: FleetState, screens: Screens, ship: Ship, firing: Sequence[tuple[Salvo, Mount, Weapon]]
) -> list[Laid]:
    """attack.range, attack.arcs: each weapon on its target, which must be an enemy in range and in arc."""
    rules, sighted, shots = setup.rules, dict[str, Sighting](), []
    for salvo, mount, weapon in firing:
        target = named_ship(rules, state.units, salvo.target, "attack.declaration")
        if target.side == ship.side or not target.in_action:
            raise rules.forbid("attack.declaration", f"{target.name} is not an enemy ship in action")
        if setup.tracked:
            check_unmeasured(setup, salvo)
            sighting = sighted[target.id] = sighted.get(target.id) or sight(rules, screens, ship, target)
        else:
            sighting = declared_sighting(setup, salvo)
        if sighting.distance > weapon.range * UNIT:
            raise too_far(rules, ship, weapon, sighting.distance)
        if not _bears(weapon, sighting):
            bears = f"{ship.name} can't bring {weapon.name} to bear"
            raise rules.forbid("attack.arcs", f"{bears}: {target.name} is in the {sighting.arcs[0]} arc")
        if island := island_between(setup, ship, target):
            raise rules.forbid("attack.islands", f"{ship.name} can't see {target.name} across {island.name}")
        shots.append(Laid(ship, mount, weapon, target, sighting, parties_to(rules, state, ship, weapon, target)))
    return shots


def in_reach(
    setup: FleetSetup, state: FleetState, screens: Screens, ship: Ship, supposed: Sighting = UNMEASURED
) -> Iterator[Laid]:
    """Every shot that is in range and arc. With declared positions, each target is `supposed` to lie so."""
    weapons = ready_weapons(ship, state.turn)
    longest = max([weapon.range for _, weapon in weapons], default=0) * UNIT
    for target in enemies(state.units, ship.side) if weapons else ():
        if setup.tracked and (not within(ship.place, target.place, longest) or island_between(setup, ship, target)):
            continue
        sighting = sight(setup.rules, screens, ship, target) if setup.tracked else supposed
        for mount, weapon in weapons:
            if sighting.distance <= weapon.range * UNIT and _bears(weapon, sighting):
                yield Laid(ship, mount, weapon, target, sighting, parties_to(setup.rules, state, ship, weapon, target))


def still_stands(state: FleetState, shot: Laid) -> bool:
    """attack.declaration: damage applies at once, so a weapon doesn't fire once its ship or its target is lost."""
    return get(state.units, shot.target.id).in_action and get(state.units, shot.ship.id).in_action


def is_split(shots: Sequence[Laid]) -> bool:
    """to-hit.split-fire."""
    return len({shot.target.id for shot in shots if shot.weapon.kind == "main"}) > 1


def fire_control(ship: Ship) -> int:
    """criticals.chart: like every modifier it counts once, so the worst critical applies."""
    return min([critical.to_hit for critical in ship.criticals]) if ship.criticals else 0


def aim_of(rules: FleetRules, shot: Laid, split: bool) -> to_hit.Aim:
    """to-hit.beam: only a hull on the surface has one."""
    submerged, strict = not shot.target.on_surface, rules.since(Fix.NO_BEAM)
    return to_hit.Aim(
        target=shot.target.line.target,
        distance=shot.sighting.distance,
        target_moved=shot.target.moved,
        attack_dice=attack_dice(shot.ship, shot.weapon),
        main_armament=shot.weapon.kind == "main",
        obscured=shot.sighting.obscured and not (strict and submerged),
        on_fire=shot.ship.fires > 0,
        split_fire=split,
        submerged=submerged,
        beam=shot.sighting.beam and not (strict and (submerged or shot.target.ashore)),
        fire_control=fire_control(shot.ship),
        from_submerged=not shot.ship.on_surface,
        **asdict(shot.parties) if rules.club.modifiers else {},
    )


def shoot(
    play: AnyPlay, shot: Laid, aim: to_hit.Aim, after: Mount, misses_again: bool = False, hits_again: bool = False
) -> int:
    """to-hit.score: roll the attack dice, and count the hits. `after` is the mount once it has fired."""
    rules, dice, purpose = play.setup.rules, play.dice, f"{shot.purpose}/to-hit"
    modifiers = to_hit.modifiers(rules, aim)
    needs = to_hit.score_needed(rules, aim.target, modifiers)
    hits, volleys = to_hit.roll_volleys(rules, dice, purpose, aim.attack_dice, needs, misses_again, hits_again)
    ship, target, weapon = shot.ship.id, shot.target.id, shot.weapon.name
    play.record(WeaponFired(ship, target, hits, weapon, after, aim.target, needs, volleys, explain=modifiers))
    note_target(play, ship, target)
    return hits
