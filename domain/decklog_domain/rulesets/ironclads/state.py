"""The position: ships and batteries."""

from collections.abc import Sequence
from typing import TypeAlias

from msgspec.structs import replace

from decklog_domain.kit.arrivals import deployed
from decklog_domain.kit.campaign import tally
from decklog_domain.kit.play import Play
from decklog_domain.kit.setup import Placed
from decklog_domain.rulesets.fleet_action.campaign import as_it_starts
from decklog_domain.rulesets.fleet_action.state import FleetState, Ship, fresh_ship
from decklog_domain.rulesets.ironclads.small_craft import small_craft
from decklog_domain.rulesets.ironclads.stat_lines import IroncladLine
from decklog_domain.rulesets.ironclads.tables import Ground, IroncladSetup

WHEEL, SPAR, MINE = "wheel", "spar-torpedo", "mine"
"""What a fleet sheet calls a wrecked wheel, and the things that can be spent."""


class Vessel(Ship, frozen=True, kw_only=True):
    """A ship or a battery. `speed` is below 0 astern.

    `stopped_short`, `over_mines` (those fired from the shore) and `forced_passage` tell of its last move, and
    `over_sites` are the sites of hidden mines that it crossed and that have yet to be revealed.
    """

    line: IroncladLine
    immobilised: bool = False
    aground: Ground | None = None
    spar_rigged: bool = False
    mines_left: int = 0
    stopped_short: bool = False
    over_mines: bool = False
    forced_passage: bool = False
    over_sites: tuple[int, ...] = ()

    @property
    def ashore(self) -> bool:
        return "battery" in self.line.traits

    @property
    def through(self) -> bool:
        return self.forced_passage and self.status == "withdrawn"

    @property
    def under_sail(self) -> bool:
        return "sail" in self.line.traits

    @property
    def way(self) -> int:
        """The speed that it still has on."""
        return 0 if self.stopped_short or self.aground or self.immobilised else self.speed

    @property
    def moved(self) -> int:
        """to-hit.stopped-short."""
        return 0 if self.stopped_short else abs(self.speed)


class IroncladState(FleetState, frozen=True, kw_only=True):
    """Of the sites of hidden mines, `sown` hold some, as far as the reader knows, and `revealed` are known to all."""

    units: tuple[Vessel, ...]
    reserves: tuple[Vessel, ...] = ()
    sown: tuple[int, ...] = ()
    revealed: tuple[int, ...] = ()


IroncladPlay: TypeAlias = Play[IroncladSetup, IroncladState]


def _deployed(setup: IroncladSetup, placed: Placed[IroncladLine]) -> Vessel:
    """crew.ignored: it is given no crew to lose."""
    line = placed.line
    if craft := small_craft(setup.rules, line):
        placed = replace(placed, line=replace(line, target=craft.target))
    spent, immobilised = tally(line.starting_spent), WHEEL in line.starting_criticals
    vessel = Vessel(
        **fresh_ship(setup, placed),
        speed=0 if immobilised else line.starting_speed,
        immobilised=immobilised,
        spar_rigged=line.has_spar and not spent[SPAR],
        mines_left=line.mines - spent[MINE],
    )
    return as_it_starts(setup.rules, vessel)


def start(setup: IroncladSetup, units: Sequence[Placed[IroncladLine]]) -> IroncladState:
    ships = tuple(_deployed(setup, placed) for placed in units)
    state = deployed(setup, IroncladState(units=ships, next_side=setup.sides[0].id), units)
    hidden = setup.conditions.hidden_mines
    return replace(state, phase="mines", next_side=hidden.side) if hidden else state
