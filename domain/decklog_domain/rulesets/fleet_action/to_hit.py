"""The score that a shot needs, and rolling for it."""

from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from decklog_domain.kit.club import Parties
from decklog_domain.kit.dice import Dice
from decklog_domain.kit.facts import Reason, total
from decklog_domain.rulesets.fleet_action.facts import Volley
from decklog_domain.rulesets.fleet_action.fixes import Fix
from decklog_domain.rulesets.fleet_action.tables import FleetRules
from decklog_domain.table.measures import UNIT


class Aim(Parties, frozen=True):
    """All that bears on a shot. `target` is the Target rating; `distance` is in thousandths of an inch."""

    target: Annotated[int, Meta(ge=1, le=20)]
    distance: Annotated[int, Meta(ge=0, le=10**9)]
    target_moved: Annotated[int, Meta(ge=0, le=1000)]
    attack_dice: Annotated[int, Meta(ge=0, le=100)] = 1
    main_armament: bool = True
    obscured: bool = False
    on_fire: bool = False
    split_fire: bool = False
    submerged: bool = False
    beam: bool = False
    fire_control: Annotated[int, Meta(ge=-10, le=0)] = 0
    from_submerged: bool = False


def point_blank(rules: FleetRules, aim: Aim) -> bool:
    """to-hit.point-blank: never when either ship is submerged."""
    hidden = aim.submerged or (aim.from_submerged and rules.since(Fix.SUBMERGED_SHOOTER))
    return aim.distance <= rules.to_hit.point_blank_within * UNIT and not hidden


def modifiers(rules: FleetRules, aim: Aim) -> tuple[Reason, ...]:
    """to-hit.score: each counts once, and one that the tables set to 0 is not in play."""
    table, found = rules.to_hit, []
    if aim.obscured:
        found.append(("to-hit.obscured", "obscured", table.obscured))
    if aim.on_fire:
        found.append(("to-hit.on-fire", "on fire", table.on_fire))
    if aim.split_fire and aim.main_armament:
        found.append(("to-hit.split-fire", "split fire", table.split_fire))
    if point_blank(rules, aim):
        found.append(("to-hit.point-blank", "point blank", table.point_blank))
    if aim.target_moved <= table.slow_up_to:
        found.append(("to-hit.slow-target", "slow target", table.slow_target))
    if aim.target_moved >= table.fast_from and aim.main_armament:
        found.append(("to-hit.fast-target", "fast target", table.fast_target))
    if aim.distance > table.extreme_over * UNIT:
        found.append(("to-hit.range", f'over {table.extreme_over}"', table.extreme_range))
    elif aim.distance > table.long_over * UNIT:
        found.append(("to-hit.range", f'over {table.long_over}"', table.long_range))
    if aim.beam:
        found.append(("to-hit.beam", "beam", table.beam))
    if aim.fire_control:
        found.append(("criticals.chart", "fire control", aim.fire_control))
    own = rules.club.reasons(rules.book, "hit", aim, aim.distance, aim.target_moved)
    return (*[rules.cite(rule, text, value) for rule, text, value in found if value], *own)


def score_needed(rules: FleetRules, rating: int, modifiers: tuple[Reason, ...]) -> int:
    """to-hit.score: the Target rating less the modifiers, and never under 2."""
    return max(rules.to_hit.least, rating - total(modifiers))


def second_die_needs(rules: FleetRules, needs: int) -> int | None:
    """to-hit.past-six: what must follow a 6 to make a score of 7 or more, if it can be made at all."""
    steps = rules.to_hit.past_six
    return steps[needs - 7] if 0 <= needs - 7 < len(steps) else None


def chance_in_36(rules: FleetRules, needs: int) -> int:
    return 6 * (7 - needs) if needs <= 6 else 7 - (second_die_needs(rules, needs) or 7)


def roll_to_hit(rules: FleetRules, dice: Dice, purpose: str, count: int, needs: int) -> Volley:
    """to-hit.past-six: for 7, 8 or 9, each 6 is rolled again."""
    faces = dice.checks(purpose, [min(needs, 6)] * count)
    second = second_die_needs(rules, needs)
    if second is None:
        return Volley("attack", faces, (), sum([face >= needs for face in faces]))
    past_six = dice.checks(f"{purpose}/past-six", [second] * faces.count(6))
    return Volley("attack", faces, past_six, sum([face >= second for face in past_six]))


def roll_volleys(
    rules: FleetRules, dice: Dice, purpose: str, count: int, needs: int, misses_again: bool, hits_again: bool
) -> tuple[int, tuple[Volley, ...]]:
    """The hits, and the throws that gave them. Misses are rolled again before hits are, and each only once."""
    volleys = [roll_to_hit(rules, dice, purpose, count, needs)]
    hits = volleys[0].hits
    if misses_again and hits < count:
        volleys.append(replace(roll_to_hit(rules, dice, f"{purpose}/misses-again", count - hits, needs), dice="misses"))
        hits += volleys[-1].hits
    if hits_again and hits:
        volleys.append(replace(roll_to_hit(rules, dice, f"{purpose}/hits-again", hits, needs), dice="hits"))
        hits = volleys[-1].hits
    return hits, tuple(volleys)
