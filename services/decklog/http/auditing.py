"""Checking an export."""

from typing import Annotated, Any

from msgspec import Meta, Struct

from decklog import jobs
from decklog.http.call import Call
from decklog.http.routes import EXPORT_BODY, Routes
from decklog_domain.errors import Refusal
from decklog_domain.log.audit.report import Report
from decklog_domain.log.events import Hex32

routes = Routes("Auditing")
EXPORT = "application/octet-stream"


class Keys(Struct):
    """`former_keys` signed exports and receipts before the secret was changed, oldest first."""

    public_key: str
    former_keys: list[str]


class Signer(Struct):
    key: Annotated[Hex32 | None, Meta(description="The public key that must have sealed the export.")] = None


async def _examine(call: Call, job: Any) -> Any:
    try:
        return await call.decklog.workers.run(job, call.content, call.query(Signer).key)
    except Refusal as refusal:
        if refusal.code != "unknown_ruleset":
            raise
        raise Refusal("unreadable_export", refusal.detail) from None


@routes.get("/v1/key", "anyone", Keys)
async def get_key(call: Call) -> Any:
    """The Ed25519 key that signs this server's receipts and seals."""
    return Keys(call.decklog.keyring.public_key, call.decklog.former_keys)


@routes.post("/v1/audits", "anyone", EXPORT, Report, query=Signer, most_bytes=EXPORT_BODY)
async def audit_export(call: Call) -> Any:
    """Audit an export, sent as the body. Nothing is stored.

    To check this server rather than trust it, run `decklog audit` on your own machine.
    """
    return await _examine(call, jobs.audit_export)


@routes.post("/v1/replays", "anyone", EXPORT, jobs.Replay, query=Signer, most_bytes=EXPORT_BODY)
async def replay_export(call: Call) -> Any:
    """An export's audit, its narrative and a frame for each request, for a viewer. Nothing is stored."""
    return await _examine(call, jobs.replay_export)
