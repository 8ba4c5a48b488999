"""The shared orders and facts in words."""

from collections.abc import Sequence
from itertools import pairwise

from decklog_domain.kit import arrivals, objectives
from decklog_domain.kit.facts import Fact, Order, Reason
from decklog_domain.kit.names import Names
from decklog_domain.kit.wording import counted, listed, shown
from decklog_domain.rulesets.fleet_action import facts, orders
from decklog_domain.rulesets.fleet_action.special_actions import title
from decklog_domain.rulesets.fleet_action.state import Critical, Status
from decklog_domain.table.measures import UNIT, in_units, nearest
from decklog_domain.table.point import distance

PHASES = {
    "initiative": "Initiative",
    "first_move": "Initiative",
    "movement": "Movement",
    "air": "Air",
    "mines": "Mines",
    "attack": "Attack",
    "damage_control": "Damage Control",
}
_LOST: dict[Status, str] = {
    "adrift": "is left adrift, a hulk",
    "sunk": "sinks",
    "exploded": "blows up",
    "silenced": "is silenced",
    "withdrawn": "leaves the table",
}


def spoken(word: str) -> str:
    return word.replace("_", " ")


def signed(value: int) -> str:
    return f"{value:+}".replace("-", "−")


def bracketed(*parts: str | Reason) -> str:
    return f" ({', '.join(map(str, parts))})" if parts else ""


def owner(name: str) -> str:
    return f"{name}'" if name.endswith("s") else f"{name}'s"


def helm(degrees: int) -> str:
    return f"{abs(degrees)}° to {'starboard' if degrees > 0 else 'port'}"


def turning(*turns: int) -> str:
    made = [helm(turn) for turn in turns if turn]
    return f", turning {' and then '.join(made)}" if made else ""


def _cost(damage: int, crew: int) -> list[str]:
    return [f"{amount} {what}" for amount, what in ((damage, "damage"), (crew, "crew")) if amount]


def _lasting(critical: Critical, weapon: str | None) -> list[str]:
    effects = (
        (critical.speed, f"Speed {signed(critical.speed)}"),
        (critical.to_hit, f"{signed(critical.to_hit)} to hit"),
        (critical.secondary_dice, f"{signed(critical.secondary_dice)} AD on secondary and AA weapons"),
        (critical.flooding, f"flooding for {critical.flooding} damage a turn"),
        (critical.no_turns, "no turns"),
        (critical.no_special_actions, "no special actions"),
        (critical.no_flights, "no launching or landing"),
        (weapon, f"{weapon} out of action"),
        (critical.permanent, "beyond repair"),
    )
    return [text for present, text in effects if present]


def critical_card(critical: Critical) -> str:
    return f"{spoken(critical.name)}: {listed(_lasting(critical, critical.weapon))}"


def volleys(thrown: Sequence[facts.Volley]) -> str:
    opening = {"attack": "rolls", "misses": "then its misses again,", "hits": "then its hits again,"}
    return "; ".join(
        f"{opening[volley.dice]} {shown(volley.faces)}"
        + (f", and {shown(volley.past_six)} to follow up" if volley.past_six else "")
        for volley in thrown
    )


def _initiative(fact: facts.InitiativeRolled, names: Names) -> str:
    rolls = ", ".join(
        f"{names[roll.side]} {roll.total}{bracketed(' + '.join(map(str, roll.faces)), *roll.modifiers)}"
        for roll in fact.rolls
    )
    return f"{rolls}: " + (f"the initiative goes to {names[fact.winner]}." if fact.winner else "a tie, rolled again.")


def _attempt(fact: facts.SpecialActionAttempted, name: str) -> str:
    if fact.face is None:
        return f"With Command {fact.command}, {name} carries out {title(fact.action)} without a roll."
    roll = f"{name} needs {fact.needs} for {title(fact.action)} and rolls {fact.face} + Command {fact.command}"
    return f"{roll}: {'success' if fact.succeeded else 'it fails'}."


def _part_run(fact: facts.ShipMoved) -> str:
    """How far a move got, if it was cut short. To a tenth of an inch, which hides the rounding of its corners."""
    tenths = nearest(sum([distance(a, b) for a, b in pairwise(fact.track)]), UNIT // 10)
    return f'{in_units(tenths * UNIT // 10)}" of its ' if fact.track and tenths < 10 * abs(fact.speed) else ""


def _move(fact: facts.ShipMoved, name: str) -> str:
    run = f'makes {_part_run(fact)}{abs(fact.speed)}"{" astern" * (fact.speed < 0)}' if fact.speed else "lies stopped"
    if turns := turning(*fact.turns):
        return f"{name} {run}{turns}, and now heads {fact.heading:03}°."
    return f"{name} {run}{f' on a heading of {fact.heading:03}°' if fact.track and fact.speed else ''}."


def _damage(fact: facts.DamageRolled, name: str) -> str:
    dice = f"Damage {'dice' if fact.faces[1:] else 'die'} {shown(fact.faces)}{bracketed(*fact.explain)}"
    hits = [counted(n, f"{kind} hit") for n, kind in ((fact.glancing, "glancing"), (fact.solid, "solid")) if n]
    text = f"{dice} against {owner(name)} armour of {fact.armour}: {listed(hits or ['no effect'])}"
    if cost := _cost(fact.damage, fact.crew):
        text += f", for {listed(cost)}"
    if fact.checks:
        text += f". Checking for criticals with {shown(fact.checks)}: {fact.criticals or 'none'}"
    return f"{text}."


def _critical(fact: facts.CriticalHit, name: str) -> str:
    effects = _cost(fact.damage, fact.crew) + ([counted(fact.fires, "fire")] if fact.fires else [])
    effects += _lasting(fact.lasting, fact.weapon) if fact.lasting else []
    told = f"Critical hit on {name}, a roll of {fact.roll}: {spoken(fact.name)}!"
    return f"{told} The result: {listed(effects)}." if effects else told


def crippled(fact: facts.ShipCrippled, name: str, mounts: str = "turrets") -> str:
    told = f"{name} is crippled{bracketed(*fact.explain)}."
    if not fact.faces:
        return told
    return f"{told} Its {mounts} roll {shown(fact.faces)}, and it loses {listed(fact.weapons or ['none'])}."


def _lost(fact: facts.ShipLost, name: str) -> str:
    if fact.roll is not None:
        return f"{name} has no damage points left, rolls {fact.roll} and {_LOST[fact.status]}."
    why = () if fact.status == "withdrawn" else [spoken(reason.text) for reason in fact.explain]
    return f"{name} {_LOST[fact.status]}{bracketed(*why)}."


def _repair(fact: facts.RepairAttempted, name: str) -> str:
    roll = f"needs {fact.needs} and rolls {fact.face} + Command {fact.command}"
    if fact.critical is None:
        return f"{name} fights a fire, {roll}: {'it is put out' if fact.repaired else 'it burns on'}."
    return f"{name} works on its {spoken(fact.name)}, {roll}: {'repaired' if fact.repaired else 'no success'}."


def _amended(fact: facts.ShipAmended, name: str) -> str:
    card = [counted(fact.damage_left, "damage point")] + [f"{fact.crew_left} crew"] * (fact.crew_left is not None)
    card += [counted(fact.fires, "fire"), counted(len(fact.criticals), "critical")]
    status = "crippled" if fact.crippled and fact.status == "in_action" else spoken(fact.status)
    return f"{name} is now {status}, with {listed(card)}."


def describe(told: Order | Fact, names: Names) -> str:
    match told:
        case orders.RollInitiative():
            return "The sides roll for the initiative."
        case orders.ChooseFirstMover():
            return f"The first move is given to {names[told.side]}."
        case orders.Fire():
            targets = dict.fromkeys(names[salvo.target] for salvo in told.salvos)
            return f"{names[told.unit]} engages {listed(targets or ['nothing'])}."
        case orders.Repair():
            return f"{names[told.unit]} calls away its damage control parties."
        case orders.Pass():
            return f"{names[told.unit]} passes." if told.unit else f"{names.giver} passes with all its remaining ships."
        case facts.InitiativeRolled():
            return _initiative(told, names)
        case facts.PhaseBegan() if told.phase != "mines":
            return f"The {PHASES[told.phase]} Phase begins."
        case facts.SpecialActionAttempted():
            return _attempt(told, names[told.unit])
        case facts.ShipMoved():
            return _move(told, names[told.unit])
        case facts.ShipsPassed() if told.ships:
            what = "No shot is fired" if told.phase == "attack" else "No repair is attempted"
            return f"{what} by {listed(names[ship] for ship in told.ships)}."
        case facts.WeaponFired():
            needs = f"needs {told.needs}{bracketed(f'Target {told.rating}', *told.explain)}"
            firing = f"{names[told.unit]} fires {told.weapon} at {names[told.target]}"
            return f"{firing}, {needs} and {volleys(told.volleys)}: {counted(told.hits, 'hit')}."
        case facts.DamageRolled():
            return _damage(told, names[told.unit])
        case facts.CriticalHit():
            return _critical(told, names[told.unit])
        case facts.ShipCrippled():
            return crippled(told, names[told.unit])
        case facts.CrewDepleted():
            return f"{names[told.unit]} is down to a skeleton crew."
        case facts.ShipLost():
            return _lost(told, names[told.unit])
        case facts.BlastFelt():
            return f"{names[told.unit]} is caught in the blast from {names[told.source]}."
        case facts.RepairAttempted():
            return _repair(told, names[told.unit])
        case facts.DamageSpread():
            causes = [counted(told.fires, "fire")] * (told.fires > 0) + ["flooding"] * (told.flooding > 0)
            return (
                f"{names[told.unit]} loses {listed(_cost(told.damage, told.crew) or ['nothing'])} to {listed(causes)}."
            )
        case facts.TurnEnded():
            return f"Turn {told.turn} ends."
        case facts.ShipAmended():
            return _amended(told, names[told.unit])
        case objectives.ObjectiveAchieved() | objectives.AreasDeclared():
            return objectives.describe(told, names)
        case arrivals.UnitArrived():
            return arrivals.describe(told, names)
    return ""
