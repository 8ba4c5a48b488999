"""How each fact changes the position."""

from collections.abc import Callable, Iterable
from typing import Any

from msgspec.structs import replace

from decklog_domain.kit import arrivals, club, objectives
from decklog_domain.kit.facts import Fact
from decklog_domain.kit.state import evolving, get, swap, unchanged, with_unit
from decklog_domain.rulesets.cas import facts
from decklog_domain.rulesets.cas.state import Battle, Datum, Hit, SealedPlot, Trouble
from decklog_domain.rulesets.cas.terms import SEVERITIES, Severity


def worst_first(severities: Iterable[str]) -> tuple[Severity, ...]:
    """Those that are not out."""
    listed = list(severities)
    return tuple(severity for severity in reversed(SEVERITIES) for _ in range(listed.count(severity)))


def ranked(troubles: Iterable[Trouble]) -> tuple[Trouble, ...]:
    return tuple(sorted(troubles, key=lambda trouble: trouble.rank))


def _struck(state: Battle, unit: str, hits: tuple[Hit, ...]) -> Battle:
    if not hits:
        return state
    return with_unit(state, unit, hits=tuple(sorted(get(state.units, unit).hits + hits, key=lambda hit: hit.source)))


def _plotted(state: Battle, fact: facts.Plotted) -> Battle:
    plots = (*state.plots, SealedPlot(fact.side, fact.ships))
    return replace(state, plots=tuple(sorted(plots, key=lambda plot: plot.side)))


def _moved(state: Battle, fact: facts.Moved) -> Battle:
    ship = replace(
        get(state.units, fact.unit),
        at=fact.track[-1] if fact.track else None,
        heading=fact.heading,
        speed=fact.speed,
        depth=fact.depth,
        charged=fact.charged,
        depleted=fact.depleted,
        in_minefield=fact.in_minefield,
    )
    return replace(state, units=swap(state.units, ship))


def _one_salvo_less(state: Battle, unit: str, weapon: str) -> Battle:
    ship = get(state.units, unit)
    if not (left := ship.salvoes_left(weapon)):
        return state
    n = ship.weapon_ids.index(weapon)
    return with_unit(state, unit, salvoes=(*ship.salvoes[:n], left - 1, *ship.salvoes[n + 1 :]))


def _fired(state: Battle, fact: facts.Fired) -> Battle:
    return _struck(_one_salvo_less(state, fact.unit, fact.weapon), fact.target, fact.struck)


def _launched(state: Battle, fact: facts.TorpedoesLaunched) -> Battle:
    spreads = sorted((*state.spreads, fact.spread), key=lambda each: (each.turn, each.unit, each.weapon))
    return replace(_one_salvo_less(state, fact.spread.unit, fact.spread.weapon), spreads=tuple(spreads))


def _run_ended(state: Battle, fact: facts.TorpedoesArrived | facts.TorpedoesSpent) -> Battle:
    return replace(state, spreads=tuple([spread for spread in state.spreads if spread != fact.spread]))


def _recovered(state: Battle, fact: facts.Recovered) -> Battle:
    troubles = list(get(state.units, fact.unit).troubles)
    troubles.remove(fact.trouble)
    return with_unit(state, fact.unit, troubles=tuple(troubles))


def _fought(state: Battle, fact: facts.HazardsFought) -> Battle:
    if fact.hazard == "fire":
        return with_unit(state, fact.unit, fires=worst_first(fact.after))
    checks = get(state.units, fact.unit).capsize_checks if fact.out_of_hand else 0
    return with_unit(state, fact.unit, floods=worst_first(fact.after), capsize_checks=checks)


def _lost(state: Battle, fact: facts.ShipLost) -> Battle:
    ship = get(state.units, fact.unit)
    troubles = tuple(trouble for trouble in ship.troubles if trouble.until is None)
    return with_unit(state, fact.unit, fate=fact.fate, damage=ship.line.points, speed=0, troubles=troubles)


def _contact_lost(state: Battle, fact: facts.ContactLost) -> Battle:
    boat = get(state.units, fact.unit)
    return with_unit(state, fact.unit, hidden=True, last_located=boat.at and Datum(boat.at, boat.heading, state.clock))


def _turn_ended(state: Battle, fact: facts.TurnEnded) -> Battle:
    units = [
        replace(s, hits=(), in_minefield=False, glimpsed=False) if s.hits or s.in_minefield or s.glimpsed else s
        for s in state.units
    ]
    return replace(state, units=tuple(units), turns_played=state.turn, plots=(), asked=None, to_attack=())


def _amended(state: Battle, fact: facts.ShipAmended) -> Battle:
    corrected = (name for name in fact.__struct_fields__ if name not in ("unit", *Fact.__struct_fields__))
    return with_unit(state, fact.unit, **{name: getattr(fact, name) for name in corrected})


_CHANGES: dict[type[Fact], Callable[[Battle, Any], Battle]] = {
    facts.Plotted: _plotted,
    facts.PlotsRevealed: lambda state, fact: replace(state, plots=(), asked=None),
    facts.Moved: _moved,
    facts.AttacksCalled: lambda state, fact: replace(state, to_attack=fact.sides),
    facts.Fired: _fired,
    facts.TorpedoesLaunched: _launched,
    facts.TorpedoesArrived: lambda state, fact: _struck(_run_ended(state, fact), fact.spread.target, fact.struck),
    facts.TorpedoesSpent: _run_ended,
    facts.Collided: lambda state, fact: _struck(state, fact.unit, (fact.struck,)),
    facts.AttacksMade: lambda state, fact: replace(
        state, to_attack=tuple(s for s in state.to_attack if s != fact.side)
    ),
    facts.MinefieldCrossed: lambda state, fact: _struck(state, fact.unit, fact.struck),
    facts.Damaged: lambda state, fact: with_unit(
        state, fact.unit, damage=get(state.units, fact.unit).line.points - fact.left
    ),
    facts.Impaired: lambda state, fact: with_unit(
        state, fact.unit, troubles=ranked((*get(state.units, fact.unit).troubles, fact.trouble))
    ),
    facts.Recovered: _recovered,
    facts.HazardStarted: lambda state, fact: with_unit(
        state, fact.unit, **{"fires" if fact.hazard == "fire" else "floods": fact.now}
    ),
    facts.HazardsFought: _fought,
    facts.CapsizeChecked: lambda state, fact: with_unit(
        state, fact.unit, capsize_checks=get(state.units, fact.unit).capsize_checks + 1
    ),
    facts.BatteryDamaged: lambda state, fact: with_unit(state, fact.unit, charged=fact.charged, depleted=fact.depleted),
    facts.DepthForced: lambda state, fact: with_unit(state, fact.unit, depth=fact.depth),
    facts.ShipLost: _lost,
    facts.ClockRequested: lambda state, fact: replace(state, asked=fact.side),
    facts.ClockAdvanced: lambda state, fact: replace(state, clock=state.clock + fact.turns),
    facts.TurnEnded: _turn_ended,
    facts.ShipAmended: _amended,
    facts.ShipLeft: lambda state, fact: with_unit(state, fact.unit, left_by=fact.edge, hidden=False, last_located=None),
    facts.BoatLocated: lambda state, fact: with_unit(
        state, fact.unit, hidden=False, glimpsed=fact.by == "attack", last_located=None
    ),
    facts.ContactLost: _contact_lost,
}
evolve = evolving(dict.fromkeys(facts.FACTS, unchanged) | _CHANGES | objectives.STEPS | arrivals.STEPS | club.STEPS)
