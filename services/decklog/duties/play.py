"""Keeping a game moving: standing orders, the built-in player and the clocks."""

import asyncio
from collections.abc import Callable, Collection, Iterator
from contextlib import suppress
from itertools import chain, pairwise
from typing import NamedTuple

from msgspec import json

from decklog.access.attempts import Attempt, by_the_server
from decklog.access.seats import SERVER, Seat
from decklog.cache.games import CachedGame
from decklog.clock import now
from decklog.duties.levels import BuiltInPlayer
from decklog.games import advice
from decklog.games.outages import OutageOwed
from decklog.games.recording import Decide, GameRecorder
from decklog.games.standing_orders import Plan, Plans, RefusedOrder
from decklog.workers.crowded import work_on
from decklog_domain.errors import Refusal
from decklog_domain.importing.orders import read_order
from decklog_domain.kit.facts import Order
from decklog_domain.log import clocks, orders, take_backs
from decklog_domain.log.acts import GivenBy
from decklog_domain.log.game import Game
from decklog_domain.log.shared_orders import seats_awaited
from decklog_infra.databases.base import Statement
from decklog_infra.keyring import Keyring
from decklog_infra.stores.standing_orders import StandingOrderStore
from decklog_infra.stores.summaries import SummaryStore


class _Act(NamedTuple):
    attempt: Attempt
    decide: Decide
    also: tuple[Statement, ...] = ()


def _to_try(game: Game, plan: Plan) -> Iterator[tuple[str, Order]]:
    """The first standing order or, with `pass_over`, each in turn, less what it says of units that are lost."""
    view = game.ruleset.view(game.setup, game.head.state, plan.side)
    for (request_id, written), (_, following) in pairwise(chain(plan.left(), [("", dict[str, object]())])):
        order = read_order(game.ruleset, written)
        if not plan.asked.pass_over:
            yield request_id, order
            return
        meant = game.ruleset.still_meant(view, order)
        has_fallback = all(written.get(key) == following.get(key) for key in ("type", "unit"))
        if meant and (type(meant) is type(order) or not has_fallback):
            yield request_id, meant


class PlayDuty:
    """A job is one act in one game. That write brings the game back to the end of the queue, so games take turns."""

    name, most_at_once = "play", 4

    def __init__(
        self,
        plans: Plans,
        standing_orders: StandingOrderStore,
        summaries: SummaryStore,
        recorder: GameRecorder,
        built_in: BuiltInPlayer,
        keyring: Keyring,
        settled: Callable[[], None],
        finish_lodged: Callable[[str], None],
    ) -> None:
        self._plans, self._standing_orders, self._summaries = plans, standing_orders, summaries
        self._recorder, self._finish_lodged = recorder, finish_lodged
        self._built_in, self._keyring, self._settled = built_in, keyring, settled

    async def find(self, watermark: int, in_hand: int) -> Collection[str]:
        return [*await self._standing_orders.games_to_look_at(watermark), *await self._summaries.servers_move()]

    async def do(self, job: str) -> None:
        # A game that keeps moving is found again at the next look.
        for _ in range(10):
            with suppress(OutageOwed):
                if await self._act(*await self._plans.of(job)):
                    return

    async def _act(self, cached: CachedGame, plans: dict[str, Plan]) -> bool:
        """Do the next thing that is due, if any. False means that the game moved meanwhile."""
        game, head = cached.game, cached.game.head
        if head.is_lodged:
            self._finish_lodged(game.id)
            return True
        async with cached.writing:
            if not await self._recorder.allow_for_outages(cached) or game.head is not head:
                return False
        act = await self._next_act(cached, plans)
        async with cached.writing:
            if game.head is not head:
                return False
            if act:
                stored = await self._recorder.try_once(cached, *act)
                if game.head.is_lodged:
                    self._finish_lodged(game.id)
                return stored
        for plan in plans.values():
            if (
                plan.row
                and plan.row.looked_at < head.seq
                and not (
                    plan.built_in
                    and plan.side in game.wait_state.running
                    and plan.seat in seats_awaited(game, head, plan.side)
                )
            ):
                await self._standing_orders.note_looked(plan.row, head.seq)
                self._settled()
        return True

    async def _next_act(self, cached: CachedGame, plans: dict[str, Plan]) -> _Act | None:
        game, wait_state = cached.game, cached.game.wait_state
        if wait_state.stopped:
            return None
        if (asked := wait_state.take_back) and (rival := game.setup.enemy_of(asked.side)) in game.created.built_in:
            answer = take_backs.accept if take_backs.may_accept(game, rival, asked.id) else take_backs.refuse
            attempt = by_the_server(Seat(rival, game.id))
            return _Act(attempt, lambda game, _: answer(game, rival, asked.id))
        head = game.head
        awaited = {side: seats_awaited(game, head, side) for side in game.waiting_for}
        for seat in chain.from_iterable(awaited.values()):
            if (act := await self._order_for(cached, plans[seat])) or game.head is not head:
                return act
        # The built-in player never loses on time while it thinks.
        if (late := clocks.first_out_of_time(game, now())) and not all(
            plans[seat].built_in for seat in awaited.get(late, ())
        ):
            return _Act(by_the_server(), lambda game, at: clocks.expire(game, SERVER.name, at))
        return None

    def _giving(self, game: Game, plan: Plan, order: Order, given_by: GivenBy, request_id: str = "") -> _Act:
        attempt = by_the_server(Seat(plan.seat, game.id))
        attempt = attempt._replace(key=request_id or attempt.key, authority=plan.authority(given_by, request_id))
        return _Act(
            attempt,
            lambda game, at: orders.give_order(game, plan.seat, order, attempt.key, None, self._keyring, at, given_by),
            (plan.row.still_stands,) if plan.row else (),
        )

    async def _order_for(self, cached: CachedGame, plan: Plan) -> _Act | None:
        game, seat, head = cached.game, plan.seat, cached.game.head
        if plan.asked.routine and (order := await work_on(game, advice.routine, game, head, seat)):
            return self._giving(game, plan, order, "routine")
        if game.head is head and not plan.is_held_up and (act := await self._standing_order(game, plan)):
            return act
        if game.head is head and (plan.built_in or plan.side in game.wait_state.out_of_time):
            if plan.built_in:
                order = await self._built_in.order(cached, seat)
            else:
                order = await work_on(game, advice.suggestion, game, head, seat)
            return self._giving(game, plan, order, "built_in" if plan.built_in else "clock") if order else None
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
