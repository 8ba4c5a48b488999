"""Every legal order, as forms."""

from decklog_domain.kit.choices import Choice, Entry, Flag, OneOf, Option, Simple, Whole
from decklog_domain.rulesets.fleet_action import choices as forms
from decklog_domain.rulesets.fleet_action.sequence import pending_ships
from decklog_domain.rulesets.fleet_action.state import enemies
from decklog_domain.rulesets.vas import anti_aircraft, attack, movement
from decklog_domain.rulesets.vas.orders import SPOTTER
from decklog_domain.rulesets.vas.special_actions import ACTIONS, objection, title
from decklog_domain.rulesets.vas.state import VasShip, VasState
from decklog_domain.rulesets.vas.tables import VasSetup


def choices(setup: VasSetup, state: VasState, side: str) -> list[Choice]:
    found: list[Choice] = []
    for ship in [state.nominated] if state.nominated else pending_ships(state.units, state, side):
        if state.phase == "movement":
            found += [_move(setup, state, ship), *_special_actions(setup, state, ship)]
        elif state.phase == "attack":
            found += forms.fire_choice(ship, _salvos(setup, state, ship))
        else:
            found += forms.repair_choice(ship, all_hands=ship.action == "all_hands_on_deck")
    return found + forms.common_choices(setup, state, side)


def _move(setup: VasSetup, state: VasState, ship: VasShip) -> Choice:
    best, limit = movement.top_speed(setup.rules, ship), movement.turn_limit(setup.rules, ship)
    fields: list[Simple] = [Whole("speed", "Speed", 0, best, "inch", default=best)]
    if setup.tracked and best and limit:
        fields.append(forms.turn_field("turn", "Turn half way", limit))
        if "agile" in ship.line.traits:
            fields.append(forms.turn_field("second_turn", "Turn at the end", limit))
    if ship.is_submarine:
        fields.append(Flag("change_depth", "Surface at the end" if ship.submerged else "Dive at the end"))
    if not setup.tracked:
        fields += [forms.close_field(setup, state, ship), Flag("leaves_table", "Leaves the table", measured=True)]
        if victims := forms.ship_options([other for other in state.units if movement.may_ram(ship, other)]):
            fields.append(OneOf("rams", "Ends on, and rams", (Option(None, "nobody"), *victims), measured=True))
    return Choice("move", f"Move {ship.name}", {"unit": ship.id}, tuple(fields))


def _special_actions(setup: VasSetup, state: VasState, ship: VasShip) -> list[Choice]:
    rules, found = setup.rules, []
    labels = {
        action: f"{title(action)} (needs {getattr(rules.actions.needs, action)} on D6 + {ship.line.command})"
        for action in ACTIONS
        if not objection(rules, state, ship, action)
    }
    launch = labels.pop("launch_aircraft", None)
    if labels:
        field = OneOf("action", "Action", tuple(Option(action, label) for action, label in labels.items()))
        found.append(Choice("special_action", f"Special action with {ship.name}", {"unit": ship.id}, (field,)))
    if launch:
        foes = forms.ship_options(enemies(state.units, ship.side))
        field = OneOf("over", "Send the spotter over", foes, foes[0].value)
        given = {"unit": ship.id, "action": "launch_aircraft"}
        found.append(Choice("special_action", f"{ship.name}: {launch}", {**given}, (field,)))
    return found


def _salvos(setup: VasSetup, state: VasState, ship: VasShip) -> list[Entry]:
    shots, entries = list(attack.open_shots(setup, state, ship)), []
    for mount, weapon in ship.armament():
        if its_shots := [shot for shot in shots if shot.mount is mount]:
            reach = min([weapon.range, *(inches for inches, _, _ in attack.limits(setup, state, ship, weapon))])
            entries.append(forms.salvo_entry(setup, its_shots, reach))
    for mount, weapon in anti_aircraft.weapons_in_range(setup, state, ship):
        measured = () if setup.tracked else (forms.distance_field(weapon.range),)
        entries.append(Entry(f"{weapon.name}, at the spotter", {"weapon": mount.id, "target": SPOTTER}, measured))
    return entries
