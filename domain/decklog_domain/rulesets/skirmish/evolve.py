"""What each fact does to the position."""

from collections.abc import Callable
from typing import Any

from msgspec.structs import replace

from decklog_domain.kit import arrivals, club, objectives
from decklog_domain.kit.facts import Fact
from decklog_domain.kit.state import evolving, get, with_unit
from decklog_domain.rulesets.skirmish import facts
from decklog_domain.rulesets.skirmish.state import Burst, SkirmishState


def _with_passengers(state: SkirmishState, transport_id: str) -> SkirmishState:
    """They are wherever it is."""
    transport = get(state.units, transport_id)
    for unit in state.passengers_of(transport) if transport.line.seats else ():
        place = {"at": transport.at, "heading": transport.heading, "objective": transport.objective}
        state = with_unit(state, unit.id, **place, areas=transport.areas)
    return state


def _activated(state: SkirmishState, fact: facts.UnitActivated) -> SkirmishState:
    state = with_unit(state, fact.unit, activated=True, pace=None, standing_to=False, shell_at=None)
    return replace(state, active=fact.unit, loses_ties=fact.side)


def _moved(state: SkirmishState, fact: facts.UnitMoved) -> SkirmishState:
    at = fact.track[-1] if fact.track else None
    state = with_unit(state, fact.unit, at=at, heading=fact.heading, pace=fact.pace, objective=fact.objective)
    return _with_passengers(state, fact.unit)


def _embarked(state: SkirmishState, fact: facts.Embarked) -> SkirmishState:
    return _with_passengers(with_unit(state, fact.unit, aboard=fact.transport, pace=None), fact.transport)


def _bailed_out(state: SkirmishState, fact: facts.BailedOut) -> SkirmishState:
    return with_unit(
        state, fact.unit, aboard=None, casualties=min(get(state.units, fact.unit).figures, fact.casualties)
    )


def _hit(state: SkirmishState, fact: facts.TableRolled) -> SkirmishState:
    if not fact.hits:
        return state
    target = get(state.units, fact.target)
    return with_unit(state, target.id, casualties=min(target.figures, target.casualties + fact.hits))


def _fired(state: SkirmishState, fact: facts.VolleyFired) -> SkirmishState:
    return _hit(with_unit(state, fact.unit, standing_to=False) if fact.overwatch else state, fact)


def _fought(state: SkirmishState, fact: facts.MeleeFought) -> SkirmishState:
    fought = tuple(sorted({*get(state.units, fact.unit).fought, fact.target}))
    return _hit(with_unit(state, fact.unit, fought=fought), fact)


def _landed(state: SkirmishState, fact: facts.ShellLanded) -> SkirmishState:
    burst = Burst(fact.unit, fact.target, fact.firers, on_target=fact.hits > 0, distance=fact.distance)
    return replace(with_unit(state, fact.unit, shell_at=fact.at), burst=burst)


def _tested(state: SkirmishState, fact: facts.MoraleTested | facts.RallyTried) -> SkirmishState:
    standing_to = get(state.units, fact.unit).standing_to and fact.nerve == "steady"
    return with_unit(state, fact.unit, nerve=fact.nerve, standing_to=standing_to)


def _turn_ended(state: SkirmishState, fact: facts.TurnEnded) -> SkirmishState:
    units = tuple([replace(unit, activated=False, fought=()) for unit in state.units])
    return replace(state, turns_played=fact.turn, units=units)


def _amended(state: SkirmishState, fact: facts.UnitAmended) -> SkirmishState:
    state = with_unit(state, fact.unit, **{key: getattr(fact, key) for key in facts.AMENDED})
    return _with_passengers(state, fact.unit)


_EFFECTS: dict[type[Fact], Callable[[SkirmishState, Any], SkirmishState]] = {
    facts.TieRolled: lambda state, fact: replace(state, loses_ties=fact.loser),
    facts.InitiativeModified: lambda state, fact: with_unit(state, fact.unit, initiative_bonus=fact.bonus),
    facts.UnitActivated: _activated,
    facts.ActivationEnded: lambda state, fact: replace(state, active=None, overwatch_due=False),
    facts.StoodTo: lambda state, fact: with_unit(state, fact.unit, standing_to=True),
    facts.UnitMoved: _moved,
    facts.OverwatchCalled: lambda state, fact: replace(state, overwatch_due=True),
    facts.OverwatchAnswered: lambda state, fact: replace(state, overwatch_due=False),
    facts.GrenadeThrown: lambda state, fact: with_unit(state, fact.unit, grenades=fact.left),
    facts.VolleyFired: _fired,
    facts.MeleeFought: _fought,
    facts.BurstStruck: _hit,
    facts.ShellLanded: _landed,
    facts.BurstCleared: lambda state, fact: replace(state, burst=None),
    facts.CasualtiesRemoved: lambda state, fact: with_unit(state, fact.unit, figures=fact.left, casualties=0),
    facts.OfficerRisked: lambda state, fact: with_unit(state, fact.unit, officer_alive=not fact.killed),
    facts.MoraleTested: _tested,
    facts.RallyTried: _tested,
    facts.TurnEnded: _turn_ended,
    facts.UnitAmended: _amended,
    facts.UnitLeft: lambda state, fact: with_unit(state, fact.unit, left=True, objective=None),
    facts.Embarked: _embarked,
    facts.Disembarked: lambda state, fact: with_unit(state, fact.unit, aboard=None),
    facts.BailedOut: _bailed_out,
}
evolve = evolving(_EFFECTS | objectives.STEPS | arrivals.STEPS | club.STEPS)
