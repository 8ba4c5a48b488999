"""Orders and facts in words."""

from collections.abc import Iterable

from decklog_domain.kit import arrivals, objectives
from decklog_domain.kit.facts import Reason
from decklog_domain.kit.names import Names
from decklog_domain.kit.wording import capitalised, listed, shown
from decklog_domain.rulesets.cruel_seas import facts as f
from decklog_domain.rulesets.cruel_seas import orders as o

_PROJECTORS = {"pac": "PAC", "holman": "Holman Projector"}


def counted(count: int, one: str, many: str = "") -> str:
    return f"{count} {one if count == 1 else many or one + 's'}"


def to_hit(needs: int, modifiers: Iterable[Reason]) -> str:
    why = ", ".join(map(str, modifiers))
    score = f"needs {needs} or less" if needs > 0 else "can't hit"
    return f"{score} ({why})" if why else score


def _move(order: o.Move, names: Names) -> str:
    turns = [
        f"{abs(turn.degrees)}° to {'starboard' if turn.degrees > 0 else 'port'}"
        for turn in sorted(order.turns, key=lambda turn: turn.point)
        if turn.degrees
    ]
    said = (
        f"{names[order.unit]} rings for {counted(order.speed, 'knot')}"
        if order.speed
        else f"{names[order.unit]} rings for stop"
    )
    said += f", turning {', then '.join(turns)}" if turns else ", turning" if order.turned else ""
    return f"{said}, and is set on its run at {names[order.ram]}." if order.ram else f"{said}."


def _engage(order: o.Engage, names: Names) -> str:
    deeds = []
    if order.shots:
        deeds.append(f"opens fire on {listed(dict.fromkeys(names[aim.target] for aim in order.shots))}")
    if order.bomb:
        deeds.append("readies a bomb" if order.shots else f"runs in to bomb {names[order.bomb]}")
    if order.launches:
        deeds.append(f"fires {counted(len(order.launches), 'tube')}")
    if order.repair:
        deeds.append("turns to repairs")
    return f"{names[order.unit]} {listed(deeds or ['holds its fire'])}."


def _order(order: o.AnyOrder, names: Names) -> str:
    match order:
        case o.Draw():
            return "The bag is shaken."
        case o.RunTorpedoes():
            return "The torpedoes run."
        case o.Move():
            return _move(order, names)
        case o.Fly():
            return f"{names[order.unit]} comes round for a pass of {order.speed} cm."
        case o.Board():
            return f"{names[order.unit]} calls away a boarding party for {names[order.target]}."
        case o.Drift():
            return f"{names[order.unit]} lies dead in the water."
        case o.Searchlight():
            return f"{names[order.unit]} trains its searchlight on {names[order.target]}."
        case o.Starshell():
            return f"{names[order.unit]} fires starshell."
        case o.Engage():
            return _engage(order, names)


def _critical(critical: f.Critical, unit: str, names: Names) -> str:
    said = f"Critical {critical.roll}: {critical.name}"
    die = f" on a {critical.armour_roll}" if critical.armour_roll else ""
    if critical.stopped_by == "armour":
        return f"{said}, kept out by armour{die}."
    if critical.stopped_by == "size":
        return f"{said}, but that is nothing to a ship this size."
    lasting = critical.trouble
    lost = [names.weapon(unit, f"mount-{n}") or f"mount {n}" for n in lasting.weapons] if lasting else []
    effects = [
        die and f"through the armour{die}",
        critical.damage and f"{critical.damage} of that damage",
        critical.fires > 1 and f"{critical.fires} fires",
        critical.bridge and "must hold course and speed",
        critical.crew and "no fire next activation",
        lasting and lasting.speed and f"{lasting.speed}% of top speed lost",
        lasting and lasting.steering and "can't turn",
        lost and f"{listed(lost)} lost",
    ]
    told = "; ".join(effect for effect in effects if isinstance(effect, str) and effect)
    return f"{said} ({told})." if told else f"{said}."


def _damaged(fact: f.Damaged, names: Names) -> str:
    left = f"{counted(fact.hull_left, 'hull point')} left" if fact.hull_left >= 0 else f"{-fact.hull_left} in excess"
    hit = f"{names[fact.unit]} takes {fact.points} damage ({shown(fact.faces) or 'no dice'}): {left}."
    return " ".join([hit, *(_critical(critical, fact.unit, names) for critical in fact.criticals)])


def _damage_control(fact: f.DamageControlled, name: str) -> str:
    said = []
    if repair := fact.repair:
        deeds = [f"makes good {counted(repair.points, 'point')}"] if repair.points else []
        deeds += ["puts out a fire"] if repair.fire_out else [f"mends “{repair.mended}”"] if repair.mended else []
        outcome = f"it {listed(deeds)}" if deeds else "no progress"
        said.append(f"{name}'s repair party needs {repair.needs} and rolls {repair.roll}: {outcome}.")
    if fact.burned:
        said.append(f"Fire costs {name} {counted(fact.burned, 'hull point')}.")
    return " ".join(said)


def _shooting(
    fact: f.GunFired | f.MarkerFired | f.BombDropped | f.ProjectorFired | f.BoatExpended, names: Names
) -> str:
    name, target, outcome = names[fact.unit], names[fact.target], "a hit" if fact.hits else "a miss"
    match fact:
        case f.GunFired():
            shot = f"{name} fires its {fact.weapon} at {target},"
            return f"{shot} {to_hit(fact.needs, fact.explain)} and rolls {fact.roll}: {outcome}."
        case f.MarkerFired():
            return f"The shot from {name} comes out of the dark, and {'hits' if fact.hits else 'misses'} {target}."
        case f.BombDropped():
            return (
                f"{name} drops a bomb on {target}, {to_hit(fact.needs, fact.explain)} and rolls {fact.roll}: {outcome}."
            )
        case f.ProjectorFired():
            outcome = "it falls back on deck" if fact.mishap else outcome
            shot = f"{name} fires its {_PROJECTORS[fact.projector]} at {target},"
            return f"{shot} needs {fact.needs} or more and rolls {fact.roll}: {outcome}."
        case f.BoatExpended():
            charge = "explodes" if fact.hits else "fails"
            strikes = f"The boat strikes {target}, and on a {fact.roll} the charge {charge}."
            return f"The pilot of {fact.name} jumps clear. {strikes}"


def _fact(fact: f.AnyFact, names: Names) -> str:
    match fact:
        case f.MarkerMoved() | f.MarkerFired() if fact.unit in names:
            # A reader who knows the craft has just been told the same in full.
            return ""
        case objectives.ObjectiveAchieved() | objectives.AreasDeclared():
            return objectives.describe(fact, names)
        case arrivals.UnitArrived():
            return arrivals.describe(fact, names)
        case f.GunFired() | f.MarkerFired() | f.BombDropped() | f.ProjectorFired() | f.BoatExpended():
            return _shooting(fact, names)
        case f.DieDrawn():
            return f"A die for {names[fact.side]} comes out of the bag."
        case f.TorpedoDieDrawn():
            running = counted(fact.running, "torpedo", "torpedoes") if fact.running else "nothing"
            return f"The torpedo die comes out, with {running} in the water."
        case f.DieSetAside():
            return f"The die for {names[fact.side]} is set aside: it has no craft to activate."
        case f.Moved():
            heading = f", heading {fact.heading:03}°" if fact.track else ""
            return f"{names[fact.unit]} {f'moves {fact.speed} cm' if fact.speed else 'lies stopped'}{heading}."
        case f.MarkerMoved():
            heading = f", and its marker now heads {fact.heading:03}°" if fact.track else ""
            return f"{names[fact.unit]} takes its move unseen{heading}."
        case f.RanAground():
            return f"{names[fact.unit]} runs aground."
        case f.Collided():
            return f"{names[fact.unit]} runs into {names[fact.other]}, and comes to rest."
        case f.BeamLost():
            return f"The searchlight of {names[fact.unit]} can no longer reach {names[fact.target]}."
        case f.LeftTable():
            return f"{names[fact.unit]} leaves the action to the {fact.edge}."
        case f.Sighted():
            return f"Contact {fact.unit} is sighted: it is {fact.name}."
        case f.LostFromSight():
            return f"{fact.name} slips out of sight, and is contact {fact.unit} again."
        case f.SearchlightShone():
            return f"The beam holds {names[fact.target]}, and gives away {names[fact.unit]}."
        case f.StarshellBurst():
            return f"A starshell from {names[fact.unit]} bursts over {names[fact.target]}."
        case f.TorpedoLaunched():
            heading = f", heading {fact.torpedo.heading:03}°" if fact.torpedo.at else ""
            return f"A torpedo leaves {names[fact.unit]}{heading}."
        case f.TorpedoRan():
            return "A torpedo is spent, at the land or the edge." if fact.gone else "A torpedo runs on."
        case f.TorpedoCrossed():
            shot = f"A torpedo runs at {names[fact.target]}, {to_hit(fact.needs, fact.explain)}"
            return f"{shot} and rolls {fact.roll}: it {'runs true' if fact.roll <= fact.needs else 'passes by'}."
        case f.TorpedoStruck():
            outcome = "is a dud" if fact.dud else "explodes"
            return f"A torpedo strikes {names[fact.target]}, and on a {fact.roll} {outcome}."
        case f.MinefieldCrossed():
            outcome = "a mine goes up" if fact.struck else "it comes through"
            return f"{names[fact.unit]} crosses {fact.field} and rolls {shown(fact.rolls)}: {outcome}."
        case f.Damaged():
            return _damaged(fact, names)
        case f.DamageFeigned():
            return f"{names[fact.unit]} is unharmed: the damage dice are rolled only to keep the enemy guessing."
        case f.Wrecked():
            return f"{names[fact.unit]} is a wreck."
        case f.ShotDown():
            return f"{names[fact.unit]} is shot down."
        case f.Scuttled():
            return f"The crew of {names[fact.unit]} open the seacocks and roll {fact.roll}: {fact.excess} in excess."
        case f.SinkingTested():
            outcome = "it sinks" if fact.sinks else "it stays afloat"
            return f"{names[fact.unit]} rolls {shown(fact.rolls)} against {fact.excess} in excess: {outcome}."
        case f.BoardingTried():
            outcome = f"{names[fact.target]} is captured" if fact.captured else "they are driven back"
            return (
                f"{names[fact.unit]}'s boarders need more than {fact.excess} and roll {shown(fact.rolls)}: {outcome}."
            )
        case f.Rescued():
            return (
                f"{names[fact.unit]} picks up the {'pilot' if fact.swimmer else 'survivors'} of {names[fact.crew_of]}."
            )
        case f.DamageControlled():
            return _damage_control(fact, names[fact.unit])
        case f.ReloadTested() if fact.needs is not None:
            outcome = "a tube is reloaded" if fact.reloaded else "not this turn"
            return f"{names[fact.unit]}'s torpedomen need {fact.needs} and roll {fact.roll}: {outcome}."
        case f.TurnEnded():
            return f"The bag is empty, and turn {fact.turn} ends."
        case f.CraftAmended():
            status = "off the table" if fact.status == "left" else fact.status.replace("_", " ")
            return f"As amended, {names[fact.unit]} is {status}, with {fact.damage or 'no'} damage."
    return ""


def describe(told: o.AnyOrder | f.AnyFact, names: Names) -> str:
    text = _order(told, names) if isinstance(told, o.AnyOrder) else _fact(told, names)
    return capitalised(text)
