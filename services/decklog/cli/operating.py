"""Commands for whoever runs the server. They reach the store directly, with the server's environment."""

import asyncio
import os
import socket
import sys
import tempfile
from collections.abc import Awaitable, Callable
from contextlib import ExitStack
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import click

from decklog import settings
from decklog.cli.common import Failure, print_rows, say
from decklog.clock import now
from decklog.http.serving import UVICORN, tune_collector
from decklog.known_signers import remember
from decklog_domain.kit.names import SPECTATOR, slug
from decklog_domain.kit.registry import Registry
from decklog_domain.kit.wording import counted

if TYPE_CHECKING:
    from decklog.wiring import Decklog

T = TypeVar("T")
_reason = click.option("--reason", required=True, help="It goes in every game's log, and its audit.")


def _with_decklog(
    work: Callable[["Decklog"], Awaitable[T]], chosen: settings.Settings | None = None, check_secret: bool = True
) -> T:
    from decklog.wiring import Decklog  # Offline commands start faster without the drivers.

    registry = click.get_current_context().obj

    async def run() -> T:
        async with Decklog(chosen or settings.from_environment(), registry).opened(check_secret) as decklog:
            return await work(decklog)

    # psycopg can't use Windows' usual loop.
    with asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:
        return runner.run(run())


def _check_free(host: str, port: int) -> None:
    try:
        socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET).close()
    except OSError as error:
        cause = os.strerror(error.errno) if error.errno and error.errno > 0 else error
        raise Failure(
            f"Can't listen on {host}:{port}: {cause}. Choose another with --port, or `make run PORT=`."
        ) from None


def _welcome(url: str, chosen: settings.Settings, demonstration: str | None) -> None:
    command = os.path.relpath(sys.argv[0]) if Path.cwd() in Path(sys.argv[0]).resolve().parents else "decklog"
    key_is_private = bool(os.environ.get("DECKLOG_ORGANISER_KEY"))
    rows = [
        ("Organiser key", "as in DECKLOG_ORGANISER_KEY" if key_is_private else chosen.organiser_key),
        ("Store", "Postgres" if chosen.database_url else str(chosen.data_dir)),
        *([("A played game", f"{url}{demonstration}")] if demonstration else []),
        ("Play alone", f"{url}/solo" + ("" if key_is_private else f"#key={chosen.organiser_key}")),
        ("Create a game", f"{url}/"),
        ("API docs", f"{url}/docs"),
        ("Watch a battle", f"{command} demo"),
    ]
    say(f"Decklog is at {url}", bold=True)
    for label, value in rows:
        say(f"  {label:<15} {value}")
    say()


@click.command()
@click.option("--host", default="127.0.0.1", show_default=True, help="0.0.0.0 serves the whole local network.")
@click.option("--port", default=8000, show_default=True, type=click.IntRange(1, 65535))
@click.option("--workers", default=1, type=click.IntRange(1, 64), help="Processes. Several need Postgres and Redis.")
@click.option("--demo", is_flag=True, help="Play a demonstration game once, and print its link.")
def serve(host: str, port: int, workers: int, demo: bool) -> None:
    """Run the server.

    It uses DECKLOG_DATABASE_URL and DECKLOG_REDIS_URL or, without them, an embedded store in DECKLOG_DATA_DIR.
    """
    tune_collector()
    import uvicorn

    from decklog.operations.demonstration import demonstration_game
    from decklog.operations.seeds import retire_seeds

    chosen = settings.from_environment()
    if workers > 1 and not (chosen.database_url and chosen.redis_url):
        raise Failure("The embedded store serves one process. Set DECKLOG_DATABASE_URL and DECKLOG_REDIS_URL.")
    _check_free(host, port)

    async def get_ready(decklog: "Decklog") -> str | None:
        if rebuilt := await decklog.listings.rebuild():
            say(f"Made the summaries of {counted(rebuilt, 'game')} from their logs.")
        if await decklog.database.was_restored():
            retired = await retire_seeds(decklog, "The database was restored from a backup.")
            say(f"This database was loaded from a dump, so the pending seed of {counted(retired, 'game')} is retired.")
        # An audit on this machine then knows this server, whether or not it is given the same DECKLOG_DATA_DIR.
        for folder in (chosen.data_dir, settings.usual_data_dir()):
            remember(decklog.own_keys, folder)
        game = await demonstration_game(decklog) if demo else None
        return f"/games/{game.id}#token={decklog.seats.token(game, SPECTATOR)}" if game else None

    demonstration = _with_decklog(get_ready)
    here = {"0.0.0.0": "127.0.0.1", "::": "[::1]"}.get(host, f"[{host}]" if ":" in host else host)
    if not chosen.database_url:
        settings.keep_privately(chosen.data_dir / "address", f"http://{here}:{port}")
    _welcome(chosen.public_url or f"http://{here}:{port}", chosen, demonstration)
    with ExitStack() as cleanup:
        if workers > 1:
            os.environ["PROMETHEUS_MULTIPROC_DIR"] = cleanup.enter_context(
                tempfile.TemporaryDirectory(prefix="decklog-")
            )
        uvicorn.run(
            "decklog.http.app:create_app",
            factory=True,
            host=host,
            port=port,
            workers=workers,
            loop="asyncio:SelectorEventLoop" if sys.platform == "win32" and chosen.database_url else "auto",
            **UVICORN,
        )


@click.group()
def keys() -> None:
    """Make and revoke organiser keys, each confined to its own games."""


@keys.command("new")
@click.argument("name")
@click.option("--witness", is_flag=True, help="The key can only ask this server to witness games, and nothing else.")
def new_key(name: str, witness: bool) -> None:
    """Make a key and print it. It is not stored, so it can't be shown again."""
    from decklog.access.seats import OPERATOR, digest_of, new_organiser_key

    if name != slug(name) or name == OPERATOR:
        raise Failure(f"Name the key in small letters, digits and hyphens, and not `{OPERATOR}` or after a role.")
    key = new_organiser_key()
    if not _with_decklog(lambda decklog: decklog.organiser_keys.add(name, digest_of(key), now(), witness)):
        raise Failure(f"`{name}` has a key already. To replace it, revoke it first; its games stay with the name.")
    say(key)


@keys.command("revoke")
@click.argument("name")
def revoke_key(name: str) -> None:
    """Stop a key from working, at once. Its games and their tokens are untouched."""
    if not _with_decklog(lambda decklog: decklog.organiser_keys.revoke(name, now())):
        raise Failure(f"No key called `{name}` is in force. See `decklog keys list`.")
    say(f"Revoked {name}.")


@keys.command("list")
def list_keys() -> None:
    """List the further keys."""
    made = _with_decklog(lambda decklog: decklog.organiser_keys.all())
    rows = [
        (k.name, "witnessing" if k.witness_only else "games", k.created_at[:19], (k.revoked_at or "")[:19])
        for k in made
    ]
    print_rows([("Name", "For", "Made", "Revoked"), *rows])


@keys.command("show")
def show_key() -> None:
    """Print the server's own organiser key."""
    if not (key := settings.known_organiser_key()):
        raise Failure("There is no key yet. `decklog serve` makes one when it first starts.")
    say(key)


@click.group()
def seeds() -> None:
    """The dice seeds that games have promised."""


def _checked(reason: str) -> str:
    if not 1 <= len(reason) <= 2000:
        raise Failure("A reason has from 1 to 2,000 characters.")
    return reason.encode(errors="replace").decode()


@seeds.command()
@_reason
def retire(reason: str) -> None:
    """Give every game a new seed. Run it if play was lost, as when a standby that was behind took over."""
    from decklog.operations.seeds import retire_seeds

    count = _with_decklog(lambda decklog: retire_seeds(decklog, _checked(reason)))
    say(f"Retired the pending seed of {counted(count, 'game')}.")


@click.command()
@click.argument("backup", type=click.Path(exists=True, allow_dash=True, path_type=Path))
@_reason
def restore(backup: Path, reason: str) -> None:
    """Replace the store with a backup, and retire its seeds, which later play revealed. Stop the servers first.

    BACKUP is a copy of the data folder or, with DECKLOG_DATABASE_URL, a dump from `pg_dump --format=custom`.
    `-` reads the dump from standard input. What it replaces is kept, and a backup that is damaged changes nothing.
    """
    from decklog.operations.seeds import retire_seeds
    from decklog_infra.databases.backups import RestoreFailed, restoring_database, restoring_folder

    retire = partial(retire_seeds, reason=_checked(reason))
    kept: Path | str | None
    try:
        if os.environ.get("DECKLOG_DATABASE_URL"):
            chosen = settings.from_environment()
            with restoring_database(backup, chosen.database_url or "") as (url, kept):
                count = _with_decklog(retire, replace(chosen, database_url=url))
        else:
            with restoring_folder(backup, settings.data_dir()) as (folder, kept):
                count = _with_decklog(retire, settings.from_environment(folder))
    except RestoreFailed as error:
        raise Failure(str(error)) from None
    say(f"Restored the backup, and retired the pending seed of {counted(count, 'game')}.")
    if kept:
        say(f"What it replaced is kept as {kept}.")


@click.group()
def secret() -> None:
    """The secret from which the signing key, the seeds and the tokens derive."""


@secret.command()
@_reason
def rotate(reason: str) -> None:
    """Move the database to a new secret. Stop the servers first.

    Put the new secret in DECKLOG_SECRET; the old one is not needed. An embedded store that keeps its own secret
    makes a new one. Every seed is retired and every game token changes; old exports and receipts still verify.
    """
    from decklog.operations.seeds import adopt_secret

    chosen = settings.from_environment()
    given, folder = os.environ.get("DECKLOG_SECRET"), chosen.data_dir
    # Kept beside the old one until the database has moved, so that an interrupted change can be run again.
    new = replace(chosen, secret=given or settings.made_once(folder / "secret.next"))
    count = _with_decklog(lambda decklog: adopt_secret(decklog, _checked(reason)), new, check_secret=False)
    if not given:
        (folder / "secret.next").replace(folder / "secret")
    elif count is None:
        raise Failure("This database uses that secret now, or has used it before. Put a new one in DECKLOG_SECRET.")
    say(f"Changed the secret, and noted it in {counted(count or 0, 'game')}. Start the servers and hand out new links.")


@click.group()
def summaries() -> None:
    """The row for each game that lists, standings and duties read."""


@summaries.command()
def rebuild() -> None:
    """Make every summary again from its log. It is safe while servers run."""
    count = _with_decklog(lambda decklog: decklog.listings.rebuild(every=True))
    say(f"Rebuilt the summary of {counted(count, 'game')}.")


@click.command()
@click.pass_obj
def openapi(registry: Registry) -> None:
    """Print the OpenAPI spec."""
    from decklog.http.chapters import spec_text

    click.echo(spec_text(registry), nl=False)


COMMANDS: list[Any] = [serve, keys, restore, seeds, secret, summaries, openapi]
