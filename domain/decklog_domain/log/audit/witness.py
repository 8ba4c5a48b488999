"""The `witness` check: each order that rolled was lodged first, and signed for once, under the next number."""

import re
from collections.abc import Collection, Sequence
from typing import NamedTuple

from msgspec.structs import asdict

from decklog_domain.log import events as e
from decklog_domain.log.audit.report import Findings
from decklog_domain.log.audit.signatures import Verify
from decklog_domain.log.chain import witness_text
from decklog_domain.log.game import Game

_SIGNATURE = re.compile("[0-9a-f]{128}")


class WitnessAnswer(NamedTuple):
    """What a witness says when it is asked: its keys, and its last statement about this log."""

    keys: Collection[str]
    number: int
    hash: str | None


class WitnessCheck:
    def __init__(self, verify: Verify, findings: Findings) -> None:
        self._verify, self._findings = verify, findings
        self._keys: dict[str, int] = {}
        self.witnessed, self.unwitnessed = list[int](), list[int]()
        """The seqs of the seeds that were revealed with a witness's signature, and without."""

    def request(self, game: Game, events: Sequence[e.Event]) -> None:
        """Check a request before it is folded."""
        if witness := game.witnessing.witness:
            self._keys.setdefault(witness.public_key, game.head.seq)
        if fault := _not_as_lodged(game, events[0].data):
            self._findings.add("witness", events[0].seq, events[0].turn, fault)
        for event in events:
            if isinstance(event.data, e.SeedRevealed):
                (self.witnessed if event.data.witness else self.unwitnessed).append(event.seq)
                if fault := self._wrong_statement(game, event.data.witness):
                    self._findings.add("witness", event.seq, event.turn, fault)

    def _wrong_statement(self, game: Game, statement: e.Statement | None) -> str | None:
        witness, due = game.witnessing.witness, game.witnessing.number + 1
        if witness is None or statement is None:
            if witness:
                return "These dice fell without the witness's signature."
            return "There is a witness's signature here, but the game has no witness." if statement else None
        if not (game.head.is_lodged and game.head.lodging):
            return "These dice are for an order that was never lodged."
        if game.witnessing.seed_was_retired:
            return "This is not the seed that was promised before the order was lodged."
        if statement.number != due:
            return f"The witness's number should be {due}, not {statement.number}: one was skipped or repeated."
        if statement.hash != game.head.lodging.hash:
            return "The witness signed for another event than the order that was lodged."
        text = witness_text(game.witnessing.log, due, statement.hash)
        if not _SIGNATURE.fullmatch(statement.signature) or not self._verify(
            witness.public_key, text, statement.signature
        ):
            return "This is not the witness's signature, as 128 lower-case hex digits."
        return None

    def finish(self, game: Game, own_keys: Collection[str], answer: WitnessAnswer | None) -> list[str]:
        """Check the witness's keys and, if it was asked, its answer. Return what a reader must be told of that."""
        if game.created.witness:
            self._keys.setdefault(game.created.witness.public_key, 1)
        for key, seq in self._keys.items():
            if key.lower() in own_keys:
                self._findings.add("witness", seq, None, "The witness's key is this log's own, so it is no witness.")
            elif answer and key not in answer.keys:
                self._findings.add("witness", seq, None, f"The log's witness has the key {key}; the one asked has not.")
        if answer is None:
            return []
        if not self._keys:
            self._findings.add("witness", 1, 0, "This game has no witness.")
            return []
        return self._against(game, answer)

    def _against(self, game: Game, answer: WitnessAnswer) -> list[str]:
        asked, number = game.witnessing.asked.get(answer.number), answer.number
        if asked is not None and asked != answer.hash:
            fault = f"The witness signed for another event under number {number}: the log was rewritten."
        elif asked is not None or number <= game.witnessing.number:
            behind = f", though the log goes on to {game.witnessing.number}" * (number < game.witnessing.number)
            return [f"The witness was asked, and its last statement, number {number}, agrees with this log{behind}."]
        elif game.head.result:
            fault = f"The witness has signed up to number {number}, but this finished log stops short of that."
        else:
            return [f"The witness has signed up to number {number}. This unfinished log stops short of that."]
        self._findings.add("witness", game.head.seq, None, fault)
        return []


def _not_as_lodged(game: Game, fact: object) -> str | None:
    if not (game.head.is_lodged and game.head.lodging) or isinstance(fact, e.SeedsRetired | e.WitnessRuled):
        return None
    lodged = asdict(game.head.lodging.data)
    repeated = ("order", "request_id", "given_by", "parts", "commander", "signed")
    if isinstance(fact, e.OrderGiven) and all(getattr(fact, name) == lodged[name] for name in repeated):
        return None
    return f"This is not the order that was lodged at event {game.head.lodging.seq}."
