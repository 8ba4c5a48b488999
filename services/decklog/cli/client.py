"""Finding the server and the key that a command should use."""

from typing import TYPE_CHECKING

import click

from decklog import settings
from decklog.cli.common import Failure

if TYPE_CHECKING:
    from decklog import Client

url_option = click.option(
    "--url", envvar="DECKLOG_URL", help="The server. By default, the one last started on this machine."
)
key_option = click.option("--key", help="An organiser key. By default DECKLOG_ORGANISER_KEY, or the embedded server's.")


def connect(url: str | None, token: str | None) -> "Client":
    """Return a client for that server and token, which default to this machine's server and its organiser key."""
    from decklog import Client  # Offline commands start faster without it.

    last = settings.data_dir() / "address"
    url = url or (last.read_text().strip() if last.is_file() else "127.0.0.1:8000")
    if token := token or settings.known_organiser_key():
        return Client(url, token, patience=20)
    raise Failure("No organiser key was found. Start a server with `make run`, or set DECKLOG_ORGANISER_KEY.")
