"""Orders that a side leaves with the server. Which of them have been given is read from the log."""

import secrets
from collections.abc import Callable, Iterator
from hashlib import sha256
from typing import Annotated, Any

from msgspec import Meta, Struct, json

from decklog.access.attempts import Attempt
from decklog.cache.games import CachedGame, GameCache
from decklog.games.playing import order_in
from decklog.games.shapes import AnyOrder
from decklog_domain.errors import Refusal
from decklog_domain.log.decisions import check_server_can_play, not_once_closed
from decklog_domain.log.events import OrderGiven
from decklog_infra.stores.answers import Answer, AnswerStore
from decklog_infra.stores.standing_orders import StandingOrderStore, StandingRow
from decklog_infra.stores.summaries import SummaryStore

MOST_ORDERS = 2000


class NewStandingOrders(Struct, forbid_unknown_fields=True):
    """As the side is waited for, the server gives a `routine` order, else the next of `orders`, else the `built_in`
    player's. An order that is refused stays first, and is tried again after the side's next order.

    With `pass_over`, the first of `orders` that is legal is given, and those before it are dropped. So a list can
    hold a second course or target. Salvos at a ship that is lost are left out of their order.
    """

    orders: Annotated[list[AnyOrder], Meta(max_length=MOST_ORDERS)] = []
    routine: bool = False
    built_in: bool = False
    pass_over: bool = False


class RefusedOrder(Struct):
    """Why the first of `orders` was not given when the log ended at `seq`."""

    seq: int
    code: str
    detail: str
    rule: str | None


class StandingOrders(Struct):
    """`orders` are those that are left."""

    orders: list[AnyOrder]
    routine: bool
    built_in: bool
    pass_over: bool
    refusal: RefusedOrder | None


class Plan:
    """A side's standing orders, against the game as it is now."""

    def __init__(self, cached: CachedGame, side: str, row: StandingRow | None) -> None:
        self._cached, self.side, self.row = cached, side, row
        self.asked = json.decode(row.plan, type=NewStandingOrders) if row else NewStandingOrders()
        self.refusal = json.decode(row.refusal, type=RefusedOrder) if row and row.refusal else None

    @property
    def built_in(self) -> bool:
        return self.asked.built_in or self.side in self._cached.game.created.built_in

    def _request_id(self, index: int) -> str:
        assert self.row
        return "server:" + sha256(f"{self.row.list_id} {index}".encode()).hexdigest()[:24]

    def left(self) -> Iterator[tuple[str, Any]]:
        """Each with the request id that it will have. An undo or a dispute has cleared those that were set before."""
        if self.row is None or self._cached.game.wait_state.broken_at > self.row.set_at:
            return iter(())
        orders, first = self.asked.orders, len(self.asked.orders)
        while first and (self.side, self._request_id(first - 1)) not in self._cached.requests:
            first -= 1
        return ((self._request_id(index), orders[index]) for index in range(first, len(orders)))

    @property
    def is_held_up(self) -> bool:
        """By a refusal since the side's last order."""
        if self.refusal is None:
            return False
        for checkpoint in reversed(self._cached.game.line_of_play.checkpoints):
            if checkpoint.seq <= self.refusal.seq:
                break
            if checkpoint.opener is OrderGiven and checkpoint.actor == self.side:
                return False
        return True

    def shown(self) -> StandingOrders:
        orders = [order for _, order in self.left()]
        refusal = self.refusal if orders and self.is_held_up else None
        return StandingOrders(orders, self.asked.routine, self.built_in, self.asked.pass_over, refusal)


class Plans:
    def __init__(
        self,
        store: StandingOrderStore,
        answers: AnswerStore,
        summaries: SummaryStore,
        cache: GameCache,
        wake_duties: Callable[[str], None],
    ) -> None:
        self._store, self._answers, self._summaries, self._cache = store, answers, summaries, cache
        self._wake_duties = wake_duties

    async def of(self, game: str) -> tuple[CachedGame, dict[str, Plan]]:
        # The list first, so that the game is never older than it.
        rows, cached = await self._store.of(game), await self._cache.current(game)
        cached.has_plans = bool(rows)
        return cached, {side: Plan(cached, side, rows.get(side)) for side in cached.game.sides}

    async def first_answer(self, game: str, attempt: Attempt) -> StandingOrders | None:
        attempt.seat.check(await self._cache.current(game))
        if not (first := await self._answers.find(f"{game}:{attempt.seat.name}", attempt.key)):
            return None
        attempt.check_same(first.fingerprint)
        return json.decode(first.answer, type=StandingOrders)

    async def replace(self, game_id: str, attempt: Attempt, asked: NewStandingOrders) -> StandingOrders:
        side = attempt.seat.name
        while not (shown := await self.first_answer(game_id, attempt)):
            cached = await self._cache.current(game_id)
            game = cached.game
            not_once_closed(game)
            for index, order in enumerate(asked.orders):
                order_in(game, order, f"orders[{index}]")
            if asked.routine or asked.built_in:
                check_server_can_play(game.created.dice, game.setup, "`routine`" if asked.routine else "`built_in`")
            if game.head.result and asked.orders:
                raise Refusal("game_finished", "The game is finished, so it takes no more orders.")
            wanted = asked.orders or asked.routine or asked.built_in
            row = (
                StandingRow(game_id, side, secrets.token_hex(16), game.head.seq, json.encode(asked)) if wanted else None
            )
            shown = Plan(cached, side, row).shown()
            answer = Answer(f"{game_id}:{side}", attempt.key, attempt.fingerprint, json.encode(shown))
            kept = [] if attempt.key.startswith("server:") else [answer.insert]
            if await self._store.replace(game_id, side, row, [*kept, self._summaries.touching(game_id)]):
                self._wake_duties(game_id)
                break
        return shown
