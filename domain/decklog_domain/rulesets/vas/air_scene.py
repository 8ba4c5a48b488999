"""Flights as something to draw, and their orders as dry runs."""

from decklog_domain.kit.facts import Reason
from decklog_domain.kit.scene import Gauge, MovePreview, Piece, Preview, Sector, ShotPreview
from decklog_domain.kit.state import get
from decklog_domain.kit.wording import counted, listed
from decklog_domain.rulesets.fleet_action.narrative import bracketed, spoken
from decklog_domain.rulesets.fleet_action.reckoning import expected_hits
from decklog_domain.rulesets.fleet_action.scene import needs_in_words
from decklog_domain.rulesets.vas import air_strikes, carriers, flying
from decklog_domain.rulesets.vas.facts import FlightMoved
from decklog_domain.rulesets.vas.orders import AirStrike, Fly
from decklog_domain.rulesets.vas.state import Flight, VasShip, VasState
from decklog_domain.rulesets.vas.tables import VasSetup
from decklog_domain.table.measures import UNIT, nearest
from decklog_domain.table.point import advance


def call_sign(flight: Flight) -> str:
    """Short enough for a crowded plot: Yorktown D2."""
    return flight.name.replace(f" {spoken(flight.kind)} ", f" {flight.kind[0].upper()}")


def pieces(setup: VasSetup, state: VasState) -> list[Piece]:
    """Those in the air. Each is drawn a little to one side, so that several over one ship can all be seen."""
    found = []
    for n, flight in enumerate(state.flights):
        if not flight.flying:
            continue
        table = setup.rules.air.of(flight.kind)
        load = (f"{table.damage_dice} DD", *map(spoken, table.traits)) if table.damage_dice else ()
        shared = any(other.at == flight.at and other is not flight for other in state.named)
        found.append(
            Piece(
                id=flight.id,
                name=call_sign(flight),
                side=flight.side,
                shape="aircraft",
                at=advance(flight.at, 137 * n, setup.width * 20) if flight.at and shared else flight.at,
                heading=flight.heading,
                length=setup.width * 15,
                status="" if flight.armed else "must land to rearm",
                gauges=(Gauge("Strength", flight.strength, table.strength),),
                stats=(
                    spoken(flight.kind).capitalize(),
                    f"Speed {table.speed}",
                    f"Target {setup.rules.air.target}+",
                    *load,
                ),
                sectors=(Sector("Attack", 0, 360, table.speed * UNIT),) * flight.armed,
            )
        )
    return found


def hangar(state: VasState, carrier: VasShip) -> list[str]:
    """For its card."""
    aboard = [
        flight.name.removeprefix(f"{carrier.name} ")
        for flight in carriers.air_group(state, carrier)
        if not flight.aloft
    ]
    return [f"Aboard: {listed(aboard or ['no flights'])}"] * bool(carrier.line.flights)


def _move(run: FlightMoved) -> tuple[MovePreview, ...]:
    return (MovePreview(run.unit, run.track, run.track[-1] if run.track else None, run.heading),)


def fly_preview(setup: VasSetup, state: VasState, order: Fly) -> Preview:
    return Preview(moves=_move(flying.plot(setup, get(state.flights, order.unit), order)))


def strike_preview(setup: VasSetup, state: VasState, side: str, order: AirStrike) -> Preview:
    rules, raid = setup.rules, air_strikes.declare(setup, state, side, order)
    flight, target, notes = raid.flight, raid.target, []
    defenders = [each.name for each in raid.fighters] + [f"the AA of {ship.name}" for ship, _, _ in raid.flak]
    if defenders:
        notes.append(f"{flight.name} will be fired on by {listed(dict.fromkeys(defenders))}.")
    if isinstance(target, Flight):
        needs, modifiers, again = air_strikes.fighter_needs(rules), tuple[Reason, ...](), False
    else:
        (needs, modifiers), again = air_strikes.bombing_needs(rules, state, flight, target), target.action == "evasive"
        bonuses = bracketed(*air_strikes.damage_modifiers(rules, state, flight, target))
        dice = f"{rules.air.of(flight.kind).damage_dice} DD{bonuses}"
        notes.append(f"Each hit rolls {dice} against armour {target.line.armour}.")
    dice = counted(flight.strength, "die", "dice") + " at most" * bool(defenders)
    text = f"{flight.name} on {target.name}, with {dice}: {needs_in_words(rules, needs)}{bracketed(*modifiers)}"
    expected = nearest(1000 * expected_hits(rules, flight.strength, needs, False, again))
    shot = ShotPreview(flight.id, flight.kind, target.id, needs, text, modifiers, expected)
    return Preview(moves=_move(raid.run), shots=(shot,), notes=tuple(notes))
