"""A fork: a new game from a position of another, which it leaves untouched."""

from collections.abc import Sequence

from msgspec import UNSET
from msgspec.structs import replace

from decklog_domain.errors import Refusal
from decklog_domain.kit.names import ORGANISER, UMPIRE
from decklog_domain.log import decisions
from decklog_domain.log.decisions import Decision, Seeds
from decklog_domain.log.events import DiceMode, Forked, Labels, Origin
from decklog_domain.log.game import Game
from decklog_domain.log.line_of_play import Moment
from decklog_domain.log.seat_view import position_at


def original_of(game: Game) -> str:
    """The real game behind a fork, or a fork of a fork."""
    return game.created.forked_from.original if game.created.forked_from else game.id


def check_may_fork(game: Game, seat: str) -> None:
    """Before the end a side could try its orders out, and read its rival's secrets as the fork's umpire."""
    if seat not in (UMPIRE, ORGANISER) and not (seat in game.sides and game.head.result):
        raise Refusal("wrong_seat", "The umpire may fork a game at any time, and a side once it has a result.")


def is_played_out(game: Game, moment: Moment) -> bool:
    """A game that was conceded, forfeited or called leaves a position from which play could have gone on."""
    while moment.result and moment.result.by != "play":
        moment = game.line_of_play.moments[moment.parent]
    return moment.result is not None


def starting_moment(game: Game, at: int | None, turn: int | None) -> Moment:
    """The moment whose position is the one that `?at=` or `?turn=` shows."""
    position = position_at(game, at, turn)
    moment = position.moment
    if position.state == moment.state:
        return moment
    before = game.line_of_play.moments[moment.index - 1]
    if position.state == before.state:
        return before
    ends = f"Use {before.seq} for the position before it, or {moment.seq} for the one after."
    raise Refusal("invalid_fork", f"Event {at} is in the middle of an order, where nobody can play on. {ends}")


def fork(
    game: Game, moment: Moment, new_id: str, dice: DiceMode | None, built_in: Sequence[str], seeds: Seeds, at: str
) -> Decision:
    """Its title says what it is too, for a reader of the log who knows nothing of forks."""
    if is_played_out(game, moment):
        raise Refusal("invalid_fork", f"The game was played out by event {moment.seq}. Fork it at an earlier moment.")
    for side in built_in:
        decisions.check_side(game.sides, side, "invalid_fork")
    title = game.created.billing.title or game.setup.title
    created, deployed = decisions.create(
        new_id,
        game.ruleset,
        game.setup,
        game.deployment,
        dice=dice or game.created.dice,
        labels=Labels(title if game.created.forked_from else f"Fork: {title}"[:2000]),
        disputes_allowed=game.created.disputes_allowed,
        seeds=seeds,
        at=at,
        built_in=built_in,
    ).facts
    origin = Origin(game.id, moment.seq, moment.hash, original_of(game))
    position = Forked(moment.state, seen_by=() if game.has_secrets else UNSET)
    return Decision(moment.turn, [replace(created, forked_from=origin), deployed, position])
