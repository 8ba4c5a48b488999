"""The public Client, against a real server."""

from concurrent.futures import ThreadPoolExecutor
from itertools import islice

import pytest

from decklog import Client, IllegalOrder, NotAllowed, OutOfTurn, Refused, Table, Unreachable
from tests.support.backing import free_port
from tests.support.relay import Relay
from tests.support.server import KEY


def seats_of(game):
    return {side: Client.from_link(game.link(side)).seat() for side in game.sides}


def step(seats):
    """Give one suggested order."""
    seat = next(seat for seat in seats.values() if seat.choices()["suggested"])
    return seat.give(seat.choices()["suggested"])


def audited(game, *seats):
    game.receipts = [receipt for seat in seats for receipt in seat.receipts]
    report = game.audit()
    assert game.receipts and report.valid, report.findings
    return report


def test_two_claimed_seats_wait_for_each_other_and_sign_a_whole_game(server):
    game = server.game(scenario="river-plate")
    seats = seats_of(game)
    links = {side: seat.claim() for side, seat in seats.items()}
    with pytest.raises(NotAllowed) as raised:
        Client.from_link(game.link("british")).seat().view()
    assert raised.value.code == "seat_claimed"
    seats["german"] = Client.from_link(links["german"]).seat()

    def play(seat):
        while not seat.wait(60)["result"]:
            seat.give(seat.choices()["suggested"])

    with ThreadPoolExecutor() as pool:
        list(pool.map(play, seats.values()))
    assert all(each.signed and not each.unsigned for each in audited(game, *seats.values()).seats)
    assert Table.from_export(seats["british"].export()).result == game.view()["result"]


def test_errors_are_typed(server):
    game = server.game()
    game.play_until("british", "move")
    (british, german), (_, move) = seats_of(game).values(), game.suggestion()
    with pytest.raises(IllegalOrder) as raised:
        british.give(move | {"speed": 99})
    assert raised.value.rule.startswith("vas.") and "99" in raised.value.detail
    with pytest.raises(OutOfTurn):
        german.give(move)
    with pytest.raises(NotAllowed):
        german.undo("No.", dice="keep", turn=1)
    with pytest.raises(TimeoutError):
        german.wait(0.2)
    with pytest.raises(Refused, match="A link looks like"):
        Client.from_link(game.id)
    with pytest.raises(Unreachable, match="Is it running"):
        Client(f"127.0.0.1:{free_port()}", "token").get("/v1/key")
    end = british.dry_run(move)["moves"][0]["track"][-1]
    assert british.dry_run(british.towards(move["unit"], end))["moves"][0]["track"][-1] == end
    assert british.receipts == german.receipts == []


def test_a_lost_answer_is_asked_for_again_under_the_same_key(server):
    game = server.game()
    side, order = game.suggestion()
    with Relay(server.port) as relay:
        seat = Client(f"http://127.0.0.1:{relay.port}", game.tokens[side]).seat(game.id)
        for write in (seat.claim, lambda: seat.give(order)):
            relay.lose_answer_with = b"201 Created"
            write()
    assert (relay.lost, len(game.orders())) == (2, 1)
    audited(game, seat)


def test_a_signed_order_is_refused_if_play_was_undone_since_the_seat_looked(server):
    game = server.game()
    side, order = game.suggestion()
    seat, umpire = seats_of(game)[side], Client(server.url, KEY).seat(game.id)
    seat.claim()
    seat.give(order)
    seat.choices()
    umpire.undo("Again.", dice="fresh", turn=1)
    with pytest.raises(OutOfTurn) as raised:
        seat.give(order)
    assert raised.value.code == "stale"
    seat.give(order)
    umpire.rule(seat.dispute(1, "Cocked die.")["dispute"], "dismiss", "It lay flat.")
    seat.concede()
    assert audited(game, seat).valid


def test_a_keyed_seats_standing_orders_carry_its_authority(server):
    game = server.game()
    side, order = game.suggestion()
    seat = seats_of(game)[side]
    seat.claim()
    seat.leave_orders([order], built_in=True)
    given = next(event for event in seat.stream() if event["type"] == "OrderGiven")
    assert given["data"]["given_by"] == "standing_order"
    audited(game, seat)


def test_the_stream_goes_on_through_a_cut_with_each_event_once(server):
    game = server.game_under_way(1)
    with Relay(server.port) as relay:
        stream = Client(f"http://127.0.0.1:{relay.port}", game.tokens["spectator"]).seat(game.id).stream()
        heard = list(islice(stream, game.view()["seq"]))
        relay.lose_answer_with = b"OrderGiven"
        game.play(2)
        heard += islice(stream, game.view()["seq"] - len(heard))
    assert relay.lost == 1 and heard == game.events()


def test_a_turn_on_a_server_is_the_turn_on_a_table(server):
    game = server.game("cruel-seas", "channel-convoy")
    seats = seats_of(game)
    for _ in range(3):
        step(seats)
    [side] = game.view()["waiting_for"]
    remote, local = seats[side].turn(), Table.from_export(game.get("/export").content).turn_of(side)
    for name in ("side", "view", "choices", "suggested", "candidates"):
        assert getattr(remote, name) == getattr(local, name)
    assert remote.imagine(1).picture() == local.imagine(1).picture()
    assert [seat.turn() for other, seat in seats.items() if other != side] == [None]


def test_an_organiser_runs_an_event_and_a_player_follows_his_feed(server):
    organiser = Client(server.url, KEY)
    cup = organiser.new_tournament("Client Cup", "vas", scenario="river-plate")
    one, two = cup.enter("Player A", "North"), cup.enter("Player B")
    player = Client(server.url, one["token"])
    player.tournament(cup.id).claim()
    [table] = cup.pair([[one["id"], two["id"]]])["tables"]
    feed = player.feed()
    assert next(feed)["id"] == table["game"]
    player.seat(table["game"]).concede()
    assert next(summary for summary in feed if summary["result"])["result"]["by"] == "concession"
    player.tournament(cup.id).post(f"/players/{one['id']}/withdrawal")
    cup.close()
    assert [each["name"] for each in cup.standings()] == ["Player B", "Player A"]
    assert cup.archive().startswith(b"PK") and cup.id in [each["id"] for each in organiser.tournaments()]
    made = organiser.new_game("vas", "convoy", title="Listed")
    assert made["id"] in [summary["id"] for summary in organiser.games(status="playing")]
