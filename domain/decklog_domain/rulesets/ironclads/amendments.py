"""What an umpire may set besides the shared damage, fires, criticals and place."""

from collections.abc import Mapping
from typing import Any

from decklog_domain.kit.choices import Flag, OneOf, Option, Simple, Whole
from decklog_domain.kit.state import get
from decklog_domain.rulesets.fleet_action import amendments as shared
from decklog_domain.rulesets.ironclads.attack import EXPOSED
from decklog_domain.rulesets.ironclads.facts import AMENDABLE, VesselAmended
from decklog_domain.rulesets.ironclads.state import IroncladPlay, IroncladState
from decklog_domain.rulesets.ironclads.tables import IroncladSetup

_GROUND = (Option(None, "afloat"), Option("shoal", "on a shoal"), Option("bank", "on a bank"))


def amendable(setup: IroncladSetup, state: IroncladState, unit: str) -> tuple[Simple, ...]:
    ship = get(state.units, unit)
    line = ship.line
    own: tuple[tuple[bool, Simple], ...] = (
        (not ship.ashore, OneOf("aground", "Aground", _GROUND, ship.aground)),
        (any(trait in EXPOSED for trait in line.traits), Flag("immobilised", "Wheel wrecked", ship.immobilised)),
        (line.has_spar, Flag("spar_rigged", "Spar torpedo unused", ship.spar_rigged)),
        (line.mines > 0, Whole("mines_left", "Mines left", 0, line.mines, default=ship.mines_left)),
    )
    return (*shared.amendable(setup, state, unit), *(field for applies, field in own if applies))


def amend(play: IroncladPlay, unit: str, changes: Mapping[str, Any]) -> None:
    """table.amendments."""
    ship = get(play.state.units, unit)
    shared.amend(play, unit, changes)
    if any(field in changes for field in AMENDABLE):
        values = {field: changes.get(field, getattr(ship, field)) for field in AMENDABLE}
        play.record(VesselAmended(unit, **values, explain=(play.setup.rules.cite("table.amendments", "amended"),)))
