"""Each change of logic in the skirmish, with the revision that brought it in."""

from decklog_domain.kit.revisions import Revision


class Fix:
    MOUNTED_GUN = Revision(2)
    """A mounted gun's burst has the bonus for being mounted, and loses it by moving."""

    PROOF_ARMOUR = Revision(2)
    """Fire that armour shifts down to nothing is not raised to the minimum of one casualty."""

    PINNED_LIE_STILL = Revision(3)
    """A unit that is pinned does not count as running."""

    ONE_MELEE = Revision(3)
    """Two units fight one melee in a turn at most."""
