"""Every legal order, as forms."""

from collections.abc import Iterator
from functools import partial
from typing import get_args

from msgspec.structs import replace

from decklog_domain.kit.choices import Choice, OneOf, Option, Several, Simple, Whole
from decklog_domain.kit.objectives import areas_field
from decklog_domain.rulesets.fleet_action import choices as forms
from decklog_domain.rulesets.fleet_action.narrative import spoken
from decklog_domain.rulesets.fleet_action.tables import Action
from decklog_domain.rulesets.ironclads import attack, minefields, ramming, waters, way
from decklog_domain.rulesets.ironclads.player import in_order_of_play
from decklog_domain.rulesets.ironclads.special_actions import ACTIONS, needs, objection
from decklog_domain.rulesets.ironclads.state import IroncladState, Vessel
from decklog_domain.rulesets.ironclads.tables import IroncladSetup, Waters
from decklog_domain.rulesets.ironclads.torpedoes import mine_targets
from decklog_domain.table.arcs import ARCS
from decklog_domain.table.edges import EDGES
from decklog_domain.table.measures import UNIT
from decklog_domain.table.point import distance

_MINES = ("contact_mines", "shore_mines")


def choices(setup: IroncladSetup, state: IroncladState, side: str) -> list[Choice]:
    if state.phase == "mines":
        return [_mines(setup, state)]
    ships = [state.nominated] if state.nominated else in_order_of_play(state, side)
    return forms.for_each(ships, partial(_for_ship, setup, state)) + forms.common_choices(setup, state, side)


def _for_ship(setup: IroncladSetup, state: IroncladState, ship: Vessel) -> list[Choice]:
    if state.phase == "movement":
        actions = [action for action in ACTIONS if not objection(setup.rules, ship, action)]
        rolls: dict[Action, int] = {action: needs(setup.rules, action) for action in actions}
        return [*_moves(setup, state, ship), *forms.action_choice(ship, rolls)]
    if state.phase == "attack":
        return _attacks(setup, state, ship)
    return forms.repair_choice(ship, all_hands=ship.action == "all_hands_on_deck")


def _sites(setup: IroncladSetup) -> tuple[Option, ...]:
    return tuple(Option(number, area.name) for number, area in setup.sites.items())


def _mines(setup: IroncladSetup, state: IroncladState) -> Choice:
    hidden = setup.conditions.hidden_mines
    if hidden is None or not minefields.being_laid(state):
        return Choice("reveal_mines", "Show what the enemy has run into")
    sites = Several(
        "sites", f"Sites to mine, {hidden.fields} at most", _sites(setup), tuple(range(1, hidden.fields + 1))
    )
    return Choice("lay_mines", "Lay the mines, in secret", fields=(sites,))


def _speeds(setup: IroncladSetup, ship: Vessel) -> range:
    """With declared positions, a sailing ship may turn out to be on any heading."""
    if setup.tracked:
        return way.speeds(setup.rules, ship, way.off_wind(setup, ship.heading))
    return range(way.speeds(setup.rules, ship, 0).start, way.speeds(setup.rules, ship, 180).stop)


def _moves(setup: IroncladSetup, state: IroncladState, ship: Vessel) -> Iterator[Choice]:
    rules, allowed = setup.rules, _speeds(setup, ship)
    least, most, limit = allowed[0], allowed[-1], way.turn_limit(rules, ship, 1) if setup.tracked else 0

    def form(label: str, low: int, high: int, *fields: Simple, terrain: tuple[str, ...] = _MINES) -> Choice:
        speed = Whole("speed", "Speed", low, high, "inch", default=max(low, high, key=abs))
        measured = () if setup.tracked else _measurements(setup, state, ship, terrain)
        return Choice("move", f"{ship.name}: {label}", {"unit": ship.id}, (speed, *fields, *measured))

    def turn(name: str, label: str, degrees: int = limit) -> list[Simple]:
        return [forms.turn_field(name, label, degrees)] if degrees and setup.tracked else []

    anything = tuple(kind for kind in get_args(Waters) if kind in (*waters.too_shallow(ship), *_MINES))
    half_way, slowest = turn("turn", "Turn half way"), max(1, least)
    if most > 0:
        yield form("go ahead", slowest, most, *half_way, *turn("second_turn", "Turn at the end"), terrain=anything)
        if limit:
            after = Whole("turn_after", "Turn after, past half way", slowest // 2 + 1, most, "inch", default=most)
            yield form("go ahead, and turn late", slowest, most, after, *turn("turn", "Turn"))
        for label, field, run, more in _contacts(setup, state, ship, most):
            yield form(label, max(slowest, run), most, field, *half_way, *more)
    if least < 0:
        yield form("go astern", least, min(-1, most), *turn("turn", "Turn at the end"), terrain=anything)
    if 0 in allowed:
        swing = turn("turn", "Turn", way.turn_limit(rules, ship, 0))
        yield form("try to get off" if ship.aground else "lie stopped", 0, 0, *swing, terrain=("shore_mines",))
    if not setup.tracked and (least or most):
        edge = OneOf("leaves_by", "By the edge", tuple(Option(edge, edge) for edge in EDGES), measured=True)
        yield form("leave the table", least or 1, most or -1, edge)
    if not setup.tracked and (carried := way.slowest(rules, ship, 180)):
        fetch_up = form("stop short at a hull, unable to go slower", 1 if ship.under_sail else carried, carried)
        yield replace(fetch_up, given={**fetch_up.given, "stops_short": True})


def _measurements(setup: IroncladSetup, state: IroncladState, ship: Vessel, terrain: tuple[str, ...]) -> list[Simple]:
    hidden = minefields.has_secrets(setup)
    kinds = tuple(Option(kind, spoken(kind)) for kind in terrain if not (hidden and kind in _MINES))
    fields: list[Simple] = [Several("meets", "Its track meets", kinds, measured=True)] * bool(kinds)
    fields += [Several("sites", "Its track crosses", _sites(setup), measured=True)] * hidden
    fields += areas_field(setup, ship)
    if ship.under_sail:
        fields.append(Whole("off_wind", "Bow off the wind, before it moves", 0, 180, "degree", measured=True))
    return [*fields, forms.close_field(setup, state, ship)]


def _contacts(
    setup: IroncladSetup, state: IroncladState, ship: Vessel, most: int
) -> Iterator[tuple[str, Simple, int, list[Simple]]]:
    """The label, the choice of victim, the least speed and any further fields of each way to attack by contact."""
    reach, run = most * UNIT + 2 * setup.rules.movement.hull_radius, setup.rules.ram.least_run
    near = [foe for foe in ramming.victims(state, ship) if not ship.at or distance(ship.place, foe.place) <= reach]
    if not near or not ramming.can_con(ship):
        return
    foes, declared = forms.ship_options(near), not setup.tracked
    if most >= run:
        aspect = OneOf("aspect", "On its arc", tuple(Option(arc, arc) for arc in ARCS), measured=True)
        victim = OneOf("rams", f'Strikes, after a run of {run}" or more', foes, foes[0].value, declared)
        yield "ram", victim, run, [aspect] if declared else []
    if ship.spar_rigged:
        yield "use the spar torpedo", OneOf("torpedoes", "Touches", foes, foes[0].value, declared), 1, []


def _attacks(setup: IroncladSetup, state: IroncladState, ship: Vessel) -> list[Choice]:
    shots = list(attack.open_shots(setup, state, ship))
    by_gun = ([shot for shot in shots if shot.mount is mount] for mount in ship.mounts)
    seen = setup.conditions.visibility_in(state.turn)
    reaches = [(its, min(its[0].weapon.range, seen or its[0].weapon.range)) for its in by_gun if its]
    found = forms.fire_choice(ship, [forms.salvo_entry(setup, its, reach) for its, reach in reaches])
    if targets := forms.ship_options(mine_targets(state, ship)):
        target = OneOf("target", "Under", targets, targets[0].value)
        found.append(Choice("fire_mine", f"Fire a mine from {ship.name}", {"unit": ship.id}, (target,)))
    return found
