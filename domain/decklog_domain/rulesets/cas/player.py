"""The built-in player."""

from collections.abc import Container
from itertools import islice
from operator import itemgetter

from decklog_domain.rulesets.cas.hazards import in_peril
from decklog_domain.rulesets.cas.hits import torpedo
from decklog_domain.rulesets.cas.navigator import Navigator
from decklog_domain.rulesets.cas.orders import Attack, Firing, MoveClockOn, Plot
from decklog_domain.rulesets.cas.stat_lines import Weapon
from decklog_domain.rulesets.cas.state import Battle, Ship
from decklog_domain.rulesets.cas.tables import CasSetup
from decklog_domain.rulesets.cas.targets import Armed, Lookout, has_a_target, listed_for_each
from decklog_domain.rulesets.cas.terms import RUNS, Run
from decklog_domain.rulesets.cas.turn import may_ask_for_clock
from decklog_domain.table.measures import UNIT, Distance
from decklog_domain.table.point import advance, distance


def _best_run(setup: CasSetup, weapon: Weapon, target: Ship) -> Run:
    if weapon.role != "torpedo":
        return "shallow"
    hull = (target.size, target.line.belt, target.line.protection)
    return max(RUNS, key=lambda run: torpedo(setup.rules, weapon.short_damage or 0, run, *hull).damage)


def _imagined(state: Battle, weapon: Weapon) -> Distance:
    """With declared positions it imagines two forces that close to point-blank range."""
    return max(12_000 - 1500 * state.turns_played, min(1500, weapon.short_range or 0)) * UNIT


def _is_doomed(setup: CasSetup, ship: Ship) -> bool:
    """Whether she can be left to her fires and floods, while there is anything else to fire at."""
    return bool(ship.lost("sinking") or (setup.rules.damage_control.aftermath and in_peril(setup.rules, ship)))


def _on_arrival(setup: CasSetup, ship: Ship, target: Ship, apart: Distance) -> Distance:
    """How far a torpedo will have run, if the target holds her course and speed for a turn."""
    if not (setup.rules.torpedoes.run and ship.at and target.at):
        return apart
    return distance(ship.at, advance(target.at, target.heading, target.speed * setup.rules.helm.yards_per_knot * UNIT))


def _firing(lookout: Lookout, armed: Armed, most: int, doomed: Container[str]) -> Firing | None:
    """Its best chance, on the weakest ship. A weapon with few salvoes waits for half its best, and aims high."""
    setup, (ship, weapon_id, weapon) = lookout.setup, armed
    worth_it, is_torpedo, aims = (weapon.short_hit or 0) // 2 if weapon.salvoes else 0, weapon.role == "torpedo", []
    for measured, target in islice(lookout.targets(ship, weapon), most):
        apart = measured if setup.tracked else _imagined(lookout.state, weapon)
        arrives_at = _on_arrival(setup, ship, target, apart) if is_torpedo else apart
        if apart <= weapon.longest >= arrives_at and (hit := weapon.band_at(arrives_at).hit) >= worth_it:
            prize = (target.value or 0) * is_torpedo
            aims.append(((target.id not in doomed, prize, hit, -target.left), apart, target))
    if not aims:
        return None
    aims.sort(key=itemgetter(0), reverse=True)
    for _, apart, target in aims:
        held, run = apart <= lookout.holds_to(ship, target), _best_run(setup, weapon, target)
        if not setup.tracked and held:
            arc = "starboard" if "starboard" in weapon.arcs else weapon.arcs[0]
            return Firing(ship.id, weapon_id, target.id, run, apart, arc)
        if setup.tracked and (held or lookout.signals.report(lookout.spotters(ship, target), ship, target)):
            return Firing(ship.id, weapon_id, target.id, run)
    return None


def _attack(setup: CasSetup, state: Battle, side: str) -> Attack:
    lookout = Lookout(setup, state, side)
    most = listed_for_each(sum(len(ship.weapon_ids) for ship in lookout.own))
    doomed = {ship.id for ship in lookout.enemies if _is_doomed(setup, ship)}
    return Attack(tuple([firing for armed in lookout.armed() if (firing := _firing(lookout, armed, most, doomed))]))


def _wants_the_clock_moved(setup: CasSetup, state: Battle, side: str) -> bool:
    """In a lull, to let fires and floods do their work, unless that could cost a ship of its own."""
    if not may_ask_for_clock(setup, state, side) or not [s for s in state.afloat() if s.fires or s.floods]:
        return False
    at_risk = any(ship.lost("sinking") or in_peril(setup.rules, ship) for ship in state.afloat(side))
    return not at_risk and not any(has_a_target(setup, state, each) for each in setup.side_ids)


def suggest(setup: CasSetup, state: Battle, side: str) -> Plot | MoveClockOn | Attack:
    if state.to_attack:
        return _attack(setup, state, side)
    if _wants_the_clock_moved(setup, state, side):
        return MoveClockOn()
    navigator = Navigator(setup, state, side)
    return Plot(tuple(map(navigator.helm, navigator.own)))
