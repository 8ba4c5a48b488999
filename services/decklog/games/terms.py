"""What an organiser asks for in creating games."""

from typing import Annotated, Any

from msgspec import Meta, Struct

from decklog_domain.kit.names import Id, Name, Text
from decklog_domain.kit.setup import Positions
from decklog_domain.log.events import DiceMode, Level, TimeControl

RoundNumber = Annotated[int, Meta(ge=1, le=1000)]


class Terms(Struct, kw_only=True, forbid_unknown_fields=True):
    ruleset: Annotated[Id, Meta(examples=["vas"])]
    scenario: Annotated[
        Id | dict[str, Any] | None,
        Meta(description="A shipped scenario's id, or a WrittenScenario.", examples=["denmark-strait"]),
    ] = None
    fleets: Annotated[
        dict[Name, list[dict[str, Any]]],
        Meta(max_length=2, description="Units by side. They replace the scenario's, or meet on an open table."),
    ] = {}
    house_rules: dict[str, Any] | None = None
    dice: DiceMode = "server"
    positions: Positions = "tracked"
    disputes_allowed: Annotated[int, Meta(ge=0, le=100)] = 3
    title: Text = ""
    clock: TimeControl | None = None
    built_in: Annotated[list[Id], Meta(max_length=2, description="The sides that the server plays.")] = []
    level: Annotated[Level, Meta(description="How well the built-in player plays.")] = "captain"
    blind: Annotated[bool, Meta(description="Until there is a result, the umpire sees only what a spectator does.")] = (
        False
    )
    witnessed: Annotated[
        bool | None, Meta(description="By default, server dice are witnessed if this server has a witness.")
    ] = None


class NewGame(Terms, kw_only=True):
    """`players` maps a side's id to its player's name."""

    tournament: Name | None = None
    round: RoundNumber | None = None
    table: Name | None = None
    players: Annotated[dict[Id, Name], Meta(max_length=2)] = {}
