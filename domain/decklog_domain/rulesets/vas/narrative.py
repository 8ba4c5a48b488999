"""This game's own orders and facts in words."""

from decklog_domain.kit.facts import Fact, Order
from decklog_domain.kit.names import Names
from decklog_domain.rulesets.fleet_action import narrative as shared
from decklog_domain.rulesets.fleet_action.narrative import bracketed, volleys
from decklog_domain.rulesets.fleet_action.orders import Fire
from decklog_domain.rulesets.vas import facts
from decklog_domain.rulesets.vas.orders import SPOTTER, Move, SpecialAction
from decklog_domain.rulesets.vas.special_actions import title


def _attempt(fact: facts.SpecialActionAttempted, name: str) -> str:
    if fact.face is None:
        return f"With Command {fact.command}, {name} carries out {title(fact.action)} without a roll."
    roll = f"{name} needs {fact.needs} for {title(fact.action)} and rolls {fact.face} + Command {fact.command}"
    return f"{roll}: {'success' if fact.succeeded else 'it fails'}."


def describe(told: Order | Fact, names: Names) -> str:
    match told:
        case Move():
            return f"{names[told.unit]} rings down for {f'speed {told.speed}' if told.speed else 'all stop'}."
        case SpecialAction():
            return f"{names[told.unit]} declares {title(told.action)}."
        case Fire():
            return shared.describe(told, Names({SPOTTER: "the enemy spotter", **names}))
        case facts.SpecialActionAttempted():
            return _attempt(told, names[told.unit])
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
            needs = f"needs {told.needs}{bracketed(f'Target {told.rating}', *told.explain)}"
            outcome = "it is shot down" if told.hits else "it flies on"
            firing = f"{names[told.unit]} fires {told.weapon} at the spotter"
            return f"{firing}, {needs} and {volleys(told.volleys)}: {outcome}."
        case facts.SpotterRecalled():
            return f"The spotter flying for {names[told.side]} turns for home."
        case facts.SubmarineSought():
            roll = f"needs {told.needs} and rolls {told.face}{bracketed(*told.explain)}"
            outcome = "contact!" if told.found else "nothing."
            return f"{names[told.unit]} listens for {names[told.target]}, {roll}: {outcome}"
    return shared.describe(told, names)
