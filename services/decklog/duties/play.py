"""Keeping a game moving: standing orders, the built-in player and the clocks."""

import asyncio
from collections.abc import Callable, Collection, Iterator
from itertools import chain, pairwise
from typing import NamedTuple

from msgspec import json

from decklog.access.attempts import Attempt, by_the_server
from decklog.access.seats import SERVER, Seat
from decklog.cache.games import CachedGame
from decklog.clock import now, now_ms
from decklog.games import advice
from decklog.games.outages import BEAT_MS, Outages
from decklog.games.playing import order_in
from decklog.games.recording import Decide, GameRecorder
from decklog.games.standing_orders import Plan, Plans, RefusedOrder
from decklog.workers.crowded import work_on
from decklog_domain.errors import Refusal
from decklog_domain.kit.facts import Order
from decklog_domain.log import clocks, orders, take_backs
from decklog_domain.log.acts import GivenBy
from decklog_domain.log.game import Game
from decklog_infra.databases.base import Statement
from decklog_infra.keyring import Keyring
from decklog_infra.stores.standing_orders import StandingOrderStore
from decklog_infra.stores.summaries import SummaryStore

_ACTS_AT_A_TIME = 200
"""Then the game goes to the back of the queue, so that one which the server plays alone can't keep its place."""


class _Act(NamedTuple):
    attempt: Attempt
    decide: Decide
    also: tuple[Statement, ...] = ()


def _to_try(game: Game, plan: Plan) -> Iterator[tuple[str, Order]]:
    """The first standing order or, with `pass_over`, each in turn, less what it says of units that are lost."""
    view = game.ruleset.view(game.setup, game.head.state, plan.side)
    for (request_id, written), (_, following) in pairwise(chain(plan.left(), [("", dict[str, object]())])):
        order = order_in(game, written)
        if not plan.asked.pass_over:
            yield request_id, order
            return
        meant = game.ruleset.still_meant(view, order)
        has_fallback = all(written.get(key) == following.get(key) for key in ("type", "unit"))
        if meant and (type(meant) is type(order) or not has_fallback):
            yield request_id, meant


class PlayDuty:
    name, most_at_once = "play", 16

    def __init__(
        self,
        plans: Plans,
        standing_orders: StandingOrderStore,
        summaries: SummaryStore,
        recorder: GameRecorder,
        outages: Outages,
        keyring: Keyring,
        settled: Callable[[], None],
    ) -> None:
        self._plans, self._standing_orders, self._summaries = plans, standing_orders, summaries
        self._recorder = recorder
        self._outages, self._keyring, self._settled = outages, keyring, settled

    async def find(self, watermark: int, in_hand: int) -> Collection[str]:
        games = await self._standing_orders.games_to_look_at(watermark)
        if (soonest := await self._summaries.soonest_due()) is not None:
            await self._outages.refresh(BEAT_MS * 2 // 3)
            games += await self._summaries.due(now_ms(), 500 + in_hand) if soonest <= now_ms() else []
        return games

    async def do(self, job: str) -> None:
        for _ in range(_ACTS_AT_A_TIME):
            cached, plans = await self._plans.of(job)
            game = cached.game
            head = game.head
            if game.created.clock:
                async with cached.writing:
                    if not await self._recorder.allow_for_outages(cached) or game.head is not head:
                        continue
            act = await self._next_act(cached, plans)
            if game.head is not head:
                continue
            if act is None:
                for plan in plans.values():
                    if plan.row and plan.row.looked_at < head.seq:
                        await self._standing_orders.note_looked(plan.row, head.seq)
                        self._settled()
                return
            async with cached.writing:
                if game.head is head:
                    await self._recorder.try_once(cached, *act)
            await asyncio.sleep(0)

    async def _next_act(self, cached: CachedGame, plans: dict[str, Plan]) -> _Act | None:
        game, wait_state = cached.game, cached.game.wait_state
        if wait_state.stopped:
            return None
        if (asked := wait_state.take_back) and (rival := game.setup.enemy_of(asked.side)) in game.created.built_in:
            return _Act(by_the_server(Seat(rival, game.id)), lambda game, _: take_backs.accept(game, rival, asked.id))
        head = game.head
        for side in game.waiting_for:
            if (act := await self._order_for(game, plans[side])) or game.head is not head:
                return act
        if clocks.first_out_of_time(game, at := now()):
            return _Act(by_the_server(), lambda game, later: clocks.expire(game, SERVER.name, max(at, later)))
        return None

    def _giving(self, game: Game, plan: Plan, order: Order, given_by: GivenBy, request_id: str = "") -> _Act:
        attempt = by_the_server(Seat(plan.side, game.id))
        attempt = attempt._replace(key=request_id or attempt.key)
        return _Act(
            attempt,
            lambda game, at: orders.give_order(game, plan.side, order, attempt.key, None, self._keyring, at, given_by),
            (plan.row.still_stands,) if plan.row else (),
        )

    async def _order_for(self, game: Game, plan: Plan) -> _Act | None:
        side, head = plan.side, game.head
        if plan.asked.routine and (order := await work_on(game, advice.routine, game, head, side)):
            return self._giving(game, plan, order, "routine")
        if game.head is head and not plan.is_held_up and (act := await self._standing_order(game, plan)):
            return act
        if game.head is head and (plan.built_in or side in game.wait_state.out_of_time):
            order = await work_on(game, advice.suggestion, game, head, side)
            return self._giving(game, plan, order, "built_in" if plan.built_in else "clock")
        return None

    async def _standing_order(self, game: Game, plan: Plan) -> _Act | None:
        first, head = None, game.head
        for request_id, order in _to_try(game, plan):
            try:
                act = self._giving(game, plan, order, "standing_order", request_id)
                await work_on(game, act.decide, game, now())
                return act
            except Refusal as refusal:
                first = first or RefusedOrder(head.seq, refusal.code, refusal.detail, refusal.more.get("rule"))
            await asyncio.sleep(0)
            if game.head is not head:
                return None
        if first and plan.row:
            await self._standing_orders.note_refusal(plan.row, json.encode(first))
        return None
