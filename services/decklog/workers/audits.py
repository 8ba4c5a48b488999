"""Auditing exports."""

from collections.abc import Sequence

from decklog_domain.kit.registry import Registry
from decklog_domain.log.audit.auditor import audit
from decklog_domain.log.audit.report import Report
from decklog_infra.keyring import verify


def audit_export(registry: Registry, content: bytes, key: str | None = None, known_keys: Sequence[str] = ()) -> Report:
    return audit(content, registry, verify, key, known_keys=known_keys)[0]
