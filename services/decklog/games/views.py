"""A game as an answer."""

from typing import Any, Literal

from msgspec import Raw, Struct
from msgspec.json import encode

from decklog.clock import now
from decklog_domain.errors import Refusal
from decklog_domain.kit.choices import Choice, Simple, choice_of
from decklog_domain.kit.facts import Result
from decklog_domain.kit.setup import Positions, Side, Terrain
from decklog_domain.log.audit.signatures import Seal
from decklog_domain.log.chain import seal_text
from decklog_domain.log.disputes import disputes_left
from decklog_domain.log.events import DiceMode
from decklog_domain.log.game import Dispute, Game
from decklog_domain.log.seat_view import Position, SeatView
from decklog_infra.keyring import Keyring

Status = Literal["playing", "paused", "finished"]


class Board(Struct):
    """The table that a game is played on. `width` and `depth` are whole units."""

    unit: str
    width: int
    depth: int
    terrain: tuple[Terrain, ...]


class GameSummary(Struct):
    """`waiting_since` is the time of the last request."""

    id: str
    ruleset: str
    scenario: str
    title: str
    tournament: str | None
    round: int | None
    table: str | None
    players: dict[str, str]
    sides: tuple[Side, ...]
    status: Status
    turn: int
    seq: int
    hash: str
    waiting_for: tuple[str, ...]
    waiting_since: str | None
    result: Result | None
    open_disputes: list[Dispute]


class GameView(GameSummary):
    """`state` is the position alone, as `seat` may see it."""

    seat: str
    revision: int
    dice: DiceMode
    positions: Positions
    turn_limit: int
    briefing: str
    board: Board
    disputes: list[Dispute]
    disputes_left: dict[str, int]
    state: Any


def _summary_fields(game: Game, position: Position) -> dict[str, Any]:
    labels, seq, moment = game.created.billing, position.seq, position.moment
    paused_by = [dispute for dispute in game.disputes.values() if dispute.id <= seq < (dispute.settled_by or seq + 1)]
    status = "paused" if paused_by else "finished" if position.result else "playing"
    # In the middle of a request nobody is waited for.
    waiting = game.ruleset.waiting_for(game.setup, position.state) if status == "playing" and seq == moment.seq else ()
    return {
        "id": game.id,
        "ruleset": game.ruleset.id,
        "scenario": game.setup.scenario,
        "title": labels.title or game.setup.title,
        "tournament": labels.tournament,
        "round": labels.round,
        "table": labels.table,
        "players": labels.players,
        "sides": game.setup.sides,
        "status": status,
        "turn": moment.turn,
        "seq": seq,
        "hash": position.hash,
        "waiting_for": waiting,
        "waiting_since": None if status == "finished" else moment.at,
        "result": position.result,
        "open_disputes": paused_by,
    }


def summary(game: Game, position: Position) -> GameSummary:
    return GameSummary(**_summary_fields(game, position))


def view(seat_view: SeatView, position: Position) -> GameView:
    game, setup = seat_view.game, seat_view.game.setup
    return GameView(
        **_summary_fields(game, position),
        seat=seat_view.seat,
        revision=game.ruleset.revision,
        dice=game.created.dice,
        positions=setup.positions,
        turn_limit=setup.turn_limit,
        briefing=setup.briefing,
        board=Board(game.ruleset.unit, setup.width, setup.depth, setup.terrain),
        disputes=list(game.disputes.values()),
        disputes_left={side: disputes_left(game, side) for side in game.sides},
        state=seat_view.state(position.state),
    )


class Choices(Struct):
    """Empty unless the game is waiting for this side. `suggested_choice` is the index of the suggestion's form.

    Send `seq` as `expected_seq`.
    """

    seq: int
    choices: list[Choice]
    suggested: Any
    suggested_choice: int | None


def choices(seat_view: SeatView) -> Choices:
    game, side = seat_view.game, seat_view.seat
    if side not in game.waiting_for:
        return Choices(game.head.seq, [], None, None)
    asked = game.setup, seat_view.state(game.head.state), side
    offered, suggested = list(game.ruleset.choices(*asked)), game.ruleset.suggest(*asked)
    return Choices(game.head.seq, offered, suggested, choice_of(offered, suggested))


class AmendableUnit(Struct):
    unit: str
    name: str
    fields: tuple[Simple, ...]


def amendable(game: Game) -> list[AmendableUnit]:
    state = game.head.state
    return [AmendableUnit(u.id, u.name, game.ruleset.amendable(game.setup, state, u.id)) for u in state.units]


def export(seat_view: SeatView, keyring: Keyring) -> list[bytes]:
    """The lines of each request, and then the seal."""
    game = seat_view.game
    if not seat_view.sees_all and game.head.result is None:
        raise Refusal("wrong_seat", "This game has secrets, so only the umpire may export it until it is finished.")
    signed = game.id, game.head.seq, game.head.hash, now()
    seal = Seal(*signed, keyring.public_key, keyring.sign(seal_text(*signed)))
    return [*(moment.lines for moment in game.line_of_play.moments), encode({"seal": seal})]


def as_array(lines: list[bytes]) -> Raw:
    return Raw(b"[%b]" % b",".join(lines))
