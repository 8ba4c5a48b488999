"""Hidden mines. The scenario's mine areas are then only sites, and one side chooses in secret which to sow."""

from collections.abc import Sequence

from msgspec.structs import replace

from decklog_domain.kit.state import get
from decklog_domain.kit.wording import counted
from decklog_domain.rulesets.fleet_action.facts import PhaseBegan
from decklog_domain.rulesets.fleet_action.sequence import check_phase
from decklog_domain.rulesets.ironclads import torpedoes
from decklog_domain.rulesets.ironclads.facts import MinesCrossed, MinesLaid, SiteRevealed
from decklog_domain.rulesets.ironclads.orders import LayMines
from decklog_domain.rulesets.ironclads.state import IroncladPlay, IroncladState, Vessel
from decklog_domain.rulesets.ironclads.tables import IroncladSetup
from decklog_domain.table.point import Point

RULE = "torpedoes.hidden-mines"


def has_secrets(setup: IroncladSetup) -> bool:
    return setup.conditions.hidden_mines is not None


def view(setup: IroncladSetup, state: IroncladState, side: str | None) -> IroncladState:
    """torpedoes.hidden-mines: the others know only of the sites that have been revealed."""
    hidden = setup.conditions.hidden_mines
    if hidden is None or side == hidden.side:
        return state
    return replace(state, sown=tuple([site for site in state.sown if site in state.revealed]))


def sites_met(setup: IroncladSetup, track: Sequence[Point]) -> list[int]:
    return [number for number, area in setup.sites.items() if area.shape.meets_track(track)]


def known_mines(setup: IroncladSetup, state: IroncladState, met: Sequence[int]) -> tuple[str, ...]:
    """The kind of each of those sites that both sides know to be mined."""
    known = [site for site in met if not has_secrets(setup) or (site in state.revealed and site in state.sown)]
    return tuple([setup.sites[site].kind for site in known])


def unknown(setup: IroncladSetup, state: IroncladState, ship: Vessel, met: Sequence[int]) -> tuple[int, ...]:
    """Those that this ship would bring to light. The side that laid them knows the way through."""
    hidden = setup.conditions.hidden_mines
    return tuple(sorted(set(met) - set(state.revealed))) if hidden and ship.side != hidden.side else ()


def being_laid(state: IroncladState) -> bool:
    return state.phase == "mines" and state.initiative is None


def lay(play: IroncladPlay, side: str, order: LayMines) -> None:
    """torpedoes.hidden-mines: before the first turn."""
    setup, hidden, chosen = play.setup, play.setup.conditions.hidden_mines, sorted(set(order.sites))
    if hidden is None or not being_laid(play.state):
        raise setup.rules.forbid("turn.phases", "Mines are laid before the first turn, in a scenario that hides them")
    if len(chosen) > hidden.fields or not set(chosen) <= set(setup.sites):
        detail = f"Choose up to {counted(hidden.fields, 'site')}, by number from 1 to {len(setup.sites)}"
        raise setup.rules.forbid(RULE, detail)
    play.keep_order_secret()
    play.record(MinesLaid(side, tuple(chosen), tuple([setup.sites[site].name for site in chosen])), seen_by=[side])
    play.record(PhaseBegan("initiative", setup.sides[0].id, ()))


def begin(play: IroncladPlay) -> bool:
    """Their owner reveals them by an order of his own, so that no die that the enemy is asked for tells a secret."""
    hidden = play.setup.conditions.hidden_mines
    if hidden is None or not any(ship.over_sites for ship in play.state.units):
        return False
    play.record(PhaseBegan("mines", hidden.side, ()))
    return True


def reveal(play: IroncladPlay) -> None:
    """torpedoes.hidden-mines: each site that an enemy has crossed is shown, and any mines there then act on it."""
    setup = play.setup
    check_phase(setup.rules, play.state, "mines")
    if being_laid(play.state):
        raise setup.rules.forbid(RULE, "It is time to lay the mines")
    crossings = {ship.id: ship.over_sites for ship in play.state.units if ship.over_sites}
    for site in sorted({site for crossed in crossings.values() for site in crossed}):
        why = setup.rules.cite(RULE, "crossed by the enemy")
        play.record(SiteRevealed(site, setup.sites[site].name, site in play.state.sown, explain=(why,)))
    for unit, crossed in crossings.items():
        ship = get(play.state.units, unit)
        if ship.in_action:
            meet(play, ship, known_mines(setup, play.state, crossed), ship.speed)


def meet(play: IroncladPlay, ship: Vessel, kinds: Sequence[str], speed: int) -> None:
    """torpedoes.shore-mines, torpedoes.contact-mines."""
    if "shore_mines" in kinds:
        play.record(MinesCrossed(ship.id))
    if "contact_mines" in kinds and speed:
        torpedoes.risk_contact_mines(play, ship)
