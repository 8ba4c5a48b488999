"""Spar torpedoes and mines, which the period called torpedoes too."""

from msgspec.structs import replace

from decklog_domain.kit.chart import throw
from decklog_domain.kit.state import get
from decklog_domain.rulesets.fleet_action.narrative import spoken
from decklog_domain.rulesets.fleet_action.sequence import named_ship, nominate
from decklog_domain.rulesets.ironclads.facts import ChargeTried, Explosive
from decklog_domain.rulesets.ironclads.flooding import breach
from decklog_domain.rulesets.ironclads.orders import FireMine
from decklog_domain.rulesets.ironclads.ramming import victims
from decklog_domain.rulesets.ironclads.small_craft import small_craft
from decklog_domain.rulesets.ironclads.state import IroncladPlay, IroncladState, Vessel
from decklog_domain.rulesets.ironclads.tables import Charge

_RULE: dict[Explosive, str] = {
    "spar_torpedo": "torpedoes.spar",
    "backlash": "torpedoes.spar",
    "contact_mine": "torpedoes.contact-mines",
    "shore_mine": "torpedoes.shore-mines",
}


def _set_off(play: IroncladPlay, purpose: str, kind: Explosive, target: str, user: str | None = None) -> bool:
    charge: Charge = getattr(play.setup.rules.charges, kind)
    if kind == "backlash" and (craft := small_craft(play.setup.rules, get(play.state.units, target).line)):
        charge = replace(charge, needs=craft.backlash_needs)
    face = play.dice.needing(f"{charge.needs} or more sets it off").one(purpose)
    why = (play.setup.rules.cite(_RULE[kind], spoken(kind)),)
    went_off = face >= charge.needs
    play.record(ChargeTried(user, target, kind, face, charge.needs, went_off, explain=why))
    if went_off:
        breach(play, purpose, target, throw(play.dice, f"{purpose}/damage", charge.damage), why)
    return went_off


def use_spar(play: IroncladPlay, ship: Vessel, victim: Vessel) -> None:
    """torpedoes.spar: one use. If it goes off, it may catch its user too."""
    purpose = f"{ship.id}/{victim.id}/spar-torpedo"
    if _set_off(play, purpose, "spar_torpedo", victim.id, ship.id) and get(play.state.units, ship.id).in_action:
        _set_off(play, f"{purpose}/backlash", "backlash", ship.id)


def risk_contact_mines(play: IroncladPlay, ship: Vessel) -> None:
    """torpedoes.contact-mines: one roll for a move among them, whoever laid them."""
    _set_off(play, f"{ship.id}/contact-mine", "contact_mine", ship.id)


def mine_targets(state: IroncladState, battery: Vessel) -> list[Vessel]:
    return [ship for ship in victims(state, battery) if ship.over_mines] if battery.mines_left else []


def fire_mine(play: IroncladPlay, side: str, order: FireMine) -> None:
    """torpedoes.shore-mines."""
    rules, rule = play.setup.rules, _RULE["shore_mine"]
    battery: Vessel = nominate(rules, play.state, side, order.unit, "attack")
    target = named_ship(rules, play.state.units, order.target, rule)
    if not battery.mines_left:
        raise rules.forbid(rule, f"{battery.name} has no mine to fire")
    if target not in mine_targets(play.state, battery):
        raise rules.forbid(rule, f"{target.name} is not an enemy ship that has been over the mines in this turn")
    _set_off(play, f"{battery.id}/{target.id}/shore-mine", "shore_mine", target.id, battery.id)
