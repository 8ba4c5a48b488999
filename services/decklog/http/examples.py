"""A request for each route, as a shell command. They are about a game of `denmark-strait`, and a test runs them all."""

import json
import re
from collections.abc import Mapping
from typing import Any
from urllib.parse import urlencode

from decklog.http.answers import ANY_FILE
from decklog.http.route_info import Route

VARIABLES = (
    "In the examples, `$KEY` is an organiser key and `$GAME` a game of `denmark-strait`. `$SIDE_TOKEN` is its British "
    "side's token. Each other variable is an id or a token from an earlier answer."
)

# By handler: a body, or the query of a GET. A value that begins with $ is a shell variable.
_ASKED: dict[str, Mapping[str, Any]] = {
    "create_game": {"ruleset": "vas", "scenario": "denmark-strait"},
    "dry_run": {"order": {"type": "roll_initiative"}},
    "get_reach": {"unit": "hood"},
    "ask_why_not": {"unit": "hood", "target": "bismarck"},
    "steer_towards": {"unit": "hood", "to": {"x": 16000, "y": 14000}},
    "give_order": {"order": {"type": "roll_initiative"}},
    "set_standing_orders": {"orders": [{"type": "move", "unit": "hood", "speed": 6}]},
    "raise_dispute": {"turn": 1, "reason": "Wrong ship."},
    "rule_on_dispute": {"decision": "uphold", "reason": "So it was.", "dice": "keep"},
    "undo": {"turn": 1, "reason": "Moved out of order.", "dice": "keep"},
    "get_survivors": {"side": "british"},
    "get_survivors_sheet": {"side": "british"},
    "fork_game": {"turn": 0},
    "create_tournament": {"name": "Spring Cup", "ruleset": "vas", "scenario": "river-plate", "public": True},
    "change_settings": {"public": True},
    "enter_player": {"name": "Player A", "club": "North"},
    "enter_players": {"players": [{"name": "Player B"}, {"name": "Player C"}]},
    "set_entry": {"open": True},
    "rename_player": {"name": "Player D"},
    "adjust_points": {"points": -1, "reason": "Slow play."},
    "make_cut": {"players": 2},
    "annul_cut": {"reason": "It was to be a cut of four."},
    "correct_players": {"players": ["$PLAYER", "$RIVAL"], "reason": "They sat at each other's tables."},
    "settle_overdue": {"reason": "The deadline has passed."},
    "annul_round": {"reason": "The wrong sheet was used."},
    "set_round_timer": {"seconds": 7200},
    "set_result": {"winner": None, "reason": "Played on a real table."},
    "retract_result": {"reason": "That was another table's."},
    "report_result": {"winner": None},
    "run_procedure": {"input": {"target": 4, "distance": 15000, "target_moved": 5, "attack_dice": 3}},
    "get_odds": {"input": {"target": 4, "distance": 15000, "target_moved": 5, "attack_dice": 3}},
    "create_webhook": {"url": "$DISCORD_WEBHOOK_URL", "format": "discord"},
    "replace_token": {"seat": "german", "reason": "The link was lost."},
    "appoint_commander": {"name": "Player A", "units": ["hood"]},
    "hand_units_over": {"units": ["prince-of-wales"]},
    "send_message": {"to": "table", "text": "Good hunting."},
    "unseal": {"reason": "To judge a dispute."},
    "rule_on_witness": {"witnessed": False, "reason": "It has been down for an hour."},
    "sign_statement": {"log": "$LOG", "number": 1, "hash": "$HASH"},
    "get_undo_preview": {"turn": 1},
    "amend": {"amendments": [{"unit": "hood", "changes": {"fires": 1}}], "reason": "A fire was missed."},
    "call_time": {"reason": "The hall is closing."},
    "award_forfeit": {"against": "german", "reason": "He did not come."},
    "give_time": {"side": "german", "seconds": 600, "reason": "A late train."},
    "get_namesakes": {"name": "Player A"},
    "send_fleet": {"units": [{"name": "Exeter", "standard_tons": 8400, "knots": 32, "belt_inches": 4}]},
    "swap_players": {"players": ["$PLAYER", "$RIVAL"]},
    "add_table": {"players": ["$PLAYER", "$RIVAL"]},
    "confirm_result": {"report": "$REPORT"},
}
_NUMBERS = ("$REPORT",)
_FILES = {
    "audit_export": "game.jsonl",
    "replay_export_compactly": "game.jsonl",
    "read_player_list": "players.csv",
    "read_tournament_fleet": "cruisers.csv",
    "read_fleet": "cruisers.csv",
    "read_round_pairings": "pairings.csv",
    "read_house_rules": "house-rules.toml",
    "read_scenario": "scenario.toml",
}
_IN_PATH = {"speaker": "german", "ruleset": "vas", "name": "to_hit", "round": "1", "table": "1"}
_TOKENS = {
    "a side": "SIDE",
    "a side or one of its commanders": "SIDE",
    "any seat": "SIDE",
    "the umpire": "UMPIRE",
    "a tournament's player": "PLAYER",
}


def example_body(route: Route) -> Mapping[str, Any] | None:
    """For the spec, where a shell variable would make no sense."""
    asked = _ASKED.get(route.handler.__name__)
    return asked if asked and route.method != "GET" and "$" not in json.dumps(asked) else None


def _path(route: Route) -> str:
    thing = route.path.split("/")[2].upper().removesuffix("S") if "{id}" in route.path else ""
    return route.path.format_map(
        {name: _IN_PATH.get(name, f"${name.upper()}") for name in route.path_types} | {"id": f"${thing}"}
    )


def _quoted(body: Mapping[str, Any]) -> str:
    def expanded(found: re.Match[str]) -> str:
        return f"'{found[1]}'" if found[1] in _NUMBERS else f"\"'{found[1]}'\""

    return "'" + re.sub(r'"(\$[A-Z_]+)"', expanded, json.dumps(body).replace("'", r"'\''")) + "'"


def command(route: Route) -> str:
    name, asked = route.handler.__name__, _ASKED.get(route.handler.__name__, {})
    query = f"?{urlencode(asked)}" if asked and route.method == "GET" else ""
    lines = [f'curl{f" -X {route.method}" * (route.method in ("PUT", "DELETE"))} "$DECKLOG_URL{_path(route)}{query}"']
    if route.guard.token != "unused":
        seat = _TOKENS.get(route.guard.who)
        lines.append(f'-H "Authorization: Bearer ${f"{seat}_TOKEN" if seat else "KEY"}"')
    if route.takes_key:
        lines.append('-H "Idempotency-Key: $(openssl rand -hex 16)"')
    if route.body:
        lines.append(f"--data-binary @{_FILES[name]}" if route.body == ANY_FILE else f"-d {_quoted(asked)}")
    if route.answer in ("application/zip", "image/png"):
        lines.append(f"-o {name.removeprefix('get_').removesuffix('_png')}.{route.answer.partition('/')[2]}")
    return " \\\n  ".join(lines)
