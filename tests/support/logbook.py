"""A logged game in memory: the real log and dice, without a server."""

import json
from contextlib import contextmanager
from random import Random

import msgspec
import pytest

from decklog_domain.errors import IllegalOrder, Refusal
from decklog_domain.importing.scenario import set_up
from decklog_domain.kit.choices import fill_at_random
from decklog_domain.log import decisions, orders
from decklog_domain.log.audit.auditor import audit
from decklog_domain.log.chain import seal_text
from decklog_domain.log.events import Labels
from decklog_domain.log.game import Game
from decklog_domain.rulesets import SHIPPED
from decklog_domain.rulesets.fleet_action.orders import ChooseFirstMover, RollInitiative
from decklog_infra.keyring import Keyring, verify

KEYRING = Keyring("a secret that only these tests use")


class Logbook:
    def __init__(
        self,
        ruleset="vas",
        scenario="denmark-strait",
        *,
        seed=0,
        dice="server",
        positions="tracked",
        house_rules=None,
        registry=SHIPPED,
        **terms,
    ):
        self.random, self.registry, self.ticks = Random(seed), registry, 0
        self.ruleset = registry.latest(ruleset)
        setup, units = set_up(self.ruleset, scenario, self.random, positions, house_rules)
        created = decisions.create(
            f"game-{seed}", self.ruleset, setup, units,
            dice=dice, labels=Labels(), disputes_allowed=3, seeds=KEYRING, at=self.now, **terms,
        )  # fmt: skip
        self.game = Game.begun(registry, decisions.write(created, "organiser", self.now, self.salt).lines)
        self.refusals = []

    @property
    def now(self):
        return f"2026-01-01T12:{self.ticks // 60000:02}:{self.ticks % 60000 / 1000:06.3f}Z"

    @property
    def state(self):
        return self.game.head.state

    def salt(self):
        return self.random.randbytes(16).hex()

    def store(self, seat, decided, signed=None):
        written = decisions.write_next(self.game, seat, decided, self.now, self.salt, signed)
        self.game.add(written.lines, written.events, decided.state)
        self.ticks += 1
        return written.events

    def do(self, deed, actor, *args, **kwargs):
        """Store a remedy or a dispute: `do(remedies.undo, "umpire", ...)`."""
        return self.store(actor, deed(self.game, actor, *args, **kwargs))

    def order(self, side, order, request_id=None, given_by=None):
        """Give an order, rolling real dice for it where the game asks for them."""
        order = msgspec.convert(msgspec.to_builtins(order), self.ruleset.order_type)
        request_id = request_id or self.random.randbytes(8).hex()
        faces = [] if self.game.created.dice == "entered" else None
        while True:
            try:
                decided = orders.give_order(self.game, side, order, request_id, faces, KEYRING, self.now, given_by)
                return self.store(side, decided)
            except IllegalOrder:
                assert not faces, f"{order} was refused after its first die"
                raise
            except Refusal as refusal:
                if refusal.code != "dice_needed":
                    raise
                needs = refusal.more["needs"]
                faces += self.random.choices(needs["faces"], k=needs["count"])

    def view(self, side):
        return self.ruleset.view(self.game.setup, self.state, side)

    def choices(self, side):
        return self.ruleset.choices(self.game.setup, self.view(side), side)

    def suggestion(self):
        side = self.game.waiting_for[0]
        return side, self.ruleset.suggest(self.game.setup, self.view(side), side)

    def play(self, turns=None):
        """Follow the suggestions to the end of that turn, or of the game. Returns the orders."""
        given = []
        while not self.game.head.result and (turns is None or self.state.turns_played < turns):
            given.append(self.suggestion())
            self.order(*given[-1])
        return given

    def random_order(self):
        """Give an order drawn from `choices`. Every refusal is kept in `refusals`."""
        assert self.game.waiting_for, "a dead end: nobody is to move"
        side = self.random.choice(self.game.waiting_for)
        choices = self.choices(side)
        assert choices, f"a dead end: {side} is to move but has no choices"
        for _ in range(200):
            choice = self.random.choice(choices)
            order = {"type": choice.type} | choice.given | fill_at_random(choice.fields, self.random)
            try:
                orders.dry_run(self.game, side, msgspec.convert(order, self.ruleset.order_type))
            except IllegalOrder as refusal:
                self.refusals.append(refusal)
            else:
                return self.order(side, order)
        raise AssertionError(f"no legal order in 200 draws; the last was refused: {self.refusals[-1]}")

    def replayed(self):
        first, *rest = self.game.line_of_play.checkpoints
        game = Game.begun(self.registry, first.lines)
        for checkpoint in rest:
            game.add(checkpoint.lines)
        return game

    def lines(self):
        return [line for checkpoint in self.game.line_of_play.checkpoints for line in checkpoint.lines.split(b"\n")]

    def events(self):
        return json.loads(b"[%b]" % b",".join(self.lines()))

    def export(self):
        lines = self.lines()
        return b"\n".join([*lines, seal_line([json.loads(lines[0]), json.loads(lines[-1])]), b""])

    def audit(self, **more):
        return audit(self.export(), self.registry, verify, **{"known_keys": [KEYRING.public_key]} | more)[0]


def seal_line(events, keyring=KEYRING):
    created = events[0].get("data")
    seal = {
        "game": created.get("game") if isinstance(created, dict) else None,
        "seq": events[-1]["seq"],
        "hash": events[-1]["hash"],
    }
    seal["at"] = "2026-01-02T00:00:00.000Z"
    signature = keyring.sign(seal_text(*seal.values()))
    return json.dumps({"seal": seal | {"public_key": keyring.public_key, "signature": signature}}).encode()


def under_way(turns, **more):
    """The first game that is still on after that many turns."""
    for seed in range(50):
        book = Logbook(seed=seed, **more)
        book.given = book.play(turns)
        if not book.game.head.result:
            return book
    raise AssertionError(f"no game outlasts {turns} turns")


def hood_to_fire(speed=0, **terms):
    """The Denmark Strait with entered dice, once every ship has moved at that speed in turn 1."""
    book = Logbook(dice="entered", **terms)
    book.store("british", orders.give_order(book.game, "british", RollInitiative(), "r", [6, 6, 1, 1], KEYRING, ""))
    book.order("british", ChooseFirstMover("british"))
    while book.state.phase == "movement":
        side = book.game.waiting_for[0]
        unit = book.ruleset.choices(book.game.setup, book.state, side)[0].given["unit"]
        book.order(side, {"type": "move", "unit": unit, "speed": speed})
    return book


@contextmanager
def refusal(code, saying=""):
    with pytest.raises(Refusal) as raised:
        yield raised
    assert raised.value.code == code, raised.value.detail
    assert saying in raised.value.detail
