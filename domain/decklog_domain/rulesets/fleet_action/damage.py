"""Harm to a ship and all that follows from it: criticals, crippling, destruction, blast, and fires."""

from itertools import islice

from msgspec.structs import replace

from decklog_domain.kit.chart import MOST_ROLLS
from decklog_domain.kit.dice import Dice
from decklog_domain.kit.facts import Reason
from decklog_domain.kit.state import get
from decklog_domain.rulesets.fleet_action import facts
from decklog_domain.rulesets.fleet_action.armour import roll_damage
from decklog_domain.rulesets.fleet_action.criticals import row_for, suffer, weapons_at_risk
from decklog_domain.rulesets.fleet_action.fixes import Fix
from decklog_domain.rulesets.fleet_action.state import FleetState, Ship, Status
from decklog_domain.rulesets.fleet_action.tables import AnyPlay, Fate, FleetRules
from decklog_domain.table.measures import UNIT
from decklog_domain.table.point import distance

MOST_KNOCK_ONS = 20
"""Criticals and blasts in one order. Only a freak of a house rule gets near it."""

_STATUS: dict[Fate, Status] = {"adrift": "adrift", "sinks": "sunk", "explodes": "exploded"}


def _has_run_its_course(play: AnyPlay) -> bool:
    """criticals.limit."""
    return sum([isinstance(fact, facts.CriticalHit | facts.BlastFelt) for fact in play.facts]) >= MOST_KNOCK_ONS


def strike(play: AnyPlay, purpose: str, unit: str, count: int, armour: int, modifiers: tuple[Reason, ...] = ()) -> int:
    """damage.armour: roll damage dice on a ship, and see it all through. Gives how many criticals they scored."""
    before: Ship = get(play.state.units, unit)
    if not count or not before.in_action:
        return 0
    rolled = roll_damage(play.setup.rules, play.dice, purpose, unit, count, armour, modifiers, before.ashore)
    play.record(replace(rolled, crew=0) if before.crew_left is None else rolled)
    for number in range(1, rolled.criticals + 1):
        critical_hit(play, f"{purpose}/critical-{number}", unit)
    settle(play, purpose, before)
    return rolled.criticals


def critical_hit(play: AnyPlay, purpose: str, unit: str) -> None:
    """criticals.chart: one roll and any that it calls for. A ship with no damage points left rolls no more."""
    rules: FleetRules = play.setup.rules
    results = rules.criticals.results(play.dice, purpose)
    while get(play.state.units, unit).damage_left and not _has_run_its_course(play) and (result := next(results, None)):
        step, roll, row = result
        suffer(play, unit, step, roll, row_for(rules, get(play.state.units, unit).line, row))
        if row.explodes:
            lose(play, step, unit, "explodes", None, rules.cite("criticals.chart", row.name))


def settle(play: AnyPlay, purpose: str, before: Ship) -> None:
    """What becomes of a ship that has been harmed since it was as `before`."""
    rules: FleetRules = play.setup.rules
    ship: Ship = get(play.state.units, before.id)
    if not ship.in_action:
        return
    if ship.damage_left == 0 and ship.ashore:
        why = rules.cite("batteries.silenced", "no damage points left")
        play.record(facts.ShipLost(ship.id, "silenced", None, explain=(why,)))
    elif ship.damage_left == 0:
        roll, fate = roll_fate(
            rules, play.dice, f"{purpose}/destruction", 1 if _has_run_its_course(play) else MOST_ROLLS
        )
        lose(play, purpose, ship.id, fate, roll, rules.cite("destruction.table", "no damage points left"))
    elif ship.crew_left == 0:
        lose(play, purpose, ship.id, "adrift", None, rules.cite("crew.none", "no crew left"))
    else:
        if ship.damage_left <= ship.crippled_at and not ship.crippled:
            _cripple(play, purpose, ship)
        if ship.skeleton_crew and not before.skeleton_crew:
            play.record(facts.CrewDepleted(ship.id, explain=(rules.cite("crew.skeleton", "skeleton crew"),)))


def _cripple(play: AnyPlay, purpose: str, ship: Ship) -> None:
    """damage.crippled-turrets: each is lost on a 4 or more, even one that a critical has put out for now."""
    rules: FleetRules = play.setup.rules
    turrets, lost_on = weapons_at_risk(replace(ship, criticals=()), "main"), rules.crippled.turret_lost_on
    faces = play.dice.needing(f"{lost_on} or more loses that turret").roll(f"{purpose}/crippled", len(turrets))
    lost = [turret for turret, face in zip(turrets, faces, strict=True) if face >= lost_on]
    ids, names = tuple([mount for mount, _ in lost]), tuple([name for _, name in lost])
    why = rules.cite("damage.crippled", f"down to {ship.damage_left} of {ship.line.damage} damage points")
    play.record(facts.ShipCrippled(ship.id, faces, ids, names, explain=(why,)))


def roll_fate(rules: FleetRules, dice: Dice, purpose: str, most_rolls: int = MOST_ROLLS) -> tuple[int, Fate]:
    """destruction.table."""
    *_, (_, roll, row) = islice(rules.destruction.results(dice, purpose), most_rolls)
    return roll, row.fate


def lose(play: AnyPlay, purpose: str, unit: str, fate: Fate, roll: int | None, why: Reason) -> None:
    """destruction.blast: a ship that explodes rolls damage dice on every ship near it, friend or foe."""
    rules: FleetRules = play.setup.rules
    if fate == "adrift" and rules.since(Fix.NO_HULK_BELOW) and not get(play.state.units, unit).on_surface:
        fate = "sinks"
    play.record(facts.ShipLost(unit, _STATUS[fate], roll, explain=(why,)))
    if fate != "explodes" or not rules.blast.damage_dice:
        return
    for near in _within_blast(rules, play.state, get(play.state.units, unit)):
        if get(play.state.units, near.id).in_action and not _has_run_its_course(play):
            play.record(facts.BlastFelt(near.id, unit, explain=(rules.cite("destruction.blast", "blast"),)))
            strike(play, f"{purpose}/blast/{near.id}", near.id, rules.blast.damage_dice, near.line.armour)


def _within_blast(rules: FleetRules, state: FleetState, wreck: Ship) -> list[Ship]:
    others = [ship for ship in state.units if ship.on_surface]
    if wreck.at is None:
        return [ship for ship in others if tuple(sorted((ship.id, wreck.id))) in state.close]
    return [ship for ship in others if distance(wreck.at, ship.place) <= rules.blast.within * UNIT]


def burn_and_flood(play: AnyPlay) -> None:
    """end.fires: each fire costs damage and crew, and each flood damage."""
    rules: FleetRules = play.setup.rules
    for unit in [ship.id for ship in play.state.units if ship.fires or ship.criticals]:
        ship: Ship = get(play.state.units, unit)
        flooding = sum([critical.flooding for critical in ship.criticals])
        if ship.in_action and (ship.fires or flooding):
            damage = ship.fires * rules.each_fire.damage + flooding
            crew = 0 if ship.crew_left is None else ship.fires * rules.each_fire.crew
            why = rules.cite("end.fires", "fires") if ship.fires else rules.cite("criticals.chart", "flooding")
            play.record(facts.DamageSpread(unit, ship.fires, flooding, damage, crew, explain=(why,)))
            settle(play, f"{unit}/end-phase", ship)
