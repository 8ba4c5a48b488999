"""What an order would do, before any die is rolled."""

from collections.abc import Sequence

from msgspec.structs import replace

from decklog_domain.kit.facts import Order
from decklog_domain.kit.scene import MovePreview, Preview, ShotPreview
from decklog_domain.kit.state import get
from decklog_domain.kit.wording import counted
from decklog_domain.rulesets.skirmish import explosives, orders, overwatch
from decklog_domain.rulesets.skirmish.activation import next_up
from decklog_domain.rulesets.skirmish.fire_table import HIGH, LOW, Attack, casualties
from decklog_domain.rulesets.skirmish.measuring import Sight, target_of
from decklog_domain.rulesets.skirmish.melee import blows
from decklog_domain.rulesets.skirmish.morale import morale_needed
from decklog_domain.rulesets.skirmish.movement import edge_left_by, plan_move
from decklog_domain.rulesets.skirmish.reckoning import expected_casualties
from decklog_domain.rulesets.skirmish.shooting import volley
from decklog_domain.rulesets.skirmish.state import SkirmishState, Squad
from decklog_domain.rulesets.skirmish.tables import SkirmishRules, SkirmishSetup
from decklog_domain.rulesets.skirmish.wording import casualty_count
from decklog_domain.table.measures import nearest


def _shot(rules: SkirmishRules, unit: Squad, weapon: str, target: Squad, attack: Attack) -> ShotPreview:
    """`needs` is the lowest face of the average die that causes a casualty."""
    caused = {face: casualties(rules, attack, face) for face in range(LOW, HIGH + 1)}
    text = (
        f"{counted(attack.firers, 'firer')}: {casualty_count(caused[LOW])} on a 2, "
        f"{caused[3] or 'none'} on a 3 or 4, {caused[HIGH] or 'none'} on a 5"
    )
    needs = next((face for face, hits in caused.items() if hits), None)
    expected = nearest(1000 * expected_casualties(rules, attack))
    return ShotPreview(unit.id, weapon, target.id, needs, text, attack.shifts, expected)


def _drawn_fire(
    rules: SkirmishRules, state: SkirmishState, mover: Squad, seen: Sequence[tuple[Squad, Sight]]
) -> tuple[ShotPreview, ...]:
    return tuple(
        _shot(rules, unit, "overwatch", mover, volley(rules, state, unit, mover, sight)) for unit, sight in seen
    )


def _move(setup: SkirmishSetup, state: SkirmishState, unit: Squad, order: orders.Move) -> Preview:
    moved = plan_move(setup, state, unit, order)
    path = MovePreview(unit.id, moved.track, moved.track[-1] if moved.track else None, moved.heading)
    notes = [f"{unit.name} would end on {moved.objective_name}."] if moved.objective else []
    if edge := edge_left_by(setup, unit, order):
        notes.append(f"{unit.name} would leave by the {edge} edge.")
    if path.at is None or moved.distance is None:
        return Preview((path,), notes=tuple(notes))
    if (cover := setup.ground.cover_at(path.at)) != "none":
        notes.append(f"{unit.name} would end in {cover} cover.")
    seen = overwatch.tracked_sightings(setup, state, unit, moved.heading, moved.distance)
    return Preview((path,), _drawn_fire(setup.rules, state, replace(unit, pace=order.pace), seen), tuple(notes))


def _attack(
    setup: SkirmishSetup, state: SkirmishState, unit: Squad, order: orders.Fire | orders.Assault | orders.Shell
) -> Preview:
    rules, moved = setup.rules, state.has_moved(unit)
    target, sight = target_of(setup, state, unit, order)
    if isinstance(order, orders.Fire):
        attack = volley(rules, state, unit, target, sight, moved, order.grenade)
        return Preview(shots=(_shot(rules, unit, "small arms", target, attack),))
    if isinstance(order, orders.Assault):
        ours = _shot(rules, unit, "melee", target, blows(rules, state, unit, target, order.grenade))
        return Preview(shots=(ours, _shot(rules, target, "melee", unit, blows(rules, state, target, unit))))
    attack = explosives.blast(rules, state, unit, moved, explosives.weight_of_shell(rules, unit, sight), target, sight)
    chart = rules.high_explosive.deviation
    hits = ", ".join(str(row.roll) for row in chart.rows if not row.drift) or "no roll"
    notes = [f"The round is on target on {hits} of {chart.dice}; those casualties need the target under the burst."]
    if moved:
        notes.append(f"{unit.name} has moved, so any deviation is ×{rules.high_explosive.moving_multiplier}.")
    # Whom the burst catches depends on where the round falls.
    shot = replace(_shot(rules, unit, "high explosive", target, attack), expected_hits=None)
    return Preview(shots=(shot,), notes=tuple(notes))


def preview(setup: SkirmishSetup, state: SkirmishState, side: str, order: Order) -> Preview:
    rules = setup.rules
    match order:
        case orders.Move():
            return _move(setup, state, get(state.units, order.unit), order)
        case orders.Fire() | orders.Assault() | orders.Shell():
            return _attack(setup, state, get(state.units, order.unit), order)
        case orders.Roll() if state.overwatch_due:
            seen = overwatch.declared_sightings(setup, state, order)
            return Preview(shots=_drawn_fire(rules, state, next_up(state)[0], seen))
        case orders.Roll() if burst := state.burst:
            firer = get(state.units, burst.unit)
            return Preview(
                shots=tuple(
                    _shot(rules, firer, "high explosive", victim, explosives.burst_on(rules, state, victim, cover))
                    for victim, cover in explosives.declared_under_burst(state, order)
                )
            )
        case orders.Rally():
            unit = get(state.units, order.unit)
            needs, _ = morale_needed(rules, unit.line.morale, unit.grade, 0)
            return Preview(notes=(f"{unit.name} rallies on {needs} or less with {rules.morale.dice}.",))
        case _:
            return Preview()
