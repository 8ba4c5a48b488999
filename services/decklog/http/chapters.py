"""The whole API, in the order in which its docs tell it."""

from functools import cache
from typing import Any

from litestar import Controller, Response, get
from msgspec import json

from decklog.http.answers import encoded
from decklog.http.auditing import AuditController
from decklog.http.dependencies import ApiController
from decklog.http.following import PostController
from decklog.http.guards import ANYONE
from decklog.http.learning import LearningController
from decklog.http.openapi import spec
from decklog.http.organising import OrganisingController
from decklog.http.pictures import PictureController
from decklog.http.playing import PlayController
from decklog.http.reading import ReadingController
from decklog.http.rules import RulesController
from decklog.http.rulesets import RulesetController
from decklog.http.seating import SeatController
from decklog.http.service import ServerController
from decklog.http.talk import TalkController
from decklog.http.tournament_players import PlayerController
from decklog.http.tournament_rounds import RoundController
from decklog.http.tournaments import TournamentController
from decklog.http.umpiring import UmpiringController
from decklog.http.witness import WitnessController
from decklog_domain.kit.registry import Registry


class SpecController(ApiController):
    tags = ServerController.tags

    @get("/openapi.json", guards=[ANYONE])
    async def get_openapi(self) -> Response[dict[str, Any]]:
        """This API as an OpenAPI 3.1 document."""
        return encoded(spec_text(self.decklog.registry))


CHAPTERS: list[type[Controller]] = [
    OrganisingController,
    PlayController,
    SeatController,
    TalkController,
    ReadingController,
    PictureController,
    PostController,
    UmpiringController,
    AuditController,
    WitnessController,
    LearningController,
    TournamentController,
    PlayerController,
    RoundController,
    RulesetController,
    RulesController,
    ServerController,
    SpecController,
]


@cache
def spec_text(registry: Registry) -> bytes:
    return json.format(json.encode(spec(CHAPTERS, registry)), indent=1) + b"\n"
