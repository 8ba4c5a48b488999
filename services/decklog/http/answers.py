"""The answers that are not a struct."""

from collections.abc import AsyncIterator
from typing import Any

from litestar import MediaType, Response
from litestar.response import Stream

from decklog.http.request import ApiRequest
from decklog_domain.errors import Refusal

ANY_FILE, EVENT_STREAM = "application/octet-stream", "text/event-stream"
CSV, ZIP, JSON_LINES = "text/csv", "application/zip", "application/x-ndjson"


def encoded(content: bytes) -> Response[Any]:
    """Answer with JSON that has been written already."""
    return Response(content, media_type=MediaType.JSON)


def file(request: ApiRequest, content: bytes | AsyncIterator[bytes], name: str | None = None) -> Response[Any]:
    """Answer in the route's media type. With a `name`, which is never a user's text, it is a download."""
    headers = {"Content-Security-Policy": "default-src 'none'"}
    if name:
        headers["Content-Disposition"] = f'attachment; filename="{name}"'
    # Generated clients know few media types.
    media_type = ANY_FILE if request.headers.get("accept") == ANY_FILE else request.route_handler.media_type
    if isinstance(content, bytes):
        return Response(content, media_type=media_type, headers=headers)
    return Stream(content, media_type=media_type, headers=headers)


def event_stream(request: ApiRequest, messages: AsyncIterator[bytes]) -> Stream:
    if request.scope["state"]["method"] == "HEAD":
        raise Refusal("method_not_allowed", "A stream takes only GET.")
    return Stream(messages, media_type=EVENT_STREAM, headers={"X-Accel-Buffering": "no"})
