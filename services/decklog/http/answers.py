"""What a handler may give besides a struct. Its annotation tells the spec the media type."""

from collections.abc import AsyncIterator, Mapping
from dataclasses import dataclass, field
from typing import Annotated, Generic, TypeAlias, TypeVar

T = TypeVar("T")


@dataclass(frozen=True)
class Encoded(Generic[T]):
    """A T that is JSON already."""

    content: bytes


@dataclass(frozen=True)
class File:
    """With a `name` it is a download. The name is ours, never a user's text."""

    content: bytes | AsyncIterator[bytes]
    name: str | None = None
    headers: Mapping[str, str] = field(default_factory=dict)


Csv: TypeAlias = Annotated[File, "text/csv"]
Zip: TypeAlias = Annotated[File, "application/zip"]
JsonLines: TypeAlias = Annotated[File, "application/x-ndjson"]
EventStream: TypeAlias = Annotated[File, "text/event-stream"]
PlainText: TypeAlias = Annotated[File, "text/plain"]
Svg: TypeAlias = Annotated[File, "image/svg+xml"]
Png: TypeAlias = Annotated[File, "image/png"]
