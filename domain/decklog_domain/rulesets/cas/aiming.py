"""Whether a weapon may attack, and at what chance. The same judgement serves tracked and declared positions."""

from collections.abc import Iterable
from typing import NamedTuple, TypeAlias

from msgspec import Struct

from decklog_domain.errors import IllegalOrder
from decklog_domain.kit.facts import Reason, total
from decklog_domain.kit.state import find
from decklog_domain.rulesets.cas.club import NO_ADVANTAGE, Advantage, advantage_in
from decklog_domain.rulesets.cas.orders import Firing, WorkedOut
from decklog_domain.rulesets.cas.plotting import own_ship
from decklog_domain.rulesets.cas.stat_lines import Reach, Weapon
from decklog_domain.rulesets.cas.state import Battle, Ship
from decklog_domain.rulesets.cas.tables import CasSetup, Rules
from decklog_domain.rulesets.cas.targets import Lookout, suits, unready
from decklog_domain.rulesets.cas.terms import DEPTHS, Size, counted, yards
from decklog_domain.table.arcs import Arc, arcs_to
from decklog_domain.table.measures import Distance, nearest
from decklog_domain.table.point import distance


class Engagement(NamedTuple):
    """A ship's weapon, and a target that it is fit to attack."""

    ship: Ship
    weapon_id: str
    weapon: Weapon
    target: Ship


class Aim(Struct, frozen=True, gc=False):
    """An attack that has been allowed. `reach` and `distance` are None if the players worked it out."""

    engagement: Engagement
    order: Firing | WorkedOut
    shots: int
    chance: int
    reach: Reach | None
    distance: Distance | None
    reasons: tuple[Reason, ...]
    advantage: Advantage = NO_ADVANTAGE


def engagement_in(rules: Rules, state: Battle, side: str, order: Firing | WorkedOut) -> Engagement:
    ship, target = own_ship(state, side, order.unit), find(state.units, order.target)
    weapon = ship.weapons.get(order.weapon)
    if weapon is None:
        known = ", ".join(ship.weapon_ids) or "none"
        raise IllegalOrder("cas.turn.command", f"{ship.name} has no weapon `{order.weapon}`; she has {known}.")
    if target is None or target.side == side or target.gone or target.hidden:
        raise IllegalOrder("cas.attack.targets", f"`{order.target}` is no enemy ship that you have found afloat.")
    if target.glimpsed:
        raise IllegalOrder(
            "cas.sonar.attacking", f"{target.name} has only now given herself away: sonar must hold her first."
        )
    if silent := unready(rules, ship, order.weapon, weapon):
        raise IllegalOrder(silent[0], f"{ship.name} can't attack with her {weapon.name}: {silent[1]}.")
    if not suits(weapon, target):
        where = "submerged" if target.submerged else "on the surface"
        raise IllegalOrder("cas.attack.targets", f"{ship.name}'s {weapon.name} can't attack {target.name}, {where}.")
    return Engagement(ship, order.weapon, weapon, target)


def _measured(ship: Ship, target: Ship, order: Firing) -> tuple[Distance, tuple[Arc, ...]]:
    if ship.at and target.at:
        if (order.distance, order.arc, order.spotter) != (None, None, None):
            raise IllegalOrder("cas.turn.declared", "Decklog measures in this game: give no distance, arc or spotter.")
        return distance(ship.at, target.at), arcs_to(ship.at, ship.heading, target.at)
    if order.distance is None or order.distance < 0 or order.arc is None:
        raise IllegalOrder("cas.turn.declared", f"Measure the `distance` and `arc` from {ship.name} to {target.name}.")
    return order.distance, (order.arc,)


Share: TypeAlias = tuple[str, str, int]
"""The rule, the words and the percentage of something that bears on a chance."""


def target_shares(rules: Rules, size: Size, speed: int) -> list[Share]:
    """cas.attack.target."""
    if (table := rules.targets) is None:
        return []
    from_knots, share = -1, 100
    for step in table.speed:
        if from_knots < step.knots <= speed:
            from_knots, share = step.knots, step.share
    by_size = "cas.attack.target", f"size {size}", getattr(table.size, size)
    return [by_size, ("cas.attack.target", f"target at {counted(speed, 'knot')}", share)] if share != 100 else [by_size]


def modified(chance: int, shares: Iterable[Share], advantage: Advantage) -> tuple[int, list[Reason]]:
    """cas.attack.roll: each share of the chance in turn, and then a club's own modifiers."""
    reasons = []
    for rule, why, share in shares:
        if share != 100 and (change := min(100, nearest(chance * share, 100)) - chance):
            reasons.append(Reason(rule, why, change))
            chance += change
    if advantage.reasons:
        chance, reasons = max(0, min(100, chance + total(advantage.reasons))), [*reasons, *advantage.reasons]
    return chance, reasons


def chance_of(
    rules: Rules, engagement: Engagement, reach: Reach, advantage: Advantage, end_on: bool = False
) -> tuple[int, tuple[Reason, ...]]:
    ship, _, weapon, target = engagement
    shares: list[Share] = [("cas.torpedo.run", "end on", rules.torpedoes.end_on)] if end_on else []
    if weapon.role == "asw":
        share = rules.depth_charges.by_depth[DEPTHS.index(target.depth) - 1]
        shares.append(("cas.attack.depth-charges", f"target at {target.depth}", share))
    else:
        if ship.lost("director", weapon.role) and not ship.directors(weapon.role):
            shares.append(("cas.attack.local-control", "local control", rules.gunnery.local_control))
        shares += target_shares(rules, target.size, target.speed)
    chance, modifiers = modified(reach.hit, shares, advantage)
    return chance, (Reason("cas.attack.roll", f"{reach.band} range{f' {reach.hit}' if modifiers else ''}"), *modifiers)


def take_aim(setup: CasSetup, lookout: Lookout, engagement: Engagement, order: Firing) -> Aim:
    """cas.attack.roll, cas.attack.contact: the target must be in range, in arc, and held or reported."""
    ship, weapon_id, weapon, target = engagement
    apart, arcs = _measured(ship, target, order)
    if apart > weapon.longest:
        detail = f"{ship.name}'s {weapon.name} can reach {yards(weapon.longest)}, not {yards(apart)}."
        raise IllegalOrder("cas.attack.roll", detail)
    if arcs[0] not in weapon.arcs and arcs[-1] not in weapon.arcs:
        detail = f"{ship.name}'s {weapon.name} can't bear on {target.name}, in the {arcs[0]} arc."
        raise IllegalOrder("cas.attack.roll", detail)
    reach = weapon.band_at(apart)
    advantage = advantage_in(setup.rules, lookout.state, ship, weapon, target, apart)
    chance, reasons = chance_of(setup.rules, engagement, reach, advantage)
    if island := lookout.island_between(ship, target):
        raise IllegalOrder("cas.plot.islands", f"{ship.name} can't attack {target.name} across {island.name}.")
    if apart > lookout.holds_to(ship, target):
        # With declared positions it is the player's word that the consort he names is near enough.
        spotters = [each for each in lookout.spotters(ship, target) if setup.tracked or each.id == order.spotter]
        blind = f"{ship.name} has no contact with {target.name} at {yards(apart)}"
        if not spotters:
            raise IllegalOrder("cas.attack.contact", f"{blind}, and no consort reports one.")
        if not (spotter := lookout.signals.report(spotters, ship, target)):
            raise IllegalOrder("cas.attack.reports", f"{blind}, and no more reports can reach her this turn.")
        reasons += (Reason("cas.attack.reports", f"reported by {spotter.name}"),)
    return Aim(engagement, order, ship.mounts(weapon_id), chance, reach, apart, reasons, advantage)
