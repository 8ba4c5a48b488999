"""Each change of logic in the fleet actions, with the revision that brought it in."""

from decklog_domain.kit.revisions import Revision


class Fix:
    SUBMERGED_SHOOTER = Revision(2)
    """A submarine that fires submerged gets no bonus for point blank range."""
    TURNING_CAPPED_FIRST = Revision(2)
    """An ironclad's Turning is capped after its side wheels count, and before being unmanoeuvrable does."""
