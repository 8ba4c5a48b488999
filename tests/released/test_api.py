"""Generated clients hold the names of a release's operations, schemas and fields."""

import json
from pathlib import Path

import pytest

from tests.support.server import ROOT

SPEC = json.loads((ROOT / "openapi/decklog.json").read_text())
# The changelog gives the upgrade step for each.
RETIRED_ROUTES = {"rounds", "pairings", "sheets", "standings", "standings.csv", "archive", "replays"}
RETIRED_SCHEMAS = {
    "CreatedRound",
    "NewRound",
    "Pairing",
    "Pairings",
    "Replay",
    "Standing",
    "Standings",
    "TableSheet",
    "TableSheets",
    "Seal",
}


@pytest.mark.parametrize("release", ["api-1.json"])
def test_every_released_name_is_still_in_the_spec(release):
    released, schemas = json.loads(Path(__file__).with_name(release).read_text()), SPEC["components"]["schemas"]
    routes = {
        each["operationId"]: f"{method.upper()} {path}"
        for path, methods in SPEC["paths"].items()
        for method, each in methods.items()
    }
    lost = released["operations"].items() - routes.items()
    assert {route.partition(" /v1/")[2] for _, route in lost} <= RETIRED_ROUTES
    released["schemas"] = {name: own for name, own in released["schemas"].items() if name not in RETIRED_SCHEMAS}
    assert released["schemas"].keys() - schemas.keys() == set()
    fields = {f"{name}.{field}" for name, schema in schemas.items() for field in schema.get("properties", ())}
    assert {f"{name}.{field}" for name, own in released["schemas"].items() for field in own} - fields == set()


def test_no_schema_is_named_after_its_module():
    """Two structs of one name get such names, and a released field would then change its type in a client."""
    folders = [*(ROOT / "services/decklog").iterdir(), *(ROOT / "domain/decklog_domain").iterdir()]
    modules = tuple(
        f"{folder.name}_{file.stem}".title().replace("_", "") for folder in folders for file in folder.glob("[!_]*.py")
    )
    assert [name for name in SPEC["components"]["schemas"] if name.startswith(modules) and name not in modules] == []
