"""Help for a person at the plot."""

from collections.abc import Iterator
from typing import Any

from decklog_domain.kit.coaching import Coaching
from decklog_domain.kit.facts import Order
from decklog_domain.kit.state import get
from decklog_domain.rulesets.cruel_seas.choices import choices
from decklog_domain.rulesets.cruel_seas.follow_ups import could_torpedo, follow_ups, foresee
from decklog_domain.rulesets.cruel_seas.orders import Aim, Engage
from decklog_domain.rulesets.cruel_seas.state import Craft, Sea
from decklog_domain.rulesets.cruel_seas.tables import Waters


def _trial_shots(sea: Sea, craft: Any, target: str) -> Iterator[tuple[str, Order]]:
    if sea.active == craft.id and isinstance(craft, Craft):
        for number, weapon in enumerate(craft.line.weapons, 1):
            yield weapon.name, Engage(craft.id, (Aim(number, target),))


def _idle(waters: Waters, sea: Sea, side: str) -> Order | None:
    """End an activation in which there is nothing to shoot at or to light up. A repair then costs nothing."""
    if sea.phase != "action" or not sea.active or not waters.tracked:
        return None
    craft, offered = get(sea.units, sea.active), choices(waters, sea, side)
    arms = {field.name for choice in offered for field in choice.fields}
    # A long shot at a marker is offered with the move, and not asked about afterwards.
    has_a_mark = could_torpedo(waters, craft, sea.enemies_of(side)) or could_torpedo(waters, craft, sea.markers, runs=1)
    if arms - {"launches"} or has_a_mark:
        return None
    return Engage(craft.id, repair=any(choice.given.get("repair") for choice in offered))


COACHING = Coaching(
    hints={
        "draw": "Each craft has a die in the bag. The side whose die comes out activates one of its craft.",
        "move": "Your die is out, so move any craft that has yet to act. What it then does goes with the move.",
        "fly": "An aircraft flies straight, and attacks what it passes over.",
        "engage": "The craft that moved may now fire its guns and launch torpedoes, which run when their die is drawn.",
        "searchlight": "A searchlight shows up its target, and gives away the craft that shines it.",
        "starshell": "A starshell lights up everything near its target.",
        "drift": "A wreck's activation is a test of whether it sinks.",
        "board": "Boarders may capture a wreck that lies alongside.",
        "run_torpedoes": "The torpedo die is out, so every torpedo in the water makes its run.",
    },
    trial_shots=_trial_shots,
    idle=_idle,
    foresee=foresee,
    follow_ups=follow_ups,
)
