"""Clients that know only the OpenAPI document."""

import gc
import importlib
import json
import os
import secrets
import subprocess
import sys
from functools import cache
from pathlib import Path

import jsonschema_rs
import pytest

from decklog_domain.rulesets import SHIPPED
from tests.support.server import KEY, NO_ROOTS, ROOT, Server, ok

BIN, SPEC = Path(sys.executable).parent, ROOT / "openapi/decklog.json"
CHECKS = "not_a_server_error,status_code_conformance,content_type_conformance,response_schema_conformance"


def run_tool(name, *args, cwd):
    """Both tools make millions of objects, so the collector is set as it is for these tests."""
    script = f"import gc; gc.set_threshold{gc.get_threshold()}\n{(BIN / name).read_text()}"
    # They need pydantic, and Hypothesis keeps its tables of Unicode between runs.
    more = {"PYTHONPATH": "", "HYPOTHESIS_STORAGE_DIRECTORY": str(ROOT / ".hypothesis"), "NO_PROXY": "127.0.0.1"}
    done = subprocess.run(
        [sys.executable, "-c", script, *args], cwd=cwd, capture_output=True, text=True, env=os.environ | more
    )
    assert done.returncode == 0, (done.stdout + done.stderr)[-6000:]


@pytest.mark.parametrize(
    ("seat", "paths"),
    [
        ("organiser", "^(?!.*/(stream|feed|choices|orders|dry-run)$)"),
        ("british", "/(choices|orders|dry-run|disputes.*|concession)$"),
    ],
    ids=["organiser", "side"],
)
def test_schemathesis_finds_no_500_and_no_answer_off_the_spec(tmp_path, urls, seat, paths):
    with Server(tmp_path, **urls) as server:
        game = server.game_under_way(turns=1, tournament="Open", round=1, players={"british": "A", "german": "B"})
        real = {"path.id": game.id, "path.ruleset": "vas", "path.name": "to_hit", "query.tournament": "Open"}
        (tmp_path / "schemathesis.toml").write_text(
            "[parameters]\n" + "".join(f'"{k}" = "{v}"\n' for k, v in real.items())
        )
        options = ["--url", server.url, "--checks", CHECKS, "--include-path-regex", paths, "--seed", "1"]
        options += ["--max-examples", "25", "--phases", "examples,fuzzing", "--generation-database", "none"]
        options += ["--suppress-health-check", "all", "--header", f"Authorization: Bearer {game.tokens.get(seat, KEY)}"]
        run_tool("schemathesis", "run", SPEC, *options, cwd=tmp_path)
        log = [json.loads(line) for line in server.log.read_text().splitlines() if line.startswith("{")]
        assert len(log) > 200
        assert [line for line in log if line.get("status", 0) >= 500] == []
        assert game.audit().valid


@cache
def validator_of(schema):
    components = json.loads(SPEC.read_text())["components"]
    return jsonschema_rs.Draft202012Validator({"$ref": f"#/components/schemas/{schema}", "components": components})


@pytest.mark.parametrize("name", SHIPPED.ids)
def test_the_answers_of_a_real_game_fit_the_specs_schemas(server, name):
    def check(schema, value):
        validator_of(schema).validate(value)

    game = server.game(name, SHIPPED.latest(name).scenario_ids[-1])
    game.play(turns=3)
    game.undo(turn=game.view()["turn"])
    side = game.view()["waiting_for"][0]
    for seat in (side, "umpire"):
        for schema, path in (
            ("GameView", ""),
            ("EventPage", "/events"),
            ("NarrativePage", "/narrative"),
            ("Frame", "/frame"),
        ):
            check(schema, ok(game.get(path, seat)))
    check("Choices", ok(game.get("/choices", side)))
    check("CompactReplay", ok(server.http.post("/v1/replays/compact", content=game.get("/export").content)))
    for wrong in ({"type": "no such order"}, game.suggestion()[1] | {"colour": "red"}):
        with pytest.raises(jsonschema_rs.ValidationError):
            check("Order", wrong)


def test_a_generated_client_plays_a_whole_game(server, tmp_path, monkeypatch):
    # The only option spares it running a formatter.
    (tmp_path / "generator.json").write_text(json.dumps({"post_hooks": []}))
    options = ["--path", SPEC, "--meta", "none", "--fail-on-warning"]
    options += ["--output-path", tmp_path / "generated", "--config", tmp_path / "generator.json"]
    run_tool("openapi-python-client", "generate", *options, cwd=tmp_path)
    monkeypatch.syspath_prepend(tmp_path)
    generated, models = importlib.import_module("generated"), importlib.import_module("generated.models")

    def call(operation, token, *args, **more):
        client = generated.AuthenticatedClient(
            server.url, token=token, verify_ssl=NO_ROOTS, httpx_args={"trust_env": False}
        )
        with client:
            answer = importlib.import_module(f"generated.api.{operation}").sync(*args, client=client, **more)
        assert not isinstance(answer, models.Problem), answer
        return answer

    made = call("organising.create_game", KEY, body=models.NewGame(ruleset="vas", scenario="river-plate"))
    given = set()
    while (game := call("reading_a_game.get_game", made.tokens.spectator, made.id)).result is None:
        token = made.tokens.sides[game.waiting_for[0]]
        order = call("playing.get_choices", token, made.id).suggested
        body = models.NewOrder(order=order, expected_seq=game.seq)
        done = call("playing.give_order", token, made.id, body=body, idempotency_key=secrets.token_hex(8))
        given.add(type(order))
        assert done.events[0].data.order == order
    assert isinstance(game.state, models.VasState)
    assert {models.VasMove, models.VasFire} <= given
    export = call("reading_a_game.export_game", made.tokens.spectator, made.id).payload.read()
    assert json.loads(export.splitlines()[-1])["seal"]["seq"] == game.seq
    assert call("reading_a_game.get_plot_png", made.tokens.spectator, made.id).payload.read(4) == b"\x89PNG"
    other = call("organising.create_game", KEY, body=models.NewGame(ruleset="ironclads", scenario="hampton-roads"))
    assert isinstance(call("reading_a_game.get_game", other.tokens.umpire, other.id).state, models.IroncladsState)
