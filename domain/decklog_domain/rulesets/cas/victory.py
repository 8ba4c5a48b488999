"""The score, and the end of the game."""

from collections.abc import Iterator
from typing import NamedTuple

from decklog_domain.kit.objectives import Objectives, Standing, why_it_ends
from decklog_domain.kit.score import ScoreItem
from decklog_domain.rulesets.cas.state import Battle, CasPlay, Ship
from decklog_domain.rulesets.cas.tables import CasSetup
from decklog_domain.table.measures import nearest

FULL_SCORE = 1000
SCORE = "cas.victory.score"


class _Hull(NamedTuple):
    """What the score needs of a ship, hidden or not."""

    id: str
    name: str
    points: int
    damage: int
    value: int | None
    loss: str | None
    starting_damage: int


def _standing(ship: Ship) -> Standing:
    return "out" if ship.fate or ship.lost("sinking") else "left" if ship.left_by else "in_action"


def _force(state: Battle, side: str) -> Iterator[_Hull]:
    for ship in (*state.units, *state.reserves):
        if ship.side == side:
            loss = (ship.fate or "sinking").replace("_", " ") if _standing(ship) == "out" else None
            yield _Hull(ship.id, ship.name, ship.line.points, ship.damage, ship.value, loss, ship.line.starting_damage)
    for boat in state.undetected:
        if boat.side == side:
            yield _Hull(boat.id, boat.name, boat.points, boat.damage, boat.value, None, boat.starting_damage)


def objectives(state: Battle) -> Objectives:
    """cas.victory.objectives: a ship's usual value is her share of her side's damage points."""

    def share(ship: Ship) -> int:
        return FULL_SCORE * ship.line.points // sum(hull.points for hull in _force(state, ship.side))

    return Objectives("cas.victory.objectives", _standing, share)


def _taken_by(setup: CasSetup, state: Battle, side: str) -> Iterator[ScoreItem]:
    """cas.victory.score: thousandths of the enemy's force. Only its whole loss scores in full.

    The running total is what is rounded, so that the items add up to the whole.
    """
    enemies = list(_force(state, setup.enemy_of(side)))
    whole, taken, scored = 100 * sum(hull.points for hull in enemies), 0, 0
    for hull in enemies:
        harm = hull.points * 100 if hull.loss else hull.damage * setup.scoring.damaged
        harm = max(0, harm - hull.starting_damage * setup.scoring.damaged)  # cas.club.campaigns
        if hull.value is None:
            taken += harm
            points = FULL_SCORE * taken // whole - scored
            scored += points
        else:
            points = nearest(hull.value * harm, hull.points * 100)
        if points:
            how = hull.loss or f"damaged, {hull.damage - hull.starting_damage} points of {hull.points}"
            yield ScoreItem(side, points, f"{hull.name} {how}", SCORE, hull.id)


def _present(setup: CasSetup, state: Battle) -> list[str]:
    """The sides with a ship on the table, or still to come."""
    sides = {ship.side for ship in (*state.afloat(), *state.reserves)} | {boat.side for boat in state.undetected}
    return [side for side in setup.side_ids if side in sides]


def itemised(setup: CasSetup, state: Battle) -> list[ScoreItem]:
    items = [item for side in setup.side_ids for item in _taken_by(setup, state, side)]
    present = _present(setup, state)
    return items + objectives(state).items(setup, state, present[0] if len(present) == 1 else None)


def in_words(setup: CasSetup) -> list[str]:
    return [
        f"The enemy's ships are worth {FULL_SCORE:,} in all, shared out by their damage points, unless the scenario "
        "gives one a value of her own.",
        f"A ship that is lost or sinking scores in full, and damage to any other at {setup.scoring.damaged}%.",
    ]


def finish_if_over(play: CasPlay) -> None:
    """cas.victory.end: not while a side's last torpedoes are running."""
    setup, state = play.setup, play.state
    fighting = {*_present(setup, state), *(spread.side for spread in state.spreads)}
    if gone := [side for side in setup.sides if side.id not in fighting]:
        beaten = "Neither side has a ship left." if gone[1:] else f"{gone[0].name} has no ship left in action."
        play.finish(why_it_ends(setup, state, gone[0], beaten))
    play.finish_at_turn_limit()
