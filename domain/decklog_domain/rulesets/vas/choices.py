"""Every legal order, as forms."""

from functools import partial

from decklog_domain.kit.choices import Choice, Entry, Flag, OneOf, Option, Simple, Whole
from decklog_domain.kit.objectives import areas_field, edge_field
from decklog_domain.rulesets.fleet_action import choices as forms
from decklog_domain.rulesets.fleet_action.state import enemies
from decklog_domain.rulesets.vas import air_choices, anti_aircraft, attack, movement
from decklog_domain.rulesets.vas.flying import pending_flights
from decklog_domain.rulesets.vas.orders import SPOTTER
from decklog_domain.rulesets.vas.player import in_order_of_play
from decklog_domain.rulesets.vas.special_actions import ACTIONS, objection
from decklog_domain.rulesets.vas.state import VasShip, VasState
from decklog_domain.rulesets.vas.tables import VasSetup


def choices(setup: VasSetup, state: VasState, side: str) -> list[Choice]:
    if state.phase == "air" and state.pending:
        flights = forms.for_each(pending_flights(state, side), partial(air_choices.flight_choices, setup, state))
        return [*flights, air_choices.circle_choice(state, side)]
    ships = [state.nominated] if state.nominated else in_order_of_play(state, side)
    return forms.for_each(ships, partial(_for_ship, setup, state)) + forms.common_choices(setup, state, side)


def _for_ship(setup: VasSetup, state: VasState, ship: VasShip) -> list[Choice]:
    if state.phase == "movement":
        deck = air_choices.deck_choices(setup, state, ship)
        return [_move(setup, state, ship), *deck, *_special_actions(setup, state, ship)]
    if state.phase == "attack":
        return forms.fire_choice(ship, _salvos(setup, state, ship))
    return forms.repair_choice(ship, all_hands=ship.action == "all_hands_on_deck")


def _move(setup: VasSetup, state: VasState, ship: VasShip) -> Choice:
    best, limit = movement.top_speed(setup.rules, ship), movement.turn_limit(setup.rules, ship)
    fields: list[Simple] = [Whole("speed", "Speed", 0, best, "inch", default=best)]
    if setup.tracked and limit and (best or setup.rules.options.turn_at_speed_0):
        fields.append(forms.turn_field("turn", "Turn half way", limit))
        if "agile" in ship.line.traits:
            fields.append(forms.turn_field("second_turn", "Turn at the end", limit))
    if ship.is_submarine:
        fields.append(Flag("change_depth", "Surface at the end" if ship.submerged else "Dive at the end"))
    if not setup.tracked:
        by_edge = any(objective.edge for objective in setup.objectives)
        leaves = edge_field() if by_edge else Flag("leaves_table", "Leaves the table", measured=True)
        fields += [forms.close_field(setup, state, ship), leaves, *areas_field(setup, ship)]
        if victims := forms.ship_options([other for other in state.units if movement.may_ram(ship, other)]):
            fields.append(OneOf("rams", "Ends on, and rams", (Option(None, "nobody"), *victims), measured=True))
    return Choice("move", f"Move {ship.name}", {"unit": ship.id}, tuple(fields))


def _special_actions(setup: VasSetup, state: VasState, ship: VasShip) -> list[Choice]:
    rules = setup.rules
    needs = {
        action: getattr(rules.actions.needs, action) for action in ACTIONS if not objection(rules, state, ship, action)
    }
    launch = needs.pop("launch_aircraft", None)
    found = forms.action_choice(ship, needs)
    if launch:
        foes = forms.ship_options(enemies(state.units, ship.side))
        field = OneOf("over", "Send the spotter over", foes, foes[0].value)
        given = {"unit": ship.id, "action": "launch_aircraft"}
        found.append(
            Choice(
                "special_action",
                f"{ship.name}: Launch Aircraft (needs {launch} on D6 + {ship.line.command})",
                {**given},
                (field,),
            )
        )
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
