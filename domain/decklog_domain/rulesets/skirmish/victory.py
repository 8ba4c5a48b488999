"""When a game ends, and who has won it."""

from decklog_domain.rulesets.skirmish.state import Skirmish, SkirmishState, Squad
from decklog_domain.rulesets.skirmish.tables import SkirmishScoring, SkirmishSetup


def _standing(setup: SkirmishSetup, state: SkirmishState) -> list[str]:
    return [side for side in setup.side_ids if any(unit.side == side and unit.in_action for unit in state.units)]


def holder(state: SkirmishState, objective: int) -> str | None:
    """skirmish.game.score: the side that has a unit there, if the other has none."""
    sides = [unit.side for unit in state.units if unit.objective == objective and unit.in_action]
    return sides[0] if len(set(sides)) == 1 else None


def _points_for(scoring: SkirmishScoring, unit: Squad) -> int:
    left = unit.figures - unit.casualties if unit.in_action else 0
    return (unit.line.figures - left) * scoring.figure + (scoring.vehicle if unit.line.vehicle and not left else 0)


def score(setup: SkirmishSetup, state: SkirmishState) -> dict[str, int]:
    """skirmish.game.score: enemy losses and objectives held. A side driven off by one that stays scores nothing."""
    points = dict.fromkeys(setup.side_ids, 0)
    for unit in state.units:
        points[setup.enemy_of(unit.side)] += _points_for(setup.scoring, unit)
    for number in range(1, len(setup.ground.objectives) + 1):
        if side := holder(state, number):
            points[side] += setup.scoring.objective
    if len(standing := _standing(setup, state)) == 1:
        points[setup.enemy_of(standing[0])] = 0
    return points


def is_over(setup: SkirmishSetup, state: SkirmishState) -> bool:
    """skirmish.game.end: at the turn limit, or when a side has no unit in action."""
    return state.turns_played >= setup.turn_limit or len(_standing(setup, state)) < 2


def finish_if_over(play: Skirmish) -> None:
    if is_over(play.setup, play.state):
        standing = _standing(play.setup, play.state)
        beaten = " or ".join(side.name for side in play.setup.sides if side.id not in standing)
        play.finish(
            f"No unit of {beaten} is left in action." if beaten else f"Turn {play.setup.turn_limit} was the last."
        )
