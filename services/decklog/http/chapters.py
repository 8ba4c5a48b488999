"""The whole API, in the order in which its docs tell it."""

from functools import cache
from typing import Any

from msgspec import json

from decklog.http import (
    auditing,
    following,
    learning,
    organising,
    pictures,
    playing,
    reading,
    rules,
    rulesets,
    service,
    tournament_players,
    tournament_rounds,
    tournaments,
    tournaments_by_name,
    umpiring,
)
from decklog.http.answers import Encoded
from decklog.http.guards import ANYONE
from decklog.http.openapi import spec
from decklog.http.routes import Routes
from decklog_domain.kit.registry import Registry

routes = Routes(service.routes.title)


def chapters() -> list[Routes]:
    return [
        organising.routes,
        playing.routes,
        reading.routes,
        pictures.routes,
        following.routes,
        umpiring.routes,
        auditing.routes,
        learning.routes,
        tournaments.routes,
        tournament_players.routes,
        tournament_rounds.routes,
        tournaments_by_name.routes,
        rulesets.routes,
        rules.routes,
        service.routes,
        routes,
    ]


@cache
def spec_text(registry: Registry) -> bytes:
    return json.format(json.encode(spec(chapters(), registry)), indent=1) + b"\n"


@routes.get("/openapi.json", ANYONE)
async def get_openapi(registry: Registry) -> Encoded[dict[str, Any]]:
    """This API as an OpenAPI 3.1 document."""
    return Encoded(spec_text(registry))
