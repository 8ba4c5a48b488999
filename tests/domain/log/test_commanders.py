"""Several commanders on a side."""

import json

import pytest

from decklog_domain.analysis.report import battle_report
from decklog_domain.errors import IllegalOrder
from decklog_domain.kit.choices import choice_of, fill_at_random
from decklog_domain.kit.commands import units_named
from decklog_domain.log import commanders, disputes, remedies, take_backs
from decklog_domain.log.events import Amendment, TimeControl
from decklog_domain.log.narrative import narrate
from decklog_domain.log.seat_view import SeatView
from tests.support.club import Club
from tests.support.logbook import refusal

SCENARIOS = [
    ("vas", "coral-sea"),
    ("ironclads", "river-passage"),
    ("cas", "cruiser-action"),
    ("cas", "submarine-hunt"),
    ("cruel-seas", "harbour-raid"),
    ("skirmish", "strongpoint"),
]


def types(events):
    return [type(event.data).__name__ for event in events]


def shared_plot(**more):
    """A fleet of `cas` in the hands of two commanders and of the side itself."""
    club = Club("cas", "cruiser-action", **more)
    side = club.game.sides[0]
    first, second = (club.appoint(side, [unit]) for unit in club.units(side)[:2])
    return club, side, first, second


def suggested(club, seat):
    return club.order(seat, club.advice(seat).suggestion())


def at_random(club, seat):
    choice = club.random.choice(club.advice(seat).choices())
    try:
        club.order(seat, {"type": choice.type} | choice.given | fill_at_random(choice.fields, club.random))
    except IllegalOrder:
        suggested(club, seat)


@pytest.mark.parametrize(("ruleset", "scenario"), SCENARIOS)
@pytest.mark.parametrize("seed", [1, 2])
def test_units_change_hands_and_play_is_undone_with_no_dead_end_or_leak(ruleset, scenario, seed):
    club = Club(ruleset, scenario, seed=seed, witnessed=seed == 2)
    game, random = club.game, club.random
    club.claim(game.sides[0])
    seats = {side: [club.appoint(side, club.units(side)[n::3]) for n in range(2)] for side in game.sides}
    club.claim(seats[game.sides[0]][0])
    for _ in range(70):
        side, draw = random.choice(game.sides), random.random()
        if draw < 0.06:
            seat, units = random.choice(seats[side]), random.sample(club.units(side), 2)
            club.act(commanders.hand_over, side, f"/commanders/{seat}/units", {"units": units}, seat, units)
        elif draw < 0.09 or game.head.result:
            seating = game.seating
            club.do(remedies.undo, "umpire", None, random.choice(game.line_of_play.checkpoints).seq, "Why not.", "keep")
            assert game.seating == seating
        else:
            assert club.awaited(), "a dead end"
            seat = random.choice(club.awaited())
            advice, side = club.advice(seat), game.side_of(seat)
            assert {game.seating.holder_of(side, unit) for unit in units_named(advice.suggestion())} <= {seat}
            assert choice_of(advice.choices(), advice.suggestion()) is not None or ruleset == "cas"
            (at_random if draw < 0.4 else suggested)(club, seat)
    report = club.audit(ask_witness=club.witness.answer if seed == 2 else None)
    assert report.findings == []
    assert club.replayed().head.state == club.state
    for side in game.sides:
        own, his = SeatView(game, side), SeatView(game, seats[side][0])
        assert (own.log(0, 10**6), own.state(club.state)) == (his.log(0, 10**6), his.state(club.state))
    if game.has_secrets:
        rival = SeatView(game, game.sides[1])
        read = b"".join(rival.log(0, 10**6)).decode() + " ".join(entry.text for entry in narrate(rival))
        assert "Commodore 0" not in read
        assert "Commodore 2" in read


def test_an_order_belongs_to_its_units_holder_and_the_initiative_to_the_side():
    club = Club()
    hood = club.appoint("british", ["hood"])
    with refusal("not_your_unit", "for the whole side"):
        club.order(hood, {"type": "roll_initiative"})
    while (move := club.until("move"))[0] == "german":
        club.order(*move)
    with refusal("not_your_unit", "Commodore 0"):
        club.order("british", {"type": "move", "unit": "hood", "speed": 1})
    with refusal("not_your_unit"):
        club.order(hood, {"type": "move", "unit": "prince-of-wales", "speed": 1})
    with refusal("wrong_seat", "one of its commanders"):
        club.do(remedies.concede, hood, "")
    given = club.order(hood, {"type": "move", "unit": "hood", "speed": 1})[0]
    assert (given.actor, given.data.commander) == ("british", hood)
    assert "(Commodore 0)" in next(narrate(SeatView(club.game, "german"), given.seq - 1)).text


def test_a_pass_without_a_unit_covers_only_its_senders_ships():
    club = Club(seed=1)
    hood = club.appoint("british", ["hood"])
    while (
        club.state.phase != "attack"
        or {"hood", "prince-of-wales"} - set(club.state.pending)
        or "german" in club.awaited()
    ):
        club.give(1)
    assert club.order(hood, {"type": "pass"})[1].data.ships == ("hood",)
    assert "prince-of-wales" in club.state.pending


def test_only_a_sides_own_units_can_be_handed_over_and_to_eight_commanders():
    club = Club()
    with refusal("invalid_command", "no unit `bismarck`"):
        club.appoint("british", ["bismarck"])
    seats = [club.appoint("british", ["hood"]) for _ in range(8)]
    assert [each.units for each in club.game.seating.commanders_of("british")] == [()] * 7 + [("hood",)]
    with refusal("invalid_command", "8 commanders"):
        club.appoint("british", [])
    with refusal("not_found"):
        club.do(commanders.dismiss, "german", seats[7])
    club.do(commanders.dismiss, "british", seats[7])
    assert club.game.seating.holder_of("british", "hood") == "british"
    with refusal("wrong_seat"):
        club.do(disputes.raise_dispute, seats[7], 1, "Gone.")
    club.appoint("british", [])


def test_a_fleets_order_is_carried_out_when_every_part_is_in():
    club, side, first, second = shared_plot(clock=TimeControl(600, 10))
    since = club.game.wait_state.awaited_since[side]
    assert types(suggested(club, first)) == ["OrderPartGiven"]
    assert (club.advice(first).suggestion(), club.advice(first).choices()) == (None, [])
    with refusal("not_your_turn", "Your part is in"):
        club.order(first, {"type": "plot"})
    suggested(club, side)
    assert club.game.wait_state.awaited_since[side] == since
    part, given, *_ = suggested(club, second)
    assert given.data.request_id == part.data.request_id
    assert {helm.unit for helm in given.data.order.ships} == set(club.units(side))
    assert side not in club.game.waiting_for
    rivals = map(json.loads, SeatView(club.game, club.game.sides[1]).log(2, 100))
    assert {event["type"] for event in rivals} == {"Withheld", "PlotSealed"}


def test_parts_are_dropped_by_handing_over_an_amendment_or_an_undo_and_can_be_taken_back():
    club, side, first, second = shared_plot()
    unit, start = club.units(side)[0], club.game.head.seq
    for drop in (
        lambda: club.do(commanders.hand_over, side, second, club.units(side)[1:2]),
        lambda: club.do(take_backs.accept, club.game.sides[1], club.do(take_backs.ask, first)[0].seq),
        lambda: club.do(remedies.amend, "umpire", [Amendment(unit, {"heading": 10})], "Nudged."),
        lambda: club.do(remedies.undo, "umpire", None, start, "Again.", "keep"),
    ):
        suggested(club, first)
        assert first not in club.awaited()
        drop()
        assert first in club.awaited()
    assert club.audit().valid


def test_at_a_real_table_the_last_part_brings_the_dice():
    club, *_ = shared_plot(dice="entered", positions="declared")
    club.play(turns=4)
    assert any(event["type"] == "DiceRolled" for event in club.events())
    assert club.audit().valid


def test_a_commander_can_not_give_up_his_sides_win():
    club = Club().give(1)
    his = club.appoint("british", ["hood"])
    club.do(remedies.concede, "german", "")
    appeal = club.do(disputes.raise_dispute, "german", 1, "A slip.")[0].seq
    with refusal("wrong_seat", "strike a result"):
        club.do(disputes.accept, his, appeal, "")


def test_the_report_credits_each_seat_with_its_orders_and_with_its_ships_hits():
    club = Club(scenario="river-plate")
    his = club.appoint("british", club.units("british")[:1])
    given = [seat for seat, _ in club.play()]
    report = battle_report(SeatView(club.game, "spectator"))
    assert [(each.seat, each.orders) for each in report.commands] == [(s, given.count(s)) for s in ("british", his)]
    attacks = {unit.unit: unit.attacks for unit in report.units}
    assert report.commands[1].attacks == attacks[club.units("british")[0]] > 0
    assert sum(each.damage for each in report.commands) == report.sides[0].damage
