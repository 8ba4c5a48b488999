"""What a side does in play: orders, dry runs and take-backs."""

from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from decklog.access.attempts import Attempt
from decklog.games.recording import GameRecorder
from decklog.games.requests import Accepted, Write
from decklog.games.shapes import AnyOrder
from decklog_domain.importing.orders import read_order
from decklog_domain.kit.scene import Preview
from decklog_domain.log import draws, orders, take_backs
from decklog_domain.log.decisions import Decision
from decklog_domain.log.game import Game, Status
from decklog_domain.log.rehearsal import rehearse
from decklog_infra.keyring import Keyring

Faces = Annotated[list[int], Meta(max_length=10_000)]


class DryRun(Write, kw_only=True):
    """With entered dice, `dice` tries out the faces so far, which may be none."""

    order: AnyOrder
    dice: Faces | None = None


class NewOrder(DryRun, kw_only=True):
    """`dice` is for a game with entered dice: the faces so far, as one flat list.

    `device_dice` are the places in that list, from 0, of the faces that the player had his device roll.
    """

    device_dice: Faces = []


class OrderAccepted(Accepted):
    """`status` and `waiting_for` are as they stood after this order."""

    status: Status
    waiting_for: tuple[str, ...]


class TakeBackOpened(Accepted):
    take_back: int


class DrawOpened(Accepted):
    draw: int


def dry_run(game: Game, seat: str, asked: DryRun) -> Preview:
    order = read_order(game.ruleset, asked.order)
    asked.check(game)
    preview = orders.dry_run(game, seat, order)
    return preview if asked.dice is None else replace(preview, rehearsal=rehearse(game, seat, order, asked.dice))


class Playing:
    def __init__(self, recorder: GameRecorder, keyring: Keyring) -> None:
        self._recorder, self._keyring = recorder, keyring

    async def give_order(self, game_id: str, attempt: Attempt, asked: NewOrder) -> OrderAccepted:
        def decide(game: Game, at: str) -> Decision:
            order = read_order(game.ruleset, asked.order)
            asked.check(game)
            given = attempt.seat.name, order, attempt.key, asked.dice
            return orders.give_order(game, *given, self._keyring, at, device_dice=asked.device_dice)

        game, checkpoint, done = await self._recorder.record(game_id, attempt, decide)
        waiting_for = tuple(game.wait_state_at(checkpoint).awaited_since)
        return OrderAccepted(done.events, done.receipt, game.status_at(checkpoint), waiting_for)

    async def ask_take_back(self, game: str, attempt: Attempt, asked: Write) -> TakeBackOpened:
        done = await self._recorder.act(game, attempt, asked, take_backs.ask)
        return TakeBackOpened(done.events, done.receipt, done.receipt.seq)

    async def offer_draw(self, game: str, attempt: Attempt, asked: Write) -> DrawOpened:
        done = await self._recorder.act(game, attempt, asked, draws.offer)
        return DrawOpened(done.events, done.receipt, done.receipt.seq)
