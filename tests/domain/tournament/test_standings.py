import pytest
from msgspec.structs import replace

from decklog_domain.kit.facts import Result
from decklog_domain.log.times import milliseconds
from decklog_domain.tournament import events as e
from decklog_domain.tournament import league, pairing
from decklog_domain.tournament.settings import TournamentScoring
from tests.support.logbook import refusal
from tests.support.tournament_log import START, TournamentLog


@pytest.mark.parametrize(
    ("tie_breaks", "ranks"),
    [
        # A, B and E have 4, 2 and 4 points. A met B and C (2 + 2), and E met only D (0), after his bye.
        (("opponents_points",), [1, 3, 3, 5, 2]),
        (("opponents_average",), [1, 3, 4, 5, 2]),
        (("margin",), [2, 3, 4, 5, 1]),
        (("wins",), [1, 4, 3, 5, 2]),
        ((), [1, 3, 3, 5, 1]),
    ],
)
def test_ties_are_broken_as_the_event_chose(tie_breaks, ranks):
    cup = TournamentLog("abcde", tie_breaks=tie_breaks, scoring=TournamentScoring(bye_margin=100))
    cup.play("ab", "cd")
    cup.play("ac", "ed")
    assert cup.column("points") == [4, 2, 2, 0, 4]
    assert cup.column("rank") == ranks


def test_head_to_head_counts_wins_over_those_level_on_points():
    cup = TournamentLog("abcd", tie_breaks=("head_to_head",))
    cup.play("ba", "cd")
    cup.play("ad", "cb")
    assert (cup.column("head_to_head"), cup.column("rank")) == ([0, 1, 0, 0], [3, 2, 1, 4])


def test_both_can_lose_and_points_can_go_below_nothing():
    cup = TournamentLog("abcd")
    cup.pair("ab", "cd")
    cup.result(1, None, (6, 5), both_lose=True)
    cup.result(2, None, (6, 5))
    cup.do(e.PointsAdjusted("a", -3, "Slow play."))
    assert [cup.column(name) for name in ("points", "lost", "margin")] == [[-3, 0, 1, 1], [1, 1, 0, 0], [0, 0, 1, -1]]
    assert cup.column("opponents_average") == [0, -3, 1, 1]
    field = pairing.contenders(cup.tournament, {})
    assert pairing.is_best_swiss(field, pairing.swiss(field, ""))
    with refusal("invalid_result", "the winner is null"):
        cup.result(1, "a", both_lose=True)


@pytest.mark.parametrize(("revision", "points"), [(1, 2), (2, 0)])
def test_waiting_in_all_play_all_scores_only_in_a_released_tournament(revision, points):
    cup = TournamentLog("abc", revision, system="all-play-all")
    cup.play("ab", method="all-play-all")
    cup.play("ba")
    assert cup.column("points")[2] == 2 * points


@pytest.mark.parametrize(("revision", "byes"), [(1, 0), (2, 1)])
def test_a_game_won_by_forfeit_is_a_bye_had(revision, byes):
    cup = TournamentLog("ab", revision)
    cup.pair("ab")
    results = {cup.tournament.table(1, 1).game: Result("blue", {}, "forfeit", "")}
    assert [player.byes for player in pairing.contenders(cup.tournament, results)] == [byes, 0]


@pytest.mark.parametrize(("revision", "points"), [(1, 2), (2, 0)])
def test_a_withdrawn_player_who_is_swapped_with_the_bye_does_not_get_it(revision, points):
    cup = TournamentLog("abc", revision)
    cup.pair("ab")
    cup.do(e.PlayerWithdrew("b"), "b")
    cup.swap("b", "c")
    assert cup.column("points") == [0, points, 0]


def test_a_correction_moves_the_players_and_leaves_each_result_with_its_place():
    cup = TournamentLog("abcde")
    cup.play("ab", "cd")
    with refusal("round_open"):
        cup.do(e.PlayersCorrected(1, ("a", "d"), "Wrong tables."))
    cup.do(e.TournamentClosed(cup.heads()))
    cup.do(e.PlayersCorrected(1, ("a", "d"), "Wrong tables."))
    cup.do(e.PlayersCorrected(1, ("b", "e"), "He had the bye."))
    assert (cup.column("points"), cup.column("byes")) == ([0, 2, 2, 2, 0], [0, 1, 0, 0, 0])
    assert [table.players for table in cup.tournament.games.values()] == [("a", "b"), ("c", "d")]


def test_only_those_who_check_in_are_paired_for_as_many_rounds_as_are_planned():
    cup = TournamentLog("abc", check_in=True, planned_rounds=1)
    cup.do(e.PlayerCheckedIn("a"), "a")
    with refusal("wrong_seat"):
        cup.do(e.PlayerCheckedIn("b"), "a")
    with refusal("invalid_pairings", "Player B has not checked in"):
        cup.pair("ab")
    cup.do(e.PlayerCheckedIn("b"))
    cup.play("ab")
    assert cup.column("points") == [2, 0, 0]
    with refusal("invalid_pairings", "Round 1 was the last"):
        cup.pair("ab")


def test_a_cut_is_seeded_again_each_round_and_ranks_by_how_far_each_got():
    cup = TournamentLog("abcdefghij")
    cup.do(e.PlayerWithdrew("c"))
    with refusal("invalid_pairings", "power of two"):
        cup.cut(6)
    cup.cut(8)
    with refusal("invalid_pairings", "the best seed that is left meets the worst"):
        cup.pair("ab", "de", "fg", "hi", method="cut", byes=())
    assert cup.pair_the_cut() == (["ai", "bh", "dg", "ef"], "")
    for table, winner in enumerate(["i", None, "d", "f"], 1):
        cup.result(table, winner)
    assert cup.pair_the_cut() == (["bi", "df"], "")
    cup.result(1, "i")
    cup.result(2, "d")
    assert cup.pair_the_cut() == (["di"], "")
    cup.result(1, "i")
    assert cup.column("rank") == [5, 3, 9, 2, 6, 4, 7, 8, 1, 9]
    assert set(cup.column("points")) == {0}
    with refusal("invalid_pairings", "decided"):
        cup.pair_the_cut()


def test_in_a_cut_a_player_goes_through_when_his_opponent_has_gone():
    cup = TournamentLog("abcdefgh")
    cup.cut(8)
    cup.do(e.PlayerWithdrew("a"))
    assert cup.pair_the_cut() == (["bg", "cf", "de"], "h")
    cup.result(1, None, both_lose=True)
    cup.result(2, "c")
    cup.result(3, "d")
    assert cup.pair_the_cut() == (["dh"], "c")
    cup.result(1, "h")
    cup.do(e.PlayerWithdrew("c"))
    assert cup.pair_the_cut() == ([], "h")
    assert cup.column("rank") == [8, 4, 2, 3, 5, 6, 7, 1]


def test_after_the_end_only_public_of_the_settings_can_change():
    cup = TournamentLog("ab")
    cup.do(e.TournamentClosed())
    cup.do(e.SettingsChanged(replace(cup.tournament.settings, public=True), ""))
    with refusal("tournament_closed"):
        cup.do(e.SettingsChanged(replace(cup.tournament.settings, tie_breaks=()), ""))


def test_a_fixture_is_overdue_once_one_player_has_waited_too_long_or_the_deadline_has_passed():
    cup = TournamentLog("abcde", system="league")
    cup.pair(*league.fixtures_owed(cup.tournament), method="league")
    tables = cup.tournament.round(1).tables
    assert sorted(table.players[0] for table in tables) == list("aabbccddee")

    def judged(absent, idle=0, seconds=0):
        return league.overdue(cup.tournament, tables[0], absent, idle, milliseconds(START) + 1000 * seconds)

    fortnight = 14 * 86_400_000
    assert [judged("a", fortnight), judged("ab", 2 * fortnight), judged("", 2 * fortnight)] == [None] * 3
    assert judged("a", fortnight + 1) == ("no_show", e.Outcome("b", (0, 0), forfeit=True))
    cup.do(e.TimerSet(1, 60, True))
    assert judged("ab", seconds=59) is None
    assert judged("ab", seconds=60) == ("deadline", e.Outcome(None, (0, 0), both_lose=True))
    assert judged("", seconds=60) == ("deadline", None)
