"""The shared orders as forms."""

from collections.abc import Callable, Iterable, Mapping, Sequence

from decklog_domain.kit.choices import Choice, Entries, Entry, Flag, OneOf, Option, Role, Several, Simple, Whole
from decklog_domain.kit.state import UnitT
from decklog_domain.rulesets.fleet_action.damage_control import jobs
from decklog_domain.rulesets.fleet_action.gunnery import Laid
from decklog_domain.rulesets.fleet_action.orders import EVERYTHING, FIRE
from decklog_domain.rulesets.fleet_action.scene import critical_on
from decklog_domain.rulesets.fleet_action.sequence import may_pass, pending_ships
from decklog_domain.rulesets.fleet_action.special_actions import title
from decklog_domain.rulesets.fleet_action.state import FleetState, Ship
from decklog_domain.rulesets.fleet_action.tables import Action, FleetSetup
from decklog_domain.table.arcs import ARCS
from decklog_domain.table.measures import UNIT

MOST_OPTIONS = 1500
SALVO_ROLES: dict[str, Role] = dict.fromkeys(("distance", "arc", "aspect", "obscured"), "measurement")


def ship_options(ships: Sequence[Ship]) -> tuple[Option, ...]:
    return tuple([Option(ship.id, ship.name) for ship in ships])


def _options_in(choice: Choice) -> int:
    parts = [part for field in choice.fields for entry in getattr(field, "entries", ()) for part in entry.fields]
    return sum([1 + len(getattr(field, "options", ())) for field in (*choice.fields, *parts)])


def for_each(units: Iterable[UnitT], forms: Callable[[UnitT], Iterable[Choice]]) -> list[Choice]:
    """In a great fleet, only the first so many units get forms. The others get theirs as those act."""
    found, options = list[Choice](), 0
    for unit in units:
        if options > MOST_OPTIONS:
            break
        found += (its := list(forms(unit)))
        options += sum(map(_options_in, its))
    return found


def action_choice(ship: Ship, needs: Mapping[Action, int]) -> list[Choice]:
    labels = {action: f"{title(action)} (needs {score} on D6 + {ship.line.command})" for action, score in needs.items()}
    field = OneOf("action", "Action", tuple(Option(action, label) for action, label in labels.items()))
    return [Choice("special_action", f"Special action with {ship.name}", {"unit": ship.id}, (field,))] if needs else []


def common_choices(setup: FleetSetup, state: FleetState, side: str) -> list[Choice]:
    """The orders that are for no one ship: the initiative, and passing."""
    if state.phase == "initiative":
        return [Choice("roll_initiative", "Roll for the initiative")]
    if state.phase == "first_move":
        sides = tuple(Option(each.id, each.name) for each in setup.sides)
        first = OneOf("side", "Moves first", sides, setup.enemy_of(side))
        return [Choice("choose_first_mover", "Say who moves first", fields=(first,))]
    if not may_pass(state):
        return []
    if not state.pending:
        return [Choice("pass", "Go on to the next phase")]
    ships = (*ship_options(pending_ships(state.units, state, side)), Option(None, "All that have yet to act"))
    label = "Hold fire" if state.phase == "attack" else "Attempt no repair"
    return [Choice("pass", label, fields=(OneOf("unit", "Ship", ships, ships[0].value),))]


def turn_field(name: str, label: str, limit: int) -> Whole:
    return Whole(name, f"{label} (minus is to port)", -limit, limit, "degree", default=0)


def close_field(setup: FleetSetup, state: FleetState, ship: Ship) -> Several:
    others = ship_options([other for other in state.units if other.in_action and other.id != ship.id])
    return Several("close_to", f'Ends within {setup.rules.blast.within}" of', others, measured=True)


def distance_field(reach: int) -> Whole:
    return Whole("distance", "Range", 0, reach * UNIT, "inch", UNIT, measured=True)


def salvo_entry(setup: FleetSetup, shots: Sequence[Laid], reach: int) -> Entry:
    """One weapon, from its shot at each target that it may take. `reach` bounds a declared range."""
    weapon, targets = shots[0].weapon, ship_options([shot.target for shot in shots])
    fields: list[Simple] = [OneOf("target", "Target", targets, targets[0].value)]
    if not setup.tracked:
        arcs = tuple(Option(arc, arc) for arc in ARCS if arc in weapon.arcs)
        aspects = tuple(Option(arc, arc) for arc in ARCS)
        fields += [
            distance_field(reach),
            OneOf("arc", "Our arc that holds the target", arcs, measured=True),
            OneOf("aspect", "The target's arc that holds us", aspects, measured=True),
            Flag("obscured", "Obscured", measured=True),
        ]
    return Entry(weapon.name, {"weapon": shots[0].mount.id}, tuple(fields), scarce="one_shot" in weapon.traits)


def fire_choice(ship: Ship, entries: Sequence[Entry]) -> list[Choice]:
    salvos = Entries("salvos", "Weapons", tuple(entries), 1, len(entries))
    return [Choice("fire", f"Fire with {ship.name}", {"unit": ship.id}, (salvos,))] if entries else []


def repair_choice(ship: Ship, all_hands: bool = False) -> list[Choice]:
    labels = {EVERYTHING: "Every fire and critical", FIRE: "A fire"} | {
        c.id: critical_on(ship, c) for c in ship.criticals
    }
    options = tuple(Option(job, labels[job]) for job in jobs(ship, all_hands))
    if not options:
        return []
    job = OneOf("job", "Work on", options, options[0].value)
    return [Choice("repair", f"Damage control on {ship.name}", {"unit": ship.id}, (job,))]
