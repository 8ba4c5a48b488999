"""A request as its sender signed it."""

import re

from msgspec import json

from decklog.access.attempts import Attempt
from decklog_domain.errors import Refusal
from decklog_domain.log.acts import Signed

_HEADER = re.compile("([0-9]{1,15}):([0-9a-fA-F]{128})")
_SPARE_BYTES, _LOOSEST = 4096, 4


def signed_request(attempt: Attempt) -> Signed | None:
    """Put the `Decklog-Signature` header together with what it covers, or give None if there is no such header."""
    if attempt.signature is None:
        return None
    if not (header := _HEADER.fullmatch(attempt.signature.strip())):
        raise Refusal("bad_signature", "Decklog-Signature is a seq, a colon, and 128 hex digits.")
    # The text is kept for ever, so white space or a repeated key must not be a way to fill the log.
    body = attempt.body
    if len(body) > _SPARE_BYTES and len(body) > _SPARE_BYTES + _LOOSEST * len(json.encode(json.decode(body))):
        raise Refusal("too_large", "A signed body is kept as it is, and this one is mostly padding. Send it compactly.")
    return Signed(int(header[1]), attempt.path, attempt.key, body.decode(), header[2].lower())
