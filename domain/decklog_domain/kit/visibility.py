"""Visibility that changes as the turns go by, as at dawn or when a fog lifts."""

from typing import Annotated

from msgspec import Meta

from decklog_domain.kit.setup import Data


class VisibilityChange(Data, frozen=True):
    turn: Annotated[int, Meta(ge=2, le=10_000)]
    visibility: Annotated[int, Meta(ge=1, le=100_000)]


class Weather(Data, frozen=True, kw_only=True):
    """The base of a scenario's conditions. Each of the changes holds from its turn until the next."""

    visibility_changes: Annotated[tuple[VisibilityChange, ...], Meta(max_length=40)] = ()

    def visibility_in(self, turn: int) -> int | None:
        """Return the scenario's figure for that turn, or None if it gives none."""
        figure: int | None = getattr(self, "visibility", None)
        for change in self.visibility_changes:
            if change.turn <= turn:
                figure = change.visibility
        return figure

    def forecast(self, turn: int, measure: str) -> list[str]:
        """Return a scene's note on the next change, if there is one to come."""
        coming = [change for change in self.visibility_changes if change.turn > turn]
        return [f"Visibility {change.visibility:,}{measure} from turn {change.turn}" for change in coming[:1]]

    def problems(self, turn_limit: int) -> list[str]:
        turns = [change.turn for change in self.visibility_changes]
        if turns != sorted(set(turns)):
            return ["`conditions.visibility_changes`: list the turns in order, and each once."]
        late = [turn for turn in turns if turn > turn_limit]
        return [f"`conditions.visibility_changes` has turn {turn}, but turn {turn_limit} is the last." for turn in late]
