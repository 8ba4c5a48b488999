"""What someone who holds the server's secret can do to a log. It hashes with a library, not with Decklog's code."""

import json
from functools import lru_cache
from hashlib import sha256

import rfc8785

from decklog_domain.log.audit.auditor import audit
from decklog_domain.rulesets import SHIPPED
from decklog_infra.keyring import verify
from tests.support.logbook import KEYRING, seal_line


@lru_cache(5000)
def _digest(text):
    """The library is slow, and a forgery leaves most events as they were."""
    return sha256(rfc8785.dumps(json.loads(text))).hexdigest()


def hash_after(previous, event):
    digest = event.get("digest") or _digest(json.dumps({k: v for k, v in event.items() if k != "hash"}))
    return sha256(f"{previous}{digest}".encode()).hexdigest()


def as_file(events, seal):
    return b"".join(json.dumps(event).encode() + b"\n" for event in events) + seal + b"\n"


def forged(events, keyring=KEYRING):
    """Numbered, hashed and sealed anew."""
    chained, head = [], "0" * 64
    for seq, event in enumerate(events, 1):
        head = hash_after(head, event | {"seq": seq})
        chained.append(event | {"seq": seq, "hash": head})
    return as_file(chained, seal_line(chained, keyring))


def report_on(content, **more):
    return audit(content, SHIPPED, verify, **{"known_keys": [KEYRING.public_key]} | more)[0]


def faults(content, **more):
    return [(finding.check, finding.seq) for finding in report_on(content, **more).findings]


def first(events, kind, **data):
    return next(event for event in events if event["type"] == kind and data.items() <= event["data"].items())
