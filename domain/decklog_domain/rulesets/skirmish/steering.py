"""Orders given by pointing at the plot."""

from functools import partial

from decklog_domain.kit.choices import Roles
from decklog_domain.kit.facts import Order
from decklog_domain.kit.steering import Ending, Manoeuvre
from decklog_domain.rulesets.skirmish.movement import allowance, obstruction
from decklog_domain.rulesets.skirmish.orders import Move
from decklog_domain.rulesets.skirmish.state import PACES, Pace, SkirmishState, Squad
from decklog_domain.rulesets.skirmish.tables import SkirmishSetup
from decklog_domain.table.point import advance

ROLES: Roles = {"move": {"heading": "course", "distance": "course"}}


def manoeuvres(setup: SkirmishSetup, state: SkirmishState, unit: Squad, begun: Order | None) -> list[Manoeuvre]:
    """The slowest pace that gets there, but none slower than that of the order that is begun."""

    def steer(pace: Pace, distance: int, heading: int) -> Ending:
        end = advance(unit.place, heading, distance)
        if refusal := obstruction(setup, state, unit, end):
            raise refusal
        return Ending(Move(unit.id, pace, heading, distance), setup.nearest_on_table(end), heading)

    slowest = PACES.index(begun.pace) if isinstance(begun, Move) and begun.unit == unit.id else 0
    found, covered = [], 0
    for pace in PACES[slowest:]:
        if (longest := allowance(setup.rules, pace)) > covered:
            found.append(Manoeuvre(pace.title(), (range(covered + 1, longest + 1), range(360)), partial(steer, pace)))
            covered = longest
    return found
