"""Auditing exports."""

import io
import zipfile
from collections.abc import Sequence

import msgspec

from decklog.workers.audit_text import verdict
from decklog_domain.kit.registry import Registry
from decklog_domain.log.audit.auditor import audit
from decklog_domain.log.audit.report import Report
from decklog_infra.keyring import verify


def audit_export(registry: Registry, content: bytes, key: str | None = None) -> Report:
    return audit(content, registry, verify, key)[0]


def archive(registry: Registry, exports: Sequence[tuple[str, bytes]], key: str) -> tuple[bytes, int]:
    """A zip of those exports with their audits, and how many are valid."""
    reports = {name: audit_export(registry, content, key) for name, content in exports}
    valid = sum(report.valid for report in reports.values())
    unfinished = sum(bool(report.game and not report.game.result) for report in reports.values())
    warning = f" {unfinished} of them are not finished, and prove no result." * bool(unfinished)
    told = [
        f"{valid} of {len(reports)} games are valid.{warning}",
        *(verdict(name, report) for name, report in reports.items()),
    ]
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as files:
        files.writestr("audit.txt", "\n\n".join(told) + "\n")
        files.writestr("audit.json", msgspec.json.format(msgspec.json.encode(reports)))
        for name, content in exports:
            files.writestr(name, content)
    return packed.getvalue(), valid
