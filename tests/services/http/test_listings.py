"""Lists come from the summaries, and never replay a game."""

import sqlite3

from tests.support.server import Server, ok, refused


def ids(server, **wanted):
    return [game["id"] for game in ok(server.get("/v1/games", **wanted))["games"]]


def test_games_are_found_by_status_and_by_player_however_his_name_is_typed(either):
    labels = {"tournament": "Filters", "players": {"british": "Łukasz  A", "german": "Player B"}}
    playing, paused, over = either.game(**labels), either.game_under_way(1, **labels), either.game(tournament="Filters")
    ok(paused.post("/disputes", "german", {"turn": 1, "reason": "Range."}))
    ok(over.post("/concession", "german", {}))
    assert ids(either, tournament="Filters", status="paused") == [paused.id]
    assert ids(either, tournament="Filters", status="finished")[-1] == over.id
    assert ids(either, player="łukasz a", status="playing") == [playing.id]
    assert ids(either, player="Nobody Of That Name") == []
    refused(either.get("/v1/games", status="over"), 400, "malformed_request")
    for summary, game in zip(ok(either.get("/v1/games", player="player b"))["games"][::-1], [paused], strict=False):
        assert summary.items() <= game.view().items()


def test_lists_load_no_game_and_lost_or_wrong_summaries_are_made_again(tmp_path):
    def damage(sql):
        with sqlite3.connect(tmp_path / "data/decklog.sqlite") as db:
            db.execute(sql)

    with Server(tmp_path) as server:
        for _ in range(3):
            server.game(tournament="Open", players={"british": "A", "german": "B"}).play(turns=1)
        listing = ok(server.get("/v1/games"))
        server.kill()
        damage("DELETE FROM summaries")
        server.start()
        assert ok(server.get("/v1/games")) == listing
        assert server.metric("decklog_cache_bytes") == 0
        damage("UPDATE summaries SET summary = x'7b7d'")
        assert server.run("summaries", "rebuild").stdout == "Rebuilt the summary of 3 games.\n"
        assert ok(server.get("/v1/games")) == listing
