"""Checking an export."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated

from litestar import Response, get, post
from litestar.params import RawBody
from msgspec import Meta, Struct

from decklog.games import replays
from decklog.http.answers import encoded
from decklog.http.dependencies import ApiController, Injected
from decklog.http.guards import ANYONE
from decklog.http.request import EXPORT_BODY
from decklog.workers import audits
from decklog.workers.pool import WorkerPool
from decklog_domain.errors import Refusal
from decklog_domain.log.audit.report import Report
from decklog_domain.log.events import Hex32


class Keys(Struct):
    """`former_keys` signed exports and receipts before the secret was changed, oldest first."""

    public_key: str
    former_keys: list[str]


class Signer(Struct):
    key: Annotated[Hex32 | None, Meta(description="The public key that must have sealed the export.")] = None


@contextmanager
def as_an_export() -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        if refusal.code != "unknown_ruleset":
            raise
        raise Refusal("unreadable_export", refusal.detail) from None


class AuditController(ApiController):
    tags = ["Auditing"]

    @get("/v1/key", guards=[ANYONE])
    async def get_key(self) -> Keys:
        """The Ed25519 key that signs this server's receipts and seals."""
        return Keys(self.decklog.keyring.public_key, self.decklog.former_keys)

    @post("/v1/audits", guards=[ANYONE], status_code=200, request_max_body_size=EXPORT_BODY)
    async def audit_export(self, workers: Injected[WorkerPool], params: Injected[Signer], body: RawBody) -> Report:
        """Audit an export, sent as the body. Nothing is stored.

        To check this server rather than trust it, run `decklog audit` on your own machine.
        """
        with as_an_export():
            return await workers.run(
                audits.audit_export, self.decklog.registry, body, params.key, self.decklog.own_keys
            )

    @post("/v1/replays/compact", guards=[ANYONE], status_code=200, request_max_body_size=EXPORT_BODY)
    async def replay_export_compactly(
        self, workers: Injected[WorkerPool], params: Injected[Signer], body: RawBody
    ) -> Response[replays.CompactReplay]:
        """An export's audit, narrative and battle report, and each frame as its changes. Nothing is stored."""
        with as_an_export():
            return encoded(
                await workers.run(
                    replays.replay_compactly, self.decklog.registry, body, params.key, self.decklog.own_keys
                )
            )
