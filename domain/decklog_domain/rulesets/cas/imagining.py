"""Guessing where the hidden boats are, and what the enemy has plotted."""

from random import Random

from msgspec.structs import replace

from decklog_domain.kit.clues import Clues
from decklog_domain.kit.setup import Placed
from decklog_domain.kit.terrain import areas_met
from decklog_domain.rulesets.cas import state
from decklog_domain.rulesets.cas.limits import limits_on
from decklog_domain.rulesets.cas.navigator import Navigator
from decklog_domain.rulesets.cas.orders import Helm
from decklog_domain.rulesets.cas.sonar import finders
from decklog_domain.rulesets.cas.stat_lines import ShipLine
from decklog_domain.rulesets.cas.state import Battle, Datum, SealedPlot, Ship, Undetected
from decklog_domain.rulesets.cas.tables import CasSetup
from decklog_domain.table.measures import UNIT
from decklog_domain.table.point import Point, advance

_TRIES = 20
_SURPRISES = 0.15
"""The share of the enemy's ships that are guessed to turn otherwise than the built-in player would."""


def _as_deployed(setup: CasSetup, boat: Undetected, clues: Clues) -> Placed[ShipLine]:
    """Return the boat as the published scenario has her, or else a stock boat anywhere on the table."""
    for each in clues.expected:
        if each.id == boat.id and each.line.submarine:
            return each
    random, line = clues.random, next(each.line for each in clues.stock if each.line.submarine)
    at = Point(random.randint(0, setup.width * UNIT), random.randint(0, setup.depth * UNIT))
    return Placed(boat.id, boat.side, at, random.randrange(360), line)


def _known_of(setup: CasSetup, boat: Undetected, clues: Clues) -> Ship:
    """Return the boat as she was last seen or else as she began, with what is public about her now."""
    ship: Ship | None = clues.last_seen.get(boat.id)
    if ship is None:
        alone = state.start(setup, [_as_deployed(setup, boat, clues)])
        [ship] = (*alone.units, *alone.reserves)
    return replace(
        ship,
        name=boat.name,
        side=boat.side,
        line=replace(ship.line, points=boat.points, starting_damage=boat.starting_damage),
        damage=boat.damage,
        value=boat.value,
        last_located=boat.last_located,
        depth=ship.depth if ship.submerged else "periscope",
        speed=min(ship.speed, ship.line.submerged_speed or 0),
        troubles=tuple([trouble for trouble in ship.troubles if trouble.kind != "planes"]),
        hits=(),
        hidden=True,
        glimpsed=False,
    )


def _somewhere(setup: CasSetup, view: Battle, boat: Ship, random: Random) -> Ship:
    """Put the boat where she could have got to, and if possible where no sonar would have found her."""
    assert boat.at
    datum = boat.last_located or Datum(boat.at, boat.heading, 0)
    turns = max(0, view.clock - datum.clock)
    furthest = turns * (boat.line.submerged_speed or 0) * setup.rules.helm.yards_per_knot * UNIT
    for tried in range(1, _TRIES + 1):
        swing = min(180, 15 * turns * tried)
        heading = (datum.heading + random.randint(-swing, swing)) % 360
        at = setup.nearest_on_table(advance(datum.at, heading, random.randint(0, furthest)))
        boat = replace(boat, at=at, heading=heading)
        if not areas_met(setup.islands, [at]) and not finders(setup, view.afloat(), boat):
            break
    return boat


def _with_boats(setup: CasSetup, view: Battle, clues: Clues) -> Battle:
    units, reserves = list(view.units), list(view.reserves)
    for undetected in view.undetected:
        boat = _known_of(setup, undetected, clues)
        # A view lists the boats on the table before those to come, so none is on it after one that is not.
        if (boat.arrives or 0) > view.turn or len(reserves) > len(view.reserves):
            reserves.append(replace(boat, arrives=max(boat.arrives or 0, view.turn + 1)))
        else:
            units.append(_somewhere(setup, view, boat, clues.random))
    return replace(view, units=tuple(units), reserves=tuple(reserves), undetected=())


def _plot_of(setup: CasSetup, battle: Battle, side: str, random: Random) -> SealedPlot:
    navigator = Navigator(setup, state.view(setup, battle, side), side)

    def helm(ship: Ship) -> Helm:
        usual, turns = navigator.helm(ship), limits_on(setup, ship).turn
        surprises = setup.tracked and random.random() < _SURPRISES
        return replace(usual, turn=random.randint(turns.least, turns.most)) if surprises else usual

    return SealedPlot(side, tuple(sorted(map(helm, navigator.own), key=lambda each: each.unit)))


def imagine(setup: CasSetup, view: Battle, side: str, clues: Clues) -> Battle:
    """Fill in the boats first, since the enemy plots for them too."""
    battle = _with_boats(setup, view, clues)
    plots = [_plot_of(setup, battle, plot.side, clues.random) if plot.ships is None else plot for plot in battle.plots]
    return replace(battle, plots=tuple(plots))
