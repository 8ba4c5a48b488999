"""Set out a position, act once with known dice, and look."""

from random import Random

import msgspec

from decklog_domain.analysis.trial import Trial
from decklog_domain.importing.house_rules import rules_with
from decklog_domain.importing.scenario import set_up
from decklog_domain.kit.dice import EnteredDice
from decklog_domain.kit.names import Names
from decklog_domain.kit.state import get, swap
from decklog_domain.rulesets import SHIPPED


class Tabletop(Trial):
    """`scenario` is a shipped one's id, or a dict as a club would write it."""

    def __init__(self, ruleset, scenario, positions="tracked", house_rules=None, seed=0):
        ruleset = SHIPPED.latest(ruleset)
        super().__init__(ruleset, *set_up(ruleset, scenario, Random(seed), positions, house_rules))

    def order(self, side, order, dice=()):
        """Give an order as JSON. It must use exactly those dice. Returns its facts."""
        assert side in self.waiting_for, f"the game waits for {self.waiting_for}, not {side}"
        entered = EnteredDice(dice)
        facts = self.give(side, msgspec.convert(order, self.ruleset.order_type), entered)
        entered.check_all_used()
        return facts

    def under(self, revision):
        """Have the same tables and position judged by the logic of an earlier revision."""
        rules = msgspec.structs.replace(self.setup.rules, revision=revision)
        self.setup = msgspec.structs.replace(self.setup, rules=rules)
        return self

    def unit(self, unit_id):
        return get(self.state.units, unit_id)

    def arrange(self, **changes):
        self.state = msgspec.structs.replace(self.state, **changes)

    def arrange_unit(self, unit_id, **changes):
        self.arrange(units=swap(self.state.units, msgspec.structs.replace(self.unit(unit_id), **changes)))

    def told(self, facts):
        names = Names({named.id: named.name for named in (*self.state.named, *self.setup.sides)})
        return [text for fact in facts if (text := self.ruleset.describe(fact, names))]


def procedure(ruleset, name, given, dice=(), house_rules=None):
    """The result of a procedure as JSON. It must use exactly those dice."""
    ruleset = SHIPPED.latest(ruleset)
    found = next(procedure for procedure in ruleset.procedures if procedure.name == name)
    entered = EnteredDice(dice)
    result = found.run(rules_with(ruleset, house_rules), msgspec.convert(given, found.input), entered)
    entered.check_all_used()
    return msgspec.to_builtins(result)
