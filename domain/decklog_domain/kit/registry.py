"""The rulesets that a server or an auditor knows, in every revision."""

from collections.abc import Callable, Mapping, Sequence

from decklog_domain.errors import Refusal
from decklog_domain.kit.names import did_you_mean
from decklog_domain.kit.ruleset import AnyRuleset


class Registry:
    """Each ruleset is loaded when it is first asked for, so that commands start quickly."""

    def __init__(self, loaders: Mapping[str, Callable[[], Sequence[AnyRuleset]]]) -> None:
        self._loaders = loaders

    @property
    def ids(self) -> list[str]:
        return list(self._loaders)

    def revisions(self, ruleset: str) -> Sequence[AnyRuleset]:
        if ruleset not in self._loaders:
            raise Refusal("unknown_ruleset", f"There is no ruleset `{ruleset[:40]}`. {did_you_mean(ruleset, self.ids)}")
        return self._loaders[ruleset]()

    def latest(self, ruleset: str) -> AnyRuleset:
        return max(self.revisions(ruleset), key=lambda revision: revision.revision)

    def revision(self, ruleset: str, number: int) -> AnyRuleset:
        for revision in self.revisions(ruleset):
            if revision.revision == number:
                return revision
        raise Refusal("unknown_revision", f"This Decklog does not know revision {number} of `{ruleset}`; upgrade it.")
