"""Loading a backup beside the store, and putting it in the store's place only once it is ready."""

import os
import shutil
import sqlite3
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager, nullcontext
from datetime import UTC, datetime
from pathlib import Path

import psycopg
from psycopg import sql
from psycopg.conninfo import conninfo_to_dict, make_conninfo

STORE = "decklog.sqlite"
_STORE_FILES, _SECRETS = (f"{STORE}-wal", f"{STORE}-shm", STORE), ("secret", "organiser-key")
_IN_USE = "A server is using the store. Stop it first."


class RestoreFailed(Exception):
    """The store is as it was."""


def _replaced() -> str:
    return f"replaced_{datetime.now(UTC):%Y%m%d_%H%M%S_%f}"


def _check_unused(store: Path) -> None:
    try:
        with closing(sqlite3.connect(store, timeout=0)) as db:
            db.executescript("PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE; ROLLBACK")
    except sqlite3.DatabaseError as error:
        # A damaged store is what a backup is for.
        if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
            raise RestoreFailed(_IN_USE) from None


def _check_whole(store: Path) -> None:
    with closing(sqlite3.connect(store)) as db:
        db.execute("SELECT count(*) FROM requests")
        if (verdict := db.execute("PRAGMA quick_check").fetchone()[0]) != "ok":
            raise sqlite3.DatabaseError(verdict)


@contextmanager
def restoring_folder(backup: Path, folder: Path) -> Iterator[tuple[Path, Path]]:
    """Give a data folder that holds the backup, and the folder in which what it replaces will be kept."""
    store, kept = backup / STORE if backup.is_dir() else backup, folder / _replaced()
    if not store.is_file():
        raise RestoreFailed(f"There is no {STORE} in {backup}. Give a copy of the data folder, or that file.")
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        if (folder / STORE).exists():
            _check_unused(folder / STORE)
        with tempfile.TemporaryDirectory(prefix="restoring-", dir=folder) as name:
            copies = [(store, STORE), (Path(f"{store}-wal"), f"{STORE}-wal")]
            # The backup's own secret comes last, and so wins.
            copies += [(source / secret, secret) for source in (folder, store.parent) for secret in _SECRETS]
            for source, target in copies:
                if source.is_file():
                    shutil.copyfile(source, Path(name, target))
                    Path(name, target).chmod(0o600)
            _check_whole(Path(name, STORE))
            yield Path(name), kept
            kept.mkdir()
            for origin, destination in ((folder, kept), (Path(name), folder)):
                for file in (*_SECRETS, *_STORE_FILES):
                    if (origin / file).exists():
                        (origin / file).replace(destination / file)
    except sqlite3.DatabaseError as error:
        raise RestoreFailed(f"{store} is not a whole embedded store: {error}.") from None
    except OSError as error:
        raise RestoreFailed(f"Can't copy {error.filename}: {error.strerror}.") from None


def _load_dump(dump: Path, url: str) -> None:
    if not (program := shutil.which("pg_restore")):
        raise RestoreFailed("This needs Postgres's pg_restore on the PATH.")
    # Anyone on the machine can read a command's arguments.
    parts = conninfo_to_dict(url)
    password = {"PGPASSWORD": str(parts.pop("password"))} if "password" in parts else {}
    command = [program, "--single-transaction", "--no-owner", "--no-privileges", "--dbname", make_conninfo("", **parts)]
    with nullcontext(sys.stdin) if str(dump) == "-" else dump.open("rb") as content:
        done = subprocess.run(command, stdin=content, env=os.environ | password, capture_output=True, text=True)
    if done.returncode:
        raise RestoreFailed(f"The dump can't be loaded. Make it with `pg_dump --format=custom`. {done.stderr.strip()}")
    if _is_empty(url):
        raise RestoreFailed("This is not a dump of a Decklog's database.")


def _is_empty(url: str) -> bool:
    with psycopg.connect(url, connect_timeout=5) as db:
        return db.execute("SELECT to_regclass('requests')").fetchone() == (None,)


@contextmanager
def restoring_database(dump: Path, url: str) -> Iterator[tuple[str, str | None]]:
    """Give the URL of a database that holds the dump, and the name under which what it replaces will be kept."""
    try:
        if _is_empty(url):
            _load_dump(dump, url)
            yield url, None
            return
        with psycopg.connect(url) as db:
            name = db.info.dbname
        staged, kept = f"{name[:30]}_restoring", f"{name[:30]}_{_replaced()}"
        with psycopg.connect(make_conninfo(url, dbname="postgres"), autocommit=True) as admin:

            def run(statement: str, *names: str) -> None:
                admin.execute(sql.SQL(statement).format(*map(sql.Identifier, names)))

            run("DROP DATABASE IF EXISTS {}", staged)
            run("CREATE DATABASE {} TEMPLATE template0", staged)
            try:
                _load_dump(dump, make_conninfo(url, dbname=staged))
                yield make_conninfo(url, dbname=staged), kept
                run("ALTER DATABASE {} RENAME TO {}; ALTER DATABASE {} RENAME TO {}", name, kept, staged, name)
            finally:
                run("DROP DATABASE IF EXISTS {}", staged)
    except psycopg.errors.ObjectInUse:
        raise RestoreFailed(_IN_USE) from None
    except psycopg.errors.InsufficientPrivilege:
        raise RestoreFailed(
            "This user can't replace the database. Name an empty one in DECKLOG_DATABASE_URL."
        ) from None
    except (psycopg.Error, OSError) as error:
        raise RestoreFailed(f"Can't restore the database: {str(error).strip()}") from None
