"""Rulesets, their procedures, and readers for a club's files. None of it needs a token."""

from functools import cache
from random import Random
from typing import Any, Literal

from msgspec import Struct, json, to_builtins

from decklog import jobs
from decklog.http.call import Call
from decklog.http.playing import Faces
from decklog.http.routes import DOCUMENT_BODY, Routes, download
from decklog_domain.importing.fleet import template
from decklog_domain.importing.house_rules import rules_with
from decklog_domain.importing.scenario import set_up
from decklog_domain.kit.ruleset import AnyRuleset, Rule
from decklog_domain.kit.setup import Side
from decklog_domain.log.events import DiceRolled
from decklog_infra.files import as_csv

routes = Routes("Rulesets")
FILE = "application/octet-stream"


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
    outcomes: list[jobs.Outcome]


class TemplateForm(Struct):
    particulars: bool = False


class ReadFleet(Struct):
    """`units` are ready for `fleets`; `stat_lines` are what they come to under the usual tables."""

    units: list[dict[str, Any]]
    stat_lines: list[dict[str, Any]]
    notes: list[str]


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
    procedures = [
        ProcedureSummary(p.name, p.summary, dict(p.example), json.schema(p.input), json.schema(p.result))
        for p in ruleset.procedures
    ]
    more = {"rules": ruleset.rulebook, "tables": ruleset.tables, "terrain_kinds": ruleset.terrain_kinds}
    return json.encode(Rulebook(**_summary(ruleset), **more, procedures=procedures))  # type: ignore[arg-type]


@routes.get("/v1/rulesets", "anyone", RulesetList)
async def list_rulesets(call: Call) -> Any:
    """The rulesets and their scenarios."""
    registry = call.decklog.registry
    return RulesetList([RulesetSummary(**_summary(registry.latest(ruleset))) for ruleset in registry.ids])


@routes.get("/v1/rulesets/{ruleset}", "anyone", Rulebook)
async def get_ruleset(call: Call) -> Any:
    """Every rule with its id, origin and our reading; the tables; and the procedures."""
    return _rulebook(call.ruleset())


_TO_HIT = {"input": {"target": 4, "distance": 15000, "target_moved": 5, "attack_dice": 3}}


@routes.post("/v1/rulesets/{ruleset}/procedures/{name}", "anyone", ProcedureCall, ProcedureAnswer, example=_TO_HIT)
async def run_procedure(call: Call) -> Any:
    """Run one rule alone. It is the very function that games call."""
    ruleset, body = call.ruleset(), call.body(ProcedureCall)
    result, rolls = jobs.run_procedure(ruleset.id, call.path["name"], body.input, body.dice, body.house_rules)
    return {"result": result, "rolls": rolls}


@routes.post("/v1/rulesets/{ruleset}/procedures/{name}/odds", "anyone", OddsQuestion, Odds, example=_TO_HIT)
async def get_odds(call: Call) -> Any:
    """The exact chance of each result of a procedure."""
    ruleset, body = call.ruleset(), call.body(OddsQuestion)
    asked = ruleset.id, call.path["name"], body.input, body.house_rules
    return Odds(await call.decklog.workers.run(jobs.count_odds, *asked))


@routes.get("/v1/rulesets/{ruleset}/fleet-template", "anyone", "text/csv", query=TemplateForm)
async def get_fleet_template(call: Call) -> Any:
    """A filled-in fleet sheet to start from."""
    ruleset = call.ruleset()
    rows = template(ruleset, call.query(TemplateForm).particulars)
    return download(as_csv(rows).encode("utf-8-sig"), "text/csv", f"{ruleset.id}-fleet.csv")


@routes.post("/v1/rulesets/{ruleset}/fleets", "anyone", FILE, ReadFleet, most_bytes=DOCUMENT_BODY)
async def read_fleet(call: Call) -> Any:
    """Read a fleet from a CSV, xlsx or JSON file, sent as the body. Nothing is stored."""
    fleet = await call.decklog.workers.run(jobs.read_fleet, call.ruleset().id, call.content)
    return ReadFleet(fleet.units, to_builtins(fleet.lines), fleet.notes)


@routes.post("/v1/rulesets/{ruleset}/house-rules", "anyone", FILE, ReadHouseRules, most_bytes=DOCUMENT_BODY)
async def read_house_rules(call: Call) -> Any:
    """Check a TOML or JSON file of house rules, sent as the body, and give it back as JSON. Nothing is stored."""
    ruleset = call.ruleset()
    document = await call.decklog.workers.run(jobs.read_table_of_keys, call.content)
    rules_with(ruleset, document)
    return ReadHouseRules(document)


@routes.post("/v1/rulesets/{ruleset}/scenarios", "anyone", FILE, ReadScenario, most_bytes=DOCUMENT_BODY)
async def read_scenario(call: Call) -> Any:
    """Check a TOML or JSON scenario, sent as the body, and give it back as JSON. Nothing is stored."""
    ruleset = call.ruleset()
    document = await call.decklog.workers.run(jobs.read_table_of_keys, call.content)
    setup, _ = set_up(ruleset, document, Random(0))
    return ReadScenario(document, setup.sides)
