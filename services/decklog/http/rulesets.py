"""Rulesets, their procedures, and readers for a club's files. None of it needs a token."""

from functools import cache
from random import Random
from typing import Any, Literal

from litestar import Response, get, post
from litestar.params import FromPath, JSONBody, RawBody
from msgspec import Struct, json, to_builtins

from decklog.games.playing import Faces
from decklog.http.answers import CSV, encoded, file
from decklog.http.dependencies import ApiController, Injected
from decklog.http.guards import ANYONE
from decklog.http.request import DOCUMENT_BODY, ApiRequest
from decklog.workers import files, procedures
from decklog.workers.pool import WorkerPool
from decklog_domain.importing.fleet import template
from decklog_domain.importing.house_rules import rules_with
from decklog_domain.importing.scenario import set_up
from decklog_domain.kit.points import Worth
from decklog_domain.kit.ruleset import AnyRuleset, Rule
from decklog_domain.kit.setup import Side
from decklog_domain.log.events import DiceRolled
from decklog_infra.files import as_csv


class ScenarioSummary(Struct):
    id: str
    title: str
    briefing: str
    sides: tuple[Side, ...]


class RulesetSummary(Struct):
    id: str
    revision: int
    name: str
    summary: str
    credit: str
    unit: Literal["inch", "cm", "yard"]
    scenarios: list[ScenarioSummary]


class RulesetList(Struct):
    rulesets: list[RulesetSummary]


class ProcedureSummary(Struct):
    """`input` and `result` are JSON Schemas."""

    name: str
    summary: str
    example: dict[str, Any]
    input: dict[str, Any]
    result: dict[str, Any]


class Rulebook(RulesetSummary):
    rules: tuple[Rule, ...]
    tables: dict[str, Any]
    terrain_kinds: tuple[str, ...]
    procedures: list[ProcedureSummary]


class OddsQuestion(Struct, forbid_unknown_fields=True):
    input: dict[str, Any] = {}
    house_rules: dict[str, Any] | None = None


class ProcedureCall(OddsQuestion):
    """With `dice` it behaves as a game with entered dice does; without, the server rolls."""

    dice: Faces | None = None


class ProcedureAnswer(Struct):
    result: dict[str, Any]
    rolls: list[DiceRolled]


class Odds(Struct):
    outcomes: list[procedures.Outcome]


class TemplateForm(Struct):
    particulars: bool = False


class ReadFleet(Struct):
    """`units` are ready for `fleets`; `stat_lines` and `worths` are what they come to under the usual tables."""

    units: list[dict[str, Any]]
    stat_lines: list[dict[str, Any]]
    notes: list[str]
    points: int
    worths: list[Worth]


class ReadHouseRules(Struct):
    house_rules: dict[str, Any]


class ReadScenario(Struct):
    scenario: dict[str, Any]
    sides: tuple[Side, ...]


@cache
def _summary(ruleset: AnyRuleset) -> dict[str, Any]:
    setups = [set_up(ruleset, scenario, Random(0))[0] for scenario in ruleset.scenario_ids]
    scenarios = [ScenarioSummary(setup.scenario, setup.title, setup.briefing, setup.sides) for setup in setups]
    return {name: getattr(ruleset, name) for name in RulesetSummary.__struct_fields__} | {"scenarios": scenarios}


@cache
def _rulebook(ruleset: AnyRuleset) -> bytes:
    described = [
        ProcedureSummary(p.name, p.summary, dict(p.example), json.schema(p.input), json.schema(p.result))
        for p in ruleset.procedures
    ]
    more = {"rules": ruleset.rulebook, "tables": ruleset.tables, "terrain_kinds": ruleset.terrain_kinds}
    return json.encode(Rulebook(**_summary(ruleset), **more, procedures=described))  # type: ignore[arg-type]


class RulesetController(ApiController):
    tags = ["Rulesets"]

    @get("/v1/rulesets", guards=[ANYONE])
    async def list_rulesets(self) -> RulesetList:
        """The rulesets and their scenarios."""
        return RulesetList(
            [RulesetSummary(**_summary(self.decklog.registry.latest(ruleset))) for ruleset in self.decklog.registry.ids]
        )

    @get("/v1/rulesets/{ruleset:str}", guards=[ANYONE])
    async def get_ruleset(self, rules: Injected[AnyRuleset]) -> Response[Rulebook]:
        """Every rule with its id, origin and our reading; the tables; and the procedures."""
        return encoded(_rulebook(rules))

    @post("/v1/rulesets/{ruleset:str}/procedures/{name:str}", guards=[ANYONE], status_code=200)
    async def run_procedure(
        self, rules: Injected[AnyRuleset], name: FromPath[str], data: JSONBody[ProcedureCall]
    ) -> ProcedureAnswer:
        """Run one rule alone. It is the very function that games call."""
        result, rolls = procedures.run_procedure(
            self.decklog.registry, rules.id, name, data.input, data.dice, data.house_rules
        )
        return ProcedureAnswer(to_builtins(result), [roll for roll in rolls if isinstance(roll, DiceRolled)])

    @post("/v1/rulesets/{ruleset:str}/procedures/{name:str}/odds", guards=[ANYONE], status_code=200)
    async def get_odds(
        self,
        workers: Injected[WorkerPool],
        rules: Injected[AnyRuleset],
        name: FromPath[str],
        data: JSONBody[OddsQuestion],
    ) -> Odds:
        """The exact chance of each result of a procedure."""
        return Odds(
            await workers.run(
                procedures.count_odds, self.decklog.registry, rules.id, name, data.input, data.house_rules
            )
        )

    @get("/v1/rulesets/{ruleset:str}/fleet-template", guards=[ANYONE], media_type=CSV)
    async def get_fleet_template(
        self, request: ApiRequest, rules: Injected[AnyRuleset], params: Injected[TemplateForm]
    ) -> Response[bytes]:
        """A filled-in fleet sheet to start from."""
        return file(request, as_csv(template(rules, params.particulars)).encode("utf-8-sig"), f"{rules.id}-fleet.csv")

    @post("/v1/rulesets/{ruleset:str}/fleets", guards=[ANYONE], status_code=200, request_max_body_size=DOCUMENT_BODY)
    async def read_fleet(self, workers: Injected[WorkerPool], rules: Injected[AnyRuleset], body: RawBody) -> ReadFleet:
        """Read a fleet from a CSV, xlsx or JSON file, sent as the body. Nothing is stored."""
        fleet = await workers.run(files.read_fleet, self.decklog.registry, rules.id, body)
        return ReadFleet(fleet.units, to_builtins(fleet.lines), fleet.notes, fleet.points, list(fleet.worths))

    @post(
        "/v1/rulesets/{ruleset:str}/house-rules", guards=[ANYONE], status_code=200, request_max_body_size=DOCUMENT_BODY
    )
    async def read_house_rules(
        self, workers: Injected[WorkerPool], rules: Injected[AnyRuleset], body: RawBody
    ) -> ReadHouseRules:
        """Check a TOML or JSON file of house rules, sent as the body, and give it back as JSON. Nothing is stored."""
        document = await workers.run(files.read_table_of_keys, body)
        rules_with(rules, document)
        return ReadHouseRules(document)

    @post("/v1/rulesets/{ruleset:str}/scenarios", guards=[ANYONE], status_code=200, request_max_body_size=DOCUMENT_BODY)
    async def read_scenario(
        self, workers: Injected[WorkerPool], rules: Injected[AnyRuleset], body: RawBody
    ) -> ReadScenario:
        """Check a TOML or JSON scenario, sent as the body, and give it back as JSON. Nothing is stored."""
        document = await workers.run(files.read_table_of_keys, body)
        setup, _ = set_up(rules, document, Random(0))
        return ReadScenario(document, setup.sides)
