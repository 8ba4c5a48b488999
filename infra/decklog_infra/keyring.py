"""Everything that derives from the server's secret: the signing key, the dice seeds and the seats' tokens."""

import hmac
from base64 import b64encode, urlsafe_b64encode

from nacl.bindings import crypto_core_ed25519_is_valid_point, crypto_sign, crypto_sign_BYTES, crypto_sign_seed_keypair
from nacl.exceptions import CryptoError
from nacl.signing import VerifyKey

SHORTEST_SECRET, LONGEST_TOKEN = 32, 200


class Keyring:
    """The labels below are part of the stored format: change one, and pending seeds and tokens are lost."""

    def __init__(self, secret: str) -> None:
        def derived(use: bytes) -> bytes:
            return hmac.digest(secret.encode(errors="surrogateescape"), b"decklog/1 " + use, "sha256")

        public, self._signing = crypto_sign_seed_keypair(derived(b"signing"))
        self.public_key = public.hex()
        self._seeds = hmac.new(derived(b"seeds"), digestmod="sha256")
        self._tokens, self._webhooks = derived(b"tokens"), derived(b"webhooks")

    def sign(self, text: bytes) -> str:
        return crypto_sign(text, self._signing)[:crypto_sign_BYTES].hex()

    def seed(self, game: str, after: str, at: str) -> bytes:
        seed = self._seeds.copy()
        seed.update(f"{game} {after} {at}".encode())
        return seed.digest()

    def token(self, game: str, seat: str, replaced: int = 0) -> str:
        claim = f"{game}.{seat}.{replaced}"
        return f"{claim}.{urlsafe_b64encode(hmac.digest(self._tokens, claim.encode(), 'sha256')[:24]).decode()}"

    def webhook_secret(self, webhook: str) -> str:
        return "whsec_" + b64encode(hmac.digest(self._webhooks, webhook.encode(), "sha256")).decode()

    def read_token(self, token: str) -> tuple[str, str, int] | None:
        """The game, the seat and how often it had been replaced, if this secret made the token."""
        parts = token.split(".")
        if len(parts) != 4 or not token.isascii() or not parts[2].isdecimal() or len(token) > LONGEST_TOKEN:
            return None
        claim = parts[0], parts[1], int(parts[2])
        return claim if hmac.compare_digest(token, self.token(*claim)) else None


def verify(public_key: str, text: bytes, signature: str) -> bool:
    try:
        VerifyKey(bytes.fromhex(public_key)).verify(text, bytes.fromhex(signature))
    except (CryptoError, ValueError):
        return False
    return True


def is_public_key(text: str) -> bool:
    """Tell whether 64 hex digits are a key that signatures could be checked against."""
    return bool(crypto_core_ed25519_is_valid_point(bytes.fromhex(text)))
