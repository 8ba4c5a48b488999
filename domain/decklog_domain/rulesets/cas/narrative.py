"""Orders and facts as sentences."""

from decklog_domain.kit import arrivals, objectives
from decklog_domain.kit.facts import Fact, Order
from decklog_domain.kit.names import Names
from decklog_domain.kit.wording import capitalised, listed, shown
from decklog_domain.rulesets.cas import facts
from decklog_domain.rulesets.cas.orders import Attack, Helm, MoveClockOn, Plot
from decklog_domain.rulesets.cas.terms import DEPTHS, Depth, counted, helm_order, yards

_CAUSES = {
    "hits": "{ship} takes {points}",
    "critical": "It costs {ship} {points} more",
    "magazine": "The magazine detonates, costing {ship} {points}",
    "warhead": "A warhead detonates, costing {ship} {points}",
    "fire": "Fire costs {ship} {points}",
    "flooding": "Flooding costs {ship} {points}",
}
_FATES = {
    "sunk": "sinks",
    "blown_up": "blows up",
    "capsized": "capsizes",
    "abandoned": "is abandoned to the flames",
    "crushed": "is crushed as her hull collapses",
    "lost_with_all_hands": "is too deep to surface, and is lost with all hands",
}
_OUTCOMES = {
    "effective": "",
    "not_penetrated": ", but the armour keeps it out",
    "nothing_there": ", but there is nothing there to lose",
}
_AIMING = ("cas.attack.roll", "cas.attack.reports", "cas.attack.worked-out")
_DANGERS = {"fire": ", a conflagration", "flooding": ", enough to capsize her"}


def _why(fact: Fact) -> str:
    return f" ({', '.join(map(str, fact.explain))})" if fact.explain else ""


def _going_to(depth: Depth, from_depth: Depth) -> str:
    if depth == "surface":
        return "surfaces"
    return f"{'dives' if DEPTHS.index(depth) > DEPTHS.index(from_depth) else 'rises'} to {depth} depth"


def _helm(helm: Helm, names: Names) -> str:
    turn = f", {helm_order(helm.turn)}" if helm.turn else ""
    depth = ", on the surface" if helm.depth == "surface" else f", {helm.depth} depth" if helm.depth else ""
    return f"{names[helm.unit]} {counted(helm.speed, 'knot')}{turn}{depth}"


def _order(order: Order, names: Names) -> str:
    match order:
        case Plot():
            helms = "; ".join(_helm(helm, names) for helm in order.ships)
            return f"Plot: {helms}." if helms else f"{names.giver} plots for all its ships to carry on."
        case MoveClockOn():
            return "Move the clock on to the Intermediate Turn."
    assert isinstance(order, Attack)
    pairs = dict.fromkeys(f"{names[use.unit]} on {names[use.target]}" for use in (*order.attacks, *order.worked_out))
    return f"Attack: {'; '.join(pairs)}." if pairs else f"{names.giver} holds its fire."


def _moved(fact: facts.Moved, ship: str) -> str:
    deeds = [f"turns {helm_order(fact.turn)}"] if fact.turn else []
    course = f" on {fact.heading:03}°" if fact.track else ""
    deeds.append(
        f"makes {counted(fact.speed, 'knot')}{course}" if fact.speed else "stops" if fact.turn else "lies stopped"
    )
    if fact.depth != fact.from_depth:
        deeds.append(_going_to(fact.depth, fact.from_depth))
    short = f", but is brought up short by {fact.stopped_by}" if fact.stopped_by else ""
    return f"{ship} {listed(deeds)}{', in a minefield' if fact.in_minefield else ''}{short}."


def _located(fact: facts.BoatLocated, names: Names) -> str:
    return {
        "sonar": f"{names[fact.finder] if fact.finder else 'A hidden boat'} finds {fact.name} by sonar.",
        "attack": f"{fact.name} gives herself away by attacking.",
        "surfacing": f"{fact.name} is sighted on the surface.",
        "damage": f"{fact.name} is in too much trouble to stay hidden.",
    }[fact.by]


def _fall_of_shot(fact: facts.Fired | facts.TorpedoesArrived) -> str:
    aiming = [str(reason) for reason in fact.explain if reason.rule in _AIMING or reason.value is not None]
    after = [text for reason in fact.explain if (text := str(reason)) not in aiming]
    roll = f"needs {fact.needs} or less ({', '.join(aiming)}) and rolls {shown(fact.faces)}"
    damage = sum(hit.damage for hit in fact.struck)
    result = f"{counted(len(fact.struck), 'hit')} for {damage}" if fact.struck else "no hit"
    return f"{roll if fact.faces else 'as worked out at the table'}: {result}{''.join(f'; {text}' for text in after)}."


def _fired(fact: facts.Fired, names: Names) -> str:
    at = "" if fact.distance is None else f" at {yards(fact.distance)}"
    return f"{names[fact.unit]} attacks {names[fact.target]} with her {fact.weapon_name}{at}, {_fall_of_shot(fact)}"


def _torpedoes(fact: facts.TorpedoesLaunched | facts.TorpedoesArrived | facts.TorpedoesSpent, names: Names) -> str:
    ship, target = fact.spread.name, names[fact.spread.target]
    if isinstance(fact, facts.TorpedoesLaunched):
        return f"{ship} launches from her {fact.weapon_name} at {target}, {yards(fact.spread.distance)} away."
    if isinstance(fact, facts.TorpedoesArrived):
        return f"The spread from {ship} reaches {target} after {yards(fact.distance)}, {_fall_of_shot(fact)}"
    return f"The spread from {ship} is spent{_why(fact)}."


def _fought(fact: facts.HazardsFought, ship: str) -> str:
    results = [
        f"{before} rolls {face} and {'stays' if after == before else 'is now'} {after}"
        for before, face, after in zip(fact.before, fact.faces, fact.after, strict=True)
    ]
    danger = f" That leaves {fact.percent}%{_DANGERS[fact.hazard]}." if fact.out_of_hand else ""
    what = "fires" if fact.hazard == "fire" else "flooding"
    return f"{ship} fights her {what}{_why(fact)}: {'; '.join(results)}.{danger}"


def _damage(fact: Fact, ship: str) -> str:
    match fact:
        case facts.MinefieldCrossed():
            result = f"she strikes one, for {fact.struck[0].damage}" if fact.struck else "she is clear"
            return f"{ship} runs a {fact.chance}% risk of mines and rolls {fact.face}: {result}."
        case facts.Damaged():
            cost = _CAUSES[fact.cause].format(ship=ship, points=counted(fact.points, "point"))
            return f"{cost}, which leaves {fact.left or 'none'}."
        case facts.CriticalsCounted():
            return f"{ship} rolls {fact.face} for criticals{_why(fact)}: {fact.count or 'none'}."
        case facts.CriticalRolled():
            table = fact.table.replace("_", " ")
            return f"{ship} rolls {fact.total} on the {table} table: {fact.name}{_OUTCOMES[fact.outcome]}."
        case facts.Impaired():
            lasting = "" if fact.turns is None else f" for {counted(fact.turns, 'turn')}"
            return f"{ship} has {fact.what}{lasting}."
        case facts.Recovered():
            return f"{ship} {fact.what}." if fact.what else ""
        case facts.MagazineChecked():
            outcome = "is set off" if fact.detonates else "holds"
            return f"{ship} rolls {fact.face} for that mount's magazine, which {outcome}."
        case facts.HazardStarted():
            what = (
                f"A {fact.severity} fire breaks out"
                if fact.hazard == "fire"
                else f"{fact.severity.title()} flooding begins"
            )
            return f"{what} in {ship}: {fact.percent}% in all{_DANGERS[fact.hazard] if fact.out_of_hand else ''}."
        case facts.HazardsFought():
            return _fought(fact, ship)
        case facts.CapsizeChecked():
            upright = ": she stays upright" if fact.face > fact.chance else ""
            return f"{ship} has a {fact.chance}% chance of capsizing and rolls {fact.face}{upright}."
        case facts.ShipLost():
            return f"{ship} {_FATES[fact.fate]}."
    return _below(fact, ship)


def _below(fact: Fact, ship: str) -> str:
    match fact:
        case facts.BatteryDamaged():
            cells = f"{fact.charged} points charged and {fact.depleted} depleted"
            return f"{ship} loses {fact.percent}% of her battery, which leaves {cells}."
        case facts.HullTested():
            holds = ": it holds" if min(fact.faces) > fact.chance else ""
            risk = f"a {fact.chance}% chance of collapse for each zone too deep"
            return f"{ship}'s hull has {risk}, and rolls {shown(fact.faces)}{holds}."
        case facts.PlanesChecked():
            keeps = ": she keeps it" if fact.face > fact.chance else ""
            return f"{ship} has a {fact.chance}% chance of losing her depth and rolls {fact.face}{keeps}."
        case facts.DepthForced() if fact.depth == fact.from_depth:
            return (
                f"{ship} stays at {fact.depth} depth." if fact.depth != "surface" else f"{ship} stays on the surface."
            )
        case facts.DepthForced():
            return f"Out of control, {ship} {_going_to(fact.depth, fact.from_depth)}."
    return ""


def describe(event: Order | Fact, names: Names) -> str:
    match event:
        case Order():
            return _order(event, names)
        case facts.PlotSealed():
            return f"{names[event.side]} has plotted."
        case facts.PlotsRevealed():
            return "The plots are revealed."
        case facts.Moved():
            return _moved(event, names[event.unit])
        case facts.BoatLocated():
            return _located(event, names)
        case facts.ContactLost():
            return f"No sonar holds {event.name}, and contact with her is lost."
        case facts.ShipLeft():
            return f"{names[event.unit]} leaves the action to the {event.edge}."
        case objectives.ObjectiveAchieved() | objectives.AreasDeclared():
            return objectives.describe(event, names)
        case arrivals.UnitArrived():
            return arrivals.describe(event, names)
        case facts.Fired():
            return _fired(event, names)
        case facts.TorpedoesLaunched() | facts.TorpedoesArrived() | facts.TorpedoesSpent():
            return _torpedoes(event, names)
        case facts.Collided():
            closing = f"closing at {counted(event.closing_speed, 'knot')}"
            return (
                f"{names[event.unit]} collides with {names[event.other]}, {closing}: a hit for {event.struck.damage}."
            )
        case facts.StruggleWentOn(number=1):
            return f"The action is over, but the fight to save {names[event.unit]} goes on."
        case facts.ClockRequested():
            return f"{names[event.side]} asks for the clock to be moved on."
        case facts.ClockAdvanced() if event.intermediate:
            agreed = f"By agreement {event.turns} Tactical Turns go by. " if event.turns > 1 else ""
            return f"{agreed}It is an Intermediate Turn, {event.minutes} minutes into the action."
        case facts.ShipAmended():
            condition = "is lost" if event.fate else f"is afloat with {counted(event.damage, 'point')} of damage"
            return f"As amended, {names[event.unit]} {condition}."
    unit = getattr(event, "unit", None)
    text = _damage(event, names[unit]) if unit else ""
    return capitalised(text)
