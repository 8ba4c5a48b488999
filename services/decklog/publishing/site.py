"""The files of a site. Its data are scripts, because a page that is opened from a disk may fetch nothing."""

import json
from collections.abc import Iterator, Mapping
from html import escape
from typing import Any, TypeAlias

import msgspec

from decklog.games.replays import compact
from decklog.publishing import bundle
from decklog_domain.errors import Refusal
from decklog_domain.kit.registry import Registry
from decklog_domain.log.audit.auditor import audit
from decklog_domain.log.audit.export import as_utf8
from decklog_domain.log.audit.report import Report
from decklog_infra.keyring import verify

Files: TypeAlias = Iterator[tuple[str, bytes]]
"""Each file's path and content, one at a time, since a large event's do not fit in memory together."""

SCRIPT = "decklog.js"


def not_valid(name: str, fault: str) -> Refusal:
    return Refusal("not_valid", f"{name} is not valid, so it was not published: {fault} See `decklog audit`.")


def shared_files() -> Files:
    yield SCRIPT, bundle.script("published/page.js").encode()
    yield "decklog.css", bundle.styles("published/page.css").encode()
    yield "icon.svg", bundle.read("icon.svg").encode()


def _data_script(name: str, value: Any) -> bytes:
    text = json.dumps(msgspec.json.encode(value).decode())
    return f"(window.decklogData ||= {{}})[{json.dumps(name)}] = JSON.parse({text});\n".encode()


def log_script(stem: str, content: bytes) -> tuple[str, bytes]:
    return f"{stem}.log.js", _data_script(f"{stem}.log.js", as_utf8(content).decode())


def page_files(stem: str, title: str, data: Mapping[str, Any]) -> Files:
    up = "../" * stem.count("/")
    shell = bundle.read("published/shell.html").format(up=up, stem=stem, title=escape(title))
    yield f"{stem}.html", shell.encode()
    yield f"{stem}.js", _data_script("page", {**data, "up": up, "log": f"{stem}.log.js"})


def game_files(
    registry: Registry,
    stem: str,
    content: bytes,
    key: str | None,
    event: str | None = None,
    players: Mapping[str, str] | None = None,
) -> tuple[Report, Files]:
    """`key` is the signer that the publisher vouches for, and `event` the tournament that the page leads back to."""
    report, game = audit(content, registry, verify, key, players=players)
    if report.findings or not report.game:
        raise not_valid(stem if event else "The export", report.findings[0].message)
    replay = compact(report, game)
    assert replay.game
    replay.game.players = report.game.players
    data = {"kind": "game", "replay": replay, "key": key, "event": event}
    return report, iter([*page_files(stem, report.game.title, data), log_script(stem, content)])


def game_site(registry: Registry, content: bytes, key: str | None) -> Files:
    _, files = game_files(registry, "index", content, key)
    yield from files
    yield "game.jsonl", content
    yield from shared_files()
