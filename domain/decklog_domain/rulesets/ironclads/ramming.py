"""Who may be attacked by contact, and what a ram does."""

from collections.abc import Sequence

from msgspec import Struct

from decklog_domain.kit.facts import Reason, total
from decklog_domain.rulesets.fleet_action.sequence import named_ship
from decklog_domain.rulesets.ironclads.facts import RamAttempted
from decklog_domain.rulesets.ironclads.flooding import breach
from decklog_domain.rulesets.ironclads.orders import Move
from decklog_domain.rulesets.ironclads.state import IroncladPlay, IroncladState, Vessel
from decklog_domain.rulesets.ironclads.tables import Rules
from decklog_domain.table.arcs import Arc
from decklog_domain.table.measures import nearest


class Blow(Struct, frozen=True):
    """What a ram would do if it struck home: `damage` to the victim, and `recoil` to the rammer."""

    aspect: Arc
    closing_speed: int
    damage: int
    recoil: int
    explain: tuple[Reason, ...]


def can_con(ship: Vessel) -> bool:
    """criticals.chart, actions.evasive: either rules out rams and spar torpedoes."""
    return ship.action != "evasive" and not any(critical.no_special_actions for critical in ship.criticals)


def victims(state: IroncladState, ship: Vessel) -> list[Vessel]:
    return [other for other in state.units if other.side != ship.side and other.in_action and not other.ashore]


def least_run(rules: Rules, order: Move) -> int:
    return rules.ram.least_run if order.rams else 0


def victim_of(rules: Rules, state: IroncladState, ship: Vessel, order: Move) -> Vessel | None:
    """ramming.contact: the one enemy ship that a move sets out to ram or torpedo, if there is one."""
    unit = order.rams or order.torpedoes
    if unit is None:
        return None
    victim = named_ship(rules, state.units, unit, "ramming.contact")
    if order.rams and order.torpedoes:
        raise rules.forbid("ramming.contact", f"{ship.name} may ram or use a spar torpedo, but not both")
    if victim not in victims(state, ship):
        raise rules.forbid("ramming.contact", f"{victim.name} is not an enemy ship afloat and in action")
    if order.speed < (least := max(1, least_run(rules, order))):
        raise rules.forbid("ramming.contact", f'{ship.name} must make {least}" ahead for that, not {order.speed}"')
    if order.torpedoes and not ship.spar_rigged:
        raise rules.forbid("torpedoes.spar", f"{ship.name} has no spar torpedo rigged")
    if ship.action == "evasive":
        raise rules.forbid("actions.evasive", f"{ship.name} is evading, so it can neither ram nor use a spar torpedo")
    if not can_con(ship):
        raise rules.forbid("criticals.chart", f"{ship.name} has a critical that rules out rams and spar torpedoes")
    return victim


def check_modifiers(rules: Rules, ship: Vessel, victim: Vessel) -> tuple[Reason, ...]:
    """ramming.check."""
    stopped = rules.cite("ramming.check", "target stopped", rules.ram.stopped_target)
    command = rules.cite("ramming.check", "Command", ship.line.command)
    return (command, stopped) if stopped.value and not victim.way else (command,)


def _blow(rules: Rules, ship: Vessel, speed: int, victim: Vessel, aspect: Arc) -> Blow:
    """ramming.damage: closing speed by weight, less for a blow end on or against iron, and double for a Ram Bow."""
    table, ram_bow = rules.ram, "ram_bow" in ship.line.traits
    closing = max(0, speed + {"fore": victim.way, "aft": -victim.way}.get(aspect, 0))
    shares = (
        (aspect in ("fore", "aft"), "end on", table.end_on_percent),
        (not victim.line.wooden, "iron hull", table.iron_percent),
        (ram_bow, "Ram Bow", table.ram_bow_percent),
    )
    force = closing * ship.line.damage
    words, damage, divisor = [f"closing speed {closing} × weight {ship.line.damage} / {table.divisor}"], force, 1
    for applies, text, percent in shares:
        if applies:
            words.append(f"{text} {percent}%")
            damage, divisor = damage * percent, divisor * 100
    recoil = nearest(force * (table.ram_bow_recoil_percent if ram_bow else table.recoil_percent), table.divisor * 100)
    why = tuple([rules.cite("ramming.damage", text) for text in words])
    return Blow(aspect, closing, nearest(damage, divisor * table.divisor), recoil, why)


def best_blow(rules: Rules, ship: Vessel, speed: int, victim: Vessel, aspects: Sequence[Arc]) -> Blow:
    """attack.arcs: on a boundary the attacker has the better of the two."""
    return max((_blow(rules, ship, speed, victim, aspect) for aspect in aspects), key=lambda blow: blow.damage)


def ram(play: IroncladPlay, ship: Vessel, victim: Vessel, blow: Blow) -> None:
    """ramming.check: D6 + Command. If it fails, the ship fetches up alongside and neither is harmed."""
    rules, purpose = play.setup.rules, f"{ship.id}/{victim.id}/ram"
    modifiers, needs = check_modifiers(rules, ship, victim), rules.ram.needs
    face = play.dice.needing(f"{needs - total(modifiers)} or more strikes home").one(purpose)
    hits = int(face + total(modifiers) >= needs)
    play.record(RamAttempted(ship.id, victim.id, hits, blow.aspect, blow.closing_speed, face, needs, explain=modifiers))
    if hits:
        breach(play, purpose, victim.id, blow.damage, blow.explain)
        shock = rules.cite("ramming.damage", "the shock of ramming")
        breach(play, f"{purpose}/recoil", ship.id, blow.recoil, (shock,), floods=False)
