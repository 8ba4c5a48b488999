"""Orders given by pointing at the plot."""

from msgspec.structs import replace

from decklog_domain.kit.choices import Roles
from decklog_domain.kit.facts import Order
from decklog_domain.kit.steering import Ending, Manoeuvre
from decklog_domain.rulesets.cas.limits import limits_on
from decklog_domain.rulesets.cas.orders import Helm, Plot
from decklog_domain.rulesets.cas.plotting import has_steerage_way, track_of
from decklog_domain.rulesets.cas.state import Battle, Ship
from decklog_domain.rulesets.cas.tables import CasSetup
from decklog_domain.rulesets.cas.terms import DEPTHS
from decklog_domain.table.compass import turned

ROLES: Roles = {
    "plot": {"speed": "course", "turn": "course"},
    "attack": {"distance": "measurement", "arc": "measurement", "spotter": "measurement"},
}


def manoeuvres(setup: CasSetup, state: Battle, ship: Ship, begun: Order | None) -> list[Manoeuvre]:
    """The other ships do as in the plot that is begun, and this one keeps its depth from it."""
    helms = begun.ships if isinstance(begun, Plot) else ()
    others = tuple([helm for helm in helms if helm.unit != ship.id])
    base = next((helm for helm in helms if helm.unit == ship.id), Helm(ship.id, 0))
    speeds, turns, depths = limits_on(setup, ship)
    if base.depth is None and ship.line.submarine:
        base = replace(base, depth=DEPTHS[depths.nearest(DEPTHS.index(ship.depth))])

    def steer(speed: int, turn: int) -> Ending:
        turn = turn if has_steerage_way(setup, speed) else 0
        helm = replace(base, speed=speed, turn=turn)
        return Ending(Plot((*others, helm)), track_of(setup, ship, helm)[-1], turned(ship.heading, turn))

    return [Manoeuvre("Ahead", (range(speeds.least, speeds.most + 1), range(turns.least, turns.most + 1)), steer)]
