"""Decklog's Python interface: a `Table` to play on in this process, and a `Client` for a server.

Only the names in `__all__` are public. The rest of the package is the server and the command line.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from decklog.client.client import Client
    from decklog.client.errors import IllegalOrder, NotAllowed, OutOfTurn, Refused, Unreachable
    from decklog.client.seat import Seat
    from decklog.client.table import Table, Turn
    from decklog.client.tournament import Tournament

__all__ = [
    "Client",
    "IllegalOrder",
    "NotAllowed",
    "OutOfTurn",
    "Refused",
    "Seat",
    "Table",
    "Tournament",
    "Turn",
    "Unreachable",
]
_MODULES = {"Client": "client", "Seat": "seat", "Table": "table", "Turn": "table", "Tournament": "tournament"}


def __getattr__(name: str) -> Any:
    # The server and every command import this package, and most of them need none of these.
    if name not in __all__:
        raise AttributeError(f"module 'decklog' has no attribute {name!r}")
    return getattr(import_module(f"decklog.client.{_MODULES.get(name, 'errors')}"), name)
