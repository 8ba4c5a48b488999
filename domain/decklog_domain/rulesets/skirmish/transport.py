"""Squads that ride in vehicles."""

from decklog_domain.errors import IllegalOrder
from decklog_domain.kit.facts import Reason
from decklog_domain.kit.state import find, get
from decklog_domain.kit.wording import counted
from decklog_domain.rulesets.skirmish.activation import activate, end_activation
from decklog_domain.rulesets.skirmish.facts import BailedOut, Embarked
from decklog_domain.rulesets.skirmish.fire_table import Attack, roll_casualties
from decklog_domain.rulesets.skirmish.measuring import POSITIONS
from decklog_domain.rulesets.skirmish.orders import Embark
from decklog_domain.rulesets.skirmish.state import Skirmish, SkirmishState, Squad
from decklog_domain.rulesets.skirmish.tables import SkirmishSetup
from decklog_domain.rulesets.skirmish.wording import inches
from decklog_domain.table.measures import UNIT, Distance
from decklog_domain.table.point import distance

RULE = "skirmish.vehicles.transport"


def _hindrance(setup: SkirmishSetup, state: SkirmishState, unit: Squad, transport: Squad, gap: Distance) -> str | None:
    """skirmish.vehicles.transport: why that squad can't board that vehicle, if it can't."""
    if unit.line.vehicle or unit.nerve != "steady":
        return f"{unit.name} is {'a vehicle' if unit.line.vehicle else unit.nerve}, and may not board a transport."
    if not transport.line.seats or not setup.rules.transport:
        return f"{transport.name} is no transport."
    if riders := state.passengers_of(transport):
        return f"{transport.name} is carrying {riders[0].name}."
    if unit.figures > transport.line.seats:
        return f"{transport.name} has {counted(transport.line.seats, 'seat')}, and {unit.name} needs {unit.figures}."
    if gap > (within := setup.rules.transport.within * UNIT):
        return f"{unit.name} must be within {inches(within)} of {transport.name} to board, not {inches(gap)}."
    return None


def transports_for(setup: SkirmishSetup, state: SkirmishState, unit: Squad) -> list[Squad]:
    """Those that it could board now, as far as Decklog can tell."""
    own = [each for each in state.units if each.line.seats and each.side == unit.side and each.in_action]
    gaps = [(each, distance(unit.place, each.place) if setup.tracked else 0) for each in own]
    return [each for each, gap in gaps if not unit.aboard and not _hindrance(setup, state, unit, each, gap)]


def embark(play: Skirmish, unit: Squad, order: Embark) -> None:
    transport = find(play.state.units, order.target)
    if transport is None or transport.side != unit.side or not transport.in_action:
        raise IllegalOrder(RULE, f"`{order.target}` is not a unit of yours in action.")
    if play.setup.tracked and order.distance is not None:
        raise IllegalOrder(POSITIONS, "Decklog tracks the positions in this game: leave the measurements out.")
    gap = distance(unit.place, transport.place) if play.setup.tracked else order.distance
    if gap is None or gap < 0:
        raise IllegalOrder(POSITIONS, f"Measure from {unit.name} to {transport.name}, and give the `distance`.")
    if why := _hindrance(play.setup, play.state, unit, transport, gap):
        raise IllegalOrder(RULE, why)
    activate(play, unit)
    play.record(Embarked(unit.id, transport.id))
    end_activation(play)


def check_on_foot(state: SkirmishState, unit: Squad) -> None:
    if unit.aboard:
        transport = get(state.units, unit.aboard)
        raise IllegalOrder(RULE, f"{unit.name} is aboard {transport.name}. It may only stay there, or move to get off.")


def bail_out(play: Skirmish) -> None:
    """skirmish.vehicles.bailing-out: from each transport that is knocked out or has routed."""
    rules = play.setup.rules
    for unit in play.state.units:
        if unit.aboard and unit.in_action and not get(play.state.units, unit.aboard).in_action:
            attack = Attack(rules.transport.wreck_firers if rules.transport else 0, ())
            face, lost = roll_casualties(rules, play.dice, f"{unit.id}/bail-out", attack)
            why = Reason("skirmish.vehicles.bailing-out", "its transport is lost")
            play.record(BailedOut(unit.id, unit.aboard, face, lost, explain=(why,)))
