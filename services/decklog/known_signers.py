"""The keys that an audit on this machine trusts: its own servers', and those of servers that it has exported from."""

import os
from collections.abc import Iterable
from contextlib import suppress

from decklog.settings import data_dir
from decklog_infra.keyring import Keyring

_FILE = "known-signers"


def _read(name: str) -> list[str]:
    try:
        return (data_dir() / name).read_text().split()
    except (OSError, UnicodeError):
        return []


def known_keys() -> set[str]:
    secrets = filter(None, (os.environ.get("DECKLOG_SECRET"), *_read("secret")))
    return {*_read(_FILE), *(Keyring(secret).public_key for secret in secrets)}


def remember(keys: Iterable[str]) -> None:
    """Add keys to the list. Where it can't be written, as in a read-only container, an audit needs `--key`."""
    if new := set(keys) - set(_read(_FILE)):
        with suppress(OSError):
            data_dir().mkdir(mode=0o700, parents=True, exist_ok=True)
            with (data_dir() / _FILE).open("a") as file:
                file.writelines(f"{key}\n" for key in sorted(new))
