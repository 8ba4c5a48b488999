"""This game's attacks, for the battle report. Bombs are their carrier's; fire at aircraft is left out."""

from fractions import Fraction

from decklog_domain.kit.facts import Fact
from decklog_domain.kit.reckoning import Exchange, Harm, Reckoning
from decklog_domain.kit.state import get
from decklog_domain.rulesets.fleet_action import reckoning as shared
from decklog_domain.rulesets.fleet_action.facts import WeaponFired
from decklog_domain.rulesets.vas.facts import Rammed, ShipBombed
from decklog_domain.rulesets.vas.state import VasState
from decklog_domain.rulesets.vas.tables import VasSetup


def _read(setup: VasSetup, state: VasState, fact: Fact) -> Exchange | Harm | None:
    match fact:
        case WeaponFired():
            # The volleys can't tell: a second throw is made only when the first leaves dice for it.
            ship, target = get(state.units, fact.unit), get(state.units, fact.target)
            weapon = next(weapon for mount, weapon in ship.armament() if mount.id == fact.mount.id)
            evasive = "evasive" in (ship.action, target.action)
            return shared.read(setup.rules, fact, "twin_linked" in weapon.traits, evasive)
        case ShipBombed():
            evasive = get(state.units, fact.target).action == "evasive"
            expected = shared.expected_hits(setup.rules, len(fact.volleys[0].faces), fact.needs, False, evasive)
            return Exchange(fact.carrier, fact.target, fact.hits, expected)
        case Rammed():
            return Exchange(fact.unit, fact.target, 0, Fraction())
    return shared.read(setup.rules, fact)


RECKONING = Reckoning(measure="damage points", strength=shared.strength, read=_read)
