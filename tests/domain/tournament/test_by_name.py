from decklog_domain.kit.facts import Result, leader
from decklog_domain.tournament.by_name import standings


def game(one, other, *scores):
    scores = dict(zip("xy", scores, strict=False))
    return {"x": one, "y": other}, Result(leader(scores), scores, "play", "") if scores else None


def test_ties_on_points_go_to_the_harder_opponents_and_then_to_the_margin():
    table = standings(
        [game("A", "B", 9, 8), game("C", "D", 50, 0), game("a", "C", 2, 1), game("B", "D", 3, 1), game("A", "E")]
    )
    assert [(row.rank, row.player, row.points, row.opponents_points, row.margin) for row in table] == [
        (1, "A", 4, 4, 2),
        (2, "C", 2, 4, 49),
        (3, "B", 2, 4, 1),
        (4, "D", 0, 4, -52),
        (5, "E", 0, 0, 0),
    ]


def test_players_level_on_everything_share_a_rank():
    assert [(row.rank, row.drawn, row.points) for row in standings([game("A", "B", 5, 5)])] == [(1, 1, 1), (1, 1, 1)]


def test_a_win_by_concession_while_behind_costs_the_winner_no_margin_and_earns_the_loser_none():
    conceded = {"x": "A", "y": "B"}, Result("x", {"x": 7, "y": 18}, "concession", "")
    assert [(row.player, row.margin, row.scored) for row in standings([conceded])] == [("A", 0, 7), ("B", 0, 18)]
