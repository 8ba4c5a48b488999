"""Whether a weapon may attack, and at what chance. The same judgement serves tracked and declared positions."""

from collections.abc import Iterator
from typing import NamedTuple

from decklog_domain.errors import IllegalOrder
from decklog_domain.kit.facts import Reason
from decklog_domain.kit.state import find
from decklog_domain.rulesets.cas.orders import Firing, WorkedOut
from decklog_domain.rulesets.cas.plotting import own_ship
from decklog_domain.rulesets.cas.stat_lines import Reach, Weapon
from decklog_domain.rulesets.cas.state import Battle, Ship
from decklog_domain.rulesets.cas.tables import CasSetup, Rules
from decklog_domain.rulesets.cas.targets import Lookout, suits, unready
from decklog_domain.rulesets.cas.terms import DEPTHS, counted, yards
from decklog_domain.table.arcs import Arc, arcs_to
from decklog_domain.table.measures import Distance, nearest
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


def _shares(rules: Rules, engagement: Engagement, end_on: bool) -> Iterator[tuple[str, str, int]]:
    """The rule, the words and the percentage of each thing that bears on the chance."""
    ship, _, weapon, target = engagement
    if weapon.role == "asw":
        share = rules.depth_charges.by_depth[DEPTHS.index(target.depth) - 1]
        yield "cas.attack.depth-charges", f"target at {target.depth}", share
        return
    if ship.lost("director", weapon.role) and not ship.directors(weapon.role):
        yield "cas.attack.local-control", "local control", rules.gunnery.local_control
    if end_on:
        yield "cas.torpedo.run", "end on", rules.torpedoes.end_on
    if table := rules.targets:
        yield "cas.attack.target", f"size {target.size}", getattr(table.size, target.size)
        if steps := [(step.knots, step.share) for step in table.speed if target.speed >= step.knots]:
            yield "cas.attack.target", f"target at {counted(target.speed, 'knot')}", max(steps)[1]


def chance_of(
    rules: Rules, engagement: Engagement, reach: Reach, end_on: bool = False
) -> tuple[int, tuple[Reason, ...]]:
    """cas.attack.roll: the band's chance, and then each share of it in turn."""
    chance, modifiers = reach.hit, []
    for rule, why, share in _shares(rules, engagement, end_on):
        if change := min(100, nearest(chance * share, 100)) - chance:
            modifiers.append(Reason(rule, why, change))
            chance += change
    return chance, (Reason("cas.attack.roll", f"{reach.band} range{f' {reach.hit}' if modifiers else ''}"), *modifiers)


def take_aim(setup: CasSetup, lookout: Lookout, engagement: Engagement, order: Firing) -> Aim:
    """cas.attack.roll, cas.attack.contact: the target must be in range, in arc, and held or reported."""
    ship, weapon_id, weapon, target = engagement
    apart, arcs = _measured(ship, target, order)
    if apart > weapon.longest:
        detail = f"{ship.name}'s {weapon.name} can reach {yards(weapon.longest)}, not {yards(apart)}."
        raise IllegalOrder("cas.attack.roll", detail)
    if not any(arc in weapon.arcs for arc in arcs):
        detail = f"{ship.name}'s {weapon.name} can bear {', '.join(weapon.arcs)}, not {arcs[0]}."
        raise IllegalOrder("cas.attack.roll", detail)
    reach = weapon.band_at(apart)
    chance, reasons = chance_of(setup.rules, engagement, reach)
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
    return Aim(engagement, order, ship.mounts(weapon_id), chance, reach, apart, reasons)
