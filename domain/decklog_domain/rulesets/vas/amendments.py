"""What an umpire may set besides the shared damage, fires, criticals and place: crew, and a carrier's flights."""

from collections.abc import Mapping
from typing import Any

from decklog_domain.kit.choices import Flag, Simple, Whole
from decklog_domain.kit.state import get
from decklog_domain.rulesets.fleet_action import amendments as shared
from decklog_domain.rulesets.vas.facts import FlightAmended
from decklog_domain.rulesets.vas.state import Flight, VasPlay, VasState
from decklog_domain.rulesets.vas.tables import VasSetup


def _flights(state: VasState, unit: str) -> dict[str, Flight]:
    """By the stem of their fields' names, such as `dive_bombers_2`."""
    flights = [flight for flight in state.flights if flight.carrier == unit]
    stems = [f"{kind}_{number}" for kind, number in get(state.units, unit).line.flights]
    return dict(zip(stems, flights, strict=True))


def amendable(setup: VasSetup, state: VasState, unit: str) -> tuple[Simple, ...]:
    fields = [*shared.amendable(setup, state, unit, full_crew=get(state.units, unit).line.crew)]
    for stem, flight in _flights(state, unit).items():
        full, name = setup.rules.air.of(flight.kind).strength, stem.replace("_", " ").capitalize()
        fields.append(Whole(f"{stem}_strength", f"{name} strength", 0, full, default=flight.strength))
        fields.append(Flag(f"{stem}_armed", f"{name} armed", flight.armed))
    return tuple(fields)


def amend(play: VasPlay, unit: str, changes: Mapping[str, Any]) -> None:
    """table.amendments."""
    shared.amend(play, unit, changes)
    for stem, flight in _flights(play.state, unit).items():
        now = changes.get(f"{stem}_strength", flight.strength), changes.get(f"{stem}_armed", flight.armed)
        if now != (flight.strength, flight.armed):
            why = play.setup.rules.cite("table.amendments", "amended")
            play.record(FlightAmended(flight.id, *now, explain=(why,)))
