"""The position before the first activation."""

from collections.abc import Sequence

from decklog_domain.kit.arrivals import deployed
from decklog_domain.kit.campaign import tally
from decklog_domain.kit.facts import total
from decklog_domain.kit.names import did_you_mean
from decklog_domain.kit.setup import Placed
from decklog_domain.rulesets.skirmish.campaign import GRENADE, OFFICER
from decklog_domain.rulesets.skirmish.club import initiative_modifiers
from decklog_domain.rulesets.skirmish.state import SkirmishState, Squad
from decklog_domain.rulesets.skirmish.tables import SkirmishSetup
from decklog_domain.rulesets.skirmish.troops import Troops


def _transport_of(rider: Placed[Troops], deployment: Sequence[Placed[Troops]]) -> Placed[Troops] | None:
    own = (each for each in deployment if each.side == rider.side and each.line.seats)
    return next((each for each in own if each.line.name == rider.line.rides_in), None)


def check(setup: SkirmishSetup, deployment: Sequence[Placed[Troops]]) -> list[str]:
    problems, taken = [], dict[str, str]()
    for unit in deployment:
        line = unit.line
        if not setup.rules.weapons.anti_tank and any(arms.kind == "anti_tank" for arms in line.weapons):
            problems.append(f"{line.name} has an anti-tank weapon, but these tables have none.")
        if not line.rides_in:
            continue
        if (transport := _transport_of(unit, deployment)) is None:
            known = [each.line.name for each in deployment if each.side == unit.side and each.line.seats]
            hint = did_you_mean(line.rides_in, known)
            problems.append(f"{line.name} rides in `{line.rides_in}`, which is no transport of its side. {hint}")
        elif (figures := line.figures - line.starting_damage) > transport.line.seats:
            problems.append(f"{line.name} has {figures} figures, and {line.rides_in} seats {transport.line.seats}.")
        elif unit.arrives != transport.arrives:
            problems.append(f"{line.name} must arrive in the same turn as {line.rides_in}, which it rides in.")
        elif taken.setdefault(transport.id, unit.id) != unit.id:
            problems.append(f"{line.name} can't ride in {line.rides_in}, which carries another squad.")
    return problems


def _squad(setup: SkirmishSetup, placed: Placed[Troops], transport: Placed[Troops] | None) -> Squad:
    line, station = placed.line, transport or placed
    return Squad(
        id=placed.id,
        name=line.name,
        side=placed.side,
        at=station.at if setup.tracked else None,
        heading=station.heading,
        line=line,
        figures=line.figures - line.starting_damage,
        casualties=0,
        officer_alive=line.officer > 0 and OFFICER not in line.starting_criticals,
        grenades=line.grenades - tally(line.starting_spent)[GRENADE],
        nerve="steady",
        objective=setup.ground.objective_at(station.at),
        activated=False,
        pace=None,
        standing_to=False,
        shell_at=None,
        aboard=transport.id if transport else None,
        initiative_bonus=total(initiative_modifiers(setup.rules, 1, line)),
    )


def start(setup: SkirmishSetup, deployment: Sequence[Placed[Troops]]) -> SkirmishState:
    units = tuple(_squad(setup, placed, _transport_of(placed, deployment)) for placed in deployment)
    return deployed(setup, SkirmishState(units=units), deployment)
