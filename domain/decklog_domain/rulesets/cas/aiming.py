"""Whether a weapon may attack, and at what chance. The same judgement serves tracked and declared positions."""

from collections.abc import Iterator
from typing import NamedTuple

from decklog_domain.errors import IllegalOrder
from decklog_domain.kit.facts import Reason
from decklog_domain.kit.state import find
from decklog_domain.rulesets.cas.contact import Signals, contact_range
from decklog_domain.rulesets.cas.orders import Firing, WorkedOut
from decklog_domain.rulesets.cas.plotting import own_ship
from decklog_domain.rulesets.cas.stat_lines import Reach, Weapon
from decklog_domain.rulesets.cas.state import Battle, Ship
from decklog_domain.rulesets.cas.tables import CasSetup, Rules
from decklog_domain.rulesets.cas.terms import DEPTHS, yards
from decklog_domain.table.arcs import Arc, arcs_to
from decklog_domain.table.measures import UNIT, Distance, nearest
from decklog_domain.table.point import distance


class Engagement(NamedTuple):
    """A ship's weapon, and a target that it is fit to attack."""

    ship: Ship
    weapon_id: str
    weapon: Weapon
    target: Ship


class Aim(NamedTuple):
    """An attack that has been allowed. `reach` and `distance` are None if the players worked it out."""

    engagement: Engagement
    order: Firing | WorkedOut
    shots: int
    chance: int
    reach: Reach | None
    distance: Distance | None
    reasons: tuple[Reason, ...]


def _unready(rules: Rules, ship: Ship, weapon_id: str, weapon: Weapon) -> tuple[str, str] | None:
    """The rule that keeps that weapon silent, and why."""
    if weapon.role == "aircraft":
        return "cas.attack.targets", "aircraft make no attacks in this game"
    if not ship.mounts(weapon_id):
        return "cas.critical.weapon", "no mount is in action"
    if weapon.role == "light_aa" and not ship.light_aa:
        return "cas.critical.light-aa", "none of the light AA is left"
    if ship.salvoes_left(weapon_id) == 0:
        return "cas.attack.roll", "no salvoes are left"
    if weapon.role != "torpedo":
        return ("cas.attack.targets", "she is submerged") if ship.submerged else None
    if ship.lost("switchboard"):
        return "cas.submarine.switchboard", "her switchboard is out"
    if DEPTHS.index(ship.depth) > DEPTHS.index(rules.torpedoes.deepest_launch):
        return "cas.attack.targets", f"she is below {rules.torpedoes.deepest_launch} depth"
    return None


def _suits(weapon: Weapon, target: Ship) -> bool:
    """cas.attack.targets: depth charges for what is under water, and the rest for what is on it."""
    return target.submerged == (weapon.role == "asw")


def engagement_in(rules: Rules, state: Battle, side: str, order: Firing | WorkedOut) -> Engagement:
    ship, target = own_ship(state, side, order.unit), find(state.units, order.target)
    weapon = ship.weapons.get(order.weapon)
    if weapon is None:
        known = ", ".join(ship.weapon_ids) or "none"
        raise IllegalOrder("cas.turn.command", f"{ship.name} has no weapon `{order.weapon}`; she has {known}.")
    if target is None or target.side == side or target.fate:
        raise IllegalOrder("cas.attack.targets", f"`{order.target}` is no enemy ship afloat.")
    if unready := _unready(rules, ship, order.weapon, weapon):
        raise IllegalOrder(unready[0], f"{ship.name} can't attack with her {weapon.name}: {unready[1]}.")
    if not _suits(weapon, target):
        where = "submerged" if target.submerged else "on the surface"
        raise IllegalOrder("cas.attack.targets", f"{ship.name}'s {weapon.name} can't attack {target.name}, {where}.")
    return Engagement(ship, order.weapon, weapon, target)


def engagements(rules: Rules, state: Battle, side: str) -> Iterator[Engagement]:
    """Every pairing that is fit, wherever the ships are."""
    enemies = [ship for ship in state.afloat() if ship.side != side]
    for ship in state.afloat(side):
        for weapon_id, weapon in ship.weapons.items():
            if not _unready(rules, ship, weapon_id, weapon):
                yield from (Engagement(ship, weapon_id, weapon, enemy) for enemy in enemies if _suits(weapon, enemy))


def _measured(ship: Ship, target: Ship, order: Firing) -> tuple[Distance, tuple[Arc, ...]]:
    if ship.at and target.at:
        if (order.distance, order.arc, order.spotter) != (None, None, None):
            raise IllegalOrder("cas.turn.declared", "Decklog measures in this game: give no distance, arc or spotter.")
        return distance(ship.at, target.at), arcs_to(ship.at, ship.heading, target.at)
    if order.distance is None or order.distance < 0 or order.arc is None:
        raise IllegalOrder("cas.turn.declared", f"Measure the `distance` and `arc` from {ship.name} to {target.name}.")
    return order.distance, (order.arc,)


def _spotters(setup: CasSetup, state: Battle, ship: Ship, target: Ship, order: Firing) -> list[Ship]:
    """Her consorts that hold the target. With declared positions it is the player's word that one is near enough."""
    return [
        consort
        for consort in state.afloat(ship.side)
        if consort is not ship
        and (setup.tracked or consort.id == order.spotter)
        and contact_range(setup, consort, target)
        >= (distance(consort.at, target.at) if consort.at and target.at else 0)
    ]


def _chance(rules: Rules, engagement: Engagement, reach: Reach) -> tuple[int, list[Reason]]:
    """cas.attack.roll: the band's chance, less for a lost director or a deep target."""
    ship, _, weapon, target = engagement
    if weapon.role == "asw":
        share = rules.depth_charges.by_depth[DEPTHS.index(target.depth) - 1]
        rule, why = "cas.attack.depth-charges", f"target at {target.depth}"
    elif ship.lost("director", weapon.role) and not ship.directors(weapon.role):
        share, rule, why = rules.gunnery.local_control, "cas.attack.local-control", "local control"
    else:
        return reach.hit, []
    chance = nearest(reach.hit * share, 100)
    return chance, [Reason(rule, why, chance - reach.hit)] if chance != reach.hit else []


def take_aim(setup: CasSetup, state: Battle, engagement: Engagement, order: Firing, signals: Signals) -> Aim:
    """cas.attack.roll, cas.attack.contact: the target must be in range, in arc, and held or reported."""
    ship, weapon_id, weapon, target = engagement
    apart, arcs = _measured(ship, target, order)
    if apart > weapon.longest:
        detail = f"{ship.name}'s {weapon.name} can reach {yards(weapon.longest)}, not {yards(apart)}."
        raise IllegalOrder("cas.attack.roll", detail)
    if not any(arc in weapon.arcs for arc in arcs):
        detail = f"{ship.name}'s {weapon.name} can bear {', '.join(weapon.arcs)}, not {arcs[0]}."
        raise IllegalOrder("cas.attack.roll", detail)
    reach = next(reach for reach in weapon.bands() if apart <= reach.yards * UNIT)
    chance, modifiers = _chance(setup.rules, engagement, reach)
    reasons = [Reason("cas.attack.roll", f"{reach.band} range{f' {reach.hit}' if modifiers else ''}"), *modifiers]
    if apart > contact_range(setup, ship, target):
        spotters = _spotters(setup, state, ship, target, order)
        blind = f"{ship.name} has no contact with {target.name} at {yards(apart)}"
        if not spotters:
            raise IllegalOrder("cas.attack.contact", f"{blind}, and no consort reports one.")
        if not (spotter := signals.report(spotters, ship, target)):
            raise IllegalOrder("cas.attack.reports", f"{blind}, and no more reports can reach her this turn.")
        reasons.append(Reason("cas.attack.reports", f"reported by {spotter.name}"))
    return Aim(engagement, order, ship.mounts(weapon_id), chance, reach, apart, tuple(reasons))


def try_aim(setup: CasSetup, state: Battle, engagement: Engagement, order: Firing, signals: Signals) -> Aim | None:
    try:
        return take_aim(setup, state, engagement, order, signals)
    except IllegalOrder:
        return None


def in_reach(engagement: Engagement) -> bool:
    """A quick look, to spare judging an attack that is plainly too far off."""
    here, there = engagement.ship.at, engagement.target.at
    return here is None or there is None or distance(here, there) <= engagement.weapon.longest


def open_to(setup: CasSetup, state: Battle, side: str) -> Iterator[Engagement]:
    """The attacks that the side could make, each taken alone. With declared positions, any might be in range."""
    for engagement in filter(in_reach, engagements(setup.rules, state, side)):
        order = Firing(engagement.ship.id, engagement.weapon_id, engagement.target.id)
        if not setup.tracked or try_aim(setup, state, engagement, order, Signals(setup.rules)):
            yield engagement
