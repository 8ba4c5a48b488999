"""Each change of logic in Cruel Seas, with the revision that brought it in."""

from decklog_domain.kit.revisions import Revision


class Fix:
    AFTERMATH = Revision(2)
    """A game goes on while a wreck can still be boarded, or a crew saved."""
    MOORED = Revision(3)
    """A vessel that can make no speed can't turn."""
    BEAM_REACH = Revision(3)
    """A searchlight loses a target that has got out of its reach."""
