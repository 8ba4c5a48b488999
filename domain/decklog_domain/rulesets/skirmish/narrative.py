"""Orders and facts in words."""

from decklog_domain.kit import arrivals, objectives
from decklog_domain.kit.facts import Fact, Order
from decklog_domain.kit.names import Names
from decklog_domain.kit.wording import counted, roughly
from decklog_domain.rulesets.skirmish import facts, orders
from decklog_domain.rulesets.skirmish.wording import casualty_count

_GAITS = {"tactical": "creeps", "normal": "moves", "rapid": "dashes"}
_COMPASS = ("north", "north-east", "east", "south-east", "south", "south-west", "west", "north-west")


def _why(fact: Fact) -> str:
    return f" ({', '.join(map(str, fact.explain))})" if fact.explain else ""


def _about(length: int) -> str:
    return f'{roughly(length)}"'


def _order(order: Order, names: Names) -> str:
    match order:
        case orders.Move():
            way = f" of {_about(order.distance)} on {order.heading or 0:03}°" if order.distance else ""
            return f"{names[order.unit]} is ordered to make a {order.pace} move{way}."
        case orders.Fire():
            return f"{names[order.unit]} is ordered to fire at {names[order.target]}."
        case orders.Assault():
            return f"{names[order.unit]} is ordered to assault {names[order.target]}."
        case orders.Shell():
            return f"{names[order.unit]} is ordered to shell {names[order.target]}."
        case orders.Embark():
            return f"{names[order.unit]} is ordered to board {names[order.target]}."
        case orders.StandTo():
            return f"{names[order.unit]} is ordered to stand to."
        case orders.Rally():
            return f"{names[order.unit]} is ordered to rally."
        case orders.Hold():
            return f"{names[order.unit]} is ordered to hold."
        case orders.Roll(sightings=sightings) if sightings:
            return f"The move was seen by {' and '.join(names[entry.unit] for entry in sightings)}."
        case orders.Roll(caught=caught) if caught:
            return f"The burst is laid over {' and '.join(names[entry.unit] for entry in caught)}."
        case _:
            return "The dice are called for."


def _moved(fact: facts.UnitMoved, names: Names) -> str:
    if fact.distance is None:
        way = f"makes a {fact.pace} move"
    else:
        way = f"{_GAITS[fact.pace]} {_about(fact.distance)} {_COMPASS[(fact.heading + 22) // 45 % 8]}"
    return f"{names[fact.unit]} {way}{f', ending on {fact.objective_name}' if fact.objective_name else ''}."


def _table_roll(fact: facts.TableRolled, names: Names) -> str:
    unit, target, strength = names[fact.unit], names[fact.target], counted(fact.firers, "firer")
    match fact:
        case facts.VolleyFired():
            fires = "opens up from overwatch on" if fact.overwatch else "fires at"
            deed = f"{unit} {fires} {target}, {_about(fact.distance)} away, with {strength}"
        case facts.MeleeFought():
            fights = "fights back against" if fact.defending else "goes hand to hand with"
            deed = f"{unit} {fights} {target}, {fact.firers} strong"
        case _:
            deed = f"The burst catches {target}. It counts as {strength}"
    return f"{deed}{_why(fact)} and rolls {fact.face}: {casualty_count(fact.hits)}."


def _landed(fact: facts.ShellLanded, names: Names) -> str:
    rolled = ", then ".join(f"{roll} ({result})" for roll, result in zip(fact.rolls, fact.results, strict=True))
    where = f"{_about(fact.drift)} off{_why(fact)}, on a bearing of {fact.direction}°" if fact.drift else "on target"
    return f"{names[fact.unit]} shells {names[fact.target]} and rolls {rolled}: the round lands {where}."


def _tested(fact: facts.MoraleTested | facts.RallyTried, names: Names) -> str:
    if isinstance(fact, facts.RallyTried):
        aim, outcome = "to rally", "it is back on its feet" if fact.nerve == "steady" else "it stays pinned"
    elif fact.total <= fact.needs:
        aim, outcome = "for morale", "it holds" if fact.nerve == "steady" else "it holds, still pinned"
    else:
        aim, outcome = "for morale", "it is pinned" if fact.nerve == "pinned" else "it breaks, and routs from the field"
    needs = f"needs {fact.needs} or less {aim}" if fact.needs > 0 else f"can't pass its test {aim}"
    return f"{names[fact.unit]} {needs}{_why(fact)} and rolls {fact.total}: {outcome}."


def describe(event: Order | Fact, names: Names) -> str:
    match event:
        case Order():
            return _order(event, names)
        case facts.TieRolled():
            return f"The highest initiatives are tied. The die shows {event.face}: {names[event.winner]} to go first."
        case facts.UnitActivated():
            why = _why(event) if len(event.explain) > 1 else ""
            return f"{names[event.unit]} acts at initiative {event.initiative}{why}."
        case facts.StoodTo():
            return f"{names[event.unit]} stands to, and will fire at the first enemy that it sees move."
        case facts.UnitMoved():
            return _moved(event, names)
        case facts.UnitLeft():
            return f"{names[event.unit]} leaves the table to the {event.edge}."
        case facts.Embarked():
            return f"{names[event.unit]} climbs aboard {names[event.transport]}."
        case facts.Disembarked():
            return f"{names[event.unit]} gets off {names[event.transport]}."
        case facts.BailedOut():
            rolled = f"rolls {event.face}: {casualty_count(event.casualties)}"
            return f"{names[event.unit]} bails out of {names[event.transport]}, and {rolled}."
        case objectives.ObjectiveAchieved() | objectives.AreasDeclared():
            return objectives.describe(event, names)
        case arrivals.UnitArrived():
            return arrivals.describe(event, names)
        case facts.OverwatchCalled():
            return f"{names[event.side]} must say whether anyone on overwatch saw {names[event.unit]} move."
        case facts.OverwatchAnswered(sightings=0):
            return f"Nobody on overwatch had {names[event.unit]} in sight and range."
        case facts.GrenadeThrown():
            return f"{names[event.unit]} throws a grenade, and has {event.left or 'none'} left."
        case facts.TableRolled():
            return _table_roll(event, names)
        case facts.ShellLanded():
            return _landed(event, names)
        case facts.BurstCleared(caught=0):
            return "The burst catches nobody."
        case facts.CasualtiesRemoved():
            rest = f"has {event.left} left" if event.left else "has none left"
            return f"{names[event.unit]} loses {counted(event.lost, 'figure')}, and {rest}."
        case facts.OfficerRisked():
            fate = "he is killed" if event.killed else "he is unhurt"
            return (
                f"The officer of {names[event.unit]} falls on {event.falls_on} or less and rolls {event.face}: {fate}."
            )
        case facts.MoraleTested() | facts.RallyTried():
            return _tested(event, names)
        case facts.TurnEnded():
            return f"Turn {event.turn} ends."
        case facts.UnitAmended():
            return f"The umpire amends {names[event.unit]}: {', '.join(event.changes) or 'nothing changes'}."
        case _:
            return ""
