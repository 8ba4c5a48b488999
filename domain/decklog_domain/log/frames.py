"""What a viewer draws: the table at one moment, and what an undo would change."""

from collections.abc import Sequence
from itertools import islice

from msgspec import Struct

from decklog_domain.kit.facts import Movement, Result, Shot
from decklog_domain.kit.names import UMPIRE
from decklog_domain.kit.rolls import ShownRoll
from decklog_domain.kit.scene import Mark, Piece
from decklog_domain.kit.score import ScoreItem
from decklog_domain.log.amendment_words import result_in_brief
from decklog_domain.log.events import DiceRolled
from decklog_domain.log.game import Game
from decklog_domain.log.line_of_play import Checkpoint
from decklog_domain.log.narrative import narrate
from decklog_domain.log.rehearsal import roll_in_words
from decklog_domain.log.seat_view import SeatView, Snapshot, checkpoints_after, snapshot_at
from decklog_domain.table.point import Point

_MOST_PIECES_A_PAGE = 200


class Track(Struct, frozen=True):
    """`seq` is the event that made it."""

    unit: str
    points: tuple[Point, ...]
    seq: int


class LineOfFire(Struct, frozen=True):
    """`seq` is the event that made it."""

    unit: str
    target: str
    hits: int
    seq: int


class Frame(Struct, frozen=True):
    """The table after event `seq`, alike for every ruleset, with the tracks and fire of the turn so far.

    `rolls` are those of the request that `seq` is in, up to it. Once `turn_over`, `phase` is the next turn's first.
    A `struck` position is off the line of play. `score` is as it stood then.
    """

    seq: int
    turn: int
    phase: str
    result: Result | None
    pieces: tuple[Piece, ...]
    marks: tuple[Mark, ...]
    notes: tuple[str, ...]
    tracks: list[Track]
    fire: list[LineOfFire]
    rolls: list[ShownRoll]
    turn_over: bool
    struck: bool
    score: list[ScoreItem]


def frame(seat_view: SeatView, snapshot: Snapshot) -> Frame:
    game, tracks, fire = seat_view.game, [], []
    for checkpoint in reversed(list(islice(game.line_of_play.turn_so_far(snapshot.checkpoint), 500))):
        for event in game.read(checkpoint.lines):
            fact = event.data
            if event.seq > snapshot.seq or not seat_view.may_see(fact):
                continue
            if isinstance(fact, Movement) and fact.track:
                tracks.append(Track(fact.unit, fact.track, event.seq))
            elif isinstance(fact, Shot):
                fire.append(LineOfFire(fact.unit, fact.target, fact.hits, event.seq))
    seen = seat_view.state(snapshot.state)
    scene = game.ruleset.scene(game.setup, seen)
    score = list(game.ruleset.itemised(game.setup, snapshot.state if snapshot.result else seen))
    names = seat_view.names(snapshot.state)
    rolls = [
        ShownRoll(roll_in_words(roll.purpose, names), roll.die, roll.faces, kept=roll.source == "kept")
        for seq, roll in game.rolls(snapshot.checkpoint)
        if seq <= snapshot.seq
    ]
    drawn = scene.pieces, scene.marks, scene.notes, tracks, fire, rolls
    turn, struck = snapshot.checkpoint.turn, snapshot.checkpoint.index in game.line_of_play.struck_by
    turn_over = snapshot.state is not None and snapshot.state.turn > turn
    return Frame(snapshot.seq, turn, scene.phase, snapshot.result, *drawn, turn_over, struck, score)


def frames_after(seat_view: SeatView, after: int, limit: int) -> list[Frame]:
    """One for each request that ends after that seq, struck or not. A crowded table gives fewer than `limit`."""
    game = seat_view.game
    most = min(limit, max(1, _MOST_PIECES_A_PAGE // max(1, len(seat_view.state(game.head.state).units))))
    return [
        frame(seat_view, snapshot_at(game, checkpoint.seq))
        for checkpoint in islice(checkpoints_after(game, after), most)
    ]


class PlayedRequest(Struct, frozen=True):
    """An order or a remedy, with the rolls that it made."""

    seq: int
    turn: int
    actor: str
    text: str
    rolls: list[DiceRolled]


class UnitChange(Struct, frozen=True):
    """A unit's card now, and as it would be after the undo."""

    unit: str
    changed: bool
    before: Piece | None
    after: Piece | None


class UndoPreview(Struct, frozen=True):
    """`struck` and `restored` list 500 requests at most; `strikes` and `restores` count them all."""

    to_seq: int
    turn: int
    strikes: int
    restores: int
    struck: list[PlayedRequest]
    restored: list[PlayedRequest]
    units: list[UnitChange]
    result_before: Result | None
    result_after: Result | None
    warnings: list[str]


def _played(game: Game, checkpoints: Sequence[Checkpoint]) -> list[PlayedRequest]:
    seat_view, played = SeatView(game, UMPIRE), []
    for checkpoint in checkpoints[:500]:
        opening = next(narrate(seat_view, checkpoint.first_seq - 1), None)
        # A blind umpire may see nothing of a request.
        text = opening.text if opening and opening.seq <= checkpoint.seq else "A secret order."
        rolls = [roll for _, roll in game.rolls(checkpoint)]
        played.append(PlayedRequest(checkpoint.first_seq, checkpoint.turn, checkpoint.actor, text, rolls))
    return played


def _changes_position(game: Game, checkpoint: Checkpoint) -> bool:
    parent = game.line_of_play.checkpoints[checkpoint.parent]
    return checkpoint.state is not parent.state or checkpoint.result is not parent.result


def _change_of_result(game: Game, target: Checkpoint) -> list[str]:
    names = SeatView(game, UMPIRE).names(target.state)
    now, then = (each.result and result_in_brief(each.result, names) for each in (game.head, target))
    if now == then:
        return []
    if now and then:
        return [f"This changes the result from {now} to {then}."]
    if then:
        return [f"This ends the game again, as {then}."]
    return [f"This strikes the result, {now}, and reopens the game."]


def _secrets_seen(game: Game, target: Checkpoint) -> list[str]:
    if not game.has_secrets or target.result:
        return []
    if game.head.result:
        return ["Since the game ended, either side could export it and read every secret: plots and hidden craft."]
    return ["An undo can't make a player forget a plot or a craft that he has seen."]


def preview_undo(game: Game, target: Checkpoint) -> UndoPreview:
    struck, restored = ([m for m in part if _changes_position(game, m)] for part in game.line_of_play.parting(target))
    before, after = (
        {
            piece.id: piece
            for piece in game.ruleset.scene(game.setup, SeatView(game, UMPIRE).state(checkpoint.state)).pieces
        }
        for checkpoint in (game.head, target)
    )
    units = [
        UnitChange(unit, before.get(unit) != after.get(unit), before.get(unit), after.get(unit))
        for unit in before | after
    ]
    return UndoPreview(
        to_seq=target.seq,
        turn=target.turn,
        strikes=len(struck),
        restores=len(restored),
        struck=_played(game, struck),
        restored=_played(game, restored),
        units=units,
        result_before=game.head.result,
        result_after=target.result,
        warnings=_change_of_result(game, target) + _secrets_seen(game, target),
    )
