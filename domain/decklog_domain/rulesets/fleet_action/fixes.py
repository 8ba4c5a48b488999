"""Each change of logic in the fleet actions, with the revision that brought it in."""

from decklog_domain.kit.revisions import Revision


class Fix:
    SUBMERGED_SHOOTER = Revision(2)
    """A submarine that fires submerged gets no bonus for point blank range."""
    TURNING_CAPPED_FIRST = Revision(2)
    """An ironclad's Turning is capped after its side wheels count, and before being unmanoeuvrable does."""
    NO_BEAM = Revision(3)
    """A submerged boat and a battery ashore have no beam to fire into, and nothing obscures a submerged boat."""
    NO_HULK_BELOW = Revision(3)
    """A submerged boat that would be left adrift sinks."""
    ONLY_WHAT_IT_HAS = Revision(3)
    """A critical on weapons that a ship never had falls on its flight deck, or else does nothing."""
