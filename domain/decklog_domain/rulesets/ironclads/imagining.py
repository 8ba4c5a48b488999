"""Guessing which of the sites hold mines."""

from msgspec.structs import replace

from decklog_domain.kit.clues import Clues
from decklog_domain.rulesets.ironclads.minefields import being_laid
from decklog_domain.rulesets.ironclads.state import IroncladState
from decklog_domain.rulesets.ironclads.tables import IroncladSetup


def imagine(setup: IroncladSetup, view: IroncladState, side: str, clues: Clues) -> IroncladState:
    """The enemy has sown all the fields that he may, and any site that is still unknown is as likely as another."""
    hidden = setup.conditions.hidden_mines
    if hidden is None or side == hidden.side or being_laid(view):
        return view
    unknown = [site for site in setup.sites if site not in view.revealed]
    guessed = clues.random.sample(unknown, max(0, min(len(unknown), hidden.fields - len(view.sown))))
    return replace(view, sown=tuple(sorted([*view.sown, *guessed])))
