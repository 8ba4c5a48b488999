"""How a rule knows which revision of its ruleset a game is under."""

from typing import Annotated, NewType

from msgspec import Meta

from decklog_domain.kit.club import Club
from decklog_domain.kit.setup import Data

Revision = NewType("Revision", int)
"""A ruleset's `fixes.py` names each change of logic, and gives it the revision that brought it in."""


class Tables(Data, frozen=True, kw_only=True):
    """The base of a ruleset's tables. Decklog sets `revision`, which no house rule can change."""

    revision: Annotated[int, Meta(ge=1, le=1000)] = 1
    club: Club = Club()

    def since(self, fix: Revision) -> bool:
        return self.revision >= fix
