"""Creating a tournament, and changing its settings."""

from typing import Annotated, Any

from msgspec import UNSET, Meta, Struct, UnsetType, convert, to_builtins
from msgspec.structs import replace

from decklog.access.attempts import Attempt
from decklog.games.creation import Creation, game_id
from decklog.games.terms import Terms
from decklog.tournaments.recording import Draft, Recorded, TournamentRecorder
from decklog_domain.errors import Refusal
from decklog_domain.kit.names import Id, Name, Text
from decklog_domain.kit.registry import Registry
from decklog_domain.kit.setup import Positions
from decklog_domain.log.events import DiceMode, Labels, Level, TimeControl
from decklog_domain.tournament import events as e
from decklog_domain.tournament import rules
from decklog_domain.tournament.fleets import OPEN_TABLE, as_text, terms_of
from decklog_domain.tournament.revisions import REVISION
from decklog_domain.tournament.settings import (
    USUAL_TIE_BREAKS,
    EventRules,
    PointsLimit,
    RoundCount,
    Settings,
    System,
    TieBreaks,
    TournamentScoring,
)

_SETTINGS = tuple(field for field in Settings.__struct_fields__ if field != "terms")


class NewTournament(Terms, kw_only=True):
    """With `own_fleets`, players send fleets, which take the place of any scenario's. Unless given, it is true when
    there is a `points_limit`, or neither a `scenario` nor `fleets`."""

    name: Name
    points_limit: PointsLimit | None = None
    own_fleets: bool | None = None
    public: bool = False
    scoring: TournamentScoring = TournamentScoring()
    system: System = "swiss"
    tie_breaks: TieBreaks = USUAL_TIE_BREAKS
    planned_rounds: RoundCount | None = None
    check_in: bool = False
    fleets_locked: bool = False
    event_rules: EventRules = ""


class NewSettings(Struct, kw_only=True, forbid_unknown_fields=True):
    """What is left out stays as it is. Rounds keep their terms, but scoring and tie-breaks apply to all of them."""

    reason: Text = ""
    name: Name | UnsetType = UNSET
    points_limit: PointsLimit | UnsetType | None = UNSET
    own_fleets: bool | UnsetType = UNSET
    public: bool | UnsetType = UNSET
    scoring: TournamentScoring | UnsetType = UNSET
    system: System | UnsetType = UNSET
    tie_breaks: TieBreaks | UnsetType = UNSET
    planned_rounds: RoundCount | UnsetType | None = UNSET
    check_in: bool | UnsetType = UNSET
    fleets_locked: bool | UnsetType = UNSET
    event_rules: EventRules | UnsetType = UNSET
    scenario: Id | dict[str, Any] | UnsetType | None = UNSET
    dice: DiceMode | UnsetType = UNSET
    positions: Positions | UnsetType = UNSET
    disputes_allowed: Annotated[int, Meta(ge=0, le=100)] | UnsetType = UNSET
    clock: TimeControl | UnsetType | None = UNSET
    blind: bool | UnsetType = UNSET
    witnessed: bool | UnsetType | None = UNSET
    level: Level | UnsetType = UNSET


class CreatedTournament(Recorded):
    id: str


def named(name: str) -> str:
    if not (tidied := " ".join(name.split())):
        raise Refusal("malformed_request", "`name` is blank.")
    return tidied


class Founding:
    def __init__(self, recorder: TournamentRecorder, creation: Creation, registry: Registry) -> None:
        self._recorder, self._creation, self._registry = recorder, creation, registry

    def _settings(self, given: dict[str, Any], attempt: Attempt) -> Settings:
        """A game is set up on trial, so that a mistake in the terms shows now and not when a round is paired."""
        chosen = {key: given[key] for key in _SETTINGS} | {"name": named(given["name"])}
        terms = {key: value for key, value in given.items() if key not in _SETTINGS}
        if len(set(given["tie_breaks"])) < len(given["tie_breaks"]):
            raise Refusal("malformed_request", "`tie_breaks` names one twice.")
        trial = convert(terms, Terms)
        if trial.scenario is None and not trial.fleets:
            ruleset = self._registry.latest(trial.ruleset)
            sample = ruleset.scenarios[ruleset.scenario_ids[0]]
            sides = [{**side, "id": name.lower()} for side, name in zip(sample["sides"], OPEN_TABLE, strict=True)]
            trial.scenario = {**sample, "sides": sides, "objectives": []}
        # The terms are checked, but the witness itself is not needed until a round is paired.
        if self._creation.is_witnessed(trial):
            trial.witnessed = False
        self._creation.prepare("trial", trial, Labels(), attempt)
        return convert(chosen | {"terms": as_text(terms)}, Settings)

    async def create(self, attempt: Attempt, asked: NewTournament) -> CreatedTournament:
        given, tournament = to_builtins(asked), game_id(attempt, -1)
        if asked.own_fleets is None:
            given["own_fleets"] = asked.points_limit is not None or (asked.scenario is None and not asked.fleets)

        def created() -> e.TournamentCreated:
            return e.TournamentCreated(tournament, e.FORMAT, asked.ruleset, self._settings(given, attempt), REVISION)

        return CreatedTournament(await self._recorder.create(tournament, attempt, created), tournament)

    async def note_new_secret(self, tournament: str, former_key: str, reason: str) -> None:
        attempt = await self._recorder.as_organiser(tournament)
        await self._recorder.record(tournament, attempt, e.SecretChanged(former_key, reason))

    async def change(self, tournament: str, attempt: Attempt, asked: NewSettings) -> Recorded:
        async def decide(draft: Draft) -> e.SettingsChanged:
            before, changes = draft.tournament.settings, to_builtins(asked)
            del changes["reason"]
            if changes.keys() == {"public"}:
                return e.SettingsChanged(replace(before, public=changes["public"]), asked.reason)
            rules.check_open(draft.tournament)
            given = terms_of(before) | {key: to_builtins(getattr(before, key)) for key in _SETTINGS}
            if changes.get("scenario", given["scenario"]) != given["scenario"]:
                given["fleets"] = {}
            return e.SettingsChanged(self._settings(given | changes, attempt), asked.reason)

        return Recorded((await self._recorder.write(tournament, attempt, decide)).receipt)
