"""What the spec and its examples need to know of a route, read from its handler."""

import re
from collections.abc import Iterator
from typing import Any, get_args, get_origin, get_type_hints

from litestar import Controller, Response
from litestar.handlers import HTTPRouteHandler

from decklog.http.answers import ANY_FILE
from decklog.http.guards import ANYONE, Guard
from decklog.http.request import SMALL_BODY


class Route:
    """`body` and `answer` are each a type, a media type, or None."""

    def __init__(self, chapter: str, handler: HTTPRouteHandler) -> None:
        [path], [self.method] = handler.paths, handler.http_methods
        self.chapter, self.handler, self.status = chapter, handler.fn, handler.status_code
        self.path, self.path_types = re.sub(r":\w+}", "}", path), dict(re.findall(r"\{(\w+):(\w+)}", path))
        self.guard = next((guard for guard in handler.guards or () if isinstance(guard, Guard)), ANYONE)
        self.most_bytes = (
            handler.request_max_body_size if isinstance(handler.request_max_body_size, int) else SMALL_BODY
        )
        self.parameters = hints = get_type_hints(handler.fn)
        self.takes_key, self.query = "attempt" in hints, hints.get("params")
        self.body: Any = ANY_FILE if "body" in hints else hints.get("data")
        given = get_args(hints["return"])[0] if get_origin(hints["return"]) is Response else hints["return"]
        self.answer: Any = handler.media_type or (None if given is type(None) else given)


def routes_of(controller: type[Controller]) -> Iterator[Route]:
    """Give a controller's routes in the order in which they are written."""
    for handler in vars(controller).values():
        if isinstance(handler, HTTPRouteHandler):
            yield Route(vars(controller)["tags"][0], handler)
