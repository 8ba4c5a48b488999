"""A game in brief: what lists, feeds and duties know of it."""

from functools import lru_cache
from hashlib import sha256

from msgspec import Struct, json

from decklog.clock import as_time
from decklog_domain.importing.people import same_player
from decklog_domain.kit.facts import Result
from decklog_domain.kit.setup import Side
from decklog_domain.log.acts import SeatClaimed
from decklog_domain.log.events import OutageAllowed, SeedsRetired, TimeSetBack, TokenReplaced
from decklog_domain.log.game import Game, Status
from decklog_domain.log.line_of_play import Checkpoint
from decklog_domain.log.shared_orders import seats_awaited
from decklog_domain.log.wait_state import Dispute, TakeBack
from decklog_infra.rows import SummaryRow


class GameSummary(Struct):
    """`waiting_since` is the time of the last request, and `idle_since` of the last that was not a new token or seed.

    `due_at` is when the first running clock runs out.
    `awaited_since` gives each side in `waiting_for` the seq since which it has been waited for without a break.
    `tournament` is a name; `tournament_id` and `player_ids` are set where the tournament has a log.
    In a league, no clock runs until the `absent` sides have turned up.
    """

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
    idle_since: str | None
    awaited_since: dict[str, int]
    due_at: str | None
    take_back: TakeBack | None
    closed: bool
    tournament_id: str | None
    player_ids: dict[str, str]
    absent: tuple[str, ...] = ()


read_summary = json.Decoder(GameSummary).decode
_encode = json.Encoder().encode


def _idle_since(game: Game, checkpoint: Checkpoint) -> str:
    """A new link or a new seed is no news to whoever is waiting."""
    while checkpoint.opener in (TokenReplaced, SeatClaimed, SeedsRetired, OutageAllowed, TimeSetBack):
        checkpoint = game.line_of_play.checkpoints[checkpoint.index - 1]
    return checkpoint.at


def summary(game: Game, checkpoint: Checkpoint | None = None) -> GameSummary:
    checkpoint = checkpoint or game.head
    labels, fixture, setup = game.created.billing, game.created.fixture, game.setup
    wait_state, status = game.wait_state_at(checkpoint), game.status_at(checkpoint)
    due_at, is_over = wait_state.due_at, status == "finished" or wait_state.closed
    return GameSummary(
        id=game.id,
        ruleset=game.ruleset.id,
        scenario=setup.scenario,
        title=labels.title or setup.title,
        tournament=labels.tournament,
        round=labels.round,
        table=labels.table,
        players=labels.players,
        sides=setup.sides,
        status=status,
        turn=checkpoint.turn,
        seq=checkpoint.seq,
        hash=checkpoint.hash,
        waiting_for=tuple(wait_state.awaited_since),
        waiting_since=None if is_over else checkpoint.at,
        idle_since=None if is_over else _idle_since(game, checkpoint),
        result=checkpoint.result,
        open_disputes=[wait_state.dispute] if wait_state.dispute else [],
        awaited_since=wait_state.awaited_since,
        due_at=None if due_at is None else as_time(due_at),
        take_back=wait_state.take_back,
        closed=wait_state.closed,
        tournament_id=fixture.tournament if fixture else None,
        player_ids=fixture.players if fixture else {},
        absent=wait_state.absent,
    )


@lru_cache(4096)
def name_digest(name: str) -> str:
    """Alike for any two ways of typing one name, and storable in any database's encoding."""
    return sha256(same_player(name).encode(errors="replace")).hexdigest()[:16]


def is_the_servers_move(game: Game, checkpoint: Checkpoint) -> bool:
    wait_state = game.wait_state_at(checkpoint)
    if checkpoint.is_lodged:
        return True
    if wait_state.stopped:
        return False
    built_in = {*game.created.built_in, *(each.id for each in checkpoint.seating.commanders.values() if each.built_in)}
    if wait_state.out_of_time or not built_in:
        return bool(wait_state.out_of_time)
    asked = [game.setup.enemy_of(wait_state.take_back.side)] if wait_state.take_back else []
    awaited = [seat for side in wait_state.awaited_since for seat in (side, *seats_awaited(game, checkpoint, side))]
    return not built_in.isdisjoint((*awaited, *asked))


def summary_row(game: Game, organiser: str, checkpoint: Checkpoint | None = None) -> SummaryRow:
    brief, wait_state = summary(game, checkpoint), game.wait_state_at(checkpoint or game.head)
    first, second = game.sides
    names = brief.players
    return SummaryRow(
        game.id,
        brief.seq,
        brief.status,
        int(brief.status != "finished" and not brief.closed),
        0 if is_the_servers_move(game, checkpoint or game.head) else wait_state.due_at,
        organiser,
        brief.tournament_id,
        brief.player_ids.get(first),
        brief.player_ids.get(second),
        name_digest(names[first]) if first in names else None,
        name_digest(names[second]) if second in names else None,
        _encode(brief),
    )
