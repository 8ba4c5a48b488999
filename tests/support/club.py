"""A logged game whose seats have keys, whose sides have commanders, and whose dice have a witness.

The texts that are signed are written out here from the docs, apart from Decklog's own code.
"""

import json
from hashlib import sha256

import msgspec
from nacl.signing import SigningKey

from decklog_domain.log import commanders, orders, signing
from decklog_domain.log.acts import Signed
from decklog_domain.log.advice import Advice
from decklog_domain.log.audit.witness import WitnessAnswer
from decklog_domain.log.events import Statement, Witness
from decklog_domain.log.shared_orders import seats_awaited, units_of_side
from tests.support.logbook import KEYRING, Logbook


def key_named(name):
    return SigningKey(sha256(name.encode()).digest())


def public(key):
    return key.verify_key.encode().hex()


class HonestWitness:
    """It signs each number once, as a Decklog does."""

    key = key_named("the other club")
    named = Witness("https://other-club.example", public(key))

    def __init__(self):
        self.number, self.hash = 0, None

    def sign(self, log, number, head):
        assert (number, head) == (self.number, self.hash) or number == self.number + 1, "already witnessed"
        self.number, self.hash = number, head
        return Statement(
            number, head, self.key.sign(f"decklog/1 witness {log} {number} {head}".encode()).signature.hex()
        )

    def answer(self, log):
        return WitnessAnswer([public(self.key)], self.number, self.hash)


class Club(Logbook):
    def __init__(self, *args, witnessed=False, **more):
        super().__init__(*args, witness=HonestWitness.named if witnessed else None, **more)
        self.witness, self.keys = HonestWitness(), {}

    def claim(self, *seats):
        for seat in seats:
            self.keys[seat] = key_named(seat)
            self.do(signing.claim, seat, public(self.keys[seat]))
        return self

    def signed(self, seat, path, body, key=None, seq=None):
        if not self.game.seating.public_key(seat):
            return None
        seq, key, text = seq or self.game.head.seq, key or self.random.randbytes(8).hex(), json.dumps(body)
        digest, head = sha256(text.encode()).hexdigest(), self.game.hash_at(seq)
        message = f"decklog/1 act {self.game.id} {seat} {seq} {head} {path} {key} {digest}"
        return Signed(seq, path, key, text, self.keys[seat].sign(message.encode()).signature.hex())

    def act(self, deed, seat, path, body, *args):
        return self.store(seat, deed(self.game, seat, *args), self.signed(seat, path, body))

    def appoint(self, side, units, built_in=False):
        seat, name = f"c{len(self.game.seating.commanders)}", f"Commodore {len(self.game.seating.commanders)}"
        body = {"name": name, "units": units, "built_in": built_in}
        self.act(commanders.appoint, side, "/commanders", body, seat, name, units, built_in)
        return seat

    def units(self, side):
        return units_of_side(self.game, self.state, side)

    def advice(self, seat):
        return Advice(self.game, self.game.head, seat)

    def awaited(self):
        return [seat for side in self.game.waiting_for for seat in seats_awaited(self.game, self.game.head, side)]

    def suggestion(self):
        seat = self.awaited()[0]
        return seat, self.advice(seat).suggestion()

    def lodge(self, seat, order, given_by=None, signed=None):
        """Store an order as far as it goes without the witness."""
        key = signed.key if signed and not given_by else self.random.randbytes(8).hex()
        if not (signed or given_by):
            signed = self.signed(seat, "/orders", {"order": msgspec.to_builtins(order)}, key)
        order = msgspec.convert(msgspec.to_builtins(order), self.ruleset.order_type)
        return self.store(
            seat, orders.give_order(self.game, seat, order, key, None, KEYRING, self.now, given_by), signed
        )

    def finish(self):
        books, head = self.game.witnessing, self.game.head
        statement = self.witness.sign(books.log, books.number + 1, head.lodging.hash) if books.witness else None
        return self.store(head.seat, orders.finish_lodged(self.game, statement, KEYRING, self.now))

    def order(self, seat, order, given_by=None, signed=None):
        if self.game.created.dice == "entered":
            return super().order(seat, order)
        events = self.lodge(seat, order, given_by, signed)
        return events + self.finish() if self.game.head.is_lodged else events

    def give(self, count):
        for _ in range(count):
            self.order(*self.suggestion())
        return self

    def until(self, kind):
        """Follow the suggestions until one is of that type, and return it."""
        while (move := self.suggestion())[1].__struct_config__.tag != kind:
            self.order(*move)
        return move
