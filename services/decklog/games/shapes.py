"""Fields whose shape depends on the game's ruleset. The spec replaces each with the union of its real schemas."""

from typing import Annotated, Any, TypeAlias

from msgspec import Meta

AnyOrder: TypeAlias = Annotated[Any, Meta(extra_json_schema={"$ref": "#/components/schemas/Order"})]
Events: TypeAlias = Annotated[
    Any, Meta(extra_json_schema={"type": "array", "items": {"$ref": "#/components/schemas/Event"}})
]
Summaries: TypeAlias = Annotated[
    Any, Meta(extra_json_schema={"type": "array", "items": {"$ref": "#/components/schemas/GameSummary"}})
]
