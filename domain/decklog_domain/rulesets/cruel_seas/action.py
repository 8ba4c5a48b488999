"""The second half of an activation: guns, bombs, torpedoes and repairs."""

from decklog_domain.errors import IllegalOrder
from decklog_domain.kit.club import note_target
from decklog_domain.kit.state import get
from decklog_domain.rulesets.cruel_seas import aircraft, repairs, torpedoes
from decklog_domain.rulesets.cruel_seas.damage import BLAST, blow_of, inflict
from decklog_domain.rulesets.cruel_seas.facts import BombDropped, GunFired, MarkerFired, RangesMeasured
from decklog_domain.rulesets.cruel_seas.gunnery import GUNS, Laid, damage_dice, lay, ranges, with_extra
from decklog_domain.rulesets.cruel_seas.lights import has_searchlight, has_starshell
from decklog_domain.rulesets.cruel_seas.measuring import gap, reach
from decklog_domain.rulesets.cruel_seas.orders import Engage
from decklog_domain.rulesets.cruel_seas.sighting import look_out
from decklog_domain.rulesets.cruel_seas.state import Craft, Game, Sea, audience
from decklog_domain.rulesets.cruel_seas.tables import Waters
from decklog_domain.table.measures import UNIT


def has_a_decision(waters: Waters, sea: Sea, craft: Craft) -> bool:
    """A marker is always asked, since skipping it would show that it has nothing to fight with."""
    if craft.status != "fighting":
        return False
    if not craft.seen or repairs.can_repair(waters.rules, craft):
        return True
    if has_searchlight(waters, sea, craft) or has_starshell(waters, craft):
        return True
    if craft.crew_hit:
        return False
    if craft.loaded or craft.bombs:
        return True
    longest = max((ranges(waters.rules, craft, weapon)[1] for weapon in craft.guns.values()), default=None)
    return longest is not None and (
        not waters.tracked
        or any(other.seen and reach(craft, other) <= longest * UNIT for other in sea.enemies_of(craft.side))
    )


def _shots(waters: Waters, sea: Sea, craft: Craft, order: Engage) -> list[Laid]:
    if craft.crew_hit and (order.shots or order.launches or order.bomb):
        raise IllegalOrder("cruel-seas.damage.criticals", f"{craft.name}'s crew is hit, and can't fire this activation")
    if len({aim.weapon for aim in order.shots}) < len(order.shots):
        raise IllegalOrder(GUNS, f"Each of {craft.name}'s mounts may fire only once")
    shots = [lay(waters, sea, craft, aim) for aim in sorted(order.shots, key=lambda aim: aim.weapon)]
    if order.bomb is not None:
        shots.append(aircraft.aim_bomb(waters, sea, craft, order.bomb, order.bomb_distance))
    elif order.bomb_distance is not None and waters.tracked:
        raise IllegalOrder(aircraft.BOMBS, "The order gives a distance for a bomb, but drops none")
    if craft.line.aircraft:
        aircraft.check_one_target(waters.rules, craft, shots)
    return shots


def _shoot(game: Game, craft: Craft, shot: Laid) -> None:
    """cruel-seas.gunnery.to-hit. A mount goes by its number in the purpose, which is public, and not by its gun."""
    rules, target, weapon = game.setup.rules, shot.target.id, shot.weapon
    purpose = f"{craft.id}/{target}/{f'mount-{shot.number}' if weapon else 'bomb'}"
    roll = game.dice.needing(f"{shot.needs} or less").one(f"{purpose}/to-hit", "d10")
    hits = int(roll <= shot.needs)
    if weapon is None:
        game.record(BombDropped(craft.id, target, hits, shot.needs, roll, explain=shot.explain))
        dice, blow = rules.aircraft.bomb_dice, BLAST
    else:
        fired = GunFired(craft.id, target, hits, weapon.name, shot.needs, roll, explain=shot.explain)
        game.record(fired, audience(craft))
        if not craft.seen:
            game.record(MarkerFired(craft.id, target, hits))
        dice = damage_dice(rules, weapon.gun, weapon.barrels, weapon.manual, craft.line.aircraft)
        blow = blow_of(rules, weapon.gun, craft.line.aircraft)
    note_target(game, craft.id, target)
    if hits:
        inflict(game, target, purpose, with_extra(dice, shot.extra_dice), blow)


def engage(game: Game, craft: Craft, order: Engage) -> None:
    waters = game.setup
    shots = _shots(waters, game.state, craft, order)
    torpedoes.check_launches(waters, craft, order.launches)
    if order.repair:
        # A starshell fired earlier in the activation took a mount too.
        repairs.check(waters.rules, craft, len(shots) + len(order.launches) + craft.fired)

    if shots and waters.murky and not waters.tracked:
        closest = {shot.target.id: shot.distance for shot in sorted(shots, key=lambda shot: -shot.distance)}
        game.record(RangesMeasured(tuple(sorted(gap(craft.id, *measured) for measured in closest.items()))))
        look_out(game)
    if craft.line.aircraft:
        aircraft.run_the_gauntlet(game, craft, shots)
    for shot in shots:
        shooter = get(game.state.units, craft.id)
        if shooter.status == "fighting" and get(game.state.units, shot.target.id).in_play:
            _shoot(game, shooter, shot)
    torpedoes.launch(game, craft, order.launches)
