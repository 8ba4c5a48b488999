"""What a player is told: outcomes, past scores, reasons why not, and the orders that need no decision."""

import re
from functools import cache

import pytest

from decklog_domain.errors import Refusal
from decklog_domain.log import disputes, orders, remedies, take_backs
from decklog_domain.log.advice import Advice
from decklog_domain.log.coaching import idle_order, why_not
from decklog_domain.log.events import Amendment, Verdict
from decklog_domain.log.frames import frame, preview_undo
from decklog_domain.log.narrative import narrate
from decklog_domain.log.rehearsal import roll_in_words
from decklog_domain.log.seat_view import SeatView, snapshot_at
from decklog_domain.rulesets import SHIPPED
from decklog_domain.rulesets.fleet_action.orders import Fire, Salvo
from tests.support.logbook import KEYRING, Logbook, hood_to_fire

GAMES = [
    ("vas", "denmark-strait"),
    ("ironclads", "hampton-roads"),
    ("cas", "cruiser-action"),
    ("cruel-seas", "channel-convoy"),
    ("skirmish", "crossroads"),
]


def next_move(book):
    side = book.game.waiting_for[0]
    view = book.ruleset.view(book.game.setup, book.state, side)
    return side, view, book.ruleset.suggest(book.game.setup, view, side)


@cache
def played(ruleset, scenario):
    book = Logbook(ruleset, scenario, seed=1)
    while book.game.waiting_for:
        side, _, order = next_move(book)
        if idle := idle_order(Advice(book.game, book.game.head, side)):
            orders.dry_run(book.game, side, idle)
        book.order(side, order)
    return book


def story(book, seat="umpire"):
    return list(narrate(SeatView(book.game, seat)))


def amend(book, unit, **changes):
    book.do(remedies.amend, "umpire", [Amendment(unit, changes)], "So it was.")


@pytest.mark.parametrize(("ruleset", "scenario"), GAMES)
def test_every_loss_leads_its_line_and_the_harm_that_is_told_adds_up(ruleset, scenario):
    book = played(ruleset, scenario)
    entries, seat_view = story(book), SeatView(book.game, "umpire")
    effects = [effect for entry in entries for effect in entry.effects]
    pieces = frame(seat_view, snapshot_at(book.game)).pieces
    lost = {piece.id for piece in pieces if piece.out and not piece.departed}
    assert lost == {effect.unit for effect in effects if effect.out}
    for piece in (piece for piece in pieces if piece.gauges):
        told = sum(effect.lost for effect in effects if effect.unit == piece.id)
        # Repairs make some of it good.
        assert told >= piece.gauges[0].full - piece.gauges[0].left
    names = {piece.id: piece.name for piece in pieces}
    for entry in entries:
        if any(effect.out for effect in entry.effects):
            assert entry.outcome.startswith(f"{names[entry.effects[0].unit]} is {entry.effects[0].condition}")
        assert not re.search(r"\d\.\d\d+\"|[a-z]/[a-z]+[-/]|needs (0|−\d+) or less and", entry.text), entry.text
        assert not re.search(r"^[a-z]|^The side |`|: Mount \d|mount \d lost", entry.text), entry.text


def test_the_shot_that_sinks_a_ship_says_so_first():
    book = hood_to_fire(positions="declared")
    amend(book, "prinz-eugen", damage_left=1)
    order, faces = Fire("hood", (Salvo("a-turret", "prinz-eugen", 5_000, "port", "port"),)), [6, 1]
    while True:
        try:
            book.store("british", orders.give_order(book.game, "british", order, "f", faces, KEYRING, book.now))
            break
        except Refusal as refusal:
            faces += [4] * refusal.more["needs"]["count"]
    outcome = next(entry.outcome for entry in reversed(story(book)) if entry.type == "OrderGiven")
    assert re.fullmatch(r"Prinz Eugen is (sunk|left a hulk): 1 hit, 1 hull lost\.", outcome)


def test_a_past_frame_has_the_score_as_it_stood():
    book = played("vas", "denmark-strait")
    seat_view = SeatView(book.game, "spectator")
    first, last = (frame(seat_view, snapshot_at(book.game, turn=turn)) for turn in (0, book.game.head.turn))
    assert sum(item.points for item in first.score) == 0
    assert sum(item.points for item in last.score) == sum(book.game.head.result.scores.values()) > 0


def test_why_not_names_the_weapons_that_are_out_out_of_range_and_out_of_arc():
    book = hood_to_fire()
    amend(book, "hood", x=10_000, y=10_000, heading=0)
    amend(book, "bismarck", x=10_000, y=30_004)
    told = {reason.rule: reason.text for reason in why_not(book.game, "british", "hood", "bismarck")}
    assert told["vas.attack.arcs"].startswith("Hood can't bring X turret and Y turret to bear")
    assert told["vas.attack.range"].endswith('not 20.1".')
    assert "A turret" not in str(told)
    assert "AA guns" not in str(told)
    assert [reason.text for reason in why_not(book.game, "british", "hood", "spotter")] == [
        "Hood can see no enemy spotter."
    ]
    with pytest.raises(Refusal, match="You have no unit"):
        why_not(book.game, "british", "bismarck", "hood")
    assert why_not(Logbook().game, "british", "hood", "bismarck") == []


def test_why_not_names_a_gun_that_is_knocked_out():
    book = Logbook("cruel-seas", "channel-convoy", seed=1)
    while not getattr(order := book.suggestion()[1], "shots", ()):
        book.order(*book.suggestion())
    amend(book, order.unit, add_criticals=[2])
    told = why_not(book.game, book.game.waiting_for[0], order.unit, order.shots[0].target)
    assert any(re.search(r"has had its \S.* knocked out\.", reason.text) for reason in told)


def test_why_not_answers_for_a_flight_and_names_its_target():
    book = Logbook("vas", "coral-sea", seed=1)
    while book.state.phase != "air":
        book.order(*book.suggestion())
    side, order = book.suggestion()
    enemies = [unit for unit in book.state.named if unit.side != side]
    told = {reason.text for enemy in enemies for reason in why_not(book.game, side, order.unit, enemy.id)}
    assert any(re.fullmatch(r'.* can reach \d+", not [\d.]+"\.', text) for text in told)
    assert not re.search("`|Choose from", str(told))


@pytest.mark.parametrize(
    ("scenario", "purpose", "words"),
    [
        ("cas cruiser-action", "aoba/duncan/port-4-7-inch-guns/to-hit#2", "Aoba on Duncan: Port 4.7-inch guns, to hit"),
        ("ironclads hampton-roads", "congress/virginia/port-32-pounders", "Congress on Virginia: Port 32-pounders"),
        (
            "vas coral-sea",
            "lexington/lexington-dive-bombers-1/zuikaku/to-hit",
            "Lexington dive bombers 1 on Zuikaku: To hit",
        ),
        ("cas submarine-hunt", "u-567/samphire/bow-tubes/to-hit", "U-567 on Samphire: Bow tubes, to hit"),
        ("cruel-seas channel-convoy", "german-1/mount-1/to-hit", "Contact german-1: Mount 1, to hit"),
        ("cruel-seas channel-convoy", "german-1-torpedo-2/dud", "Contact german-1's torpedo: Dud"),
        ("cruel-seas channel-convoy", "bag/draw-6", "Drawing from the bag"),
    ],
)
def test_a_rolls_purpose_is_told_in_the_names_that_a_spectator_knows(scenario, purpose, words):
    book = Logbook(*scenario.split())
    assert roll_in_words(purpose, SeatView(book.game, "spectator").names(book.state)) == words


def test_an_order_for_a_whole_side_names_it():
    book = hood_to_fire()
    book.order("british", {"type": "pass"})
    assert "Royal Navy passes with all its remaining ships." in [entry.text for entry in story(book)]


def test_remedies_are_told_by_name_and_never_by_an_events_number():
    book = hood_to_fire()
    side = next(side for side in book.game.sides if side != book.game.head.actor)
    asked = book.do(take_backs.ask, book.game.head.actor)[0].seq
    book.do(take_backs.accept, side, asked)
    dispute = book.do(disputes.raise_dispute, "german", 1, "Wrong.")[0].seq
    book.do(disputes.rule, "umpire", dispute, "uphold", "So it was.", "keep")
    told = " ".join(entry.text for entry in story(book) if entry.seq >= asked)
    assert re.search("asks to take back “.* rings down for all stop”", told)
    assert "upholds Kriegsmarine's dispute of turn 1" in told
    assert "takes play back to the set-up" in told
    assert not re.search(r"(event|dispute) \d", told)


def test_an_added_critical_is_named_to_every_reader():
    book = Logbook("cas", "submarine-hunt")
    boat = next(unit for unit in book.state.units if unit.line.submarine)
    field = next(f for f in book.ruleset.amendable(book.game.setup, book.state, boat.id) if f.name == "add_criticals")
    mount = next(option for option in field.options if option.value.startswith("mount:"))
    amend(book, boat.id, add_criticals=[mount.value])
    for seat in ("umpire", boat.side):
        assert mount.label in next(entry.text for entry in story(book, seat) if entry.type == "Amended")


def test_an_amended_place_is_told_to_a_tenth():
    book = Logbook()
    amend(book, "hood", x=13_766)
    assert "to 13.8 inches east" in next(entry.text for entry in story(book) if entry.type == "Amended")


def test_an_undos_preview_says_when_it_changes_the_result():
    book = hood_to_fire()
    playing = book.game.head
    book.do(remedies.concede, "german", "")
    conceded = book.game.head
    assert "strikes the result, a win for Royal Navy" in preview_undo(book.game, playing).warnings[0]
    book.do(remedies.undo, "umpire", None, playing.seq, "A slip.", "keep")
    assert preview_undo(book.game, playing).warnings == []
    book.do(remedies.concede, "british", "")
    assert re.search("from a win for Kriegsmarine.* to a win for Royal", preview_undo(book.game, conceded).warnings[0])


def test_an_undo_that_leaves_the_same_winner_and_scores_warns_of_no_change():
    book = hood_to_fire()
    book.do(remedies.concede, "german", "")
    conceded = book.game.head
    book.do(remedies.amend, "umpire", [Amendment(result=Verdict("british"))], "Confirmed.")
    assert preview_undo(book.game, conceded).warnings == []


def test_an_answer_that_comes_late_is_refused_without_an_events_number():
    book = hood_to_fire()
    asker, rival = sorted(book.game.sides, key=lambda side: side != book.game.head.actor)
    asked = book.do(take_backs.ask, asker)[0].seq
    dispute = book.do(disputes.raise_dispute, "german", 1, "Wrong.")[0].seq
    with pytest.raises(Refusal, match=r"^That take-back has been answered"):
        take_backs.accept(book.game, rival, asked)
    with pytest.raises(Refusal, match=r"^The game is paused until Kriegsmarine's dispute is settled\.$"):
        take_backs.ask(book.game, rival)
    book.do(disputes.withdraw, "german", dispute, "")
    with pytest.raises(Refusal, match=r"^That dispute was withdrawn already\.$"):
        disputes.rule(book.game, "umpire", dispute, "dismiss", "No.")


def test_a_boat_holds_its_fire_unasked_only_when_it_has_nothing_to_shoot_at():
    book, unasked = Logbook("cruel-seas", "channel-convoy", seed=1), 0
    while book.game.waiting_for:
        side, view, order = next_move(book)
        if (idle := idle_order(Advice(book.game, book.game.head, side))) and view.phase == "action":
            unasked += 1
            assert (idle.shots, idle.launches) == (order.shots, order.launches) == ((), ())
        book.order(side, order)
    assert unasked > 5


@pytest.mark.parametrize("ruleset", [ruleset for ruleset, _ in GAMES])
def test_each_kind_of_order_has_a_hint(ruleset):
    latest = SHIPPED.latest(ruleset)
    assert {order.__struct_config__.tag for order in latest.orders} - {"roll"} == set(latest.coaching.hints)
