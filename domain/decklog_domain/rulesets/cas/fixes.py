"""Each change of logic in Command at Sea, with the revision that brought it in."""

from decklog_domain.kit.revisions import Revision


class Fix:
    SUBMERGED_HAZARDS = Revision(2)
    """A submerged boat's fires and floods don't bring a surface ship's limit of speed."""
