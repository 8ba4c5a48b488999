"""Help for a person at the plot: the order that needs no decision, and why a target can't be engaged."""

import re
from math import ceil
from typing import Any

from decklog_domain.errors import IllegalOrder, Refusal
from decklog_domain.kit.facts import Order, Reason
from decklog_domain.kit.names import Names
from decklog_domain.kit.state import find
from decklog_domain.kit.wording import listed
from decklog_domain.log.advice import Advice
from decklog_domain.log.game import Game
from decklog_domain.log.orders import check_legal, check_turn, dry_run
from decklog_domain.log.seat_view import SeatView
from decklog_domain.log.shared_orders import check_holds

_FINE_FRACTION = re.compile(r"\d+\.\d{2,}")
_ID = re.compile("`([^`]+)`")
_CHOICE_OF_IDS = re.compile(r" (Did you mean|Choose from:|There is none to choose) .*")
_WEAPON = "\0"


def idle_order(advice: Advice) -> Order | None:
    """Return the order that a page may give without asking, if that is what the seat is waited for."""
    if not advice.is_awaited:
        return None
    return advice.routine() or advice.ruleset.coaching.idle(advice.setup, advice.view, advice.side)


def _for_a_player(detail: str, names: Names) -> str:
    """Reword a refusal that was written for a client, with names in place of ids."""
    detail = _ID.sub(lambda found: names.get(found[1], found[1]), _CHOICE_OF_IDS.sub("", detail)).rstrip(".")
    # Rounded up, so that a distance which is just too far never reads as the limit itself.
    return _FINE_FRACTION.sub(lambda found: f"{ceil(float(found[0]) * 10) / 10:.1f}".removesuffix(".0"), detail)


def why_not(game: Game, seat: str, unit_id: str, target: str, after: Order | None = None) -> list[Reason]:
    """Try each of the unit's weapons on the target, and tell the refusals. Weapons with one reason share a sentence.

    With `after`, they are tried from where that move would end.
    """
    side = check_turn(game, seat)
    state, view = game.head.state, game.ruleset.view(game.setup, game.head.state, side)
    if after:
        dry_run(game, seat, after)
        if foreseen := game.ruleset.coaching.foresee(game.setup, view, after):
            state = view = foreseen
    unit: Any = find(view.named, unit_id)
    if unit is None or unit.side != side:
        raise Refusal("not_found", f"You have no unit `{unit_id}`.")
    check_holds(game, seat, [unit_id])
    refused, names = dict[tuple[str, str], list[str]](), SeatView(game, seat).names(game.head.state)
    for weapon, order in game.ruleset.coaching.trial_shots(view, unit, target) if game.setup.tracked else ():
        try:
            check_legal(game.ruleset, game.setup, state, side, order)
        except IllegalOrder as refusal:
            detail = _for_a_player(refusal.detail, names)
            detail = _WEAPON.join(detail.rsplit(weapon, 1))
            refused.setdefault((refusal.rule, detail), []).append(weapon)
    return [
        Reason(rule, f"{detail.replace(_WEAPON, listed(dict.fromkeys(weapons)))}.")
        for (rule, detail), weapons in refused.items()
    ]
