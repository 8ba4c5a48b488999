"""How a route is declared: its guard says who may call it, and its handler's signature what it takes and gives.

A parameter is filled by its name:
    data      the JSON body, as that struct           upload   the body as it came, as bytes
    query     the query, as that struct               {name}   that part of the path, as str or int
or else by its type:
    Seat, Attempt     who asks; and under which Idempotency-Key
    Game, SeatView    the path's game as it is now; and as this seat may see it
    AnyRuleset        the path's ruleset
    WorkerPool        the pool for this kind of caller
    PublicUrl, LastEventId
    any part of `Decklog`

They are filled in the order written, which is thus the order of their refusals.
"""

import re
from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Annotated, Any, Literal, NewType, TypeAlias, TypeVar, get_args, get_origin, get_type_hints

from decklog.games.writer import Attempt
from decklog.http.answers import Encoded
from decklog.http.guards import Guard
from decklog.wiring import Decklog

Method: TypeAlias = Literal["GET", "POST", "PUT", "DELETE"]
HandlerT = TypeVar("HandlerT", bound=Callable[..., Awaitable[object]])
KeyCheck: TypeAlias = Callable[[Decklog, Mapping[str, str], Attempt], Awaitable[object]]
PublicUrl = NewType("PublicUrl", str)
LastEventId = NewType("LastEventId", str)
JSON, ANY_FILE = "application/json", "application/octet-stream"
SMALL_BODY, DOCUMENT_BODY, EXPORT_BODY = 64 * 2**10, 2**20, 32 * 2**20


@dataclass(frozen=True)
class Route:
    """The handler's name and docstring go in the spec.

    `check_key` is for a write whose body is malformed: it raises the refusals that come first, such as that of a
    key used before. A write to a game has one already.
    """

    method: Method
    path: str
    guard: Guard
    handler: Callable[..., Awaitable[object]]
    status: int = 200
    most_bytes: int = SMALL_BODY
    deprecated: bool = False
    check_key: KeyCheck | None = None

    @cached_property
    def _hints(self) -> dict[str, Any]:
        return get_type_hints(self.handler, include_extras=True)

    @cached_property
    def parameters(self) -> dict[str, Any]:
        return {name: kind for name, kind in self._hints.items() if name != "return"}

    @property
    def path_names(self) -> list[str]:
        return re.findall(r"\{(\w+)}", self.path)

    @cached_property
    def of_a_game(self) -> bool:
        return self.path.startswith("/v1/games/{id}")

    @property
    def takes_key(self) -> bool:
        return Attempt in self.parameters.values()

    @property
    def query(self) -> type | None:
        return self.parameters.get("query")

    @cached_property
    def body(self) -> Any:
        """A type, a media type, or None."""
        return ANY_FILE if "upload" in self.parameters else self.parameters.get("data")

    @cached_property
    def answer(self) -> Any:
        """A type, a media type, or None."""
        given = self._hints["return"]
        if get_origin(given) in (Annotated, Encoded):
            return get_args(given)[-1]
        return None if given is type(None) else given


@dataclass
class Routes:
    """A chapter of the API."""

    title: str
    deprecated: bool = False
    declared: list[Route] = field(default_factory=list)

    def _declare(self, method: Method, path: str, guard: Guard, **more: Any) -> Callable[[HandlerT], HandlerT]:
        def add(handler: HandlerT) -> HandlerT:
            self.declared.append(Route(method, path, guard, handler, **{"deprecated": self.deprecated, **more}))
            return handler

        return add

    def get(self, path: str, guard: Guard, **more: Any) -> Callable[[HandlerT], HandlerT]:
        return self._declare("GET", path, guard, **more)

    def post(self, path: str, guard: Guard, **more: Any) -> Callable[[HandlerT], HandlerT]:
        return self._declare("POST", path, guard, **more)

    def put(self, path: str, guard: Guard, **more: Any) -> Callable[[HandlerT], HandlerT]:
        return self._declare("PUT", path, guard, **more)

    def delete(self, path: str, guard: Guard, **more: Any) -> Callable[[HandlerT], HandlerT]:
        return self._declare("DELETE", path, guard, status=204, **more)
