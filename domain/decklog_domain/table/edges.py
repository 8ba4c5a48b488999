"""The four edges of a table."""

from typing import Literal, TypeAlias

from decklog_domain.table.measures import Heading

Edge: TypeAlias = Literal["north", "east", "south", "west"]
EDGES: dict[Edge, Heading] = {"north": 0, "east": 90, "south": 180, "west": 270}
