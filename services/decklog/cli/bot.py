"""Running a bot's file against a server."""

import json
from collections.abc import Callable
from hashlib import sha256
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from decklog import settings
from decklog.cli.common import FILE, Failure, say
from decklog.client.errors import Refused

if TYPE_CHECKING:
    from decklog.client.client import Client, Link

_PATIENCE = 900


def _client(link: "Link", claim: bool, keep: Callable[[Any], None]) -> "Client":
    """Open the link, or the claim that was made on it. A claim is noted before it is sent, so that it is never lost."""
    from decklog.client.client import Client
    from decklog.client.signing import new_secret

    note = settings.data_dir() / "claims" / sha256(f"{link.url} {link.token}".encode()).hexdigest()[:32]
    if link.secret or not (claim or note.exists()):
        return Client(link.url, link.token, secret=link.secret, patience=_PATIENCE)
    if not note.exists():
        note.parent.mkdir(parents=True, exist_ok=True)
        settings.keep_privately(note, new_secret())
    if "#" not in (noted := note.read_text().strip()):
        client = Client(link.url, link.token, patience=_PATIENCE)
        held = client.seat(link.id) if link.kind == "games" else client.tournament(link.id)
        try:
            noted = held.claim(secret=noted)
        except Refused:
            note.unlink()
            raise
        keep(held.receipts[-1])
        settings.keep_privately(note, noted)
        say(f"The seat is now this bot's alone. Its new link is in {note}.", err=True)
    return Client.from_link(noted, patience=_PATIENCE)


@click.command()
@click.argument("file", type=FILE)
@click.argument("link")
@click.option("--claim", is_flag=True, help="Make the seat the bot's alone, and sign its orders.")
@click.option("--fallback", is_flag=True, help="If the bot fails, give the captain's order and play on.")
@click.option("--receipts", type=FILE, metavar="FILE", help="Where to add them. By default, the data folder.")
def bot(file: Path, link: str, claim: bool, fallback: bool, receipts: Path | None) -> None:
    """Play a seat with the `play(turn)` in FILE. LINK is a side's, a commander's or a tournament player's."""
    from decklog.client.bots import Bot
    from decklog.client.client import Link
    from decklog.client.runner import Runner

    player, parts = Bot(file), Link.read(link)
    if not parts.token:
        raise Failure("The link has no #token=. Put the whole of it in quotes.")
    kept = receipts or settings.data_dir() / "receipts" / f"{parts.id}.jsonl"
    try:
        kept.parent.mkdir(parents=True, exist_ok=True)
        out = kept.open("a", buffering=1)
    except OSError as error:
        raise Failure(f"Can't write {kept}: {error.strerror}.") from None

    def tell(text: str) -> None:
        for line in text.splitlines():
            say(line)

    def keep(receipt: Any) -> None:
        print(json.dumps(receipt), file=out)

    with out, _client(parts, claim, keep) as client:
        runner = Runner(player, tell, keep, fallback)
        if parts.kind == "games":
            runner.play_game(client.seat(parts.id))
        else:
            runner.play_tournament(client, parts.id)
    say(f"The receipts are in {kept}.")


COMMANDS: list[Any] = [bot]
