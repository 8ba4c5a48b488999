"""A flight's attack, and the fighters and AA that meet it first."""

from msgspec import Struct
from msgspec.structs import replace

from decklog_domain.kit.club import Roll, parties_in
from decklog_domain.kit.facts import Reason
from decklog_domain.kit.names import did_you_mean
from decklog_domain.kit.state import get
from decklog_domain.rulesets.fleet_action import gunnery, to_hit
from decklog_domain.rulesets.fleet_action.damage import strike
from decklog_domain.rulesets.fleet_action.stat_lines import Weapon
from decklog_domain.rulesets.fleet_action.state import Mount, enemies
from decklog_domain.rulesets.vas import anti_aircraft, flying
from decklog_domain.rulesets.vas.facts import FlightFiredOn, FlightMoved, ShipBombed
from decklog_domain.rulesets.vas.orders import AirStrike
from decklog_domain.rulesets.vas.state import Flight, VasPlay, VasShip, VasState
from decklog_domain.rulesets.vas.tables import Rules, VasSetup
from decklog_domain.rulesets.vas.weapons import penetration
from decklog_domain.table.measures import UNIT, in_units, rounded_up
from decklog_domain.table.point import bearing, distance


class Raid(Struct, frozen=True):
    """A legal order to attack. `run` takes the flight to its target, where `fighters` and `flak` are waiting."""

    flight: Flight
    target: VasShip | Flight
    run: FlightMoved
    fighters: list[Flight]
    flak: list[tuple[VasShip, Mount, Weapon]]


def _quarry(state: VasState, flight: Flight) -> list[VasShip | Flight]:
    """carriers.strike: fighters attack flights, and bombers ships on the surface."""
    if flight.kind == "fighters":
        return [other for other in state.flights if other.side != flight.side and other.flying]
    return [ship for ship in enemies(state.units, flight.side) if ship.on_surface]


def _within(one: VasShip | Flight, other: VasShip | Flight, inches: int) -> bool:
    """With declared positions, any two may be."""
    return not (one.at and other.at) or distance(one.at, other.at) <= inches * UNIT


def targets(rules: Rules, state: VasState, flight: Flight) -> list[VasShip | Flight]:
    reach = rules.air.of(flight.kind).speed
    return [target for target in _quarry(state, flight) if flight.armed and _within(flight, target, reach)]


def cover(rules: Rules, state: VasState, target: VasShip | Flight) -> list[Flight]:
    """carriers.fighters: the armed fighters that are near enough to defend it, itself included."""
    friends = [each for each in state.flights if each.side == target.side and each.flying and each.armed]
    return [each for each in friends if each.kind == "fighters" and _within(each, target, rules.air.cover_within)]


def flak(state: VasState, target: VasShip | Flight) -> list[tuple[VasShip, Mount, Weapon]]:
    """carriers.flak: the AA of the target and of each friend that has it in range."""
    if isinstance(target, Flight):
        return []
    return [
        (ship, mount, weapon)
        for ship in state.units
        if ship.side == target.side and ship.in_action and ship.on_surface
        if ship.at or ship is target or tuple(sorted((ship.id, target.id))) in state.close
        for mount, weapon in gunnery.ready_weapons(ship, state.turn)
        if weapon.kind == "aa" and _within(ship, target, weapon.range)
    ]


def _run_in(rules: Rules, flight: Flight, target: VasShip | Flight) -> FlightMoved:
    if flight.at is None or target.at is None:
        return FlightMoved(flight.id, (), 0, flight.heading)
    gap, most = distance(flight.at, target.at), rules.air.of(flight.kind).speed
    if gap > most * UNIT:
        raise rules.forbid("carriers.strike", f'{flight.name} can reach {most}", not {in_units(gap)}"')
    return FlightMoved(flight.id, (flight.at, target.at), rounded_up(gap, UNIT), bearing(flight.at, target.at))


def declare(setup: VasSetup, state: VasState, side: str, order: AirStrike) -> Raid:
    """carriers.strike: a flight attacks once, and must land to rearm."""
    rules = setup.rules
    flight = flying.nominate(rules, state, side, order.unit)
    if not flight.armed:
        raise rules.forbid("carriers.strike", f"{flight.name} has made its attack, and must land to rearm")
    quarry = {each.id: each for each in _quarry(state, flight)}
    if order.target not in quarry:
        what = "an enemy flight in the air" if flight.kind == "fighters" else "an enemy ship on the surface"
        raise rules.forbid(
            "carriers.strike", f"{flight.name} can attack only {what}. {did_you_mean(order.target, quarry)}"
        )
    target = quarry[order.target]
    fighters = cover(rules, state, target)
    if setup.tracked and order.covered_by:
        raise rules.forbid("table.declared", "Positions are tracked in this game, so give no `covered_by`")
    if not set(order.covered_by) <= {each.id for each in fighters}:
        raise rules.forbid("table.declared", "`covered_by` names armed enemy fighters in the air")
    fighters = [each for each in fighters if setup.tracked or each is target or each.id in order.covered_by]
    # One flight of fighters meets each attack: the target, if it is one, and otherwise the strongest.
    fighters = sorted(fighters, key=lambda each: (each is not target, -each.strength))[:1]
    return Raid(flight, target, _run_in(rules, flight, target), fighters, flak(state, target))


def _club(rules: Rules, state: VasState, roll: Roll, flight: Flight, ship: VasShip) -> tuple[Reason, ...]:
    """club.modifiers: a flight has its carrier's traits, and attacks from a range of 0 at its own speed."""
    if not rules.club.modifiers:
        return ()
    table = rules.air.of(flight.kind)
    traits = get(state.units, flight.carrier).line.all_traits, ship.line.all_traits, (flight.kind, *table.traits)
    return rules.club.reasons(
        rules.book, roll, parties_in(state, flight.id, ship.id, traits, table.speed), 0, ship.moved
    )


def bombing_needs(rules: Rules, state: VasState, flight: Flight, ship: VasShip) -> tuple[int, tuple[Reason, ...]]:
    """carriers.strike: the ship's Target, with the flight's own modifier and that for a slow target."""
    slow = rules.to_hit.slow_target if ship.moved <= rules.to_hit.slow_up_to else 0
    cases = (
        ("carriers.strike", "from the air", rules.air.of(flight.kind).to_hit),
        ("to-hit.slow-target", "slow target", slow),
    )
    modifiers = tuple([rules.cite(rule, text, value) for rule, text, value in cases if value])
    modifiers += _club(rules, state, "hit", flight, ship)
    return to_hit.score_needed(rules, ship.line.target, modifiers), modifiers


def fighter_needs(rules: Rules) -> int:
    """carriers.fighters."""
    return max(rules.to_hit.least, rules.air.target - rules.air.fighters.to_hit)


def damage_modifiers(rules: Rules, state: VasState, flight: Flight, ship: VasShip) -> tuple[Reason, ...]:
    """carriers.strike: bombs plunge, and torpedoes come from the side."""
    found, protection = penetration(rules, rules.air.of(flight.kind).traits), ship.line.traits
    if flight.kind == "dive_bombers" and "armoured_deck" not in protection:
        found.append(rules.cite("damage.plunging-fire", "plunging", rules.traits.plunging_fire))
    if flight.kind == "torpedo_bombers" and "torpedo_belt" in protection:
        found.append(rules.cite("traits.torpedo-belt", "Torpedo Belt", rules.traits.torpedo_belt))
    return (*found, *_club(rules, state, "damage", flight, ship))


def attack(play: VasPlay, side: str, order: AirStrike) -> None:
    """carriers.strike: fighters fire first, then the AA, and what is left of the flight attacks."""
    raid = declare(play.setup, play.state, side, order)
    play.record(raid.run)
    for fighters in raid.fighters:
        _dogfight(play, fighters, raid.flight)
    for ship, mount, weapon in raid.flak:
        if get(play.state.flights, raid.flight.id).strength:
            _fire_flak(play, ship, mount, weapon, raid.flight)
    flight = get(play.state.flights, raid.flight.id)
    if isinstance(raid.target, Flight):
        # Fighters fight each other at the same moment, so these fire with all that they came with.
        _dogfight(play, raid.flight, raid.target)
    elif flight.strength:
        _bomb(play, flight, raid.target)


def _dogfight(play: VasPlay, fighters: Flight, flight: Flight) -> None:
    """carriers.fighters: a die for each point of strength, and each hit takes a point."""
    rules, needs = play.setup.rules, fighter_needs(play.setup.rules)
    purpose = f"{fighters.carrier}/{fighters.id}/{flight.id}/to-hit"
    hits, volleys = to_hit.roll_volleys(rules, play.dice, purpose, fighters.strength, needs, False, False)
    why = (rules.cite("carriers.fighters", "fighters", rules.air.fighters.to_hit),)
    _shot_at(play, FlightFiredOn(fighters.id, flight.id, hits, None, rules.air.target, needs, volleys, 0, explain=why))


def _fire_flak(play: VasPlay, ship: VasShip, mount: Mount, weapon: Weapon, flight: Flight) -> None:
    """carriers.flak: it costs the ship nothing, and meets every attack."""
    rules, rating = play.setup.rules, play.setup.rules.air.target
    needs, modifiers = anti_aircraft.score_needed(rules, ship, rating)
    purpose, count = f"{ship.id}/{flight.id}/{mount.id}/to-hit", gunnery.attack_dice(ship, weapon)
    again = "twin_linked" in weapon.traits, ship.action == "evasive"
    hits, volleys = to_hit.roll_volleys(rules, play.dice, purpose, count, needs, *again)
    _shot_at(play, FlightFiredOn(ship.id, flight.id, hits, weapon.name, rating, needs, volleys, 0, explain=modifiers))


def _shot_at(play: VasPlay, shot: FlightFiredOn) -> None:
    play.record(replace(shot, left=max(0, get(play.state.flights, shot.target).strength - shot.hits)))


def _bomb(play: VasPlay, flight: Flight, ship: VasShip) -> None:
    rules, purpose = play.setup.rules, f"{flight.carrier}/{flight.id}/{ship.id}"
    needs, modifiers = bombing_needs(rules, play.state, flight, ship)
    evasive = ship.action == "evasive"
    hits, volleys = to_hit.roll_volleys(rules, play.dice, f"{purpose}/to-hit", flight.strength, needs, False, evasive)
    play.record(
        ShipBombed(flight.id, ship.id, hits, flight.carrier, ship.line.target, needs, volleys, explain=modifiers)
    )
    count = hits * rules.air.of(flight.kind).damage_dice
    strike(play, purpose, ship.id, count, ship.line.armour, damage_modifiers(rules, play.state, flight, ship))
