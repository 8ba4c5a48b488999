"""What an organiser chooses for his tournament."""

from typing import Annotated, Literal, TypeAlias

from msgspec import Meta, Struct

from decklog_domain.kit.names import Name

MOST_ROUNDS = 100

Points: TypeAlias = Annotated[int, Meta(ge=0, le=100)]
Score: TypeAlias = Annotated[int, Meta(ge=-(10**9), le=10**9)]
PointsLimit: TypeAlias = Annotated[int, Meta(ge=1, le=10**9)]
RoundCount: TypeAlias = Annotated[int, Meta(ge=1, le=MOST_ROUNDS)]
EventRules: TypeAlias = Annotated[str, Meta(max_length=20_000)]
System: TypeAlias = Literal["swiss", "all-play-all", "league"]
TieBreak: TypeAlias = Literal["opponents_average", "opponents_points", "margin", "scored", "wins", "head_to_head"]
TieBreaks: TypeAlias = Annotated[tuple[TieBreak, ...], Meta(max_length=6)]

USUAL_TIE_BREAKS: TieBreaks = ("opponents_average", "margin", "scored")
FIRST_TIE_BREAKS: TieBreaks = ("opponents_points", "margin", "scored")
"""The tie-breaks of a log that names none."""


class TournamentScoring(Struct, frozen=True, forbid_unknown_fields=True):
    """The points for each way that a player's round can end. `bye_margin` is what a bye adds to his margin."""

    win: Points = 2
    draw: Points = 1
    loss: Points = 0
    bye: Points = 2
    bye_margin: Score = 0


class Settings(Struct, frozen=True):
    """`terms` are those of each game. With `own_fleets`, the players' fleets take the place of a scenario's.

    `planned_rounds` leaves out those of a cut. With `check_in`, only players who have checked in are paired.
    """

    name: Name
    terms: str
    scoring: TournamentScoring = TournamentScoring()
    system: System = "swiss"
    public: bool = False
    own_fleets: bool = False
    points_limit: PointsLimit | None = None
    tie_breaks: TieBreaks = FIRST_TIE_BREAKS
    planned_rounds: RoundCount | None = None
    check_in: bool = False
    fleets_locked: bool = False
    event_rules: EventRules = ""
