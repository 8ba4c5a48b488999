"""Canonical bytes, the hash chain, and the texts that get signed."""

from hashlib import sha256

from msgspec import json

from decklog_domain.log.acts import Signed
from decklog_domain.log.events import Event

NO_HASH = "0" * 64

# This is RFC 8785 as long as there are no floats, integers from 2^53 or non-ASCII keys, and the log allows none.
canonical = json.Encoder(order="sorted").encode


def link(previous: str, digest: str) -> str:
    return sha256((previous + digest).encode()).hexdigest()


def chained(event: Event, previous: str) -> bytes:
    """Set the event's hash, and give its line in the log."""
    # The canonical form, on either side of where `hash` sorts. Actors, times and types need no escaping.
    before = f'{{"actor":"{event.actor}","at":"{event.at}","data":'.encode() + canonical(event.data)
    after = f',"seq":{event.seq},"turn":{event.turn},"type":"{type(event.data).__name__}"}}'.encode()
    event.hash = link(previous, sha256(before + after).hexdigest())
    return b'%b,"hash":"%b"%b' % (before, event.hash.encode(), after)


def withheld(line: bytes, event: Event) -> bytes:
    """What stands in for a secret event: enough to check the chain."""
    before, _, after = line.rpartition(b',"hash":"%b"' % event.hash.encode())
    digest = sha256(before + after).hexdigest()
    return canonical({"seq": event.seq, "type": "Withheld", "digest": digest, "hash": event.hash})


def receipt_text(game: str, seq: int, head: str) -> bytes:
    return f"decklog/1 receipt {game} {seq} {head}".encode()


def seal_text(game: str, seq: int, head: str, at: str) -> bytes:
    return f"decklog/1 seal {game} {seq} {head} {at}".encode()


def act_text(log: str, seat: str, head: str, signed: Signed) -> bytes:
    """Give what a seat signs. `head` is the hash of the event at `signed.seq`."""
    body = sha256(signed.body.encode()).hexdigest()
    return f"decklog/1 act {log} {seat} {signed.seq} {head} {signed.path} {signed.key} {body}".encode()


def witness_text(log: str, number: int, head: str) -> bytes:
    return f"decklog/1 witness {log} {number} {head}".encode()
