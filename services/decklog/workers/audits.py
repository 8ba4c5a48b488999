"""Auditing exports."""

from decklog_domain.kit.registry import Registry
from decklog_domain.log.audit.auditor import audit
from decklog_domain.log.audit.report import Report
from decklog_infra.keyring import verify


def audit_export(registry: Registry, content: bytes, key: str | None = None) -> Report:
    return audit(content, registry, verify, key)[0]
