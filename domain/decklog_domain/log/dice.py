"""Dice that anyone can check, and dice that are kept across an undo."""

import hmac
from collections.abc import Callable, Mapping, Sequence, Set
from hashlib import sha256
from typing import Any, NamedTuple, TypeAlias

from decklog_domain.kit.dice import Dice, faces_of
from decklog_domain.kit.facts import Fact
from decklog_domain.kit.wording import listed
from decklog_domain.log.events import DiceRolled, SeedRevealed, Statement


def commitment_to(seed: bytes) -> str:
    return sha256(seed).hexdigest()


class SeededDice(Dice):
    """The server is bound to the seed before it sees the request id, which the player picks without the seed.

    A witness's signature, which neither of them can make, is mixed in too.
    """

    def __init__(self, seed: bytes, request_id: str, statement: Statement | None = None) -> None:
        self._seed, self._message = seed, f"{request_id}:{statement.signature}" if statement else request_id
        self._blocks, self._bytes = 0, iter(b"")

    def _fall(self, purpose: str, die: str, count: int) -> tuple[int, ...]:
        sides = faces_of(die)
        fair = 256 - 256 % len(sides)
        faces: list[int] = []
        while len(faces) < count:
            byte = next(self._bytes, None)
            if byte is None:
                self._bytes = iter(hmac.digest(self._seed, f"{self._message}:{self._blocks}".encode(), "sha256"))
                self._blocks += 1
            elif byte < fair:
                faces.append(sides[byte % len(sides)])
        return tuple(faces)


class Kept(NamedTuple):
    first_fell: int
    faces: tuple[int, ...]


Pool: TypeAlias = dict[tuple[int, str, str], Kept]
"""Struck rolls that must be used again, by turn, purpose and die."""

DiceSource: TypeAlias = Callable[[], tuple[Dice, SeedRevealed | None]]
"""Where an order's new faces come from. It is opened at the first of them, so an order without any shows no seed."""


class LoggedDice(Dice):
    """Writes every roll among an order's facts, taking faces from the pool where it has them."""

    def __init__(
        self,
        facts: list[Fact],
        turn: int,
        purposes: Set[str],
        pool: Mapping[tuple[int, str, str], Kept],
        source: Any,
        dice_source: DiceSource,
    ) -> None:
        self._facts, self._turn, self._pool, self._source, self._dice_source = facts, turn, pool, source, dice_source
        self._earlier, self._here = purposes, set[str]()
        self._new: Dice | None = None
        self._next_needs = ""
        self.needs: dict[str, str] = {}

    def needing(self, words: str) -> Dice:
        self._next_needs = words
        return self

    def roll(self, purpose: str, count: int, die: str = "d6") -> tuple[int, ...]:
        faces = self._fall(purpose, die, count) if count > 0 else ()
        self._next_needs = ""
        return faces

    def checks(self, purpose: str, needs: Sequence[int], die: str = "d6") -> tuple[int, ...]:
        if self._source == "entered" and needs:
            scores = [str(max(1, need)) for need in needs]
            self._next_needs = f"{scores[0]} or more" if len(set(scores)) == 1 else f"In turn, {listed(scores)} or more"
        return self.roll(purpose, len(needs), die)

    def _numbered(self, purpose: str) -> str:
        unique, number = purpose, 1
        while unique in self._here or unique in self._earlier:
            number += 1
            unique = f"{purpose}#{number}"
        self._here.add(unique)
        return unique

    def _fall(self, purpose: str, die: str, count: int) -> tuple[int, ...]:
        purpose = self._numbered(purpose)
        self.needs[purpose] = self._next_needs
        if kept := self._pool.get((self._turn, purpose, die)):
            faces = kept.faces[:count]
            self._facts.append(DiceRolled(purpose, die, faces, "kept", kept.first_fell))
            return faces + self.roll(f"{purpose}+{len(faces)}", count - len(faces), die)
        if self._new is None:
            self._new, reveal = self._dice_source()
            if reveal:
                self._facts.append(reveal)
        faces = self._new.roll(purpose, count, die)
        self._facts.append(DiceRolled(purpose, die, faces, self._source))
        return faces
