"""Orders that a seat leaves with the server. Which of them have been given is read from the log."""

import secrets
from collections.abc import Callable, Iterator
from functools import cached_property
from hashlib import sha256
from typing import Annotated, Any

from msgspec import Meta, Struct, json
from msgspec.structs import asdict, replace

from decklog.access.attempts import Attempt, check_room
from decklog.cache.games import CachedGame, GameCache
from decklog.games.recording import checked_signature
from decklog.games.shapes import AnyOrder
from decklog.workers.crowded import in_thread
from decklog_domain.errors import Refusal
from decklog_domain.importing.orders import read_order
from decklog_domain.log import signing
from decklog_domain.log.acts import GivenBy, OrderAct, Signed
from decklog_domain.log.decisions import check_server_can_play, not_once_closed
from decklog_domain.log.events import ORDER_EVENTS, Count
from decklog_domain.log.game import Game
from decklog_domain.log.seat_view import SeatView
from decklog_infra.keyring import verify
from decklog_infra.stores.answers import Answer, AnswerStore
from decklog_infra.stores.standing_orders import StandingOrderStore, StandingRow
from decklog_infra.stores.summaries import SummaryStore

MOST_ORDERS, _MOST_MISSED = 2000, 50


Signature = Annotated[str, Meta(pattern="^[0-9a-f]{128}$")]


class Authority(Struct, forbid_unknown_fields=True):
    """A keyed seat signs each of its `orders`, and `built_in`, so that the log can show one without the rest."""

    orders: Annotated[list[Signature], Meta(max_length=MOST_ORDERS)] = []
    built_in: Signature | None = None


class NewStandingOrders(Struct, forbid_unknown_fields=True):
    """As the side is waited for, the server gives a `routine` order, else the next of `orders`, else the `built_in`
    player's. An order that is refused stays first, and is tried again after the side's next order.

    With `pass_over`, the first of `orders` that is legal is given, and those before it are dropped. So a list can
    hold a second course or target. Salvos at a ship that is lost are left out of their order.

    With `turn`, whatever is left of `orders` lapses when that turn ends. With `phase` too, as the choices now name
    it, it lapses when that phase does.
    """

    orders: Annotated[list[AnyOrder], Meta(max_length=MOST_ORDERS)] = []
    routine: bool = False
    built_in: bool = False
    pass_over: bool = False
    turn: Count | None = None
    phase: Annotated[str, Meta(pattern=r"^[a-z_]{1,40}$(?!\n)")] | None = None
    authority: Authority | None = None

    def __post_init__(self) -> None:
        if self.phase and self.turn is None:
            raise ValueError("A `phase` needs its `turn`")


class _KeptPlan(NewStandingOrders):
    """`signed` is the authority for the built-in player, or else just the `seq` and `key` that the orders share."""

    signed: Signed | None = None

    def listed(self, index: int) -> Signed:
        assert self.signed and self.authority
        terms = {"pass_over": self.pass_over, "turn": self.turn, "phase": self.phase}
        return signing.listed_order(self.signed, index, self.orders[index], terms, self.authority.orders[index])


def _to_keep(game: Game, attempt: Attempt, asked: NewStandingOrders) -> _KeptPlan:
    """Check a keyed seat's signatures now, so that none is found wanting when its order falls due."""
    header, kept = checked_signature(game, attempt), _KeptPlan(**asdict(asked))
    if header is None:
        return replace(kept, authority=None)
    if not asked.orders:
        return replace(kept, signed=header)
    authority = asked.authority or Authority()
    if len(authority.orders) != len(asked.orders) or (asked.built_in and not authority.built_in):
        raise signing.bad_signature("A seat with a key signs each standing order, and `built_in`, in `authority`.")
    kept.signed = Signed(header.seq, signing.PLAN_PATH, header.key, signing.BUILT_IN_BODY, authority.built_in or "")
    for each in (*map(kept.listed, range(len(asked.orders))), *[kept.signed] * asked.built_in):
        signing.check_signature(game, attempt.seat.name, each, verify)
    return kept


class RefusedOrder(Struct):
    """Why the first of `orders` was not given when the log ended at `seq`."""

    seq: int
    code: str
    detail: str
    rule: str | None


class MissedOrder(Struct):
    """A listed order that will never be given as it was written. `text` says which, and why."""

    id: str
    text: str


class StandingOrders(Struct):
    """`orders` are those that are left, and `texts` tell each in words. `missed` has the last 50 at most."""

    orders: list[AnyOrder]
    routine: bool
    built_in: bool
    pass_over: bool
    refusal: RefusedOrder | None
    turn: int | None = None
    phase: str | None = None
    texts: list[str] = []
    missed: list[MissedOrder] = []


class Plan:
    """A seat's standing orders, against the game as it is now. Those that an earlier holder left count for nothing."""

    def __init__(self, cached: CachedGame, seat: str, row: StandingRow | None) -> None:
        game = cached.game
        self._cached, self.seat, self.side, self.row = cached, seat, game.side_of(seat), row
        stands = row is not None and row.set_at >= game.seating.held_since(seat)
        self.asked = json.decode(row.plan, type=_KeptPlan) if row and stands else _KeptPlan()
        self.refusal = json.decode(row.refusal, type=RefusedOrder) if row and row.refusal else None

    @property
    def _built_in_by_terms(self) -> bool:
        commander = self._cached.game.seating.commanders.get(self.seat)
        return self.side in self._cached.game.created.built_in or bool(commander and commander.built_in)

    @property
    def built_in(self) -> bool:
        lapsed = self.asked.signed and signing.built_in_has_lapsed(self._cached.game, self.seat, self.asked.signed)
        return (self.asked.built_in and not lapsed) or self._built_in_by_terms

    def authority(self, given_by: GivenBy, request_id: str) -> Signed | None:
        """Return what the log must show of a keyed seat's signature, for an order that the server gives for it."""
        if self.asked.signed and given_by == "standing_order":
            return self.asked.listed(self._places[request_id])
        return self.asked.signed if given_by == "built_in" and not self._built_in_by_terms else None

    @cached_property
    def _places(self) -> dict[str, int]:
        return {self._request_id(index): index for index in range(len(self.asked.orders))}

    def _request_id(self, index: int) -> str:
        assert self.row
        return "server:" + sha256(f"{self.row.list_id} {index}".encode()).hexdigest()[:24]

    def _done_with(self) -> int:
        """Count the orders up to the last that was given."""
        count = len(self.asked.orders)
        while count and (self.seat, self._request_id(count - 1)) not in self._cached.requests:
            count -= 1
        return count

    def _why_lapsed(self) -> str | None:
        game = self._cached.game
        if self.row and game.wait_state.broken_at > self.row.set_at:
            return "an undo, a take-back or a dispute cleared it"
        over = self.asked.turn is not None and signing.what_is_over(game, self.asked.turn, self.asked.phase)
        return f"its {over} is over" if over else None

    def left(self) -> Iterator[tuple[str, Any]]:
        """List the orders that are still to be given, each with the request id that it will have."""
        orders = self.asked.orders
        first = len(orders) if self._why_lapsed() else self._done_with()
        return ((self._request_id(index), orders[index]) for index in range(first, len(orders)))

    def _missed(self, in_words: Callable[[Any], str]) -> Iterator[MissedOrder]:
        game, done, lapsed = self._cached.game, self._done_with(), self._why_lapsed()
        for index in range(len(self.asked.orders) if lapsed else done)[-_MOST_MISSED:]:
            request_id, order = self._request_id(index), read_order(game.ruleset, self.asked.orders[index])
            if index >= done:
                fate = f"was not given: {lapsed}."
            elif not (stored := self._cached.requests.get((self.seat, request_id))):
                fate = "was passed over: it was no longer legal when its turn came."
            else:
                facts = (event.data for event in game.read(stored.lines))
                given = next((fact.order for fact in facts if isinstance(fact, OrderAct)), order)
                if given == order:
                    continue
                fate = f"could not be given whole, and became “{in_words(given)}”"
            yield MissedOrder(request_id, f"Your standing order “{in_words(order).rstrip('.')}” {fate}")

    @property
    def is_held_up(self) -> bool:
        """By a refusal since the seat's last order."""
        if self.refusal is None:
            return False
        for checkpoint in reversed(self._cached.game.line_of_play.checkpoints):
            if checkpoint.seq <= self.refusal.seq:
                break
            if checkpoint.opener in ORDER_EVENTS and checkpoint.seat == self.seat:
                return False
        return True

    def shown(self) -> StandingOrders:
        game, asked = self._cached.game, self.asked
        orders = [order for _, order in self.left()]
        refusal = self.refusal if orders and self.is_held_up else None
        names = SeatView(game, self.seat).names(game.head.state).in_an_order_of(game.side_of(self.seat))

        def in_words(order: Any) -> str:
            return game.ruleset.describe(order, names)

        texts, missed = [in_words(read_order(game.ruleset, order)) for order in orders], list(self._missed(in_words))
        terms = asked.routine, self.built_in, asked.pass_over
        return StandingOrders(orders, *terms, refusal, asked.turn, asked.phase, texts, missed)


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
        seats = (*cached.game.sides, *cached.game.seating.commanders)
        return cached, {seat: Plan(cached, seat, rows.get(seat)) for seat in seats}

    async def is_retry(self, game: str, attempt: Attempt) -> bool:
        attempt.seat.check(await self._cache.current(game))
        if first := await self._answers.find(attempt.seat.owner, attempt.key):
            attempt.check_same(first.fingerprint)
        return first is not None

    async def replace(self, game_id: str, attempt: Attempt, asked: NewStandingOrders) -> StandingOrders:
        """Set a seat's plan. Only the key is kept for a retry, whose answer is made again from its body."""
        seat = attempt.seat.name
        while not await self.is_retry(game_id, attempt):
            cached = await self._cache.current(game_id)
            game = cached.game
            kept = (
                await in_thread(_to_keep, game, attempt, asked) if asked.authority else _to_keep(game, attempt, asked)
            )
            not_once_closed(game)
            for index, order in enumerate(asked.orders):
                read_order(game.ruleset, order, f"orders[{index}]")
            if asked.routine or asked.built_in:
                check_server_can_play(game.created.dice, game.setup, "`routine`" if asked.routine else "`built_in`")
            if game.head.result and asked.orders:
                raise Refusal("game_finished", "The game is finished, so it takes no more orders.")
            now = game.head.state.turn, game.ruleset.phase(game.head.state)
            if asked.orders and asked.phase and (asked.turn, asked.phase) != now:
                detail = f"The game is not in the `{asked.phase}` phase of turn {asked.turn}."
                raise Refusal("stale", detail, seq=game.head.seq)
            # A signed plan dates from what its sender had seen, since that is all that the audit knows.
            set_at = kept.signed.seq if kept.signed else game.head.seq
            wanted = asked.orders or asked.routine or asked.built_in
            row = StandingRow(game_id, seat, secrets.token_hex(16), set_at, json.encode(kept)) if wanted else None
            shown, once = Plan(cached, seat, row).shown(), []
            if not attempt.key.startswith("server:"):
                await check_room(self._answers, attempt)
                once.append(Answer(attempt.seat.owner, attempt.key, attempt.fingerprint, b"").insert)
            if await self._store.replace(game_id, seat, row, [*once, self._summaries.touching(game_id)]):
                self._wake_duties(game_id)
                return shown
        cached = await self._cache.current(game_id)
        return Plan(cached, seat, StandingRow(game_id, seat, "", cached.game.head.seq, json.encode(asked))).shown()
