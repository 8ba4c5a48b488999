"""Each change of logic in Cruel Seas, with the revision that brought it in."""

from decklog_domain.kit.revisions import Revision


class Fix:
    AFTERMATH = Revision(2)
    """A game goes on while a wreck can still be boarded, or a crew saved."""
