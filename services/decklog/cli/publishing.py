"""Turning an export or an archive into static pages."""

import shutil
import tempfile
from pathlib import Path
from typing import Any

import click

from decklog.cli.auditing import LARGEST_EXPORT, archive_at, check_key
from decklog.cli.common import FILE, Failure, about, read_file, registry, say, with_progress
from decklog.publishing.event import event_site
from decklog.publishing.site import SCRIPT, Files, game_site
from decklog_domain.errors import Refusal


def _site(file: Path, key: str | None) -> Files:
    if archive := archive_at(file):
        return event_site(registry(), archive, key, lambda games: with_progress(games, len(games), "Drawing"))
    if file.is_dir():
        raise Refusal("unreadable_file", "This folder is no unpacked archive. Give an export, or an archive's zip.")
    return game_site(registry(), read_file(file, LARGEST_EXPORT), key)


def _write(files: Files, folder: Path) -> int:
    """All are made before any is put in place, so a refusal leaves the folder as it was. Returns their size."""
    size = 0
    with tempfile.TemporaryDirectory() as draft:
        for name, content in files:
            (path := Path(draft, name)).parent.mkdir(exist_ok=True)
            size += path.write_bytes(content)
        for path in sorted(path for path in Path(draft).rglob("*") if path.is_file()):
            (target := folder / path.relative_to(draft)).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(path, target)
    return size


@click.command()
@click.argument("file", type=FILE)
@click.option("-o", "--output", "folder", required=True, type=FILE, metavar="FOLDER", help="Where to put the pages.")
@click.option("--key", metavar="HEX", help="The server's public key, from /v1/key. The pages then vouch for it.")
def publish(file: Path, folder: Path, key: str | None) -> None:
    """Turn an export or a tournament's archive into pages that open from a disk or any web host.

    They hold the logs whole, with every secret of the games. Exits 1, writing nothing, if a log is not valid.
    """
    check_key(key)
    if (folder / "index.html").exists() and not (folder / SCRIPT).exists():
        raise Failure(f"{folder} holds another site's index.html. Choose a new folder, such as {folder / 'decklog'}.")
    with about(file):
        try:
            size = _write(_site(file, key and key.lower()), folder)
        except OSError as error:
            raise Failure(f"Can't write to {folder}: {error.strerror}.") from None
        except Refusal as refusal:
            if refusal.code != "not_valid":
                raise
            say(refusal.detail, fg="red", err=True)
            raise SystemExit(1) from None
    say(f"Published {size / 10**6:.1f} MB. Open {folder / 'index.html'}, or copy the folder to any web host.")
    if key is None:
        say("The pages will say that the signer is unknown. To vouch for it, give --key, from the server's /v1/key.")


COMMANDS: list[Any] = [publish]
