"""The built-in player."""

from decklog_domain.kit.facts import Order
from decklog_domain.rulesets.fleet_action import player as shared
from decklog_domain.rulesets.fleet_action.gunnery import Laid, aim_of
from decklog_domain.rulesets.fleet_action.orders import Fire, Pass
from decklog_domain.rulesets.fleet_action.sequence import pending_ships
from decklog_domain.rulesets.fleet_action.tables import total
from decklog_domain.rulesets.ironclads import attack, navigator
from decklog_domain.rulesets.ironclads.orders import FireMine
from decklog_domain.rulesets.ironclads.state import IroncladState, Vessel
from decklog_domain.rulesets.ironclads.tables import IroncladSetup, Rules
from decklog_domain.rulesets.ironclads.torpedoes import mine_targets


def suggest(setup: IroncladSetup, state: IroncladState, side: str) -> Order:
    if order := shared.common_order(setup, state, side):
        return order
    ships = pending_ships(state.units, state, side)
    if state.phase == "movement":
        # Those that attack by contact move last, when more of the enemy have moved.
        ship = min(ships, key=lambda ship: ship.spar_rigged or "ram_bow" in ship.line.traits)
        return (navigator.tracked_move if setup.tracked else navigator.declared_move)(setup, state, ship)
    return _attack(setup, state, ships[0]) if state.phase == "attack" else shared.best_repair(ships[0])


def _value(rules: Rules, shot: Laid) -> int:
    hit = attack.impact(rules, shot)
    return shared.promise(rules, aim_of(shot, False), shot.weapon.damage_dice, total(hit.modifiers), hit.armour)


def _attack(setup: IroncladSetup, state: IroncladState, ship: Vessel) -> Order:
    if targets := mine_targets(state, ship):
        return FireMine(ship.id, max(targets, key=lambda target: target.line.damage).id)
    shots = attack.open_shots(setup, state, ship, shared.supposed_sighting(state.turn, navigator.supposed_gap(state)))
    salvos = shared.best_salvos(setup, [(shot, _value(setup.rules, shot)) for shot in shots])
    return Fire(ship.id, tuple(salvos)) if salvos else Pass(ship.id)
