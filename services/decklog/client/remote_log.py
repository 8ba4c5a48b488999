"""What a seat in a game and a tournament have in common: reading, signed writes, receipts and claiming."""

import secrets
from collections.abc import Mapping
from hashlib import sha256
from typing import TYPE_CHECKING, Any
from urllib.parse import quote, urlencode

from msgspec import json

from decklog.client import signing
from decklog.client.errors import OutOfTurn

if TYPE_CHECKING:
    from decklog.client.client import Client

_UNSIGNED = ("/dry-run", "/towards", "/forks", "/talk")


def new_key() -> str:
    """It is random, so that the server can't choose the dice, and it is kept through retries."""
    return secrets.token_hex(16)


class RemoteLog:
    """A game or a tournament on a server. `receipts` holds one for each write made through this object."""

    _kind: str

    def __init__(self, client: "Client", id: str) -> None:
        self.id, self.receipts = id, list[dict[str, Any]]()
        self._client, self._path = client, f"/v1/{self._kind}/{quote(id, safe='')}"
        self._seen_seq: int | None = None
        self._last_view: dict[str, Any] = {}

    @property
    def link(self) -> str:
        """The address of this seat's page. It holds the token and any signing key, so keep it secret."""
        held = {"token": self._client.token, "sign": self._client.secret}
        return f"{self._client.url}/{self._kind}/{self.id}#{urlencode({k: v for k, v in held.items() if v})}"

    def get(self, path: str = "", **query: Any) -> Any:
        """Read any route under this one, such as `/narrative`."""
        return self._client.get(self._path + path, **query)

    def download(self, path: str, **query: Any) -> bytes:
        """Fetch a file under this route, such as `/plot.png`."""
        return self._client.download(self._path + path, **query)

    def _look(self) -> dict[str, Any]:
        self._last_view = dict(self.get())
        self._seen_seq = self._last_view["seq"]
        return self._last_view

    def _to_sign_at(self) -> dict[str, Any]:
        """Return the view of what was last looked at, or of the present if nothing has been since the last write."""
        return self._last_view if self._seen_seq is not None else self._look()

    def _sign(self, view: Mapping[str, Any], path: str, key: str, body: bytes) -> str:
        assert self._client.secret
        seat, head = view.get("player") or view["seat"], (view["seq"], view["hash"])
        return signing.sign_act(self._client.secret, self.id, seat, head, path, key, body)

    def _write(self, method: str, path: str, content: bytes, key: str, at: Mapping[str, Any] | None = None) -> Any:
        headers, is_an_act = {"Idempotency-Key": key}, not path.startswith(_UNSIGNED)
        if self._client.secret and is_an_act:
            view = at or self._to_sign_at()
            headers["Decklog-Signature"] = f"{view['seq']}:{self._sign(view, path, key, content)}"
        connection = self._client._connection
        try:
            answer = connection.json_of(connection.send(method, self._path + path, content, headers))
        except OutOfTurn:
            self._seen_seq = None
            raise
        if is_an_act:
            self._seen_seq = None
        if isinstance(answer, dict) and answer.get("receipt"):
            self.receipts.append(answer["receipt"])
        return answer

    def post(self, path: str, body: Mapping[str, Any] | bytes | None = None, *, key: str | None = None) -> Any:
        """Write to any route under this one, signing if the seat has a key, and keep the receipt."""
        content = body if isinstance(body, bytes) else json.encode(body or {})
        return self._write("POST", path, content, key or new_key())

    def claim(self, *, secret: str | None = None) -> str:
        """Make the seat this client's alone, and sign from then on. Keep the link returned: the old one is dead.

        To outlive a crash in mid-claim, choose its `secret`, 32 random bytes in base64url, and store it first.
        """
        secret = secret or self._client._claiming_with
        # Only a retry of this very claim can fetch the new token again, so its key follows from the secret.
        key = sha256(f"{secret} {self._path}".encode()).hexdigest()
        answer = self._client.post(f"{self._path}/claim", {"public_key": signing.public_key(secret)}, key=key)
        self._client._connection.token, self._client.secret = answer["token"], secret
        self.receipts.append(answer["receipt"])
        self._seen_seq = None
        return self.link
