"""Reading an order that a client or a bot wrote."""

from contextlib import suppress
from typing import Any

import msgspec

from decklog_domain.errors import Refusal
from decklog_domain.importing.documents import well_formed
from decklog_domain.kit.facts import Order
from decklog_domain.kit.names import did_you_mean
from decklog_domain.kit.ruleset import AnyRuleset


def read_order(ruleset: AnyRuleset, written: Any, path: str = "order") -> Order:
    """Raise `malformed_request`, saying what is wrong, unless it has the shape of one of the ruleset's orders."""
    if isinstance(written, dict) and "type" in written:
        with suppress(msgspec.ValidationError, TypeError):
            order: Order = ruleset.order_decoder.decode(msgspec.json.encode(written))
            return order
    kinds = {str(kind.__struct_config__.tag): kind for kind in ruleset.orders}
    name = str(written.get("type", "")) if isinstance(written, dict) else ""
    if name not in kinds:
        detail = f"`{path}` needs a `type` that {ruleset.id} knows. {did_you_mean(name, kinds)}"
        raise Refusal("malformed_request", detail)
    return well_formed({key: value for key, value in written.items() if key != "type"}, kinds[name], path)
