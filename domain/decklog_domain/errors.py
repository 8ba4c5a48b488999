"""The ways to say no. A `code` is part of the public contract."""

from collections.abc import Sequence
from typing import Any


class Refusal(Exception):
    """A request that changes nothing. `more` holds further fields for the client."""

    def __init__(self, code: str, detail: str, **more: Any) -> None:
        super().__init__(detail)
        self.code, self.detail, self.more = code, detail, more

    def __reduce__(self) -> tuple[Any, ...]:
        # Refusals cross from worker processes, and subclasses have constructors of their own.
        return Exception.__new__, (type(self), self.detail), self.__dict__


class IllegalOrder(Refusal):
    """Names the rule and the bound: "Hood may turn 30°, not 45°"."""

    def __init__(self, rule: str, detail: str) -> None:
        super().__init__("illegal_order", detail, rule=rule)
        self.rule = rule


class ClaimedTwice(Refusal):
    """The holder of a claimed seat claims it again. His old link gets the same code, as a token that does not work."""

    def __init__(self, at: str) -> None:
        super().__init__("seat_claimed", "This seat is claimed already, and a seat is claimed once.", claimed_at=at)


class BadDocument(Refusal):
    """A fleet, scenario or set of house rules with mistakes, all told at once."""

    def __init__(self, code: str, problems: Sequence[str]) -> None:
        super().__init__(code, "\n".join(problems), problems=list(problems))
        self.problems = list(problems)
