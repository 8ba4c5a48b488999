import json
from collections import Counter
from fractions import Fraction
from pathlib import Path

import msgspec
import pytest

from decklog_domain.analysis.odds import odds
from decklog_domain.analysis.report import battle_report
from decklog_domain.log import remedies
from decklog_domain.log.audit.auditor import audit
from decklog_domain.log.seat_view import SeatView
from decklog_domain.rulesets import SHIPPED
from decklog_domain.rulesets.fleet_action.reckoning import expected_hits
from decklog_domain.rulesets.fleet_action.to_hit import roll_volleys
from decklog_infra.keyring import verify
from tests.support.logbook import Logbook, under_way

LOGS = Path(__file__).parents[2] / "logs"


def recorded(name):
    content = (LOGS / f"{name}.jsonl").read_bytes()
    return audit(content, SHIPPED, verify)[1], [json.loads(line) for line in content.splitlines()[:-1]]


def report_of(game, seat="umpire"):
    return battle_report(SeatView(game, seat))


@pytest.mark.parametrize("needs", [2, 5, 7, 9, 10])
@pytest.mark.parametrize("again", [(False, False), (True, False), (False, True), (True, True)])
def test_expected_hits_are_the_mean_over_every_fall_of_the_dice(needs, again):
    rules = SHIPPED.latest("vas").rules
    outcomes = odds(lambda dice: {"hits": roll_volleys(rules, dice, "", 2, needs, *again)[0]})
    assert expected_hits(rules, 2, needs, *again) == sum(result["hits"] * chance for result, chance in outcomes)


@pytest.mark.parametrize(
    ("log", "kinds"),
    [
        ("vas-convoy", {"WeaponFired"}),
        ("ironclads-hampton-roads", {"WeaponFired", "RamAttempted"}),
        ("cas-cruiser-action", {"Fired"}),
        ("cruel-seas-harbour-raid", {"GunFired", "BombDropped", "ProjectorFired", "BoatExpended", "TorpedoStruck"}),
        ("skirmish-crossroads", {"VolleyFired", "MeleeFought", "BurstStruck"}),
    ],
)
def test_a_released_games_hits_are_those_in_its_log(log, kinds):
    game, events = recorded(log)
    hits = Counter()
    for shot in (event["data"] for event in events if event["type"] in kinds):
        unit = shot.get("unit") or shot["torpedo"].split("-torpedo")[0]
        hits[unit] += shot.get("hits", not shot.get("dud")) * (unit != shot["target"])
    report = report_of(game)
    assert +Counter({row.unit: row.hits for row in report.units}) == +hits
    assert sum(hurt.hits for hurt in report.hurt) == sum(side.hits for side in report.sides) == hits.total()
    for side in report.sides:
        assert [point.turn for point in side.strength] == list(range(game.head.turn + 1))
        assert side.strength[0].left == side.strength[0].full
    assert any(side.strength[-1].left < side.strength[0].left for side in report.sides)


def test_expected_hits_and_damage_in_cas_come_from_each_attacks_chance():
    game, events = recorded("cas-cruiser-action")
    fired = [event["data"] for event in events if event["type"] == "Fired"]
    report = report_of(game)
    expected = sum(Fraction(len(shot["faces"]) * shot["needs"], 100) for shot in fired if not shot["passed_under"])
    assert sum(side.expected_hits for side in report.sides) == 1000 * expected
    assert sum(side.damage for side in report.sides) == sum(hit["damage"] for shot in fired for hit in shot["struck"])


def test_damage_is_credited_to_the_ship_that_fired_and_fires_to_nobody():
    game, events = recorded("vas-denmark-strait")
    done, firing = Counter(), None
    for event in events:
        if event["type"] == "WeaponFired":
            firing = event["data"]["unit"], event["data"]["target"]
        elif event["type"] in ("DamageRolled", "CriticalHit") and event["data"]["unit"] == firing[1]:
            done[firing] += event["data"]["damage"]
    assert +Counter({(hurt.unit, hurt.target): hurt.damage for hurt in report_of(game).hurt}) == +done


@pytest.mark.parametrize("name", SHIPPED.ids)
def test_over_several_games_hits_come_near_what_was_expected(name):
    hits = expected = 0
    for seed in range(4):
        book = Logbook(name, SHIPPED.latest(name).scenario_ids[0], seed=seed)
        book.play(turns=12)
        for side in report_of(book.game).sides:
            hits, expected = hits + side.hits, expected + side.expected_hits / 1000
    assert expected > 10
    assert abs(hits - expected) < 3.5 * expected**0.5


def test_struck_play_counts_for_nothing():
    book = under_way(turns=2)
    assert any(row.hits for row in report_of(book.game).units)
    book.do(remedies.undo, "umpire", 1, None, "Again.", "fresh")
    report = report_of(book.game)
    assert (report.hurt, report.sides[0].luck, len(report.sides[0].strength)) == ([], "No attack made.", 1)


def test_a_seat_learns_nothing_of_a_craft_that_it_has_not_seen():
    book = Logbook("cruel-seas", "harbour-raid")
    side = book.game.sides[1]
    seen = {unit.id for unit in book.view(side).units}
    hidden = [unit for unit in book.state.units if unit.id not in seen]
    told = msgspec.json.encode(report := report_of(book.game, side)).decode()
    assert hidden
    assert not any(unit.name in told for unit in hidden)
    assert sum(each.strength[0].full for each in report.sides) == sum(u.line.hull for u in book.view(side).units)


def test_every_seat_counts_a_markers_shot_once():
    game, _ = recorded("cruel-seas-channel-convoy")
    totals = [[side.hits for side in report_of(game, seat).sides] for seat in ("umpire", "spectator", *game.sides)]
    assert totals == totals[:1] * 4


def test_a_boat_that_the_reader_has_never_found_is_not_in_his_report():
    game = Logbook("cas", "submarine-hunt").game

    def listed(seat):
        return {unit.name for unit in battle_report(SeatView(game, seat)).units}

    assert listed("britain") == listed("spectator") == {"Stork", "Samphire", "Freighter"}
    assert listed("germany") == listed("britain") | {"U-567", "U-574"}
