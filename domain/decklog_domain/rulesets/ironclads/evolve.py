"""How each fact changes the position."""

from collections.abc import Callable
from typing import Any

from msgspec.structs import replace

from decklog_domain.kit.facts import Fact
from decklog_domain.kit.state import evolving, get, swap, unchanged, with_unit
from decklog_domain.rulesets.fleet_action import evolve as shared
from decklog_domain.rulesets.fleet_action.facts import CrewDepleted, ShipMoved
from decklog_domain.rulesets.ironclads import facts
from decklog_domain.rulesets.ironclads.state import IroncladState


def _ship_moved(state: IroncladState, fact: ShipMoved) -> IroncladState:
    ship = get(state.units, fact.unit)
    if ship.stopped_short or ship.over_mines or ship.forced_passage:
        state = with_unit(state, ship.id, stopped_short=False, over_mines=False, forced_passage=False)
    return shared.ship_moved(state, fact)


def _stopped_short(state: IroncladState, fact: facts.StoppedShort) -> IroncladState:
    return with_unit(state, fact.unit, stopped_short=True, aground=fact.aground)


def _refloat_attempted(state: IroncladState, fact: facts.RefloatAttempted) -> IroncladState:
    return with_unit(state, fact.unit, aground=None) if fact.afloat else state


def _charge_tried(state: IroncladState, fact: facts.ChargeTried) -> IroncladState:
    if fact.unit is None:
        return state
    if fact.charge == "spar_torpedo":
        return with_unit(state, fact.unit, spar_rigged=False)
    battery = get(state.units, fact.unit)
    return shared.acted(state, replace(battery, mines_left=battery.mines_left - 1))


def _hull_breached(state: IroncladState, fact: facts.HullBreached) -> IroncladState:
    return replace(state, units=swap(state.units, shared.harmed(get(state.units, fact.unit), fact.damage, 0)))


def _flooding_started(state: IroncladState, fact: facts.FloodingStarted) -> IroncladState:
    return with_unit(state, fact.unit, criticals=(*get(state.units, fact.unit).criticals, fact.lasting))


def _fires_started(state: IroncladState, fact: facts.FiresStarted) -> IroncladState:
    return with_unit(state, fact.unit, fires=get(state.units, fact.unit).fires + fact.fires)


def _carried(state: IroncladState, fact: facts.CarriedDownstream) -> IroncladState:
    ends = {drift.unit: drift.to for drift in fact.drifts}
    return replace(state, units=tuple([replace(s, at=ends[s.id]) if s.id in ends else s for s in state.units]))


def _site_revealed(state: IroncladState, fact: facts.SiteRevealed) -> IroncladState:
    units = [replace(ship, over_sites=tuple([s for s in ship.over_sites if s != fact.site])) for ship in state.units]
    sown = tuple(sorted({*state.sown, fact.site})) if fact.mined else state.sown
    return replace(state, units=tuple(units), sown=sown, revealed=tuple(sorted((*state.revealed, fact.site))))


def _vessel_amended(state: IroncladState, fact: facts.VesselAmended) -> IroncladState:
    return with_unit(state, fact.unit, **{field: getattr(fact, field) for field in facts.AMENDABLE})


RIVER_STEPS: dict[type[Fact], Callable[[IroncladState, Any], IroncladState]] = {
    facts.CarriedDownstream: _carried,
    facts.MinesLaid: lambda state, fact: replace(state, sown=fact.sites),
    facts.SitesCrossed: lambda state, fact: with_unit(state, fact.unit, over_sites=fact.sites),
    facts.SiteRevealed: _site_revealed,
}
STEPS: dict[type[Fact], Callable[[IroncladState, Any], IroncladState]] = {
    **{kind: step for kind, step in shared.STEPS.items() if kind is not CrewDepleted},
    ShipMoved: _ship_moved,
    facts.StoppedShort: _stopped_short,
    facts.RefloatAttempted: _refloat_attempted,
    facts.MinesCrossed: lambda state, fact: with_unit(state, fact.unit, over_mines=True),
    facts.PassageForced: lambda state, fact: with_unit(state, fact.unit, forced_passage=True),
    facts.RamAttempted: unchanged,
    facts.ChargeTried: _charge_tried,
    facts.HullBreached: _hull_breached,
    facts.FloodingStarted: _flooding_started,
    facts.FiresStarted: _fires_started,
    facts.WheelTested: lambda state, fact: with_unit(state, fact.unit, immobilised=fact.immobilised),
    facts.VesselAmended: _vessel_amended,
    **RIVER_STEPS,
}


evolve = evolving(STEPS)
