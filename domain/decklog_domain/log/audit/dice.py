"""The `dice` check: every face is the promised one, and rolls were kept exactly as ruled."""

from collections.abc import Sequence

from decklog_domain.kit.dice import faces_of
from decklog_domain.log import events as e
from decklog_domain.log.audit.report import Findings
from decklog_domain.log.dice import Pool, SeededDice, commitment_to


def _faces(faces: Sequence[int]) -> str:
    return ", ".join(map(str, faces[:40]))


class DiceCheck:
    def __init__(self, created: e.GameCreated[object], findings: Findings) -> None:
        self._mode, self._commitment, self._findings = created.dice, created.commitment, findings
        self._spent: set[str | None] = set()
        self._request_id: str | None = None
        self._dice: SeededDice | None = None

    def request(self, events: Sequence[e.Event], pool: Pool) -> None:
        self._request_id, self._dice = None, None
        for event in events:
            fault = None
            match event.data:
                case e.OrderGiven(request_id=request_id):
                    self._request_id = request_id
                case e.SeedRevealed() as reveal:
                    fault = self._reveal(reveal)
                case e.SeedsRetired(commitment=commitment):
                    self._spent.add(self._commitment)
                    self._commitment = commitment
                case e.DiceRolled() as roll:
                    fault = self._roll(roll, event.turn, pool)
            if fault:
                self._findings.add("dice", event.seq, event.turn, fault)

    def _reveal(self, reveal: e.SeedRevealed) -> str | None:
        promised, self._commitment = self._commitment, reveal.commitment
        try:
            seed = bytes.fromhex(reveal.seed)
        except ValueError:
            return "The seed is not hex."
        shown, second = commitment_to(seed), self._dice is not None
        spent = shown in self._spent
        self._spent.add(shown)
        self._dice = SeededDice(seed, self._request_id or reveal.request_id, reveal.witness)
        if shown != promised or len(seed) != 32:
            return f"This is not the seed that was promised, whose SHA-256 is {promised}."
        if spent or second:
            return "A seed is used once, and an order has one."
        if reveal.request_id != self._request_id:
            return f"The dice must be made from the order's request id, {self._request_id}."
        return None

    def _roll(self, roll: e.DiceRolled, turn: int, pool: Pool) -> str | None:
        try:
            sides = faces_of(roll.die)
        except ValueError:
            return f"There is no such die as {roll.die[:20]}."
        due = self._dice.roll("", len(roll.faces), roll.die) if self._dice and roll.source == "server" else None
        if kept := pool.get((turn, roll.purpose, roll.die)):
            if (roll.source, roll.kept_from, roll.faces) != ("kept", kept.first_fell, kept.faces[: len(roll.faces)]):
                return f"{roll.purpose} should have kept {_faces(kept.faces)} from event {kept.first_fell}."
        elif roll.source == "kept":
            return f"{roll.purpose} is marked as kept, but no ruling kept such a roll."
        elif roll.source != self._mode:
            return f"This game has {self._mode} dice, but {roll.purpose} has {roll.source} ones."
        elif not set(roll.faces) <= set(sides):
            return f"A {roll.die} can't show {_faces(roll.faces)}."
        elif roll.source == "server" and due is None:
            return f"{roll.purpose} was rolled without a seed."
        elif due is not None and due != roll.faces:
            return f"{roll.purpose} shows {_faces(roll.faces)}, but the seed gives {_faces(due)}."
        return None
