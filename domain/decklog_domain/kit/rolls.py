"""Rolls as a player is shown them."""

from msgspec import Struct


class ShownRoll(Struct, frozen=True):
    """A roll in words. `needs` says what it had to show, where that is known; a `kept` one was not rolled again."""

    text: str
    die: str
    faces: tuple[int, ...]
    needs: str = ""
    kept: bool = False


class NextRoll(Struct, frozen=True):
    """`count` is the size of the whole roll, and `faces` the values allowed. `text` and `needs` say it in words."""

    purpose: str
    die: str
    count: int
    faces: list[int]
    text: str
    needs: str


class Rehearsal(Struct, frozen=True):
    """Entered dice, tried out. `next` is null once there are enough.

    `outcome` tells what they do so far, unless that could give away a secret.
    """

    rolls: list[ShownRoll]
    next: NextRoll | None
    outcome: list[str]
