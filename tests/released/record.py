"""Record a new revision's games: `python -m tests.released.record RULESET`. A released one is never recorded again."""

import argparse
from contextlib import suppress
from random import Random

import msgspec

from decklog_domain.errors import Refusal
from decklog_domain.importing.scenario import set_up
from decklog_domain.kit.choices import fill_at_random
from decklog_domain.kit.dice import RandomDice
from decklog_domain.log import decisions, orders
from decklog_domain.log.events import DiceRolled, Labels, OrderGiven
from decklog_domain.rulesets import SHIPPED
from tests.released import purposes
from tests.released.digests import cut_to, digest, widen
from tests.released.recording import RecordedGame, Recording, Step, recorded
from tests.released.replay import Replay, Seeds, time_of
from tests.released.stored_fields import snapshot
from tests.released.variations import varied

WORDING = ["Reason.text", "Result.summary", "UnitAmended.changes", "Impaired.what", "Recovered.what"]
UMPIRES_DEEDS = {"amend", "call_time", "award_forfeit", "rule", "undo"}


class Recorder:
    """Plays one game by lot. `novelties` says, for each thing that it came to, after how many steps it first did."""

    def __init__(self, ruleset, number):
        self.ruleset, self.random = ruleset, Random(f"{ruleset.id}/{ruleset.revision}/{number}")
        random, name = self.random, f"recorded-{number}"
        scenario, tables = varied(ruleset, random.choice(ruleset.scenario_ids), random, random.choice((0, 4, 12, 24)))
        setup, units = set_up(ruleset, scenario, random, "declared" if number % 3 == 2 else "tracked", tables)
        dice = "entered" if number % 4 == 3 else "server"
        created = decisions.create(
            name, ruleset, setup, units, dice=dice, labels=Labels(), disputes_allowed=3, seeds=Seeds(), at=time_of(0)
        )
        self.opening = decisions.write(created, "organiser", time_of(0), lambda: "0" * 32).lines.decode()
        self.replay, self.steps, self.novelties = Replay(self.opening, WORDING), [], {}
        self.game = self.replay.game
        self.at_random, self.meddling = random.choice((0, 0, 0.2, 0.5, 1)), random.choice((0, 0.03, 0.12))

    def do(self, actor, deed, **given):
        given = msgspec.json.decode(msgspec.json.encode(given))
        events = self.replay.do(actor, deed, given)
        self.steps.append(Step(actor, deed, given, digest(events)))
        for kind, _, _, data in events:
            cited = [("rule", reason["rule"]) for reason in data.get("explain", ())]
            flags = [(kind, key, value) for key, value in data.items() if isinstance(value, bool)]
            for novelty in (*cited, *flags, (kind, *data)):
                self.novelties.setdefault(novelty, len(self.steps))
        for novelty in self.replay.reached:
            self.novelties.setdefault(novelty, len(self.steps))

    def give(self, side, order):
        if self.game.created.dice == "server":
            return self.do(side, "order", order=order)
        typed = msgspec.convert(msgspec.to_builtins(order), self.ruleset.order_type)
        tried = orders.decide(self.game, side, OrderGiven(typed, ""), lambda: (RandomDice(self.random), None))
        rolls = [fact for fact in tried.facts if isinstance(fact, DiceRolled) and fact.source == "entered"]
        return self.do(side, "order", order=order, dice=[face for roll in rolls for face in roll.faces])

    def order(self):
        side, setup = self.random.choice(self.game.waiting_for), self.game.setup
        view = self.ruleset.view(setup, self.game.head.state, side)
        if self.random.random() < self.at_random:
            choices = self.ruleset.choices(setup, view, side)
            for choice in self.random.choices(choices, k=20):
                with suppress(Refusal):
                    filled = fill_at_random(choice.fields, self.random)
                    return self.give(side, {"type": choice.type} | choice.given | filled)
        return self.give(side, self.ruleset.suggest(setup, view, side))

    def amendments(self):
        state, amendments = self.game.head.state, []
        for unit in self.random.sample(state.units, min(len(state.units), self.random.choice((1, 1, 4)))):
            form = self.ruleset.amendable(self.game.setup, state, unit.id)
            changes = fill_at_random(self.random.sample(form, min(len(form), 2)), self.random)
            amendments.append({"unit": unit.id, "changes": changes})
        return amendments

    def dispute(self):
        side, other = self.random.sample(self.game.sides, 2)
        self.do(side, "raise_dispute", turn=self.game.head.turn)
        which, dice = {"dispute_id": self.game.head.seq}, self.random.choice(("keep", "fresh"))
        endings = [
            lambda: self.do(side, "withdraw", **which),
            lambda: self.do("umpire", "rule", decision="dismiss", **which),
            lambda: self.do("umpire", "rule", decision="uphold", dice=dice, **which),
            lambda: self.do("umpire", "rule", decision="uphold", amendments=self.amendments(), **which),
        ]
        if not any(step.deed in UMPIRES_DEEDS for step in self.steps):
            endings += [lambda: self.do(other, "accept", **which)] * 2
        while self.game.open_dispute:
            with suppress(Refusal):
                self.random.choice(endings)()

    def meddle(self):
        dice = self.random.choice(("keep", "keep", "fresh"))
        deeds = [
            self.dispute,
            lambda: self.do("umpire", "undo", turn=self.game.head.turn, to_seq=None, dice=dice),
            lambda: self.do("umpire", "replace_token", seat=self.random.choice(self.game.sides)),
            lambda: self.do("organiser", "retire_seeds"),
            lambda: self.do("umpire", "amend", amendments=self.amendments()),
        ]
        with suppress(Refusal):
            self.random.choices(deeds, weights=(3, 2, 1, 1, 12))[0]()

    def break_off(self):
        side = self.random.choice(self.game.sides)
        self.random.choice(
            (
                lambda: self.do(side, "concede"),
                lambda: self.do("umpire", "call_time"),
                lambda: self.do("umpire", "award_forfeit", against=side),
                lambda: self.do("umpire", "amend", amendments=[{"result": {"winner": side}}]),
            )
        )()

    def play(self, most_steps):
        while not self.game.head.result and len(self.steps) < most_steps:
            self.meddle() if self.random.random() < self.meddling else self.order()
        if not self.game.head.result:
            self.break_off()


def record(ruleset, games, tries):
    """The first games are all kept. Each later one is kept as far as the last thing that is new in it."""
    kept, seen = [], set()
    for number in range(tries):
        recorder = Recorder(ruleset, number)
        recorder.play(50 if number < games and number % 5 else 400)
        new = [steps for novelty, steps in recorder.novelties.items() if novelty not in seen]
        if number < games or new:
            kept.append(RecordedGame(recorder.opening, recorder.steps[: None if number < games else max(new)]))
            seen.update(recorder.novelties)
    shape = {}
    for game in kept:
        replay = Replay(game.opening, WORDING)
        for step in game.steps:
            assert digest(replay.do(step.actor, step.deed, step.given)) == step.digest, "the rules are not repeatable"
        widen(shape, replay.position())
        game.position = digest(cut_to(shape, replay.position()))
    words = {package: purposes.words_in(package) for package in purposes.packages_of(ruleset)}
    return Recording(ruleset.id, ruleset.revision, snapshot(ruleset), shape, WORDING, words, kept)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("ruleset", choices=SHIPPED.ids)
    parser.add_argument("--games", type=int, default=30, help="how many are kept whatever happens in them")
    parser.add_argument("--tries", type=int, default=300, help="how many are played in search of rare events")
    asked = parser.parse_args()
    ruleset = SHIPPED.latest(asked.ruleset)
    if (ruleset.id, ruleset.revision) in recorded():
        parser.error(f"revision {ruleset.revision} is recorded already; if it is not yet released, delete its file")
    recording = record(ruleset, asked.games, asked.tries)
    recording.save()
    print(
        f"{recording.path}: {len(recording.games)} games, {sum(len(game.steps) for game in recording.games)} requests"
    )


if __name__ == "__main__":
    main()
