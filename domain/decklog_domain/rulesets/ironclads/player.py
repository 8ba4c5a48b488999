"""The built-in player."""

from hashlib import sha256

from decklog_domain.kit.facts import Order, total
from decklog_domain.rulesets.fleet_action import player as shared
from decklog_domain.rulesets.fleet_action.damage_control import repairable
from decklog_domain.rulesets.fleet_action.gunnery import Laid, aim_of, ready_weapons
from decklog_domain.rulesets.fleet_action.orders import Fire, Pass
from decklog_domain.rulesets.fleet_action.sequence import pending_ships
from decklog_domain.rulesets.ironclads import attack, minefields, navigator, way
from decklog_domain.rulesets.ironclads.orders import FireMine, LayMines, RevealMines, SpecialAction
from decklog_domain.rulesets.ironclads.special_actions import objection
from decklog_domain.rulesets.ironclads.state import IroncladState, Vessel
from decklog_domain.rulesets.ironclads.tables import IroncladSetup, PeriodAction, Rules
from decklog_domain.rulesets.ironclads.torpedoes import mine_targets
from decklog_domain.table.compass import turn_between


def suggest(setup: IroncladSetup, state: IroncladState, side: str) -> Order:
    if state.phase == "mines":
        return _lay_mines(setup, state, side) if minefields.being_laid(state) else RevealMines()
    if order := shared.common_order(setup, state, side):
        return order
    ship = state.nominated or in_order_of_play(state, side)[0]
    if state.phase == "movement":
        move = navigator.tracked_move if setup.tracked else navigator.declared_move
        return _special_action(setup, state, ship) or move(setup, state, ship)
    if state.phase == "attack":
        return _attack(setup, state, ship)
    return shared.best_repair(ship, ship.action == "all_hands_on_deck")


def in_order_of_play(state: IroncladState, side: str) -> list[Vessel]:
    """Those that attack by contact move last, when more of the enemy have moved."""
    ships = pending_ships(state.units, state, side)
    return sorted(
        ships, key=lambda ship: state.phase == "movement" and (ship.spar_rigged or "ram_bow" in ship.line.traits)
    )


def _lay_mines(setup: IroncladSetup, state: IroncladState, side: str) -> Order:
    """By a lot that is drawn from where the enemy's ships start, so that it differs as they do."""
    assert setup.conditions.hidden_mines
    stations = repr([(ship.id, ship.at) for ship in state.units if ship.side != side])
    sites = sorted(setup.sites, key=lambda site: sha256(f"{site}{stations}".encode()).digest())
    return LayMines(tuple(sorted(sites[: setup.conditions.hidden_mines.fields])))


def _special_action(setup: IroncladSetup, state: IroncladState, ship: Vessel) -> Order | None:
    if ship.attempted or setup.rules.actions is None:
        return None
    prey = navigator.prey_of(setup, state, ship)
    off_course = abs(turn_between(ship.heading, navigator.wanted_course(setup, state, ship, prey))) if ship.at else 0
    wishes: tuple[tuple[PeriodAction, bool], ...] = (
        ("all_hands_on_deck", ship.fires + len(repairable(ship)) > 1),
        ("evasive", not prey and not ready_weapons(ship, state.turn)),
        ("come_about", off_course > 2 * way.turn_limit(setup.rules, ship, 1)),
        ("flank_speed", bool(prey or navigator.goal_of(setup, state, ship))),
    )
    wished = (action for action, wish in wishes if wish and not objection(setup.rules, ship, action))
    return next((SpecialAction(ship.id, action) for action in wished), None)


def _value(rules: Rules, shot: Laid) -> int:
    hit = attack.impact(rules, shot)
    return shared.promise(rules, aim_of(rules, shot, False), shot.weapon.damage_dice, total(hit.modifiers), hit.armour)


def _attack(setup: IroncladSetup, state: IroncladState, ship: Vessel) -> Order:
    if targets := mine_targets(state, ship):
        return FireMine(ship.id, max(targets, key=lambda target: target.line.damage).id)
    shots = attack.open_shots(setup, state, ship, shared.supposed_sighting(state.turn, navigator.supposed_gap(state)))
    salvos = shared.best_salvos(setup, [(shot, _value(setup.rules, shot)) for shot in shots])
    return Fire(ship.id, tuple(salvos)) if salvos else Pass(ship.id)
