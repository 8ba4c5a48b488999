from tests.support.server import ROOT, Server
from tests.support.terminal import decklog


def test_an_event_is_run_from_the_command_line(tmp_path, monkeypatch):
    def run(*args, status=0):
        return decklog("tournament", *args, status=status)

    with Server(tmp_path) as server:
        monkeypatch.chdir(tmp_path)
        for name, value in (server.environment | {"DECKLOG_URL": server.url}).items():
            monkeypatch.setenv(name, value)
        assert "`decklog tournament new` creates one" in run("pair", status=2)
        run("new", "Spring Cup", "vas", "--points-limit", 5000, "--scoring", "3,1,0,2")
        (tmp_path / "players.csv").write_text("Name;Club\nPlayer A;North\nPlayer B;South\n")
        assert run("enter", "Plyer C", "--from", "players.csv").count("#token=") == 3
        assert "Did you mean Plyer C?" in run("rename", "Player C", "Player C", status=2)
        run("rename", "plyer c", "Player C")
        assert "no fleet yet" in run("players")
        for player in "ABC":
            assert "of 5000" in run("fleet", f"Player {player}", ROOT / "examples/club/cruisers.csv")

        (tmp_path / "round.txt").write_text("Table 1: Player A vs Player B\n")
        assert "Bye: Player C" in run("pair", "--from", "round.txt", "--minutes", 90)
        assert "no result at table 1" in run("pair", status=2)
        assert "Bye: Player B" in run("swap", "Player B", "Player C")
        assert "Table 1 is Player A v Player C" in run("result", 1, "Player B", status=2)
        assert "Player C won, 18–7" in run("result", 1, "Player C", "--score", "18-7")
        assert "(paused)" in run("timer", "pause")
        run("withdraw", "Player A")
        run("pair")
        assert "No order was given at table 1" in run("call-time")
        assert "Time is called at table 1" in (called := run("call-time", "--unstarted"))
        assert "No order" not in called
        run("close", "--yes")
        assert [line.split(",")[1:4] for line in run("standings", "--csv").splitlines()[1:]] == [
            ["Player C", "", "4"],
            ["Player B", "South", "3"],
            ["Player A", "North", "0"],
        ]
        run("archive")
        assert decklog("audit", "spring-cup.zip").startswith("VALID")

        run(
            "new",
            "Ladder",
            "vas",
            "river-plate",
            "--system",
            "league",
            "--check-in",
            "--tie-breaks",
            "wins, head-to-head",
        )
        assert "Did you mean `margin`?" in run("change", "--tie-breaks", "margn", status=2)
        run("enter", "Player A", "Player A", "Player C", "--yes")
        assert "Say which: Player A (1) and Player A (2)" in run("check-in", "Player A", status=2)
        assert "Everybody" in run("check-in", "Player A (1)", "Player A (2)", "Player C")
        run("pair")
        assert "both lost" in run("result", 1, "both-lose")
        run("withdraw", "Player C")
        assert run("tables").count("OVERDUE") == 2
        assert "Settled tables 2 and 3" in run("settle", "--yes")
        assert "now has 1 in points" in run("adjust", "Player A (1)", -1, "--reason", "Slow play.")
        assert run("cut", 2).index("Player A (2)") < run("pair").index("Player A (1)")
        run("result", 1, "Player A (1)")
        assert "Head to head" in (closed := run("close", "--yes")) and "Player A (1)" in closed.splitlines()[1]

        for name in ("One", "Two"):
            run("new", name, "vas", "river-plate")
        assert "Choose one with --tournament" in run("players", status=2)
        assert "#token=" in run("entry", "open", "-t", "two")
