"""Each reader, and what is then done with what it accepts. A reader may refuse; any other error is a finding.

An input is one byte, which picks the ruleset, and then the file.
"""

from contextlib import suppress
from random import Random

from msgspec import json

from decklog.tournaments import files as tournament_files
from decklog.tournaments.archive_file import Archive
from decklog.tournaments.archive_text import archive_verdict
from decklog.workers import files, replays
from decklog.workers.audit_text import verdict
from decklog_domain.analysis.trial import Trial
from decklog_domain.errors import Refusal
from decklog_domain.importing.scenario import set_up, with_fleets
from decklog_domain.kit.dice import RandomDice
from decklog_domain.log import decisions
from decklog_domain.log.audit.auditor import audit
from decklog_domain.log.events import Labels
from decklog_domain.log.game import Game
from decklog_domain.rulesets import SHIPPED
from decklog_domain.tournament.records import Player
from decklog_infra.keyring import Keyring, verify

RULESETS = [SHIPPED.latest(ruleset) for ruleset in SHIPPED.ids]
NAMES = ["Player A", "Player B", "Núñez, José", "Łukasz", "Player E"]
_KEYRING, _AT, _ORDERS = Keyring("a secret that only the fuzzer uses"), "2026-01-01T12:00:00.000Z", 6


def _begin(ruleset, scenario, house_rules=None):
    """A game that is accepted must be storable and playable."""
    setup, units = set_up(ruleset, scenario, Random(0), house_rules=house_rules)
    created = decisions.create(
        "game", ruleset, setup, units, dice="server", labels=Labels(), disputes_allowed=3, seeds=_KEYRING, at=_AT
    )
    Game.begun(SHIPPED, decisions.write(created, "organiser", _AT, lambda: "0" * 32).lines)
    ruleset.how_to_win(setup)
    trial, dice = Trial(ruleset, setup, units), RandomDice(Random(0))
    for _ in range(_ORDERS):
        for side in trial.waiting_for[:1]:
            trial.give_first(side, [trial.suggestion(side)], dice)


def exports(ruleset, content):
    report, game = audit(content, SHIPPED, verify)
    json.encode(replays.compact(report, game))
    verdict("game.jsonl", report)


def archives(ruleset, content):
    report = Archive.of_zip(content).audit(SHIPPED)
    json.encode(report)
    archive_verdict("archive.zip", report)


def fleets(ruleset, content):
    fleet = files.read_fleet(SHIPPED, ruleset.id, content)
    json.encode([fleet.units, fleet.notes, fleet.points])
    _begin(ruleset, with_fleets(ruleset, None, {"Red": fleet.units[:2], "Blue": fleet.units[-1:]}))


def pairings(ruleset, content):
    sides = set_up(ruleset, ruleset.scenario_ids[0], Random(0))[0].sides
    players = [Player(f"p{number}", name, None) for number, name in enumerate(NAMES)]
    json.encode(tournament_files.read_round(SHIPPED, content, sides, 1, players))


def players(ruleset, content):
    json.encode(tournament_files.read_players(content, NAMES))


def scenarios(ruleset, content):
    _begin(ruleset, with_fleets(ruleset, files.read_table_of_keys(content), {}))


def house_rules(ruleset, content):
    _begin(ruleset, ruleset.scenario_ids[0], files.read_table_of_keys(content))


READERS = {each.__name__: each for each in (exports, archives, fleets, pairings, players, scenarios, house_rules)}


def read(reader, data):
    with suppress(Refusal):
        READERS[reader](RULESETS[data[0] % len(RULESETS)] if data else RULESETS[0], data[1:])
