"""The revisions of the rules by which a tournament is run and ranked. Each keeps the one that it was created under."""

from enum import Enum

REVISION = 2


class Fix(Enum):
    """A change to the rules, with the revision that made it. An earlier tournament goes on without it."""

    WAITING_SCORES_NOTHING = 2, "Waiting for an opponent in all-play-all is no bye."
    FORFEIT_IS_A_BYE_HAD = 2, "In choosing who has the bye, a game won by forfeit counts as one."
    ROUND_KEEPS_ITS_TERMS = 2, "A table that is swapped or added has the settings and fleets of its round."
    NO_BYE_FOR_THE_WITHDRAWN = 2, "A withdrawn player who is swapped with the bye does not get it."
    ONLY_THE_ORGANISER_TYPES_POINTS = 2, "A fleet that a player sends has no typed points."
    LINKS_FOLLOW_THE_HASH = 2, "A new link is named by its event's hash, so that a restore can't issue it twice."
    WIDER_STANDINGS = 2, "`standings.csv` has a column for every tie-break, the adjustment and the seed."

    def applies_to(self, revision: int) -> bool:
        return bool(revision >= self.value[0])
