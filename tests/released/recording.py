"""One revision's recorded games, as a file in `games/`."""

import lzma
from pathlib import Path
from typing import Any

import msgspec
from msgspec import Struct

FOLDER = Path(__file__).parent / "games"


class Step(Struct, array_like=True):
    """One request. `deed` is `order` or the name of a remedy, and `digest` covers the events that it gave."""

    actor: str
    deed: str
    given: dict[str, Any]
    digest: str


class RecordedGame(Struct):
    """`opening` is the first request as it was written, with the tables and the scenario frozen in it."""

    opening: str
    steps: list[Step]
    position: str = ""


class Recording(Struct):
    """`fields` is the snapshot of what is stored, and `shape` the keys that a position had.

    `wording` are the fields that digests leave out, and `purposes` the words of dice purposes, by package.
    """

    ruleset: str
    revision: int
    fields: dict[str, dict[str, Any]]
    shape: dict[str, Any]
    wording: list[str]
    purposes: dict[str, list[str]]
    games: list[RecordedGame]

    @property
    def path(self):
        return FOLDER / f"{self.ruleset}-{self.revision}.json.xz"

    def save(self):
        self.path.write_bytes(lzma.compress(msgspec.json.encode(self), preset=9))


def recorded():
    """The ruleset and revision of every recording."""
    names = [path.name.removesuffix(".json.xz").rpartition("-") for path in FOLDER.glob("*.json.xz")]
    return sorted((ruleset, int(revision)) for ruleset, _, revision in names)


def load(ruleset, revision):
    return msgspec.json.decode(lzma.decompress((FOLDER / f"{ruleset}-{revision}.json.xz").read_bytes()), type=Recording)
