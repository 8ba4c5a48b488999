"""Everything that a side may order now, as forms."""

from collections.abc import Iterator

from decklog_domain.kit.choices import Choice, Entries, Entry, Field, Flag, OneOf, Option, Value, Whole
from decklog_domain.kit.objectives import areas_field
from decklog_domain.kit.state import get
from decklog_domain.kit.wording import roughly
from decklog_domain.rulesets.skirmish.activation import next_up, step_of
from decklog_domain.rulesets.skirmish.explosives import weight_of_shell
from decklog_domain.rulesets.skirmish.measuring import Sight, sight_between
from decklog_domain.rulesets.skirmish.melee import can_assault
from decklog_domain.rulesets.skirmish.movement import allowance, ways_out
from decklog_domain.rulesets.skirmish.orders import LARGEST
from decklog_domain.rulesets.skirmish.overwatch import watchers
from decklog_domain.rulesets.skirmish.shooting import can_fire
from decklog_domain.rulesets.skirmish.state import PACES, SkirmishState, Squad
from decklog_domain.rulesets.skirmish.tables import SkirmishSetup
from decklog_domain.rulesets.skirmish.transport import transports_for
from decklog_domain.rulesets.skirmish.weapons import ordnance, small_arms, small_arms_reach
from decklog_domain.rulesets.skirmish.wording import inches
from decklog_domain.table.measures import UNIT, Distance

_COVERS = (Option("none", "In the open"), Option("soft", "Soft cover"), Option("hard", "Hard cover"))
_COVER = OneOf("cover", "The target's cover", _COVERS, default="none", measured=True)
_PACE_NOTES = {"tactical": "soft cover, may fire", "normal": "may fire", "rapid": "may not fire"}


def objective_field(setup: SkirmishSetup, label: str, default: int | None) -> OneOf:
    named = [Option(number, area.name) for number, area in enumerate(setup.ground.objectives, 1)]
    return OneOf("objective", label, (Option(None, "No objective"), *named), default=default, measured=True)


def _range(least: Distance, most: Distance) -> Whole:
    return Whole("distance", "Distance to the target", least, min(most, LARGEST), "inch", UNIT, measured=True)


def _range_in_sight(setup: SkirmishSetup, state: SkirmishState, unit: Squad) -> Whole:
    reach, visibility = small_arms_reach(setup.rules, unit), setup.conditions.visibility_in(state.turn)
    return _range(0, min(reach, visibility * UNIT) if visibility else reach)


def _grenade(unit: Squad, near_enough: bool = True) -> tuple[Field, ...]:
    label = f"Throw a grenade (short range only; {unit.grenades} left)"
    return (Flag("grenade", label),) if unit.grenades and near_enough else ()


def _endings(setup: SkirmishSetup, state: SkirmishState, unit: Squad) -> Iterator[Field]:
    if setup.ground.objectives:
        yield objective_field(setup, "Ends its move on", None)
    yield from areas_field(setup, unit)
    if edges := [Option(edge, f"The {edge} edge") for edge in ways_out(setup, state, unit)]:
        yield OneOf("leaves_by", "Leaves by", (Option(None, "Stays on the table"), *edges), measured=True)


def _boardings(setup: SkirmishSetup, state: SkirmishState, unit: Squad) -> Iterator[Choice]:
    for transport in transports_for(setup, state, unit):
        assert setup.rules.transport
        fields = () if setup.tracked else (_range(0, setup.rules.transport.within * UNIT),)
        yield Choice(
            "embark", f"{unit.name}: board {transport.name}", {"unit": unit.id, "target": transport.id}, fields
        )


def _moves(setup: SkirmishSetup, state: SkirmishState, unit: Squad) -> Iterator[Choice]:
    for pace in PACES:
        longest = allowance(setup.rules, pace)
        fields: tuple[Field, ...] = ()
        if setup.tracked:
            fields = (
                Whole("heading", "Heading, clockwise from north", 0, 359, "°", default=unit.heading),
                Whole("distance", "Distance", 1, longest, "inch", UNIT, default=longest),
            )
        else:
            fields = tuple(_endings(setup, state, unit))
        deed = f"get off, with a {pace} move" if unit.aboard else f"{pace} move"
        label = f"{unit.name}: {deed} (up to {inches(longest)}, {_PACE_NOTES[pace]})"
        yield Choice("move", label, {"unit": unit.id, "pace": pace}, fields)


def _tracked_attacks(setup: SkirmishSetup, state: SkirmishState, unit: Squad, enemies: list[Squad]) -> Iterator[Choice]:
    rules = setup.rules
    for enemy in enemies:
        sight = sight_between(setup, state, unit.place, enemy.place)
        given: dict[str, Value] = {"unit": unit.id, "target": enemy.id}
        whom = f"{enemy.name} ({roughly(sight.distance)}″{'' if sight.cover == 'none' else f', {sight.cover} cover'})"
        grenade = _grenade(unit, sight.distance <= rules.range.short * UNIT)
        if can_fire(rules, unit, sight):
            yield Choice("fire", f"{unit.name}: fire at {whom}", given, grenade)
        if weight_of_shell(rules, unit, sight):
            yield Choice("shell", f"{unit.name}: shell {whom}", given)
        if can_assault(rules, unit, enemy, sight):
            yield Choice("assault", f"{unit.name}: assault {enemy.name}", given, grenade)


def _declared_attacks(
    setup: SkirmishSetup, state: SkirmishState, unit: Squad, enemies: list[Squad]
) -> Iterator[Choice]:
    rules = setup.rules
    given: dict[str, Value] = {"unit": unit.id}
    target = OneOf("target", "Target", tuple(Option(enemy.id, enemy.name) for enemy in enemies))
    if small_arms(unit):
        fields = (target, _range_in_sight(setup, state, unit), _COVER, *_grenade(unit))
        yield Choice("fire", f"{unit.name}: fire at an enemy in sight", given, fields)
    if weapons := [weapon for _, weapon in ordnance(rules, unit)]:
        span = _range(min(weapon.minimum for weapon in weapons) * UNIT, max(weapon.reach for weapon in weapons) * UNIT)
        indirect = any(weapon.indirect for weapon in weapons)
        hidden = (Flag("hidden", "The target is out of sight", measured=True),) if indirect else ()
        yield Choice("shell", f"{unit.name}: fire high explosive", given, (target, span, *hidden))
    if unfought := [enemy for enemy in enemies if can_assault(rules, unit, enemy, Sight(0, "none", None))]:
        target = OneOf("target", "Target", tuple(Option(enemy.id, enemy.name) for enemy in unfought))
        fields = (target, _range(0, rules.range.melee * UNIT), *_grenade(unit))
        yield Choice("assault", f"{unit.name}: assault an enemy in contact", given, fields)


def _actions(setup: SkirmishSetup, state: SkirmishState, unit: Squad) -> Iterator[Choice]:
    moved = state.has_moved(unit)
    if not unit.aboard and (enemies := state.enemies_of(unit)):
        yield from (_tracked_attacks if setup.tracked else _declared_attacks)(setup, state, unit, enemies)
    if not moved and unit.nerve == "pinned":
        yield Choice("rally", f"{unit.name}: try to rally", {"unit": unit.id})
    elif not moved:
        yield from _moves(setup, state, unit)
        if small_arms(unit) and not unit.aboard:
            yield Choice("stand_to", f"{unit.name}: stand to (overwatch)", {"unit": unit.id})
    yield from _boardings(setup, state, unit)
    yield Choice(
        "hold",
        f"{unit.name}: {'hold fire' if moved else 'stay aboard' if unit.aboard else 'do nothing'}",
        {"unit": unit.id},
    )


def _overwatch(setup: SkirmishSetup, state: SkirmishState, mover: Squad) -> Choice:
    entries = tuple(
        Entry(unit.name, {"unit": unit.id}, (_range_in_sight(setup, state, unit), _COVER))
        for unit in watchers(state, mover)
    )
    field = Entries("sightings", "Units that had it in sight and range", entries, 0, len(entries))
    return Choice("roll", f"Overwatch: say who saw {mover.name} move", fields=(field,) if entries else ())


def _burst(setup: SkirmishSetup, state: SkirmishState) -> Choice:
    assert state.burst
    target = get(state.units, state.burst.target)
    hit = state.burst.on_target and target.in_action
    entries = tuple(Entry(unit.name, {"unit": unit.id}, (_COVER,)) for unit in state.units if unit.exposed)
    label = f"Units under the burst, {target.name} among them" if hit else "Units under the burst"
    field = Entries("caught", label, entries, int(hit), len(entries))
    return Choice("roll", f'Lay the {setup.rules.high_explosive.burst}" burst where the round fell', {}, (field,))


def choices(setup: SkirmishSetup, state: SkirmishState, side: str) -> list[Choice]:
    match step_of(state):
        case "tie":
            return [Choice("roll", "Roll for which side goes first")]
        case "casualties":
            return [Choice("roll", "End the turn: take off casualties and test morale")]
        case "overwatch":
            return [_overwatch(setup, state, next_up(state)[0])]
        case "burst":
            return [_burst(setup, state)]
        case "activation":
            return [choice for unit in next_up(state) if unit.side == side for choice in _actions(setup, state, unit)]
