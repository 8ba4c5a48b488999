"""The rulesets that Decklog ships. Each is a folder that offers `REVISIONS`, and a name in the list below."""

from collections.abc import Sequence
from functools import partial
from importlib import import_module

from decklog_domain.kit.registry import Registry
from decklog_domain.kit.ruleset import AnyRuleset


def _revisions(ruleset: str) -> Sequence[AnyRuleset]:
    revisions: Sequence[AnyRuleset] = import_module(f"{__name__}.{ruleset.replace('-', '_')}").REVISIONS
    return revisions


SHIPPED = Registry({name: partial(_revisions, name) for name in ("vas", "ironclads", "cas", "cruel-seas", "skirmish")})
