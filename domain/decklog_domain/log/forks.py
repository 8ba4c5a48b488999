"""A fork: a new game from a position of another, which it leaves untouched."""

from collections.abc import Sequence

from msgspec import UNSET
from msgspec.structs import replace

from decklog_domain.errors import Refusal
from decklog_domain.kit.names import ORGANISER, UMPIRE
from decklog_domain.log import decisions
from decklog_domain.log.decisions import Decision, Seeds
from decklog_domain.log.events import DiceMode, Forked, Labels, Level, Origin
from decklog_domain.log.game import Game
from decklog_domain.log.line_of_play import Checkpoint
from decklog_domain.log.seat_view import snapshot_at


def original_of(game: Game) -> str:
    """The real game behind a fork, or a fork of a fork."""
    return game.created.forked_from.original if game.created.forked_from else game.id


def check_may_fork(game: Game, seat: str) -> None:
    """Before the end a side could try its orders out, and read its rival's secrets as the fork's umpire."""
    if seat in (UMPIRE, ORGANISER) and game.is_blind:
        raise Refusal("wrong_seat", "A blind umpire can fork the game once it has a result, or he has unsealed it.")
    if seat not in (UMPIRE, ORGANISER) and not (game.side_of(seat) in game.sides and game.head.result):
        raise Refusal("wrong_seat", "The umpire may fork a game at any time, and a side once it has a result.")


def is_played_out(game: Game, checkpoint: Checkpoint) -> bool:
    """A game that was conceded, forfeited or called leaves a position from which play could have gone on."""
    while checkpoint.result and checkpoint.result.by != "play":
        checkpoint = game.line_of_play.checkpoints[checkpoint.parent]
    return checkpoint.result is not None


def starting_checkpoint(game: Game, at: int | None, turn: int | None) -> Checkpoint:
    """The checkpoint whose position is the one that `?at=` or `?turn=` shows."""
    position = snapshot_at(game, at, turn)
    checkpoint = position.checkpoint
    if position.state == checkpoint.state:
        return checkpoint
    before = game.line_of_play.checkpoints[checkpoint.index - 1]
    if position.state == before.state:
        return before
    ends = f"Use {before.seq} for the position before it, or {checkpoint.seq} for the one after."
    raise Refusal("invalid_fork", f"Event {at} is in the middle of an order, where nobody can play on. {ends}")


def fork(
    game: Game,
    checkpoint: Checkpoint,
    new_id: str,
    dice: DiceMode | None,
    built_in: Sequence[str],
    seeds: Seeds,
    at: str,
    level: Level | None = None,
) -> Decision:
    """Its title says what it is too, for a reader of the log who knows nothing of forks."""
    if is_played_out(game, checkpoint):
        raise Refusal(
            "invalid_fork", f"The game was played out by event {checkpoint.seq}. Fork it at an earlier moment."
        )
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
        level=level or game.created.level,
    ).facts
    origin = Origin(game.id, checkpoint.seq, checkpoint.hash, original_of(game))
    position = Forked(checkpoint.state, seen_by=() if game.has_secrets else UNSET)
    return Decision(checkpoint.turn, [replace(created, forked_from=origin), deployed, position])
