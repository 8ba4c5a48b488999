"""The `chain`, `seal` and `receipt` checks. They see events as they were read, not through our types."""

from collections.abc import Callable, Collection, Sequence
from hashlib import sha256
from typing import Any, TypeAlias

import msgspec
from msgspec import Struct

from decklog_domain.log.audit.export import ExportLine
from decklog_domain.log.audit.report import Findings
from decklog_domain.log.chain import NO_HASH, canonical, link, receipt_text, seal_text
from decklog_domain.log.events import Count

Verify: TypeAlias = Callable[[str, bytes, str], bool]
"""Whether a public key made a signature of a text."""


class Receipt(Struct, frozen=True):
    """The server's signed word that the log had this hash at this event. Players should keep theirs."""

    game: str
    seq: Count
    hash: str
    signature: str


class Seal(Struct, frozen=True):
    """The last line of an export."""

    game: str
    seq: int
    hash: str
    at: str
    public_key: str
    signature: str


class Chain:
    def __init__(self, findings: Findings) -> None:
        self._findings = findings
        self.seq, self.head = 0, NO_HASH
        self.hashes: dict[int, str] = {}

    def follow(self, line: ExportLine) -> None:
        event, due = line.value, self.seq + 1
        seq = event["seq"] if type(event.get("seq")) is int else due
        try:
            digest = sha256(canonical({key: value for key, value in event.items() if key != "hash"})).hexdigest()
        except (UnicodeError, RecursionError):
            digest = ""
        worked_out, fault = link(self.head, digest), None
        if line.flaws:
            fault = seq, f"Event {seq} {line.flaws[0]}."
        elif event.get("seq") != due or type(event["seq"]) is not int:
            cause = "missing or out of order" if seq > due else "repeated or out of order"
            fault = min(seq, due), f"Event {due} should be on line {line.number}, not {seq}: an event is {cause}."
        elif event.get("hash") != worked_out:
            fault = seq, f"Event {seq} is not as it was written: it hashes to {worked_out[:12]}…, not to its `hash`."
        if fault:
            self._findings.add("chain", fault[0], event.get("turn"), fault[1])
        # Going on from the hash as written keeps one change to one finding.
        written = event.get("hash")
        self.seq, self.head = seq, written if isinstance(written, str) and written.isascii() else worked_out
        self.hashes[seq] = worked_out


def check_seal(
    seals: Sequence[ExportLine], chain: Chain, game: Any, key: str | None, verify: Verify, findings: Findings
) -> Seal | None:
    def fault(message: str) -> None:
        findings.add("seal", chain.seq, None, message)

    if not seals:
        fault(f"There is no seal after event {chain.seq}, so the file is cut off and events may be missing.")
        return None
    if len(seals) > 1 or seals[-1].flaws:
        fault("An export has one seal, with each key once.")
    try:
        seal = msgspec.convert(seals[-1].value["seal"], Seal)
        signed = seal_text(seal.game, seal.seq, seal.hash, seal.at)
    except (msgspec.ValidationError, UnicodeError) as error:
        fault(f"The seal is malformed: {error}.")
        return None
    if not verify(seal.public_key, signed, seal.signature):
        fault("The seal's signature does not match the seal.")
        return None
    if seal.seq != chain.seq:
        fault(f"The seal is for a log of {seal.seq} events, but this one ends at {chain.seq}.")
    elif seal.hash != chain.head or seal.game != game:
        fault("The seal is for another log than this one.")
    if key is not None and key.lower() != seal.public_key:
        fault(f"The seal was signed by {seal.public_key}, not by the key that you gave.")
    return seal


def how_known(
    seal: Seal | None, key: str | None, receipts: Sequence[Receipt], known_keys: Collection[str], verify: Verify
) -> str | None:
    """Say why the reader knows the seal's signer, if he does. Nothing in the log itself can make a signer known."""
    if seal is None:
        return None
    if key and key.lower() == seal.public_key:
        return "the key that you gave"
    if any(verify(seal.public_key, receipt_text(each.game, each.seq, each.hash), each.signature) for each in receipts):
        return "who also signed your receipts"
    return "a server that is known here" if seal.public_key in known_keys else None


def check_receipts(
    receipts: Sequence[Receipt], chain: Chain, game: Any, keys: Sequence[str], verify: Verify, findings: Findings
) -> None:
    for receipt in receipts:
        seq, signed = receipt.seq, receipt_text(receipt.game, receipt.seq, receipt.hash)
        if receipt.game != game:
            message = f"The receipt for event {seq} is from game {receipt.game}, not this one."
        elif not any(verify(key, signed, receipt.signature) for key in keys):
            message = f"The receipt for event {seq} was not signed by this log's server, so it proves nothing here."
        elif seq not in chain.hashes:
            message = f"The server signed for event {seq}, but this log has no such event: it was cut or rolled back."
        elif chain.hashes[seq] != receipt.hash:
            message = f"The server signed for another event {seq} than this log's: the log was rewritten by then."
        else:
            continue
        findings.add("receipt", seq, None, message)
