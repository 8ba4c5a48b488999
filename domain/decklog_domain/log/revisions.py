"""The revisions of the log's own rules, which hold for every ruleset. A game stays under the one it began in."""

from enum import IntEnum

LOG_REVISION = 2


class LogFix(IntEnum):
    """A change to the log's rules, and the revision that brought it in."""

    SIDES_STRIKE_ONLY_PLAY = 2
    """The audit fails a log in which the sides strike the umpire's word. Before, it only says so."""
    TIME_GIVEN_OUTLASTS_UNDO = 2
    APPEAL_STRIKES_ONLY_CONCESSION = 2
    BOTH_CLOCKS_RUN_OUT = 2
    TOKENS_NUMBERED_BY_HASH = 2
    """A count would be wound back by a restore, and a lost link would then open the seat again."""
