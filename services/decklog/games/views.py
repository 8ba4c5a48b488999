"""A game as an answer."""

from contextlib import suppress
from typing import TYPE_CHECKING, Any

from msgspec import Raw, Struct
from msgspec.json import encode
from msgspec.structs import asdict

from decklog.clock import as_time, now, now_ms
from decklog.games.seat_views import SeatAtTable, divisions, seats_in_view
from decklog.games.summaries import GameSummary, summary
from decklog.workers.crowded import work_on
from decklog_domain.errors import Refusal
from decklog_domain.kit.choices import Simple
from decklog_domain.kit.names import UMPIRE
from decklog_domain.kit.score import ScoreItem
from decklog_domain.kit.setup import Objective, Positions, Terrain
from decklog_domain.log.audit.signatures import Seal
from decklog_domain.log.chain import seal_text
from decklog_domain.log.disputes import acceptance_to_seq, disputes_left
from decklog_domain.log.events import DiceMode, Level, Origin, TimeControl, Witness
from decklog_domain.log.game import Game
from decklog_domain.log.seat_view import SeatView, Snapshot, snapshot_at
from decklog_domain.log.take_backs import may_ask
from decklog_domain.log.wait_state import Dispute, DrawOffer
from decklog_infra.databases.base import StoreUnavailable
from decklog_infra.keyring import Keyring

if TYPE_CHECKING:
    # It loads Redis, which would slow the start of every command and worker that draws a game.
    from decklog.games.outages import Outages


class Board(Struct):
    """The table that a game is played on. `width` and `depth` are whole units."""

    unit: str
    width: int
    depth: int
    terrain: tuple[Terrain, ...]
    objectives: tuple[Objective, ...]


class DisputeInView(Dispute):
    """`acceptance_to_seq` is where play would go back to if the other side accepted it, or null if that side can't."""

    acceptance_to_seq: int | None = None


class GameView(GameSummary, kw_only=True):
    """`state` is the position alone, as `seat` may see it.

    `time_left_ms` is each side's time as this answer was made; it runs for those in `waiting_for` while there
    is a `due_at`. `may_take_back` are the seats that may now ask for a take-back.

    The umpire is `blind` until there is a result or he has `unsealed` the game. `lodged` is the seq of an order that
    waits for the `witness`. `secrets_opened` says that a game with secrets has had a result, so that both sides could
    export it.
    """

    seat: str
    revision: int
    dice: DiceMode
    positions: Positions
    turn_limit: int
    briefing: str
    board: Board
    disputes: list[DisputeInView]
    disputes_left: dict[str, int]
    state: Any
    clock: TimeControl | None
    time_left_ms: dict[str, int]
    built_in: tuple[str, ...]
    level: Level
    may_take_back: list[str]
    forked_from: Origin | None
    secrets: bool
    score: list[ScoreItem]
    how_to_win: list[str]
    side: str | None
    seats: list[SeatAtTable]
    divisions: dict[str, list[str]]
    draw: DrawOffer | None
    blind: bool
    unsealed: bool
    secrets_opened: bool
    witness: Witness | None
    lodged: int | None


def _summary_at(game: Game, snapshot: Snapshot) -> GameSummary:
    brief, seq = summary(game, snapshot.checkpoint), snapshot.seq
    brief.open_disputes = [
        each for each in list(game.disputes.values()) if each.id <= seq < (each.settled_by or seq + 1)
    ]
    if seq != snapshot.checkpoint.seq:
        # In the middle of a request nobody is waited for.
        brief.seq, brief.hash, brief.result = seq, snapshot.hash, snapshot.result
        brief.status = "paused" if brief.open_disputes else "finished" if snapshot.result else "playing"
        brief.waiting_for, brief.awaited_since, brief.due_at = (), {}, None
        brief.waiting_since = None if brief.status == "finished" else snapshot.checkpoint.at
    return brief


def view(seat_view: SeatView, snapshot: Snapshot, outage: int | None = None) -> GameView:
    """`outage` is given for a view of the present: the time that its clocks are not to be charged for."""
    game, setup = seat_view.game, seat_view.game.setup
    brief, wait_state = _summary_at(game, snapshot), game.wait_state_at(snapshot.checkpoint)
    state = seat_view.state(snapshot.state)
    clocks = wait_state.clocks if outage is None else wait_state.clocks_at(now_ms(), outage)
    seats, checkpoint = seats_in_view(seat_view, snapshot.checkpoint), snapshot.checkpoint
    if outage and wait_state.due_at:
        brief.due_at = as_time(wait_state.due_at + outage)
    return GameView(
        **asdict(brief),
        seat=seat_view.seat,
        revision=game.ruleset.revision,
        dice=game.created.dice,
        positions=setup.positions,
        turn_limit=setup.turn_limit,
        briefing=setup.briefing,
        board=Board(game.ruleset.unit, setup.width, setup.depth, setup.terrain, setup.objectives),
        disputes=[
            DisputeInView(**asdict(each), acceptance_to_seq=acceptance_to_seq(game) if each.status == "open" else None)
            for each in list(game.disputes.values())
        ],
        disputes_left={side: disputes_left(game, side) for side in game.sides},
        state=state,
        clock=game.created.clock,
        time_left_ms=clocks.left if clocks else {},
        built_in=game.created.built_in,
        level=game.created.level,
        forked_from=game.created.forked_from,
        may_take_back=[each.seat for each in seats if snapshot.seq == game.head.seq and may_ask(game, each.seat)],
        secrets=game.has_secrets,
        score=list(game.ruleset.itemised(setup, snapshot.state if snapshot.result else state)),
        how_to_win=game.ruleset.how_to_win(setup),
        side=seat_view.side,
        seats=seats,
        divisions=divisions(seat_view),
        draw=wait_state.draw,
        blind=game.is_blind,
        unsealed=game.unsealed,
        secrets_opened=game.has_secrets and game.has_had_result,
        witness=game.witnessing.witness,
        lodged=checkpoint.lodging.seq if checkpoint.lodging and checkpoint.is_lodged else None,
    )


async def present_view(seat_view: SeatView, outages: "Outages") -> GameView:
    if seat_view.game.created.clock:
        # A store that takes no write can still be read.
        with suppress(StoreUnavailable):
            await outages.refresh()
    game = seat_view.game
    return await work_on(game, view, seat_view, snapshot_at(game), outages.owed(game.wait_state))


class AmendableUnit(Struct):
    unit: str
    name: str
    fields: tuple[Simple, ...]


def amendable(game: Game) -> list[AmendableUnit]:
    state = SeatView(game, UMPIRE).state(game.head.state)
    return [AmendableUnit(u.id, u.name, game.ruleset.amendable(game.setup, state, u.id)) for u in state.units]


def export(seat_view: SeatView, keyring: Keyring) -> list[bytes]:
    """The lines of each request, and then the seal."""
    game = seat_view.game
    if not seat_view.sees_all and game.head.result is None:
        who = " and a blind umpire, so nobody" if game.is_blind else ", so only the umpire"
        raise Refusal("wrong_seat", f"This game has secrets{who} may export it until it is finished.")
    signed = game.id, game.head.seq, game.head.hash, now()
    seal = Seal(*signed, keyring.public_key, keyring.sign(seal_text(*signed)))
    return [*(checkpoint.lines for checkpoint in game.line_of_play.checkpoints), encode({"seal": seal})]


def as_array(lines: list[bytes]) -> Raw:
    return Raw(b"[%b]" % b",".join(lines))
