"""A seat's own key. It is written as its 32-byte seed in base64url, as a player's link carries it."""

import secrets
from base64 import urlsafe_b64decode
from hashlib import sha256

from nacl.signing import SigningKey

from decklog.client.errors import refused


def new_secret() -> str:
    return secrets.token_urlsafe(32)


def _key(secret: str) -> SigningKey:
    try:
        return SigningKey(urlsafe_b64decode(secret + "=="))
    except ValueError:
        raise refused("bad_signature", "That is not a seat's signing key. Was the link cut short?") from None


def public_key(secret: str) -> str:
    return bytes(_key(secret).verify_key).hex()


def sign_act(secret: str, log: str, seat: str, head: tuple[int, str], path: str, key: str, body: bytes) -> str:
    """Sign a write. `head` is the seq and the hash of the last event that the seat has seen."""
    text = f"decklog/1 act {log} {seat} {head[0]} {head[1]} {path} {key} {sha256(body).hexdigest()}"
    return _key(secret).sign(text.encode()).signature.hex()
