"""Checking an export."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated

from msgspec import Meta, Struct

from decklog.http.answers import Encoded
from decklog.http.guards import ANYONE
from decklog.http.routes import EXPORT_BODY, Routes
from decklog.wiring import Decklog
from decklog.workers import audits, replays
from decklog.workers.pool import WorkerPool
from decklog_domain.errors import Refusal
from decklog_domain.kit.registry import Registry
from decklog_domain.log.audit.report import Report
from decklog_domain.log.events import Hex32

routes = Routes("Auditing")


class Keys(Struct):
    """`former_keys` signed exports and receipts before the secret was changed, oldest first."""

    public_key: str
    former_keys: list[str]


class Signer(Struct):
    key: Annotated[Hex32 | None, Meta(description="The public key that must have sealed the export.")] = None


@routes.get("/v1/key", ANYONE)
async def get_key(decklog: Decklog) -> Keys:
    """The Ed25519 key that signs this server's receipts and seals."""
    return Keys(decklog.keyring.public_key, decklog.former_keys)


@contextmanager
def as_an_export() -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        if refusal.code != "unknown_ruleset":
            raise
        raise Refusal("unreadable_export", refusal.detail) from None


@routes.post("/v1/audits", ANYONE, most_bytes=EXPORT_BODY)
async def audit_export(workers: WorkerPool, registry: Registry, query: Signer, upload: bytes) -> Report:
    """Audit an export, sent as the body. Nothing is stored.

    To check this server rather than trust it, run `decklog audit` on your own machine.
    """
    with as_an_export():
        return await workers.run(audits.audit_export, registry, upload, query.key)


@routes.post("/v1/replays", ANYONE, most_bytes=EXPORT_BODY)
async def replay_export(
    workers: WorkerPool, registry: Registry, query: Signer, upload: bytes
) -> Encoded[replays.Replay]:
    """An export's audit, its narrative and a frame for each request, for a viewer. Nothing is stored.

    Each frame is whole, so a game of over 3,000 requests or 24 MiB of frames is 413. The compact form takes those.
    """
    with as_an_export():
        return Encoded(await workers.run(replays.replay_export, registry, upload, query.key))


@routes.post("/v1/replays/compact", ANYONE, most_bytes=EXPORT_BODY)
async def replay_export_compactly(
    workers: WorkerPool, registry: Registry, query: Signer, upload: bytes
) -> Encoded[replays.CompactReplay]:
    """The same, with each frame as its changes from the one before, and with the battle report. Nothing is stored."""
    with as_an_export():
        return Encoded(await workers.run(replays.replay_compactly, registry, upload, query.key))
