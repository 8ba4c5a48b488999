"""A tournament's archive as a site: its standings and rounds, and a page for each game."""

import io
import zipfile
from collections.abc import Callable, Iterable
from typing import Any

from msgspec import to_builtins

from decklog.publishing.site import Files, game_files, log_script, not_valid, page_files, shared_files
from decklog.tournaments.archive_file import Archive, Member
from decklog_domain.kit.names import slug
from decklog_domain.kit.registry import Registry
from decklog_domain.log.audit.export import read_export
from decklog_domain.tournament import by_name
from decklog_domain.tournament.settings import FIRST_TIE_BREAKS, TournamentScoring

Progress = Callable[[list[Member]], Iterable[Member]]


def pack(files: Iterable[tuple[str, bytes]]) -> bytes:
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files:
            archive.writestr(name, content)
    return packed.getvalue()


def _logged_event(registry: Registry, archive: Archive, key: str | None, progress: Progress) -> Files:
    report = archive.audit(registry, key)
    if report.findings or not (report.tournament and archive.log):
        raise not_valid("The archive", f"{report.findings[0].file}: {report.findings[0].message}")
    name, by_file, pages = report.tournament.name, {table.file: table for table in report.tables}, dict[str, str]()
    for member in progress(archive.games):
        table, content = by_file[member.name], member.read()
        pages[table.game] = f"games/{slug(table.game, {page.partition('/')[2] for page in pages.values()})}"
        sides = [side["id"] for side in next(read_export(content)).value["data"]["setup"]["sides"]]
        players = dict(zip(sides, table.players, strict=True))
        yield from game_files(registry, pages[table.game], content, key, name, players)[1]
    tables = [
        {field: getattr(table, field) for field in ("round", "table", "game", "counts")}
        | {"page": pages[table.game], "own_result": table.report and table.report.game and table.report.game.result}
        for table in report.tables
    ]
    # The page itself tells of the signer.
    notes = [note for note in report.notes if not note.startswith(("The signer, ", "The log was sealed by"))]
    data = {"kind": "event", "name": name, "key": key, "closed": report.tournament.closed, "has_log": True}
    told = {"standings": report.standings, "tables": tables, "notes": notes}
    yield from page_files("index", name, data | told)
    yield log_script("index", archive.log)


def _named_event(registry: Registry, archive: Archive, key: str | None, progress: Progress) -> Files:
    """Games that only share a tournament's name, from the released `/v1/archive`."""
    name, tables, results, taken = "", list[dict[str, Any]](), [], set[str]()
    for member in progress(archive.games):
        content = member.read()
        taken.add(stem := slug(member.name.rpartition(".")[0], taken))
        report, files = game_files(registry, f"games/{stem}", content, key, name or "All games")
        yield from files
        assert report.game
        labels = next(read_export(content)).value["data"]["billing"]
        name, players = name or labels.get("tournament") or "", list(report.game.players.values())
        results.append((report.game.players, report.game.result))
        place = {"round": labels.get("round") or 0, "table": labels.get("table") or "", "page": f"games/{stem}"}
        about = {"game": report.game.id, "players": players or [report.game.title], "result": report.game.outcome}
        tables.append(place | about | {"counts": True})
    standings = [to_builtins(row) | {"name": row.player, "label": row.player} for row in by_name.standings(results)]
    notes = ["These games only share a name, so nothing shows that none is missing."]
    data = {"kind": "event", "name": name or "Games", "key": key, "has_log": False, "notes": notes}
    tables.sort(key=lambda table: table["round"])
    told = {"standings": standings, "tie_breaks": FIRST_TIE_BREAKS, "scoring": TournamentScoring(), "tables": tables}
    yield from page_files("index", name or "Games", data | told)


def event_site(registry: Registry, archive: Archive, key: str | None, progress: Progress = iter) -> Files:
    yield from (_named_event if archive.by_name else _logged_event)(registry, archive, key, progress)
    yield "archive.zip", pack((member.name, member.read()) for member in archive.members if _belongs(member))
    yield from shared_files()


def _belongs(member: Member) -> bool:
    """Whatever else lies in an unpacked archive's folder is not for the public."""
    name = member.name.rpartition("/")[2].lower()
    return name.endswith(".jsonl") or name in ("standings.csv", "audit.json", "audit.txt")


def zipped_site(registry: Registry, archive: bytes, key: str) -> bytes:
    return pack(event_site(registry, Archive.of_zip(archive), key))
