"""What every ruleset owes the rest of Decklog."""

import re
from collections import Counter
from contextlib import suppress
from functools import cache, reduce
from random import Random

import msgspec
import pytest

from decklog_domain.analysis.trial import Trial
from decklog_domain.errors import IllegalOrder, Refusal
from decklog_domain.importing.scenario import set_up
from decklog_domain.kit.choices import choice_of, fill_at_random
from decklog_domain.kit.dice import RandomDice
from decklog_domain.kit.names import ROLES
from decklog_domain.log import remedies
from decklog_domain.log.codec import data_types
from decklog_domain.log.events import ORDER_EVENTS, PLAIN_EVENTS, Amendment, DiceRolled
from decklog_domain.log.frames import frame
from decklog_domain.log.narrative import narrate
from decklog_domain.log.seat_view import SeatView, snapshot_at
from decklog_domain.rulesets import SHIPPED
from tests.support.logbook import Logbook

SCENARIOS = {
    "vas": ["denmark-strait", "river-plate", "convoy", "coral-sea"],
    "ironclads": ["hampton-roads", "river-passage"],
    "cas": ["cruiser-action", "submarine-hunt", "kola-inlet"],
    "cruel-seas": ["channel-convoy", "harbour-raid", "fog-off-texel"],
    "skirmish": ["crossroads", "strongpoint"],
}
every_ruleset = pytest.mark.parametrize("name", SCENARIOS)
every_scenario = pytest.mark.parametrize(("name", "scenario"), [(r, s) for r in SCENARIOS for s in SCENARIOS[r]])
both_positions = pytest.mark.parametrize("positions", ["tracked", "declared"])
MOST_ORDERS = 5000


def assert_sound(book):
    game, replayed = book.game, book.replayed()
    assert [checkpoint.state for checkpoint in replayed.line_of_play.checkpoints] == [
        checkpoint.state for checkpoint in game.line_of_play.checkpoints
    ]
    assert book.audit().findings == []

    def no_floats(text):
        raise AssertionError(f"a float in the log: {text}")

    msgspec.json.Decoder(float_hook=no_floats).decode_lines(book.export())
    assert msgspec.json.decode(msgspec.json.encode(book.state), type=book.ruleset.state_type) == book.state

    told = {seat: list(narrate(SeatView(game, seat))) for seat in (*game.sides, "spectator", "umpire")}
    cited = {reason.rule for entry in told["umpire"] for reason in entry.explain} | {r.rule for r in book.refusals}
    assert cited <= {rule.id for rule in book.ruleset.rulebook}
    for seat, entries in told.items():
        seat_view = SeatView(game, seat)
        assert len(entries) > 1
        for seq in (1, game.head.seq, *book.random.choices(range(1, game.head.seq), k=5)):
            assert frame(seat_view, snapshot_at(game, seq)).phase


@every_ruleset
def test_it_ships_these_scenarios(name):
    assert list(SHIPPED.latest(name).scenario_ids) == SCENARIOS[name]


@every_scenario
@both_positions
@pytest.mark.parametrize("dice", ["server", "entered"])
def test_random_legal_play_ends_replays_and_audits(name, scenario, positions, dice):
    book = Logbook(name, scenario, seed=len(dice), dice=dice, positions=positions)
    # Left to chance the fleets seldom meet, so the built-in player gives some of the orders.
    for _ in range(MOST_ORDERS):
        if book.game.head.result:
            break
        if book.random.random() < 0.6:
            book.random_order()
        else:
            book.order(*book.suggestion())
    assert book.game.head.result, "the game does not end"
    assert_sound(book)


@every_scenario
@both_positions
def test_amendments_at_any_moment_leave_a_playable_game(name, scenario, positions):
    book = Logbook(name, scenario, seed=3, positions=positions)
    amended = 0
    for seed in range(4):
        while not book.game.head.result:
            assert book.game.waiting_for, "a dead end"
            book.order(*book.suggestion())
            if book.random.random() < 0.15 or book.game.head.result:
                unit = book.random.choice(book.state.units).id
                form = book.ruleset.amendable(book.game.setup, book.state, unit)
                changes = fill_at_random(tuple(book.random.sample(form, min(len(form), 2))), book.random)
                amendment = msgspec.convert({"unit": unit, "changes": changes}, Amendment)
                with suppress(Refusal):
                    book.do(remedies.amend, "umpire", [amendment], "A test.")
                    amended += 1
        if amended >= 10 or seed == 3:
            break
        book.do(remedies.undo, "umpire", 1, None, "Again.", "fresh")
    assert amended >= 3
    assert_sound(book)


@every_scenario
@both_positions
def test_an_order_at_the_wrong_time_or_from_the_wrong_mode_is_refused_or_played_but_never_crashes(
    name, scenario, positions
):
    other = Logbook(name, scenario, seed=1, positions="declared" if positions == "tracked" else "tracked")
    stock = [order for book in (other, Logbook(name, scenario, positions=positions)) for _, order in book.play(turns=8)]
    book = Logbook(name, scenario, seed=2, positions=positions)
    for _ in range(150):
        if book.game.head.result:
            break
        for order in book.random.choices(stock, k=4):
            try:
                book.order(book.game.waiting_for[0], order)
                break
            except IllegalOrder as refusal:
                book.refusals.append(refusal)
        else:
            book.order(*book.suggestion())
    assert book.refusals
    assert_sound(book)


@every_scenario
@both_positions
def test_every_suggestion_can_be_given_through_one_of_the_choices(name, scenario, positions):
    for seed in range(3):
        book = Logbook(name, scenario, seed=seed, positions=positions)
        while not book.game.head.result:
            side, order = book.suggestion()
            assert choice_of(book.choices(side), order) is not None, (order, book.choices(side))
            book.order(side, order)


@cache
def forty_games(name, scenario):
    ruleset, winners, order_types = SHIPPED.latest(name), Counter(), set()
    for seed in range(40):
        random = Random(seed)
        trial, dice = Trial(ruleset, *set_up(ruleset, scenario, random)), RandomDice(random)
        while trial.result is None:
            side = trial.waiting_for[0]
            order = trial.suggestion(side)
            order_types.add(type(order))
            trial.give(side, order, dice)
        winners[trial.result.winner] += 1
    return [winners[side] for side in trial.setup.side_ids], order_types


@every_ruleset
def test_in_forty_games_each_side_wins_eight_and_every_kind_of_order_is_used(name):
    played = {scenario: forty_games(name, scenario) for scenario in SCENARIOS[name]}
    assert {scenario: wins for scenario, (wins, _) in played.items() if min(wins) < 8} == {}
    assert set().union(*(used for _, used in played.values())) == set(SHIPPED.latest(name).orders)


@every_scenario
def test_the_same_orders_with_kept_dice_end_in_the_same_place(name, scenario):
    book = Logbook(name, scenario, seed=5)
    given, end = book.play(turns=6), book.game.head
    book.do(remedies.undo, "umpire", 1, None, "A test.", "keep")
    rolls = [event.data for move in given for event in book.order(*move) if isinstance(event.data, DiceRolled)]
    assert book.state == end.state
    assert {roll.source for roll in rolls} == {"kept"}


@every_ruleset
def test_a_scenario_needs_only_its_fleets(name):
    shipped = SHIPPED.latest(name).scenarios[SCENARIOS[name][0]]
    placing = ("x", "y", "heading", "id", "shuffle")
    sides = [
        {"name": side["name"], "units": [{k: v for k, v in unit.items() if k not in placing} for unit in side["units"]]}
        for side in shipped["sides"]
    ]
    book = Logbook(name, {"sides": sides})
    book.play()
    assert_sound(book)


@every_ruleset
def test_the_rulebook_points_at_real_tables_and_covers_them_all(name):
    ruleset = SHIPPED.latest(name)
    ids = [rule.id for rule in ruleset.rulebook]
    assert len(set(ids)) == len(ids)
    assert all(re.fullmatch(rf"{name}\.[a-z0-9.-]+", rule_id) for rule_id in ids)
    cited = {key for rule in ruleset.rulebook for key in rule.tables}
    for key in cited:
        reduce(lambda table, part: table[part], key.split("."), ruleset.tables)
    assert {key.split(".")[0] for key in cited} == set(ruleset.tables)


@every_ruleset
def test_its_names_do_not_clash_with_the_cores(name):
    ruleset = SHIPPED.latest(name)
    assert len(data_types(ruleset)) == 3 + len(ORDER_EVENTS) + len(PLAIN_EVENTS) + len(ruleset.facts)
    for scenario in ruleset.scenario_ids:
        setup, units = set_up(ruleset, scenario, Random(0))
        assert not {*setup.side_ids, *(unit.id for unit in units)} & set(ROLES)


@every_ruleset
def test_each_procedures_example_runs(name):
    ruleset = SHIPPED.latest(name)
    for procedure in ruleset.procedures:
        given = msgspec.convert(procedure.example, procedure.input)
        assert isinstance(procedure.run(ruleset.rules, given, RandomDice(Random(0))), procedure.result)
