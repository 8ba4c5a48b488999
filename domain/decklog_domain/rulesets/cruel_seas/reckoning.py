"""Attacks and strength, for the battle report."""

from decklog_domain.kit.facts import Fact
from decklog_domain.kit.reckoning import Exchange, Harm, Reckoning, Strength, chance
from decklog_domain.kit.state import find
from decklog_domain.rulesets.cruel_seas import facts
from decklog_domain.rulesets.cruel_seas.state import Craft, Sea
from decklog_domain.rulesets.cruel_seas.tables import Waters


def _strength(craft: Craft) -> Strength:
    return Strength(max(0, -craft.excess) if craft.status in ("fighting", "left") else 0, craft.line.hull)


def _launcher(torpedo: str) -> str:
    return torpedo.rpartition("-torpedo-")[0]


def _read(waters: Waters, sea: Sea, fact: Fact) -> Exchange | Harm | None:
    match fact:
        case facts.GunFired() | facts.BombDropped():
            return Exchange(fact.unit, fact.target, fact.hits, chance(fact.needs, 10))
        case facts.MarkerFired() if not find(sea.units, fact.unit):
            # Whoever can see the craft has had the same shot as a GunFired.
            return Exchange(fact.unit, fact.target, fact.hits, None)
        case facts.ProjectorFired():
            return Exchange(fact.unit, fact.target, fact.hits, chance(7 - fact.needs, 6))
        case facts.BoatExpended():
            return Exchange(fact.unit, fact.target, fact.hits, chance(6 - waters.rules.explosive_boats.dud_on, 6))
        case facts.TorpedoCrossed():
            return Exchange(_launcher(fact.torpedo), fact.target, int(fact.roll <= fact.needs), chance(fact.needs, 10))
        case facts.TorpedoStruck() if waters.rules.torpedoes.to_hit:
            # Whoever can see the target has had the same hit as a TorpedoCrossed.
            return None if find(sea.units, fact.target) else Exchange(_launcher(fact.torpedo), fact.target, 1, None)
        case facts.TorpedoStruck():
            return Exchange(
                _launcher(fact.torpedo), fact.target, int(not fact.dud), chance(6 - waters.rules.torpedoes.dud_on, 6)
            )
        case facts.Damaged():
            return Harm(fact.unit, fact.points)
    return None


RECKONING = Reckoning(measure="hull points", strength=_strength, read=_read)
