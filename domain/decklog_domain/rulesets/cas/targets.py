"""What one side's weapons can attack. What is measured between two ships is measured once, for the largest fleets."""

from collections.abc import Iterator
from operator import itemgetter
from typing import TypeAlias

from decklog_domain.kit.setup import Terrain
from decklog_domain.kit.terrain import island_across
from decklog_domain.rulesets.cas.contact import Signals, contact_range, message_capacity
from decklog_domain.rulesets.cas.stat_lines import Weapon
from decklog_domain.rulesets.cas.state import Battle, Ship
from decklog_domain.rulesets.cas.tables import CasSetup, Rules
from decklog_domain.rulesets.cas.terms import DEPTHS
from decklog_domain.table.arcs import arcs_to
from decklog_domain.table.measures import Distance
from decklog_domain.table.point import distance

MOST_LISTED = 2000
"""Pairings of a weapon and a target that a form lists, or that the built-in player weighs. Each weapon has two."""


Armed: TypeAlias = tuple[Ship, str, Weapon]
"""A ship, and the id and figures of a weapon of hers that is fit to attack."""


def unready(rules: Rules, ship: Ship, weapon_id: str, weapon: Weapon) -> tuple[str, str] | None:
    """The rule that keeps that weapon silent, and why."""
    if weapon.role == "aircraft":
        return "cas.attack.targets", "aircraft make no attacks in this game"
    if ship.troubles and not ship.mounts(weapon_id):
        return "cas.critical.weapon", "no mount is in action"
    if ship.troubles and weapon.role == "light_aa" and not ship.light_aa:
        return "cas.critical.light-aa", "none of the light AA is left"
    if weapon.salvoes and not ship.salvoes_left(weapon_id):
        return "cas.attack.roll", "no salvoes are left"
    if weapon.role != "torpedo":
        return ("cas.attack.targets", "she is submerged") if ship.depth != "surface" else None
    if ship.lost("switchboard"):
        return "cas.submarine.switchboard", "her switchboard is out"
    if DEPTHS.index(ship.depth) > DEPTHS.index(rules.torpedoes.deepest_launch):
        return "cas.attack.targets", f"she is below {rules.torpedoes.deepest_launch} depth"
    return None


def suits(weapon: Weapon, target: Ship) -> bool:
    """cas.attack.targets: depth charges for what is under water, and the rest for what is on it."""
    return target.submerged == (weapon.role == "asw")


class Lookout:
    """One side's picture of the enemy, for one round of attacks. With declared positions every distance is 0."""

    def __init__(self, setup: CasSetup, state: Battle, side: str) -> None:
        self.setup, self.signals = setup, Signals(setup.rules)
        self.own: list[Ship] = []
        self.enemies: list[Ship] = []
        for ship in state.afloat():
            if ship.side == side:
                self.own.append(ship)
            elif not (ship.hidden or ship.glimpsed):
                self.enemies.append(ship)
        self.state, self._turn = state, state.turn
        self._islands = setup.islands
        self._ranges: dict[str, list[tuple[Distance, Ship]]] = {}
        self._held: dict[tuple[str, str], Distance] = {}
        self._holders: dict[str, list[Ship]] = {}
        self._bearing: dict[tuple[str, str], frozenset[str]] = {}

    def armed(self) -> Iterator[Armed]:
        """The weapons that are fit to attack, and could reach the nearest enemy."""
        for ship in self.own if self.enemies else ():
            nearest = self._nearest_first(ship)[0][0]
            for weapon_id, weapon in ship.line.armament.items():
                if nearest <= weapon.longest and not unready(self.setup.rules, ship, weapon_id, weapon):
                    yield ship, weapon_id, weapon

    def island_between(self, ship: Ship, target: Ship) -> Terrain | None:
        return island_across(self._islands, (ship.at, target.at)) if self._islands and ship.at and target.at else None

    def holds_to(self, ship: Ship, target: Ship) -> Distance:
        if (held := self._held.get(pair := (ship.id, target.id))) is None:
            held = self._held[pair] = contact_range(self.setup, self._turn, ship, target)
        return held

    def spotters(self, ship: Ship, target: Ship) -> list[Ship]:
        """Her consorts that hold the target."""
        if target.id not in self._holders:
            self._holders[target.id] = [
                each
                for each in self.own
                if self.holds_to(each, target) >= (distance(each.at, target.at) if each.at and target.at else 0)
                and not self.island_between(each, target)
            ]
        return [each for each in self._holders[target.id] if each is not ship]

    def _nearest_first(self, ship: Ship) -> list[tuple[Distance, Ship]]:
        if (ranges := self._ranges.get(ship.id)) is None:
            ranges = [(distance(ship.at, each.at) if ship.at and each.at else 0, each) for each in self.enemies]
            ranges = self._ranges[ship.id] = sorted(ranges, key=itemgetter(0))
        return ranges

    def _arcs_open(self, ship: Ship, target: Ship, apart: Distance) -> frozenset[str]:
        """Those that hold the target, or none if she neither holds it nor could be told of it."""
        assert ship.at and target.at
        rules = self.setup.rules
        known = apart <= self.holds_to(ship, target) or (
            message_capacity(rules, ship) > 0
            and any(message_capacity(rules, each) for each in self.spotters(ship, target))
        )
        clear = known and not self.island_between(ship, target)
        return frozenset(arcs_to(ship.at, ship.heading, target.at) if clear else ())

    def targets(self, ship: Ship, weapon: Weapon) -> Iterator[tuple[Distance, Ship]]:
        """What that weapon could attack, taken alone, nearest first. With declared positions, any might be in range."""
        longest, below = weapon.longest, weapon.role == "asw"
        for apart, target in self._nearest_first(ship):
            if apart > longest:
                return
            if (target.depth != "surface") != below:
                continue
            if ship.at and (arcs := self._bearing.get(pair := (ship.id, target.id))) is None:
                arcs = self._bearing[pair] = self._arcs_open(ship, target, apart)
            if ship.at is None or (arcs and not arcs.isdisjoint(weapon.arcs)):
                yield apart, target


def listed_for_each(weapons: int) -> int:
    return max(2, MOST_LISTED // max(1, weapons))


def has_a_target(setup: CasSetup, state: Battle, side: str) -> bool:
    lookout = Lookout(setup, state, side)
    for ship, _, weapon in lookout.armed():
        for _ in lookout.targets(ship, weapon):
            return True
    return False
