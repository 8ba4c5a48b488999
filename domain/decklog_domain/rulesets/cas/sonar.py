"""Finding, holding and losing a submerged submarine. No dice are rolled, so none can give her away."""

from collections.abc import Sequence

from decklog_domain.kit.facts import Reason
from decklog_domain.kit.state import get
from decklog_domain.kit.terrain import island_across
from decklog_domain.rulesets.cas.facts import BoatLocated, ContactLost
from decklog_domain.rulesets.cas.state import CasPlay, Ship
from decklog_domain.rulesets.cas.tables import CasSetup, Rules
from decklog_domain.rulesets.cas.terms import DEPTHS, Depth
from decklog_domain.table.arcs import arcs_to
from decklog_domain.table.measures import UNIT, Distance
from decklog_domain.table.point import distance


def holding_range(rules: Rules, depth: Depth) -> Distance:
    """cas.sonar.holding: less the deeper she is."""
    share = rules.sonar.by_depth[DEPTHS.index(depth) - 1] if rules.sonar else 100
    return rules.sighting.sonar * UNIT * share // 100


def finding_range(rules: Rules, depth: Depth, boat_speed: int, searcher_speed: int, astern: bool) -> Distance:
    """cas.sonar.finding: less again for a fast searcher or a creeping boat; negative for one dead astern."""
    reach, table = holding_range(rules, depth), rules.sonar
    if table is None:
        return reach
    if astern and table.deaf_astern:
        return -1
    reach = reach * table.fast // 100 if searcher_speed > table.fast_above else reach
    return reach * table.creeping // 100 if boat_speed <= table.creeping_to else reach


def _hears(setup: CasSetup, searcher: Ship, boat: Ship) -> bool:
    assert searcher.at and boat.at
    apart = distance(searcher.at, boat.at)
    if apart > holding_range(setup.rules, boat.depth) or island_across(setup.islands, (searcher.at, boat.at)):
        return False
    astern = arcs_to(searcher.at, searcher.heading, boat.at) == ("aft",)
    return not boat.hidden or apart <= finding_range(setup.rules, boat.depth, boat.speed, searcher.speed, astern)


def finders(setup: CasSetup, ships: Sequence[Ship], boat: Ship) -> list[Ship]:
    return [ship for ship in ships if ship.side != boat.side and ship.sensors("sonar") and _hears(setup, ship, boat)]


def _can_hide(boat: Ship) -> bool:
    """cas.sonar.hidden: rolls for jammed planes would tell her speed and depth."""
    return boat.submerged and not boat.gone and not boat.lost("planes")


def slipping_away(setup: CasSetup, moved: Sequence[Ship]) -> set[str]:
    """cas.sonar.holding: the boats in view that no sonar holds, with the ships where their moves end."""
    if not setup.tracked or not setup.rules.sonar:
        return set()
    return {boat.id for boat in moved if not boat.hidden and _can_hide(boat) and not finders(setup, moved, boat)}


def lose_contact(play: CasPlay, boat: Ship) -> None:
    play.record(ContactLost(boat.id, boat.name, explain=(Reason("cas.sonar.holding", "no sonar holds her"),)))


def show_if_exposed(play: CasPlay, unit: str) -> None:
    """cas.sonar.hidden: on the surface, lost, or with her planes jammed."""
    if (boat := get(play.state.units, unit)).hidden and not _can_hide(boat):
        why = (Reason("cas.sonar.hidden", "she can't stay hidden"),)
        play.record(BoatLocated(boat.id, boat.name, "damage" if boat.submerged else "surfacing", explain=why))


def search(play: CasPlay) -> None:
    """cas.sonar.finding: once all ships have moved."""
    for boat in [ship for ship in play.state.afloat() if ship.hidden]:
        if not _can_hide(boat):
            show_if_exposed(play, boat.id)
        elif hearing := finders(play.setup, play.state.afloat(), boat):
            finder = next((ship.id for ship in hearing if not ship.hidden), None)
            why = (Reason("cas.sonar.finding", "within sonar range"),)
            play.record(BoatLocated(boat.id, boat.name, "sonar", finder, explain=why))


def give_away(play: CasPlay, unit: str) -> None:
    """cas.sonar.attacking"""
    if (boat := get(play.state.units, unit)).hidden:
        play.record(BoatLocated(boat.id, boat.name, "attack", explain=(Reason("cas.sonar.attacking", "she attacks"),)))
