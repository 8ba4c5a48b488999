"""Applying facts to the position."""

from collections.abc import Callable
from typing import Any

from msgspec.structs import replace

from decklog_domain.kit import arrivals, club, objectives
from decklog_domain.kit.state import evolving, get, swap, unchanged, with_unit
from decklog_domain.rulesets.cruel_seas import facts
from decklog_domain.rulesets.cruel_seas.state import Beam, Sea, Swimmer


def _torpedo_die_drawn(sea: Sea, fact: facts.TorpedoDieDrawn) -> Sea:
    due = tuple([replace(torpedo, due=True) for torpedo in sea.torpedoes])
    return replace(sea, torpedo_die_drawn=True, torpedoes=due, phase="torpedoes" if due else "draw")


def _moved(sea: Sea, fact: facts.Moved) -> Sea:
    start, end = (fact.track[0], fact.track[-1]) if fact.track else (None, None)
    craft = replace(
        get(sea.units, fact.unit),
        came_from=start,
        at=end,
        heading=fact.heading,
        speed=fact.speed,
        turned=fact.turned,
        bridge_hit=False,
    )
    lit = tuple(sorted({*sea.lit, fact.unit} if fact.lit else {*sea.lit} - {fact.unit}))
    return replace(sea, units=swap(sea.units, craft), phase="action", active=fact.unit, lit=lit)


def _ranges_measured(sea: Sea, fact: facts.RangesMeasured) -> Sea:
    latest = {(gap.first, gap.second): gap for gap in (*sea.gaps, *fact.gaps)}
    return replace(sea, gaps=tuple(sorted(latest.values())))


def _starshell_burst(sea: Sea, fact: facts.StarshellBurst) -> Sea:
    sea = replace(sea, starshells=(*sea.starshells, fact.at), lit=tuple(sorted({*sea.lit, *fact.lit})))
    return with_unit(sea, fact.unit, fired=True)


def _beam_lost(sea: Sea, fact: facts.BeamLost) -> Sea:
    return replace(sea, beams=tuple([replace(b, holds=False) if b.unit == fact.unit else b for b in sea.beams]))


def _bomb_dropped(sea: Sea, fact: facts.BombDropped) -> Sea:
    return with_unit(with_unit(sea, fact.target, under_fire=True), fact.unit, bombs=get(sea.units, fact.unit).bombs - 1)


def _torpedo_launched(sea: Sea, fact: facts.TorpedoLaunched) -> Sea:
    craft = get(sea.units, fact.unit)
    craft = replace(craft, loaded=craft.loaded - 1, launched=craft.launched + 1, fired=True)
    torpedoes = tuple(sorted((*sea.torpedoes, fact.torpedo), key=lambda torpedo: torpedo.id))
    return replace(sea, units=swap(sea.units, craft), torpedoes=torpedoes)


def _torpedo_done(sea: Sea, torpedo_id: str, ran: facts.TorpedoRan | None) -> Sea:
    """Without a run that it survived, the torpedo is taken off."""
    torpedoes = []
    for torpedo in sea.torpedoes:
        if torpedo.id != torpedo_id:
            torpedoes.append(torpedo)
        elif ran and not ran.gone:
            torpedoes.append(replace(torpedo, at=ran.at, leaving=None, due=False, runs=torpedo.runs + 1))
    more = any(torpedo.due for torpedo in torpedoes)
    return replace(sea, torpedoes=tuple(torpedoes), phase="torpedoes" if more else "draw")


def _torpedo_crossed(sea: Sea, fact: facts.TorpedoCrossed) -> Sea:
    torpedoes = [replace(t, missed=(*t.missed, fact.target)) if t.id == fact.torpedo else t for t in sea.torpedoes]
    return with_unit(replace(sea, torpedoes=tuple(torpedoes)), fact.target, under_fire=True)


def _boat_expended(sea: Sea, fact: facts.BoatExpended) -> Sea:
    swimmer = Swimmer(fact.unit, get(sea.units, fact.unit).side, fact.swimmer_at)
    sea = replace(sea, swimmers=tuple(sorted((*sea.swimmers, swimmer), key=lambda swimmer: swimmer.id)))
    return with_unit(with_unit(sea, fact.target, under_fire=True), fact.unit, status="expended", seen=True, speed=0)


def _damaged(sea: Sea, fact: facts.Damaged) -> Sea:
    craft = get(sea.units, fact.unit)
    craft = replace(craft, damage_taken=craft.damage_taken + fact.points, ever_hit=True)
    for critical in fact.criticals:
        craft = replace(
            craft,
            fires=craft.fires + critical.fires,
            troubles=(*craft.troubles, critical.trouble) if critical.trouble else craft.troubles,
            bridge_hit=craft.bridge_hit or critical.bridge,
            crew_hit=craft.crew_hit or critical.crew,
        )
    return replace(sea, units=swap(sea.units, craft))


def _boarding_tried(sea: Sea, fact: facts.BoardingTried) -> Sea:
    sea = with_unit(replace(sea, phase="action", active=fact.unit), fact.unit, bridge_hit=False)
    return with_unit(sea, fact.target, status="captured") if fact.captured else sea


def _rescued(sea: Sea, fact: facts.Rescued) -> Sea:
    swimmers = tuple([swimmer for swimmer in sea.swimmers if swimmer.id != fact.crew_of])
    return with_unit(replace(sea, swimmers=swimmers), fact.crew_of, rescued=True)


def _damage_controlled(sea: Sea, fact: facts.DamageControlled) -> Sea:
    craft = get(sea.units, fact.unit)
    if repair := fact.repair:
        troubles = craft.troubles[1:] if repair.mended else craft.troubles
        fires = craft.fires - repair.fire_out
        craft = replace(craft, repaired=craft.repaired + repair.points, fires=fires, troubles=troubles)
    return replace(sea, units=swap(sea.units, replace(craft, damage_taken=craft.damage_taken + fact.burned)))


def _reload_tested(sea: Sea, fact: facts.ReloadTested) -> Sea:
    craft = get(sea.units, fact.unit)
    return with_unit(sea, fact.unit, loaded=craft.loaded + 1, reloads=craft.reloads - 1) if fact.reloaded else sea


def _activation_ended(sea: Sea, fact: facts.ActivationEnded) -> Sea:
    units = swap(sea.units, replace(get(sea.units, fact.unit), crew_hit=False, came_from=None))
    activated = tuple(sorted((*sea.activated, fact.unit)))
    return replace(sea, units=units, activated=activated, phase="draw", drawn=None, active=None)


def _turn_ended(sea: Sea, fact: facts.TurnEnded) -> Sea:
    units = tuple([replace(craft, turned=False, fired=False, under_fire=False) for craft in sea.units])
    return Sea(
        units=units,
        turns_played=fact.turn,
        torpedoes=sea.torpedoes,
        swimmers=sea.swimmers,
        gaps=sea.gaps,
        reserves=sea.reserves,
        achieved=sea.achieved,
        engaged=sea.engaged,
    )


def _craft_amended(sea: Sea, fact: facts.CraftAmended) -> Sea:
    craft = get(sea.units, fact.unit)
    return with_unit(
        sea,
        fact.unit,
        status=fact.status,
        damage_taken=fact.damage + craft.repaired,
        fires=fact.fires,
        troubles=fact.troubles,
        bridge_hit=fact.bridge_hit,
        crew_hit=fact.crew_hit,
        line=replace(craft.line, crew=fact.crew),
        speed=fact.speed,
        at=fact.at,
        heading=fact.heading,
        rescued=craft.rescued and fact.status != "fighting",
        ever_hit=True,
    )


_APPLY: dict[type, Callable[[Sea, Any], Sea]] = {
    facts.DieDrawn: lambda sea, fact: replace(sea, phase="move", drawn=fact.side),
    facts.TorpedoDieDrawn: _torpedo_die_drawn,
    facts.DieSetAside: lambda sea, fact: replace(sea, phase="draw", drawn=None),
    facts.Moved: _moved,
    facts.MarkerMoved: unchanged,
    facts.RanAground: lambda sea, fact: with_unit(sea, fact.unit, speed=0),
    facts.Collided: lambda sea, fact: with_unit(sea, fact.unit, speed=0),
    facts.BeamLost: _beam_lost,
    facts.LeftTable: lambda sea, fact: with_unit(sea, fact.unit, status="left", left_by=fact.edge),
    facts.RangesMeasured: _ranges_measured,
    facts.Sighted: lambda sea, fact: with_unit(sea, fact.unit, seen=True),
    facts.LostFromSight: lambda sea, fact: with_unit(sea, fact.unit, seen=False),
    facts.SearchlightShone: lambda sea, fact: replace(sea, beams=(*sea.beams, Beam(fact.unit, fact.target))),
    facts.StarshellBurst: _starshell_burst,
    facts.GunFired: lambda sea, fact: with_unit(with_unit(sea, fact.unit, fired=True), fact.target, under_fire=True),
    facts.MarkerFired: unchanged,
    facts.BombDropped: _bomb_dropped,
    facts.ProjectorFired: lambda sea, fact: with_unit(sea, fact.unit, under_fire=True),
    facts.TorpedoLaunched: _torpedo_launched,
    facts.TorpedoRan: lambda sea, fact: _torpedo_done(sea, fact.torpedo, fact),
    facts.TorpedoCrossed: _torpedo_crossed,
    facts.TorpedoStruck: lambda sea, fact: with_unit(
        _torpedo_done(sea, fact.torpedo, None), fact.target, under_fire=True
    ),
    facts.MinefieldCrossed: unchanged,
    facts.BoatExpended: _boat_expended,
    facts.Damaged: _damaged,
    facts.DamageFeigned: lambda sea, fact: with_unit(sea, fact.unit, ever_hit=True),
    facts.Wrecked: lambda sea, fact: with_unit(sea, fact.unit, status="wrecked", speed=0, seen=True),
    facts.ShotDown: lambda sea, fact: with_unit(sea, fact.unit, status="shot_down", speed=0),
    facts.Scuttled: lambda sea, fact: with_unit(
        sea, fact.unit, damage_taken=get(sea.units, fact.unit).damage_taken + fact.roll
    ),
    facts.SinkingTested: lambda sea, fact: with_unit(sea, fact.unit, status="sunk") if fact.sinks else sea,
    facts.BoardingTried: _boarding_tried,
    facts.Rescued: _rescued,
    facts.DamageControlled: _damage_controlled,
    facts.ReloadTested: _reload_tested,
    facts.ActivationEnded: _activation_ended,
    facts.TurnEnded: _turn_ended,
    facts.CraftAmended: _craft_amended,
}
evolve = evolving(_APPLY | objectives.STEPS | arrivals.STEPS | club.STEPS)
