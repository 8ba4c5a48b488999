"""This game's attacks, for the battle report."""

from decklog_domain.kit.facts import Fact, total
from decklog_domain.kit.reckoning import Exchange, Harm, Reckoning, chance
from decklog_domain.kit.state import get
from decklog_domain.rulesets.fleet_action import reckoning as shared
from decklog_domain.rulesets.fleet_action.facts import WeaponFired
from decklog_domain.rulesets.ironclads import facts
from decklog_domain.rulesets.ironclads.state import IroncladState
from decklog_domain.rulesets.ironclads.tables import IroncladSetup


def _read(setup: IroncladSetup, state: IroncladState, fact: Fact) -> Exchange | Harm | None:
    match fact:
        case WeaponFired():
            evasive = "evasive" in (get(state.units, fact.unit).action, get(state.units, fact.target).action)
            return shared.read(setup.rules, fact, hits_again=evasive)
        case facts.RamAttempted():
            return Exchange(fact.unit, fact.target, fact.hits, chance(7 - fact.needs + total(fact.explain), 6))
        case facts.ChargeTried():
            return Exchange(fact.unit, fact.target, int(fact.went_off), chance(7 - fact.needs, 6))
        case facts.HullBreached():
            return Harm(fact.unit, fact.damage)
    return shared.read(setup.rules, fact)


RECKONING = Reckoning(measure="damage points", strength=shared.strength, read=_read)
