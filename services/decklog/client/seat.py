"""A seat in a game on a server."""

import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing
from functools import cached_property
from typing import Any

from msgspec import json

from decklog.client.documents import Json
from decklog.client.errors import publicly
from decklog.client.remote_log import RemoteLog, new_key
from decklog.client.table import Turn
from decklog_domain.analysis.viewpoint import Viewpoint, last_seen
from decklog_domain.kit.choices import Choice
from decklog_domain.kit.ruleset import AnyRuleset
from decklog_domain.rulesets import SHIPPED

_QUIET = 30.0
"""Twice a stream's heartbeat. One that has been silent so long is dead, or is held back by a proxy."""
_TURNS_RECALLED = 30


def _typed(written: object, kind: Any) -> Any:
    return json.decode(json.encode(written), type=kind)


def _given(**fields: Any) -> Json:
    return {name: value for name, value in fields.items() if value is not None}


def is_awaited(view: Mapping[str, Any]) -> bool:
    """Tell whether the seat whose view this is has an order to give."""
    return any(seat["awaited"] for seat in view["seats"] if seat["seat"] == view["seat"])


def is_over(view: Mapping[str, Any]) -> bool:
    """Tell whether the game has a result, or belongs to a round that is closed."""
    return bool(view["result"] or view["closed"])


class Seat(RemoteLog):
    """A side's, a commander's, the umpire's or a spectator's seat. Answers are the API's JSON, fetched afresh."""

    _kind = "games"

    def view(self, *, turn: int | None = None, at: int | None = None) -> Json:
        """Return the game as it is, as it was at the end of a `turn`, or as it was after the event `at`."""
        return self._look() if turn is None and at is None else self.get(turn=turn, at=at)

    def choices(self) -> Json:
        """Return the `choices` that are legal now, and the order that is `suggested`."""
        offered: Json = self.get("/choices")
        self._seen_seq = offered["seq"]
        return offered

    def _to_sign_at(self) -> Json:
        if self._seen_seq is not None and self._seen_seq != self._last_view.get("seq"):
            return self.view(at=self._seen_seq)
        return super()._to_sign_at()

    def wait(self, timeout: float | None = None) -> Json:
        """Follow the stream until this seat has an order to give or the game is over, and return the view.

        Raise TimeoutError if that takes more than `timeout` seconds.
        """
        ends = None if timeout is None else time.monotonic() + timeout

        def is_time(view: Json) -> bool:
            if is_awaited(view) or is_over(view):
                return True
            if ends is not None and time.monotonic() >= ends:
                raise TimeoutError(f"The game is still not waiting for {view['seat']}.")
            return False

        while not is_time(view := self._look()):
            # With a time limit the quiet is shorter than a heartbeat, which would otherwise keep the read going.
            quiet = _QUIET if ends is None else max(0.01, min(_QUIET / 6, ends - time.monotonic()))
            with closing(self._client._connection.messages(f"{self._path}/stream?after={view['seq']}", quiet)) as news:
                for event in news:
                    if event["seq"] > view["seq"] and is_time(view := self._look()):
                        return view
        return view

    def turn(self) -> Turn | None:
        """Return what a bot's `play` is handed, or None if this seat has no order to give."""
        offered = self.get("/choices")
        if offered["suggested"] is None:
            return None
        view = self._last_view if self._last_view.get("seq") == offered["seq"] else self.view(at=offered["seq"])
        self._last_view, self._seen_seq = view, view["seq"]
        (ruleset, setup), side = self._rules, view["side"]
        state = _typed(view["state"], ruleset.state_type)
        seen = last_seen(ruleset, setup, side, self._recall(view, state)) if view["secrets"] else {}
        forms, suggested = _typed(offered["choices"], list[Choice]), _typed(offered["suggested"], ruleset.order_type)
        return Turn(Viewpoint(ruleset, setup, side, view["turn"], state, seen, forms, suggested))

    @cached_property
    def _rules(self) -> tuple[AnyRuleset, Any]:
        created = self.get("/events", limit=1)["events"][0]["data"]
        with publicly():
            ruleset = SHIPPED.revision(created["ruleset"], created["revision"])
        return ruleset, _typed(created["setup"], ruleset.setup_type)

    @cached_property
    def _past(self) -> list[tuple[int, Any]]:
        """The states that this seat has seen, each with its turn. It begins with the ends of the turns gone by."""
        now, kind = self._last_view["turn"], self._rules[0].state_type
        return [(n, _typed(self.view(turn=n)["state"], kind)) for n in range(max(0, now - _TURNS_RECALLED), now)]

    def _recall(self, view: Json, state: Any) -> list[Any]:
        # What an undo has struck is no longer true.
        self._past[:] = [*(each for each in self._past if each[0] <= view["turn"]), (view["turn"], state)]
        return [state for _, state in self._past]

    def give(
        self,
        order: Mapping[str, Any],
        *,
        dice: Sequence[int] | None = None,
        expected_seq: int | None = None,
        key: str | None = None,
    ) -> Json:
        """Send an order, and return its `events`, its `receipt` and who the game is `waiting_for`."""
        answer: Json = self.post("/orders", {"order": order, **_given(dice=dice, expected_seq=expected_seq)}, key=key)
        return answer

    def dry_run(self, order: Mapping[str, Any]) -> Json:
        """Return where an order would move its units, and what its weapons can expect. Nothing is stored."""
        return dict(self.post("/dry-run", {"order": order}))

    def towards(self, unit: str, to: Mapping[str, float], order: Mapping[str, Any] | None = None) -> Json:
        """Return the legal order that ends the unit's move nearest the point `to`, keeping any `order` begun."""
        point = {"x": round(to["x"]), "y": round(to["y"])}
        return dict(self.post("/towards", _given(unit=unit, to=point, order=order))["order"])

    def leave_orders(
        self, orders: Sequence[Mapping[str, Any]] = (), *, routine: bool = False, built_in: bool = False
    ) -> Json:
        """Replace this seat's standing orders. A seat with a key signs each of them."""
        body: Json = {"orders": orders, "routine": routine, "built_in": built_in}
        path, key, view = "/standing-orders", new_key(), self._look()
        if self._client.secret and orders:
            listed = [json.encode({"order": order, "pass_over": False}, order="sorted") for order in orders]
            body["authority"] = _given(
                orders=[self._sign(view, f"{path}/{n}", key, each) for n, each in enumerate(listed)],
                built_in=self._sign(view, path, key, b'{"built_in":true}') if built_in else None,
            )
        return dict(self._write("PUT", path, json.encode(body), key, view))

    def appoint(self, name: str, units: Sequence[str]) -> Json:
        """Hand some of this side's units to a commander, and return his id, `commander`, and his `token`."""
        return dict(self.post("/commanders", {"name": name, "units": units}))

    def concede(self) -> Json:
        return dict(self.post("/concession"))

    def dispute(self, turn: int, reason: str) -> Json:
        """Pause the game until the umpire rules on that turn."""
        return dict(self.post("/disputes", {"turn": turn, "reason": reason}))

    def rule(self, dispute: int, decision: str, reason: str, *, dice: str | None = None) -> Json:
        """As the umpire, `uphold` or `dismiss` a dispute. Upholding needs `dice`, as an undo does."""
        return dict(self.post(f"/disputes/{dispute}/ruling", _given(decision=decision, reason=reason, dice=dice)))

    def undo(self, reason: str, *, dice: str, turn: int | None = None, to_seq: int | None = None) -> Json:
        """As the umpire, go back to the start of a `turn` or to an event, and `keep` the dice or roll `fresh`."""
        return dict(self.post("/undo", _given(turn=turn, to_seq=to_seq, reason=reason, dice=dice)))

    def events(self, after: int = 0) -> Iterator[Json]:
        """Yield the log as it stands, after that seq."""
        return self._client._pages(f"{self._path}/events", "events", after)

    def stream(self, after: int = 0) -> Iterator[Json]:
        """Yield each event after that seq, in order and once, for as long as it is asked, through any cut."""
        while True:
            for event in self._client._connection.messages(f"{self._path}/stream?after={after}", _QUIET):
                after = event["seq"]
                yield event
            for event in self.events(after):
                after = event["seq"]
                yield event

    def export(self) -> bytes:
        """Fetch the sealed log, for `decklog audit` or `Table.from_export`."""
        return self.download("/export")
