"""Deciding a recorded game's requests again."""

from hashlib import sha256

import msgspec

from decklog_domain.log import decisions, disputes, orders, remedies
from decklog_domain.log.dice import commitment_to
from decklog_domain.log.events import Amendment, DiceRolled, OrderGiven, SeedsRetired
from decklog_domain.log.game import Game
from decklog_domain.rulesets import SHIPPED
from tests.released.digests import told
from tests.released.purposes import steps_of

REASON = "Recorded."
REMEDIES = {
    "undo": remedies.undo,
    "amend": remedies.amend,
    "concede": remedies.concede,
    "call_time": remedies.call_time,
    "award_forfeit": remedies.award_forfeit,
    "replace_token": remedies.replace_token,
    "raise_dispute": disputes.raise_dispute,
    "withdraw": disputes.withdraw,
    "accept": disputes.accept,
    "rule": disputes.rule,
}


class Seeds:
    """A server's seeds follow the hash of the log, and so its wording. These follow only the game and the time."""

    def seed(self, game, after, at):
        return sha256(f"{game} {at}".encode()).digest()


def time_of(request):
    return f"2026-01-01T12:00:{request / 1000:06.3f}Z"


class Replay:
    """`reached` gathers the events, orders and steps of dice purposes that the game has come to."""

    def __init__(self, opening, wording):
        self.game, self.wording = Game.begun(SHIPPED, opening.encode()), frozenset(wording)
        self.requests, self.reached = 0, {("event", "GameCreated"), ("event", "Deployed")}

    def decide(self, actor, deed, given):
        game, at = self.game, time_of(self.requests + 1)
        if deed == "order":
            order = msgspec.convert(given["order"], game.ruleset.order_type)
            return orders.give_order(game, actor, order, f"r{self.requests}", given.get("dice"), Seeds(), at)
        if deed == "retire_seeds":
            promise = game.commitment and commitment_to(Seeds().seed(game.id, "", at))
            return decisions.Decision(game.head.turn, [SeedsRetired(REASON, promise)])
        if "amendments" in given:
            given = given | {"amendments": msgspec.convert(given["amendments"], list[Amendment])}
        return REMEDIES[deed](game, actor, reason=REASON, **given)

    def do(self, actor, deed, given):
        """Returns the request's events, without their wording."""
        decided, head = self.decide(actor, deed, given), self.game.head
        self.requests += 1
        written = decisions.write(decided, actor, time_of(self.requests), lambda: "0" * 32, head.seq, head.hash)
        self.game.add(written.lines, written.events, decided.state)
        for fact in decided.facts:
            self.reached.add(("event", type(fact).__name__))
            if isinstance(fact, OrderGiven):
                self.reached.add(("order", fact.order.__struct_config__.tag))
            elif isinstance(fact, DiceRolled):
                self.reached.update(("purpose", step) for step in steps_of(fact.purpose))
                self.reached.add(("dice", fact.source))
        return told(written.events, self.wording)

    def position(self):
        """As JSON: the whole of it, and what each side sees."""
        ruleset, setup, state = self.game.ruleset, self.game.setup, self.game.head.state
        seen = [state, *(ruleset.view(setup, state, side) for side in (*self.game.sides, None))]
        return msgspec.json.decode(msgspec.json.encode(seen))
