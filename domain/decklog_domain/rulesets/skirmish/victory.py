"""When a game ends, and who has won it."""

from functools import partial

from decklog_domain.kit.objectives import Objectives, Standing, why_it_ends
from decklog_domain.kit.score import ScoreItem, totals
from decklog_domain.kit.wording import counted
from decklog_domain.rulesets.skirmish.state import Skirmish, SkirmishState, Squad
from decklog_domain.rulesets.skirmish.tables import SkirmishScoring, SkirmishSetup
from decklog_domain.table.measures import nearest

SCORE = "skirmish.game.score"


def _standing(unit: Squad) -> Standing:
    return "in_action" if unit.in_action else "left" if unit.left and unit.figures > unit.casualties else "out"


def _usual_value(scoring: SkirmishScoring, unit: Squad) -> int:
    return unit.line.figures * scoring.figure + scoring.vehicle * unit.line.vehicle


def objectives(setup: SkirmishSetup) -> Objectives:
    return Objectives("skirmish.game.objectives", _standing, partial(_usual_value, setup.scoring))


def _in_the_field(setup: SkirmishSetup, state: SkirmishState) -> list[str]:
    sides = {unit.side for unit in (*state.units, *state.reserves) if unit.in_action}
    return [side for side in setup.side_ids if side in sides]


def holder(state: SkirmishState, objective: int) -> str | None:
    """skirmish.game.score: the side that has a unit there, if the other has none."""
    sides = [unit.side for unit in state.units if unit.objective == objective and unit.in_action]
    return sides[0] if len(set(sides)) == 1 else None


def _for_figures(setup: SkirmishSetup, unit: Squad, lost: int) -> int:
    return lost * setup.scoring.figure if unit.value is None else nearest(unit.value * lost, unit.line.figures)


def _loss(setup: SkirmishSetup, unit: Squad) -> ScoreItem:
    """skirmish.club.campaigns: the figures that it began without score nothing."""
    line = unit.line
    lost = line.figures if _standing(unit) == "out" else line.figures - unit.figures + unit.casualties
    if lost == line.figures:
        fate = "routed" if unit.nerve == "routed" else "knocked out" if line.vehicle else "wiped out"
        points, text = objectives(setup).value(unit), f"{unit.name} {fate}"
    else:
        points, text = (
            _for_figures(setup, unit, lost),
            f"{counted(lost - line.starting_damage, 'figure')} of {unit.name}",
        )
    points = max(0, points - _for_figures(setup, unit, line.starting_damage))
    return ScoreItem(setup.enemy_of(unit.side), points, text, SCORE, unit.id)


def itemised(setup: SkirmishSetup, state: SkirmishState) -> list[ScoreItem]:
    """skirmish.game.score: enemy losses and objectives. A side driven off by one that stays scores nothing."""
    items = [_loss(setup, unit) for unit in state.units]
    for number, area in enumerate(setup.ground.objectives, 1):
        if side := holder(state, number):
            items.append(ScoreItem(side, setup.scoring.objective, f"Holding {area.name}", SCORE))
    stays = sides[0] if len(sides := _in_the_field(setup, state)) == 1 else None
    items += objectives(setup).items(setup, state, stays)
    if stays and all(_standing(unit) == "out" for unit in state.units if unit.side != stays):
        beaten = setup.enemy_of(stays)
        items.append(ScoreItem(beaten, -totals(setup.side_ids, items)[beaten], "Driven from the field", SCORE))
    return [item for item in items if item.points]


def in_words(setup: SkirmishSetup) -> list[str]:
    scoring = setup.scoring
    return [
        *(
            f"The side that alone has a unit on {area.name} at the end scores {scoring.objective}."
            for area in setup.ground.objectives
        ),
        f"Each enemy figure that falls or routs scores {scoring.figure}, and each vehicle {scoring.vehicle} more.",
        "A side that is driven from the field scores nothing.",
    ]


def is_over(setup: SkirmishSetup, state: SkirmishState) -> bool:
    """skirmish.game.end: at the turn limit, or when a side has no unit in action or still to arrive."""
    return state.turns_played >= setup.turn_limit or len(_in_the_field(setup, state)) < 2


def finish_if_over(play: Skirmish) -> None:
    staying = _in_the_field(play.setup, play.state)
    if gone := [side for side in play.setup.sides if side.id not in staying]:
        beaten = f"No unit of {' or '.join(side.name for side in gone)} is left in action."
        play.finish(why_it_ends(play.setup, play.state, gone[0], beaten))
    play.finish_at_turn_limit()
