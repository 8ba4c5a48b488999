"""What a game's witness has been asked to sign. An undo never changes it."""

from decklog_domain.log import events as e


class Witnessing:
    """`log` is the witness's name for the game, and `number` that of its last statement which the log has spent."""

    def __init__(self, log: str, witness: e.Witness | None) -> None:
        self.log, self.witness, self.number = log, witness, 0
        self.asked: dict[int, str] = {}
        """For each number, the hash of the order that was lodged under it."""
        self.seed_was_retired = False
        """If so, the operator chose the present seed after the order that waits, and only the umpire can allow that."""
        self._waiting: str | None = None

    def note(self, event: e.Event) -> None:
        match fact := event.data:
            case e.OrderLodged():
                self._waiting = self.asked[self.number + 1] = event.hash
            case e.SeedRevealed():
                self._waiting = None
                self.number += fact.witness is not None
            case e.SeedsRetired():
                self.seed_was_retired = self._waiting is not None
            case e.WitnessRuled():
                if fact.number > self.number:
                    self.asked.pop(self.number + 1, None)
                self.witness, self.number, self.seed_was_retired = fact.witness, fact.number, False
                if self._waiting and self.witness:
                    self.asked[self.number + 1] = self._waiting
