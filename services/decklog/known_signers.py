"""The keys that an audit on this machine trusts: its own servers', and those of servers that it has exported from."""

import os
from collections.abc import Collection
from contextlib import suppress
from pathlib import Path

from decklog.settings import data_dir
from decklog_infra.keyring import Keyring

_FILE = "known-signers"


def _words(path: Path) -> list[str]:
    try:
        return path.read_text().split()
    except (OSError, UnicodeError):
        return []


def known_keys() -> set[str]:
    secrets = filter(None, (os.environ.get("DECKLOG_SECRET"), *_words(data_dir() / "secret")))
    return {*_words(data_dir() / _FILE), *(Keyring(secret).public_key for secret in secrets)}


def remember(keys: Collection[str], folder: Path | None = None) -> None:
    """Add keys to the list. Where it can't be written, as in a read-only container, an audit needs `--key`."""
    path = (folder or data_dir()) / _FILE
    if new := set(keys) - set(_words(path)):
        with suppress(OSError):
            path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            with path.open("a") as file:
                file.writelines(f"{key}\n" for key in sorted(new))
