"""Each change of logic in Command at Sea, with the revision that brought it in."""

from decklog_domain.kit.revisions import Revision


class Fix:
    SUBMERGED_HAZARDS = Revision(2)
    """A submerged boat's fires and floods don't bring a surface ship's limit of speed."""
    NO_CAPSIZE_BELOW = Revision(3)
    """A submerged boat neither capsizes nor is abandoned when her floods or fires reach 15%."""
    MAGAZINE_OUTLASTS = Revision(3)
    """A magazine can be hit after the last of its mounts is lost."""
    STEERAGE_WAY = Revision(3)
    """A ship that plots no speed doesn't turn."""
    END_BY_HAZARD = Revision(3)
    """A ship on the surface whose last points go to fire is abandoned, and to flooding capsizes."""
