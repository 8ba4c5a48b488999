"""This server as a witness. It knows no rules and sees no order: it signs each step of a log once."""

from typing import Annotated

from msgspec import Meta, Struct

from decklog_domain.errors import Refusal
from decklog_domain.log.chain import witness_text
from decklog_domain.log.events import Hex32
from decklog_infra.keyring import Keyring
from decklog_infra.stores.witnessed import Witnessed, WitnessedStore


class NewStatement(Struct, forbid_unknown_fields=True):
    """`log` is the hash of a game's first event, and `hash` that of the order which it has lodged."""

    log: Hex32
    number: Annotated[int, Meta(ge=1, le=2**53 - 1)]
    hash: Hex32


class WitnessSignature(Struct):
    """Ed25519, by this server's key, over `decklog/1 witness {log} {number} {hash}`."""

    signature: str


class LastStatement(Struct):
    number: int
    hash: str


class WitnessDesk:
    def __init__(self, store: WitnessedStore, keyring: Keyring, most_logs: int) -> None:
        self._store, self._keyring, self._most_logs = store, keyring, most_logs

    async def sign(self, key_name: str, asked: NewStatement) -> WitnessSignature:
        """Store a statement and then sign it, so that no crash can lead to two under one number."""
        new = Witnessed(asked.log, key_name, asked.number, asked.hash)
        stored = await (self._store.begin(new, self._most_logs) if new.number == 1 else self._store.advance(new))
        if not stored and (last := await self._store.last(new.log)) != new:
            raise self._refusal(new, last)
        return WitnessSignature(self._keyring.sign(witness_text(new.log, new.number, new.hash)))

    def _refusal(self, new: Witnessed, last: Witnessed | None) -> Refusal:
        if last and last.key_name != new.key_name:
            return Refusal("wrong_seat", "That log was begun under a key of another name.")
        if last is None and new.number == 1:
            return Refusal("witness_full", f"This witness keeps {self._most_logs:,} logs for each key at most.")
        due = last.number + 1 if last else 1
        return Refusal("already_witnessed", f"The next number for that log is {due}, and each is signed for once.")

    async def last(self, log: str) -> LastStatement:
        if last := log.isascii() and log.isalnum() and await self._store.last(log):
            return LastStatement(last.number, last.hash)
        raise Refusal("not_found", "This server has witnessed nothing of that log.")
