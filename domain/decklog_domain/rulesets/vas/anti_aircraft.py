"""AA fire at a spotter plane."""

from decklog_domain.kit.facts import Reason
from decklog_domain.kit.state import get
from decklog_domain.rulesets.fleet_action import gunnery, to_hit
from decklog_domain.rulesets.fleet_action.orders import Salvo
from decklog_domain.rulesets.fleet_action.sighting import check_unmeasured, declared_distance
from decklog_domain.rulesets.fleet_action.stat_lines import Weapon
from decklog_domain.rulesets.fleet_action.state import Mount
from decklog_domain.rulesets.vas.facts import SpotterFiredOn
from decklog_domain.rulesets.vas.orders import SPOTTER
from decklog_domain.rulesets.vas.state import VasPlay, VasShip, VasState
from decklog_domain.rulesets.vas.tables import Rules, VasSetup
from decklog_domain.rulesets.vas.weapons import after_firing
from decklog_domain.table.measures import UNIT, Distance
from decklog_domain.table.point import distance


def _range_to_spotter(setup: VasSetup, state: VasState, ship: VasShip) -> Distance | None:
    """None with no enemy spotter to be seen. With declared positions it may be as near as 0."""
    spotter = state.spotter_of(setup.enemy_of(ship.side)) if state.spotters else None
    if spotter is None or ship.submerged:
        return None
    return distance(ship.place, get(state.units, spotter.over).place) if setup.tracked else 0


def weapons_in_range(setup: VasSetup, state: VasState, ship: VasShip) -> list[tuple[Mount, Weapon]]:
    gap = _range_to_spotter(setup, state, ship)
    if gap is None:
        return []
    return [
        (mount, w) for mount, w in gunnery.ready_weapons(ship, state.turn) if w.kind == "aa" and gap <= w.range * UNIT
    ]


def check(setup: VasSetup, state: VasState, ship: VasShip, salvo: Salvo, weapon: Weapon) -> None:
    """attack.anti-aircraft: only at the enemy's spotter, within range, in any arc."""
    rules, gap = setup.rules, _range_to_spotter(setup, state, ship)
    if salvo.target != SPOTTER:
        raise rules.forbid("attack.anti-aircraft", f"{weapon.name} is an AA weapon, so its target must be `{SPOTTER}`")
    if gap is None:
        raise rules.forbid("attack.anti-aircraft", f"{ship.name} can see no enemy spotter")
    if setup.tracked:
        check_unmeasured(setup, salvo)
    else:
        gap = declared_distance(setup, salvo)
    if gap > weapon.range * UNIT:
        raise gunnery.too_far(rules, ship, weapon, gap)


def score_needed(rules: Rules, ship: VasShip, rating: int | None = None) -> tuple[int, tuple[Reason, ...]]:
    """attack.anti-aircraft: only the shooter's own troubles modify it. `rating` is a flight's Target."""
    troubles = (
        ("to-hit.on-fire", "on fire", rules.to_hit.on_fire if ship.fires else 0),
        ("criticals.chart", "fire control", gunnery.fire_control(ship)),
    )
    modifiers = tuple([rules.cite(rule, text, value) for rule, text, value in troubles if value])
    return to_hit.score_needed(rules, rating or rules.spotter.target, modifiers), modifiers


def fire(play: VasPlay, ship: VasShip, mount: Mount, weapon: Weapon) -> None:
    rules, enemy = play.setup.rules, play.setup.enemy_of(ship.side)
    if not play.state.spotter_of(enemy):
        return
    needs, modifiers = score_needed(rules, ship)
    purpose, count = f"{ship.id}/{enemy}/{SPOTTER}/{mount.id}/to-hit", gunnery.attack_dice(ship, weapon)
    again = "twin_linked" in weapon.traits, ship.action == "evasive"
    hits, volleys = to_hit.roll_volleys(rules, play.dice, purpose, count, needs, *again)
    after, rating = after_firing(rules, mount, weapon, play.state.turn), rules.spotter.target
    play.record(SpotterFiredOn(ship.id, enemy, weapon.name, after, rating, needs, volleys, hits, explain=modifiers))
