"""Attacks and strength, for the battle report."""

from fractions import Fraction

from decklog_domain.kit.facts import Fact
from decklog_domain.kit.reckoning import Exchange, Reckoning, Strength, chance
from decklog_domain.rulesets.cas.facts import Fired, TorpedoesArrived
from decklog_domain.rulesets.cas.state import Battle, Ship
from decklog_domain.rulesets.cas.tables import CasSetup


def _strength(ship: Ship) -> Strength:
    return Strength(0 if ship.fate else ship.left, ship.line.points)


def _exchange(unit: str, target: str, fact: Fired | TorpedoesArrived) -> Exchange:
    hits = len(fact.struck)
    # Deep runners that pass under one ship all do, so they could not have hit. With no dice, the hits were declared.
    rolled = len(fact.faces) * chance(fact.needs, 100) if fact.faces and not fact.passed_under else Fraction(hits)
    return Exchange(unit, target, hits, rolled, sum(hit.damage for hit in fact.struck))


def _read(setup: CasSetup, state: Battle, fact: Fact) -> Exchange | None:
    if isinstance(fact, TorpedoesArrived):
        return _exchange(fact.spread.unit, fact.spread.target, fact)
    return _exchange(fact.unit, fact.target, fact) if isinstance(fact, Fired) else None


RECKONING = Reckoning(measure="damage points", strength=_strength, read=_read)
