"""An archive as a file: reading and auditing one as a zip or as the folder that it was unpacked to."""

import io
import multiprocessing
import os
import zipfile
import zlib
from collections import deque
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from concurrent.futures import Future, ProcessPoolExecutor
from contextlib import suppress
from functools import partial
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from decklog_domain.errors import Refusal
from decklog_domain.kit.registry import Registry
from decklog_domain.log.audit.signatures import Receipt
from decklog_domain.log.audit.witness import WitnessAnswer
from decklog_domain.tournament.audit import auditor
from decklog_domain.tournament.audit.games import AuditedGame, GameFile, audit_game
from decklog_domain.tournament.audit.report import LOG, STANDINGS, ArchiveReport
from decklog_domain.tournament.rounds import MOST_GAMES
from decklog_infra import zips
from decklog_infra.files import read_sheets
from decklog_infra.keyring import verify

LARGEST_LOG, LARGEST_UNPACKED = 128 * 2**20, 4 * 2**30
_WORTH_PROCESSES = 2 * 2**20
"""Below so many bytes of logs, starting other processes costs more than it saves."""


class Member(NamedTuple):
    name: str
    size: int
    read: Callable[[], bytes]


def _unreadable(detail: str) -> Refusal:
    return Refusal("unreadable_export", detail)


def _unpack(packed: zipfile.ZipFile, info: zipfile.ZipInfo) -> bytes:
    try:
        return zips.unpack(packed, info)
    except zips.UnusualCompression:
        raise _unreadable("This zip is not compressed with Deflate. Unpack it, and audit the folder.") from None
    except (zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError) as error:
        raise _unreadable(f"{info.filename[:100]} can't be unpacked: the zip is damaged, or has a password.") from error


class Archive:
    """Its files are read one at a time. They may be inside a folder, as when it has been unpacked and packed again."""

    def __init__(self, members: Iterable[Member]) -> None:
        # A Mac adds a hidden twin of each file.
        self.members = [member for member in members if not PurePosixPath(member.name).name.startswith(".")]
        logs = [member for member in self.members if member.name.lower().endswith(".jsonl")]
        if not logs:
            raise _unreadable("There is no .jsonl file in it, so it is no Decklog archive.")
        if len(logs) > MOST_GAMES + 1 or sum(member.size for member in logs) > LARGEST_UNPACKED:
            raise Refusal(
                "too_large", f"An archive has {MOST_GAMES} games and {LARGEST_UNPACKED // 2**30} GiB at most."
            )
        self._log, self._standings = self._named(LOG), self._named(STANDINGS)
        self.games = [member for member in logs if member is not self._log]
        for member in (*logs, *filter(None, [self._standings])):
            if member.size > LARGEST_LOG:
                raise Refusal("too_large", f"{member.name[:100]} is over the limit of {LARGEST_LOG // 2**20} MiB.")

    @classmethod
    def of_zip(cls, source: bytes | Path) -> "Archive":
        try:
            packed = zipfile.ZipFile(io.BytesIO(source) if isinstance(source, bytes) else source)
        except (zipfile.BadZipFile, OSError, ValueError, NotImplementedError):
            raise _unreadable("This is no zip file, or it is damaged or cut off.") from None
        return cls(
            Member(info.filename.replace("\\", "/"), info.file_size, partial(_unpack, packed, info))
            for info in packed.infolist()
        )

    @classmethod
    def of_folder(cls, folder: Path) -> "Archive":
        paths = sorted(path for path in folder.rglob("*") if path.is_file())
        return cls(Member(path.relative_to(folder).as_posix(), path.stat().st_size, path.read_bytes) for path in paths)

    def _named(self, name: str) -> Member | None:
        found = [member for member in self.members if PurePosixPath(member.name).name.lower() == name]
        if len(found) > 1:
            raise _unreadable(f"It has {len(found)} files called {name}. An archive is of one tournament.")
        return found[0] if found else None

    @property
    def by_name(self) -> bool:
        """Whether it is from `/v1/archive`, which packs games that only share a name, with no log of their own."""
        return not (self._log or self._standings) and self._named("audit.json") is not None

    @property
    def log(self) -> bytes | None:
        return self._log.read() if self._log else None

    def exports(self) -> Iterator[tuple[str, bytes]]:
        return ((member.name, member.read()) for member in self.games)

    def audit(
        self,
        registry: Registry,
        key: str | None = None,
        receipts: Sequence[Receipt] = (),
        every_core: bool = False,
        progress: Callable[[Iterable[AuditedGame]], Iterable[AuditedGame]] = iter,
        known_keys: Collection[str] = (),
        ask_witness: Callable[[str], WitnessAnswer] | None = None,
    ) -> ArchiveReport:
        sheets = None
        with suppress(Refusal):
            sheets = read_sheets(self._standings.read()) if self._standings else None
        spread = every_core and not ask_witness and sum(member.size for member in self.games) > _WORTH_PROCESSES
        audit_one = partial(audit_game, registry=registry, verify=verify, ask_witness=ask_witness)

        def audit_games(games: Iterable[GameFile]) -> Iterable[AuditedGame]:
            return progress(_on_every_core(audit_one, games) if spread else map(audit_one, games))

        return auditor.audit_archive(self.log, sheets, self.exports(), audit_games, verify, key, receipts, known_keys)


def _on_every_core(audit_one: Callable[[GameFile], AuditedGame], games: Iterable[GameFile]) -> Iterator[AuditedGame]:
    """Only a few games are unpacked at a time."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    waiting = deque[Future[AuditedGame]]()
    # Windows allows a pool no more.
    with ProcessPoolExecutor(min(cores, 60), multiprocessing.get_context("spawn")) as pool:
        for game in games:
            waiting.append(pool.submit(audit_one, game))
            if len(waiting) > 4 * cores:
                yield waiting.popleft().result()
        while waiting:
            yield waiting.popleft().result()
