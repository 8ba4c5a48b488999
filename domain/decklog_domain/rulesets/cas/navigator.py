"""How the built-in player steers. Ships close and open their broadsides; escorts hunt; submarines stalk and evade."""

from itertools import product

from msgspec.structs import replace

from decklog_domain.kit.objectives import has_achieved, stands_in, tasks
from decklog_domain.kit.setup import Objective
from decklog_domain.rulesets.cas.contact import contact_range
from decklog_domain.rulesets.cas.limits import limits_on
from decklog_domain.rulesets.cas.orders import Helm
from decklog_domain.rulesets.cas.plotting import as_near_as, crosses_mines, passage, ways_out
from decklog_domain.rulesets.cas.stat_lines import Weapon
from decklog_domain.rulesets.cas.state import Battle, Ship
from decklog_domain.rulesets.cas.tables import CasSetup
from decklog_domain.rulesets.cas.terms import Depth
from decklog_domain.table.compass import turn_between
from decklog_domain.table.edges import EDGES
from decklog_domain.table.measures import UNIT
from decklog_domain.table.point import Point, advance, bearing, distance

FULL_AHEAD = 1000
BROADSIDE = 70
"""Degrees off the target's bearing: the beam arc is open and the range still falls."""
SCREEN, SCREEN_SPREAD = 1800 * UNIT, 35
"""How far ahead of her charge an escort searches, and how many degrees off its course."""
LEASH = 10_000 * UNIT
"""An enemy further than this from an area that must be held is left alone."""
SWERVES = (*((off, True) for off in (0, 45, -45)), *((off, False) for off in (0, 45, -45, 90, -90)))
"""Degrees off the course wanted, and whether mines rule it out. A field that is not easily skirted is crossed."""
SEA_ROOM = 3
"""How many times the distance of a collision a ship keeps from others."""
TRAIL_GOES_COLD = 3
"""Turns for which a lost contact is worth hunting."""


def _usable(ship: Ship) -> list[Weapon]:
    lost_mounts = ship.troubles and ship.lost("mount")
    return [
        weapon
        for weapon_id, weapon in ship.weapons.items()
        if weapon.role not in ("aircraft", "light_aa")
        if not lost_mounts or ship.mounts(weapon_id)
        if not weapon.salvoes or ship.salvoes_left(weapon_id)
    ]


def _is_escorted(ship: Ship) -> bool:
    """Whether she is unarmed, or has an errand and no sonar of her own."""
    return not ship.line.weapons or (bool(ship.group) and "sonar" not in ship.line.sensors)


class Navigator:
    def __init__(self, setup: CasSetup, state: Battle, side: str) -> None:
        self.setup, self.state, self.own = setup, state, state.afloat(side)
        self.enemies = state.afloat(setup.enemy_of(side))
        self.lurking = [boat for boat in state.undetected if boat.side != side]
        self.per_knot = setup.rules.helm.yards_per_knot * UNIT
        self._berths = {
            ship.id: advance(ship.at, ship.heading, ship.speed * self.per_knot)
            for ship in (*self.own, *self.enemies)
            if ship.at and setup.rules.collisions and not ship.submerged
        }

    def _depth(self, boat: Ship, weapons: list[Weapon]) -> Depth:
        threatened = any(weapon.role != "asw" for enemy in self.enemies for weapon in _usable(enemy))
        if not boat.charged or not (threatened or self.lurking):
            return "surface"
        return "periscope" if any(weapon.role == "torpedo" for weapon in weapons) else "deep"

    def _open_tasks(self, ship: Ship) -> list[Objective]:
        due = [task for task in tasks(self.setup, ship) if not has_achieved(self.state, task, ship)]
        return sorted(due, key=lambda task: task.edge is not None)

    def _make_for(self, here: Point, there: Point, most: int = FULL_AHEAD) -> tuple[int, int]:
        return bearing(here, there), min(most, max(1, distance(here, there) // self.per_knot))

    def _to_task(self, here: Point, task: Objective) -> tuple[int, int]:
        return (EDGES[task.edge], FULL_AHEAD) if task.edge else self._make_for(here, task.shape.middle)

    def _hunt(self, ship: Ship, here: Point) -> tuple[int, int]:
        """To a fresh datum, or else ahead of a ship that can't defend herself, or else to and fro across the table."""
        sonar = self.setup.rules.sonar
        listening = sonar.fast_above if sonar else FULL_AHEAD
        data = [boat.last_located for boat in self.lurking if boat.last_located]
        if fresh := [datum.at for datum in data if self.state.clock - datum.clock <= TRAIL_GOES_COLD]:
            return self._make_for(here, min(fresh, key=lambda at: distance(here, at)), listening)
        place = self.own.index(ship)
        for charge in self.own:
            if charge.at and _is_escorted(charge):
                off = SCREEN_SPREAD * (1, -1)[place % 2]
                ahead = advance(charge.at, charge.heading, charge.speed * self.per_knot)
                return self._make_for(here, advance(ahead, charge.heading + off, SCREEN), listening)
        corner = self.state.turn // 5 + place
        east, north = (1 + 2 * (corner % 2)), (1 + 2 * (corner // 2 % 2))
        return self._make_for(
            here, Point(self.setup.width * UNIT * east // 4, self.setup.depth * UNIT * north // 4), listening
        )

    def _stalk(self, boat: Ship, here: Point, weapons: list[Weapon], prey: list[Ship]) -> tuple[int, int]:
        """Bows on to where the best target will be, and creeping once an escort is near."""
        prey = [each for each in prey if _is_escorted(each)] or prey
        enemy = min(prey, key=lambda other: distance(here, other.at or here))
        there = advance(enemy.at or here, enemy.heading, enemy.speed * self.per_knot)
        tubes = max(weapons, key=lambda weapon: weapon.mounts)
        in_range = distance(here, there) <= (tubes.medium_range or tubes.short_range or 0) * UNIT
        if not in_range:
            there = advance(there, enemy.heading, min(distance(here, there) // 2, 4 * enemy.speed * self.per_knot))
        sonar, earshot = self.setup.rules.sonar, self.setup.rules.sighting.sonar * UNIT
        hunted = any(
            each.sensors("sonar") and distance(here, each.at or here) < earshot + each.speed * self.per_knot
            for each in self.enemies
        )
        speed = sonar.creeping_to if sonar and boat.hidden and hunted else FULL_AHEAD
        if in_range:
            # No nearer than half the short range, or she would overrun a slow target and have to come round again.
            room = distance(here, there) - (tubes.short_range or 0) * UNIT // 2
            speed = min(speed, max(1, room // self.per_knot))
            here = advance(here, boat.heading, min(speed * self.per_knot, self.setup.rules.helm.advance * UNIT))
        return bearing(here, there) + 180 * (in_range and "fore" not in tubes.arcs), speed

    def _engage(self, ship: Ship, here: Point, weapons: list[Weapon], enemy: Ship) -> tuple[int, int]:
        there = advance(enemy.at or here, enemy.heading, enemy.speed * self.per_knot)
        towards, apart = bearing(here, there), distance(here, there)
        if enemy.submerged:
            return self._make_for(here, there)
        best = max((w for w in weapons if w.role != "asw"), key=lambda weapon: (weapon.role == "main", weapon.longest))
        reach = (best.medium_range or best.short_range or 0) * UNIT
        tubes = [(w.medium_range or w.short_range or 0) * UNIT for w in weapons if w.role == "torpedo"]
        fighting_range = min(reach, *tubes, contact_range(self.setup, self.state.turn, ship, enemy))
        if not enemy.speed and not _usable(enemy):
            # A helpless target is shelled from close by, with just enough way on to keep the guns bearing.
            room = apart - (best.short_range or 0) * UNIT // 2
            return towards if "fore" in best.arcs or room > 0 else towards + 90, max(1, room // self.per_knot)
        if apart > fighting_range + ship.speed * self.per_knot // 2:
            return towards, FULL_AHEAD
        off = BROADSIDE if apart > fighting_range // 2 else 90
        return min(towards + off, towards - off, key=lambda way: abs(turn_between(ship.heading, way))), FULL_AHEAD

    def _course(self, ship: Ship, here: Point, weapons: list[Weapon]) -> tuple[int, int]:
        """The heading and the speed that she would like."""
        tubes = [weapon for weapon in weapons if weapon.role == "torpedo"]
        stalking = ship.submerged or (ship.line.submarine and bool(tubes))
        if stalking:
            weapons = tubes
        depths = {weapon.role == "asw" for weapon in weapons}
        prey, task = (
            [each for each in self.enemies if each.submerged in depths],
            next(iter(self._open_tasks(ship)), None),
        )
        hunting = True in depths and bool(self.lurking)
        if task and (task.group or not (prey or hunting) or self._is_due(ship, here, task, prey)):
            return self._to_task(here, task)
        if prey and stalking:
            return self._stalk(ship, here, weapons, prey)
        if prey:
            return self._engage(ship, here, weapons, min(prey, key=lambda other: distance(here, other.at or here)))
        if hunting or not self.enemies:
            return self._hunt(ship, here)
        nearest = min(self.enemies, key=lambda other: distance(here, other.at or here))
        return bearing(nearest.at or here, here), FULL_AHEAD

    def _is_due(self, ship: Ship, here: Point, task: Objective, prey: list[Ship]) -> bool:
        """An area that scores each turn draws her unless a consort has it and an enemy is near; others, at the last."""
        if task.each_turn:
            contested = any(distance(task.shape.middle, each.at or here) <= LEASH for each in prey)
            return not (contested and any(stands_in(task, each) for each in self.own))
        to_go = (
            distance(here, task.shape.middle) if task.outline else max(self.setup.width, self.setup.depth) * UNIT // 2
        )
        return to_go > (self.setup.turn_limit - self.state.turn - 1) * ship.line.speed * self.per_knot

    def _declared(self, ship: Ship, depth: Depth) -> Helm:
        """With no table to look at, it supposes that a task takes most of the game."""
        due = self._open_tasks(ship) if 3 * self.state.turn > 2 * self.setup.turn_limit else []
        edge = next((task.edge for task in due if task.edge), None)
        return Helm(ship.id, FULL_AHEAD, 0, depth, False, tuple(task.id for task in due if task.outline), edge)

    def helm(self, ship: Ship) -> Helm:
        setup, limits, weapons = self.setup, limits_on(self.setup, ship), _usable(ship)
        depth = self._depth(ship, weapons) if ship.line.submarine else "surface"
        if ship.at is None:
            helm = as_near_as(setup, ship, limits, self._declared(ship, depth))
            return helm if helm.speed else replace(helm, leaves_by=None)
        heading, speed = self._course(ship, ship.at, weapons)
        edge = setup.edge_left([advance(ship.at, heading, min(speed, limits.speed.most) * self.per_knot)])
        if edge and edge not in ways_out(setup, ship):
            heading = bearing(ship.at, Point(setup.width * UNIT // 2, setup.depth * UNIT // 2))
        turn = turn_between(ship.heading, heading)
        tried: list[tuple[Helm, bool]] = []
        speeds = speed, min(speed, limits.speed.most) // 2, limits.speed.most // 2, limits.speed.most
        for knots, (swerve, shuns_mines) in product(speeds, SWERVES):
            helm = as_near_as(setup, ship, limits, Helm(ship.id, knots, turn + swerve, depth))
            if (trial := (helm, shuns_mines and bool(setup.terrain))) not in tried and self._takes_berth(ship, *trial):
                return helm
            tried.append(trial)
        return tried[0][0]

    def _takes_berth(self, ship: Ship, helm: Helm, shuns_mines: bool) -> bool:
        """Whether that plot is clear of land, mines and where other ships should end. If so, her place is kept."""
        track, _, stopped_by = passage(self.setup, ship, helm)
        if stopped_by or (shuns_mines and not ship.submerged and crosses_mines(self.setup, track)):
            return False
        if (collisions := self.setup.rules.collisions) and (helm.depth or ship.depth) == "surface":
            end, room = track[-1], SEA_ROOM * collisions.within * UNIT
            for other, berth in self._berths.items():
                if abs(berth.x - end.x) < room and other != ship.id and distance(berth, end) < room:
                    return False
            self._berths[ship.id] = end
        return True
