"""This game's own orders and facts in words."""

from decklog_domain.kit.facts import Fact, Order
from decklog_domain.kit.names import Names
from decklog_domain.kit.wording import counted, listed
from decklog_domain.rulesets.fleet_action import narrative as shared
from decklog_domain.rulesets.fleet_action.narrative import bracketed, turning, volleys
from decklog_domain.rulesets.fleet_action.orders import Fire
from decklog_domain.rulesets.fleet_action.special_actions import title
from decklog_domain.rulesets.vas import facts
from decklog_domain.rulesets.vas.orders import SPOTTER, AirStrike, Fly, Move, SpecialAction


def _roll(fact: facts.SpotterFiredOn | facts.FlightFiredOn | facts.ShipBombed) -> str:
    return f"needs {fact.needs}{bracketed(f'Target {fact.rating}', *fact.explain)} and {volleys(fact.volleys)}"


def _flights(fact: facts.FlightsLaunched | facts.FlightsLanded, names: Names) -> str:
    return listed(names[flight].removeprefix(f"{names[fact.unit]} ") for flight in fact.flights)


def describe(told: Order | Fact, names: Names) -> str:
    match told:
        case Move():
            speed = f"speed {told.speed}" if told.speed else "all stop"
            return f"{names[told.unit]} rings down for {speed}{turning(told.turn, told.second_turn)}."
        case SpecialAction():
            return f"{names[told.unit]} declares {title(told.action)}."
        case Fire():
            return shared.describe(told, Names({SPOTTER: "the enemy spotter", **names}))
        case facts.SmokeLaid():
            return f"{names[told.unit]} lays smoke along its track."
        case facts.DepthChanged():
            return (
                f"{names[told.unit]} {'crash-dives' if told.crash_dive else 'dives' if told.submerged else 'surfaces'}."
            )
        case facts.Rammed():
            return f"{names[told.unit]} rams {names[told.target]}!"
        case facts.SpotterLaunched():
            stay = f"which will circle {names[told.over]} until the end of turn {told.last_turn}"
            return f"{names[told.unit]} launches a spotter, {stay}."
        case facts.SpotterFiredOn():
            outcome = "it is shot down" if told.hits else "it flies on"
            firing = f"{names[told.unit]} fires {told.weapon} at the spotter"
            return f"{firing}, {_roll(told)}: {outcome}."
        case facts.SpotterRecalled():
            return f"The spotter flying for {names[told.side]} turns for home."
        case Fly():
            return f"{names[told.unit]} is given its course." if told.speed else f"{names[told.unit]} circles."
        case AirStrike():
            return f"{names[told.unit]} is sent against {names[told.target]}."
        case facts.FlightsLaunched():
            return f"{names[told.unit]} launches {_flights(told, names)}."
        case facts.FlightsLanded():
            return f"{names[told.unit]} takes {_flights(told, names)} back on, to rearm."
        case facts.FlightMoved() if told.speed:
            course = f" on a heading of {told.heading:03}°" if told.track else ""
            return f'{names[told.unit]} flies {told.speed}"{course}.'
        case facts.FlightFiredOn():
            firing = (
                f"{names[told.unit]} {f'fires {told.weapon} at' if told.weapon else 'attacks'} {names[told.target]}"
            )
            outcome = f"{counted(told.hits, 'hit')}, and " + (
                f"its strength is {told.left}" if told.left else "it is shot down"
            )
            return f"{firing}, {_roll(told)}: {outcome if told.hits else 'it flies on'}."
        case facts.FlightAmended():
            card = f"now has a strength of {told.strength}, and is {'armed' if told.armed else 'unarmed'}"
            return f"{names[told.unit]} {card if told.strength else 'is lost'}."
        case facts.ShipBombed():
            return f"{names[told.unit]} attacks {names[told.target]}, {_roll(told)}: {counted(told.hits, 'hit')}."
        case facts.SubmarineSought():
            roll = f"needs {told.needs} and rolls {told.face}{bracketed(*told.explain)}"
            outcome = "contact!" if told.found else "nothing."
            return f"{names[told.unit]} listens for {names[told.target]}, {roll}: {outcome}"
    return shared.describe(told, names)
