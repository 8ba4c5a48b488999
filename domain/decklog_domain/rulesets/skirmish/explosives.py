"""High explosive: where a round lands, and whom its burst catches."""

from collections.abc import Sequence

from msgspec import Struct

from decklog_domain.errors import IllegalOrder
from decklog_domain.kit.chart import throw
from decklog_domain.kit.club import note_target
from decklog_domain.kit.dice import Dice
from decklog_domain.kit.facts import Reason
from decklog_domain.kit.state import get
from decklog_domain.rulesets.skirmish import fire_table
from decklog_domain.rulesets.skirmish.activation import activate, end_activation
from decklog_domain.rulesets.skirmish.club import club_shifts
from decklog_domain.rulesets.skirmish.facts import BurstCleared, BurstStruck, ShellLanded
from decklog_domain.rulesets.skirmish.fire_table import Attack
from decklog_domain.rulesets.skirmish.fixes import Fix
from decklog_domain.rulesets.skirmish.ground import Cover
from decklog_domain.rulesets.skirmish.measuring import Sight, target_of
from decklog_domain.rulesets.skirmish.orders import Roll, Shell
from decklog_domain.rulesets.skirmish.state import Skirmish, SkirmishState, Squad
from decklog_domain.rulesets.skirmish.tables import SkirmishRules, SkirmishSetup
from decklog_domain.rulesets.skirmish.weapons import firers_of, ordnance, penetration_of
from decklog_domain.rulesets.skirmish.wording import inches
from decklog_domain.table.measures import UNIT, Distance, Heading, nearest
from decklog_domain.table.point import Point, advance, within

WEAPONS, BURST = "skirmish.explosive.weapons", "skirmish.explosive.burst"


class Deviation(Struct, frozen=True):
    """The totals and rows of the deviation chart, and how far off the round lands, and which way."""

    rolls: tuple[int, ...]
    results: tuple[str, ...]
    drift: Distance
    direction: Heading | None


def deviate(rules: SkirmishRules, dice: Dice, purpose: str, moved: bool) -> Deviation:
    """skirmish.explosive.deviation: two faces hit; otherwise half a D6 in inches, and double that on the move."""
    table = rules.high_explosive
    rolls, results, steps = [], [], 0
    for step, total, row in table.deviation.results(dice, f"{purpose}/deviation"):
        rolls.append(total)
        results.append(row.name)
        steps += throw(dice, f"{step}/drift", row.drift)
    drift = nearest(steps * UNIT * (table.moving_multiplier if moved else 1), table.drift_per_inch)
    if not drift:
        return Deviation(tuple(rolls), tuple(results), 0, None)
    face = dice.one(f"{purpose}/direction", f"d{table.directions}")
    return Deviation(tuple(rolls), tuple(results), drift, nearest(face * 360, table.directions) % 360)


def weight_of_shell(rules: SkirmishRules, unit: Squad, sight: Sight) -> int:
    """skirmish.explosive.weapons: the firers that its burst counts as, or 0 if no weapon of the unit bears."""
    bearing = [
        arms
        for arms, weapon in ordnance(rules, unit)
        if weapon.minimum * UNIT <= sight.distance <= weapon.reach * UNIT and (weapon.indirect or not sight.hidden_by)
    ]
    return firers_of(rules, bearing)


def _refusal(rules: SkirmishRules, unit: Squad, target: Squad, sight: Sight) -> IllegalOrder:
    if not (weapons := ordnance(rules, unit)):
        return IllegalOrder(WEAPONS, f"{unit.name} has no weapon that fires high explosive.")
    if weight_of_shell(rules, unit, Sight(sight.distance, sight.cover, None)):
        return IllegalOrder("skirmish.terrain.sight", f"{target.name} is hidden from {unit.name} by {sight.hidden_by}.")
    spans = " or ".join(
        f'from {weapon.minimum}" to {weapon.reach}"' if weapon.minimum else f'out to {weapon.reach}"'
        for _, weapon in weapons
    )
    return IllegalOrder(WEAPONS, f"{unit.name} may shell {spans}, not at {inches(sight.distance)}.")


def blast(
    rules: SkirmishRules, state: SkirmishState, firer: Squad, moved: bool, firers: int, victim: Squad, sight: Sight
) -> Attack:
    """skirmish.explosive.burst: a roll on the fire table, shifted by cover, armour and a mounting."""
    weapons, shifts = [arms for arms, _ in ordnance(rules, firer)], []
    if rules.since(Fix.MOUNTED_GUN) and (firer.line.vehicle or any(arms.mounted for arms in weapons)):
        shifts.append(Reason("skirmish.shifts.mounted", "mounted", rules.shifts.mounted))
        if moved:
            shifts.append(Reason("skirmish.shifts.moving", "moving", rules.shifts.moving))
    shifts += fire_table.cover_shifts(rules, victim, sight.cover)
    shifts += club_shifts(rules, state, firer, victim, weapons, sight.distance, moved)
    return Attack(firers, (*shifts, *fire_table.armour_shifts(rules, victim, penetration_of(rules, weapons))))


def burst_on(rules: SkirmishRules, state: SkirmishState, victim: Squad, cover: Cover) -> Attack:
    """That of the round that has just landed."""
    assert state.burst
    firer = get(state.units, state.burst.unit)
    return blast(
        rules,
        state,
        firer,
        state.has_moved(firer),
        state.burst.firers,
        victim,
        Sight(state.burst.distance, cover, None),
    )


def burst_radius(rules: SkirmishRules) -> Distance:
    return rules.high_explosive.burst * UNIT // 2


def near_burst(setup: SkirmishSetup, state: SkirmishState, at: Point) -> list[Squad]:
    radius = burst_radius(setup.rules)
    return [unit for unit in state.units if unit.at and within(unit.at, at, radius) and unit.exposed]


def under_burst(setup: SkirmishSetup, state: SkirmishState, at: Point) -> list[tuple[Squad, Cover]]:
    return [(unit, setup.ground.cover_at(unit.place)) for unit in near_burst(setup, state, at)]


def _burst(play: Skirmish, caught: Sequence[tuple[Squad, Cover]]) -> None:
    rules, burst = play.setup.rules, play.state.burst
    assert burst
    for victim, cover in caught:
        attack = burst_on(rules, play.state, victim, cover)
        purpose = f"{burst.unit}/{burst.target}/shell/burst/{victim.id}"
        face, hits = fire_table.roll_casualties(rules, play.dice, purpose, attack)
        play.record(BurstStruck(burst.unit, victim.id, hits, attack.firers, attack.shift, face, explain=attack.shifts))
    play.record(BurstCleared(len(caught)))
    end_activation(play)


def shell(play: Skirmish, unit: Squad, order: Shell) -> None:
    """skirmish.explosive.moving: a move doubles the deviation, and leaves the range as it is."""
    rules, moved = play.setup.rules, play.state.has_moved(unit)
    target, sight = target_of(play.setup, play.state, unit, order)
    if not (firers := weight_of_shell(rules, unit, sight)):
        raise _refusal(rules, unit, target, sight)
    activate(play, unit)
    fall = deviate(rules, play.dice, f"{unit.id}/{target.id}/shell", moved)
    at = advance(target.place, fall.direction or 0, fall.drift) if play.setup.tracked else None
    on_the_move = Reason("skirmish.explosive.moving", f"×{rules.high_explosive.moving_multiplier} for moving")
    play.record(
        ShellLanded(
            unit=unit.id,
            target=target.id,
            hits=int(not fall.drift),
            firers=firers,
            rolls=fall.rolls,
            results=fall.results,
            drift=fall.drift,
            direction=fall.direction,
            at=at,
            distance=sight.distance if rules.club.modifiers else 0,
            explain=(on_the_move,) if moved and fall.drift else (),
        )
    )
    note_target(play, unit.id, target.id)
    if at is not None:
        _burst(play, under_burst(play.setup, play.state, at))


def declared_under_burst(state: SkirmishState, order: Roll) -> list[tuple[Squad, Cover]]:
    """In the order of the army lists, so that it makes no odds how the players list them."""
    assert state.burst
    covers = {entry.unit: entry.cover for entry in order.caught}
    caught = [(unit, covers[unit.id]) for unit in state.units if unit.id in covers and unit.exposed]
    if len(caught) < len(order.caught):
        raise IllegalOrder(
            BURST, "A burst catches only units in action that are not aboard a transport, and each of them once."
        )
    for unit in state.units:
        if state.burst.on_target and unit.id == state.burst.target and unit.in_action and unit.id not in covers:
            raise IllegalOrder(BURST, f"The round hit {unit.name}, so it is under the burst.")
    return caught


def mark_burst(play: Skirmish, order: Roll) -> None:
    _burst(play, declared_under_burst(play.state, order))
