"""What the operator sets, from the environment."""

import os
import re
import secrets
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import urlsplit

from platformdirs import user_data_path

from decklog_infra.keyring import SHORTEST_SECRET

SHORTEST_KEY = 16


class CannotStart(Exception):
    """Its message tells the operator what to put right."""


@dataclass(frozen=True)
class Settings:
    data_dir: Path
    secret: str = field(repr=False)
    organiser_key: str = field(repr=False)
    database_url: str | None = field(default=None, repr=False)
    redis_url: str | None = field(default=None, repr=False)
    rate_limit: int = 100
    cache_megabytes: int = 256
    public_url: str | None = None
    witness_url: str | None = None
    witness_key: str | None = field(default=None, repr=False)
    witness_logs: int = 20_000
    webhook_hosts: tuple[str, ...] = (
        "discord.com",
        "discordapp.com",
        "ptb.discord.com",
        "canary.discord.com",
        "hooks.slack.com",
    )

    @property
    def public_path(self) -> str:
        """Where a proxy has put the server: "/decklog", or "" at the root of a host."""
        return urlsplit(self.public_url or "").path


def _variable(name: str) -> str | None:
    return os.environ.get(f"DECKLOG_{name}") or None


def _number(name: str, usual: int) -> int:
    text = _variable(name) or str(usual)
    if not text.strip().isdecimal():
        raise CannotStart(f"DECKLOG_{name} must be a whole number, not {text!r}.")
    return int(text)


def _url(name: str) -> str | None:
    """No message repeats any of it, since it may hold a password."""
    url = _variable(name)
    if url and "://" in url and not url.startswith("unix://"):
        beyond_host = re.sub(r"^[^/?#]*", "", url.partition("://")[2])
        if "@" in re.sub(r"[?&]\w+=[^&]*", "", beyond_host):
            raise CannotStart(f"In DECKLOG_{name}, write a password's / as %2F, ? as %3F and # as %23.")
    return url


def _webhook_hosts() -> tuple[str, ...]:
    listed = _variable("WEBHOOK_HOSTS")
    hosts = tuple(filter(None, listed.lower().replace(",", " ").split())) if listed else Settings.webhook_hosts
    for host in hosts:
        if not re.fullmatch(r"([a-z0-9._-]+|\[[0-9a-f:]+])(:\d{1,5})?", host):
            raise CannotStart(f"DECKLOG_WEBHOOK_HOSTS lists each as `host` or `host:port`, not as {host!r}.")
    return hosts


def _public_url() -> str | None:
    url = (_variable("PUBLIC_URL") or "").rstrip("/")
    if url and not re.fullmatch(r"(https?://)?[^/?#\s]+(/[\w.~-]+)*", url, re.IGNORECASE):
        raise CannotStart(
            "DECKLOG_PUBLIC_URL must be an address such as https://example.org or https://example.org/decklog."
        )
    return (url if "://" in url else f"http://{url}") if url else None


def _witness() -> tuple[str | None, str | None]:
    url, key = (_variable("WITNESS_URL") or "").strip().rstrip("/"), (_variable("WITNESS_KEY") or "").strip()
    if bool(url) != bool(key):
        raise CannotStart("Set both DECKLOG_WITNESS_URL and DECKLOG_WITNESS_KEY, or neither.")
    # It goes into every log, so it can hold no password.
    if url and not re.fullmatch(r"https?://[\w.\[\]:-]+(/[\w.~-]+)*", url, re.IGNORECASE | re.ASCII):
        raise CannotStart("DECKLOG_WITNESS_URL must be an address such as https://other-club.example.")
    if not all("!" <= character <= "~" for character in key):
        raise CannotStart("DECKLOG_WITNESS_KEY must be the key that `decklog keys new NAME --witness` printed there.")
    return url or None, key or None


def usual_data_dir() -> Path:
    return user_data_path("decklog", appauthor=False)


def data_dir() -> Path:
    return Path(_variable("DATA_DIR") or usual_data_dir()).expanduser()


def known_organiser_key() -> str | None:
    """For commands that talk to a server on this machine. It makes none."""
    path = data_dir() / "organiser-key"
    return _variable("ORGANISER_KEY") or (path.read_text().strip() if path.is_file() else None)


def keep_privately(path: Path, text: str) -> None:
    """Whole or not at all, and readable by this user alone."""
    draft = path.with_name(f"{path.name}.{os.getpid()}.new")
    with open(draft, "w", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
        file.write(text + "\n")
        file.flush()
        os.fsync(file.fileno())
    draft.replace(path)


def made_once(path: Path) -> str:
    if not path.exists():
        keep_privately(path, secrets.token_hex(24))
    return path.read_text().strip()


def from_environment(folder: Path | None = None) -> Settings:
    folder, database_url = folder or data_dir(), _url("DATABASE_URL")
    secret, key = _variable("SECRET"), _variable("ORGANISER_KEY")
    if database_url is None:
        try:
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            secret, key = secret or made_once(folder / "secret"), key or made_once(folder / "organiser-key")
        except OSError as error:
            raise CannotStart(f"Can't keep data in {folder}: {error.strerror}. Set DECKLOG_DATA_DIR.") from None
    if secret is None or key is None:
        raise CannotStart(
            "With DECKLOG_DATABASE_URL, set DECKLOG_SECRET and DECKLOG_ORGANISER_KEY too. "
            "`openssl rand -hex 32` makes a good value for each."
        )
    if len(secret) < SHORTEST_SECRET:
        raise CannotStart(f"DECKLOG_SECRET needs {SHORTEST_SECRET} characters or more; it has {len(secret)}.")
    if len(key) < SHORTEST_KEY or not all("!" <= character <= "~" for character in key):
        raise CannotStart(f"DECKLOG_ORGANISER_KEY needs {SHORTEST_KEY} or more ASCII characters, without spaces.")
    redis_url = _url("REDIS_URL")
    if redis_url and not redis_url.startswith(("redis://", "rediss://", "unix://")):
        raise CannotStart("DECKLOG_REDIS_URL must begin with redis://, rediss:// or unix://.")
    witness_url, witness_key = _witness()
    return Settings(
        data_dir=folder,
        secret=secret,
        organiser_key=key,
        database_url=database_url,
        redis_url=redis_url,
        rate_limit=_number("RATE_LIMIT", Settings.rate_limit),
        cache_megabytes=_number("CACHE_MB", Settings.cache_megabytes),
        public_url=_public_url(),
        witness_url=witness_url,
        witness_key=witness_key,
        witness_logs=_number("WITNESS_LOGS", Settings.witness_logs),
        webhook_hosts=_webhook_hosts(),
    )
