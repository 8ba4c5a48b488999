"""A seat that is claimed with a key. What it signs is written out here from the docs."""

import json
import secrets
from hashlib import sha256

from nacl.signing import SigningKey

from tests.support.server import bearer, ok


class Holder:
    def __init__(self, game, seat):
        self.game, self.seat, self.key = game, seat, SigningKey.generate()
        self.public_key, self.link = self.key.verify_key.encode().hex(), game.tokens[seat]
        game.tokens[seat] = ok(game.post("/claim", seat, {"public_key": self.public_key}), 201)["token"]

    def sign(self, seen, path, key, body):
        digest = sha256(body.encode()).hexdigest()
        text = f"decklog/1 act {self.game.id} {self.seat} {seen['seq']} {seen['hash']} {path} {key} {digest}"
        return self.key.sign(text.encode()).signature.hex()

    def send(self, path, body, key=None, seen=None, method="POST"):
        seen, key = seen or self.game.view(self.seat), key or secrets.token_hex(8)
        text = body if isinstance(body, str) else json.dumps(body)
        headers = {"Idempotency-Key": key, "Decklog-Signature": f"{seen['seq']}:{self.sign(seen, path, key, text)}"}
        headers |= bearer(self.game.tokens[self.seat])
        return self.game.server.http.request(method, self.game.path + path, content=text, headers=headers)

    def stand(self, orders=(), **plan):
        seen, key = self.game.view(self.seat), secrets.token_hex(8)
        each = ({"order": order, "pass_over": plan.get("pass_over", False)} for order in orders)
        texts = [json.dumps(body, sort_keys=True, separators=(",", ":")) for body in each]
        authority = {"orders": [self.sign(seen, f"/standing-orders/{n}", key, text) for n, text in enumerate(texts)]}
        authority["built_in"] = self.sign(seen, "/standing-orders", key, '{"built_in":true}')
        body = plan | ({"orders": list(orders), "authority": authority} if orders else {})
        return self.send("/standing-orders", body, key, seen, "PUT")


def appoint(game, side, units, **more):
    made = ok(game.post("/commanders", side, {"name": f"Commodore {len(game.tokens)}", "units": units, **more}), 201)
    game.tokens[made["commander"]] = made["token"]
    return made["commander"]
