"""Items 15 and 16: an aircraft's pass over a vessel, and the vessel's answer."""

from collections.abc import Sequence

from decklog_domain.errors import IllegalOrder
from decklog_domain.rulesets.cruel_seas.damage import BUMP, inflict
from decklog_domain.rulesets.cruel_seas.facts import ProjectorFired
from decklog_domain.rulesets.cruel_seas.gunnery import STRAFING, Laid, laid, passes_over, sight
from decklog_domain.rulesets.cruel_seas.state import Craft, Game, Sea
from decklog_domain.rulesets.cruel_seas.tables import Rules, Waters
from decklog_domain.table.measures import Distance, in_units

BOMBS = "cruel-seas.air.bombs"


def aim_bomb(waters: Waters, sea: Sea, craft: Craft, unit: str, given: Distance | None) -> Laid:
    """cruel-seas.air.bombs: one a pass, at a vessel that the aircraft flew over."""
    if not craft.bombs:
        raise IllegalOrder(BOMBS, f"{craft.name} has no bombs")
    target, between = sight(waters, sea, craft, unit, given)
    if target.line.aircraft:
        raise IllegalOrder(BOMBS, f"{target.name} is an aircraft, and can't be bombed")
    if not passes_over(waters.rules, between):
        most = waters.rules.aircraft.passes_over
        raise IllegalOrder(BOMBS, f"{craft.name} must pass within {most} cm to bomb, not {in_units(between)} cm")
    return laid(waters.rules, sea, craft, 0, target, between)


def check_one_target(rules: Rules, craft: Craft, shots: Sequence[Laid]) -> None:
    """cruel-seas.item-16.strafing: fixed guns and bombs all go at one vessel."""
    fixed = [shot for shot in shots if not (shot.weapon and shot.weapon.turret and rules.aircraft.turret_guns)]
    if len({shot.target.id for shot in fixed}) > 1:
        raise IllegalOrder(STRAFING, f"{craft.name} may strafe and bomb only one vessel in a pass")


def run_the_gauntlet(game: Game, craft: Craft, shots: Sequence[Laid]) -> None:
    """cruel-seas.item-15.holman-projector: each vessel attacked from overhead fires first. Only a PAC can misfire."""
    rules = game.setup.rules.projectors
    below = {shot.target.id: shot.target for shot in shots if passes_over(game.setup.rules, shot.distance)}
    for unit, vessel in sorted(below.items()):
        projector = vessel.line.projector
        if projector is None or vessel.status != "fighting" or vessel.crew_hit:
            continue
        purpose = f"{unit}/{craft.id}/projector"
        roll = game.dice.needing(f"{rules.hits_on} or more").one(f"{purpose}/to-hit")
        hit = roll >= rules.hits_on
        mishap = not hit and projector == "pac" and roll <= rules.pac_mishap_on
        game.record(ProjectorFired(unit, craft.id, int(hit), projector, rules.hits_on, roll, mishap))
        if hit:
            inflict(game, craft.id, purpose, rules.dice, BUMP)
        elif mishap:
            inflict(game, unit, f"{purpose}/mishap", rules.mishap_dice, BUMP)
