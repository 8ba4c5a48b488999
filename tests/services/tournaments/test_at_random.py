"""Whatever an organiser and his players do, in whatever order, the archive audits to the server's own standings."""

from random import Random

import pytest

from decklog.tournaments.archive_file import Archive
from decklog_domain.rulesets import SHIPPED
from tests.support.server import ok
from tests.support.tournament import RemoteTournament


def deeds(cup, random):
    """Each is a path and a body, with the seat that sends it if that is not the organiser's."""
    rounds, why = cup.view()["rounds"], {"reason": "By lot."}
    player, two = random.choice(cup.players), random.sample(cup.players, 2)
    yield f"/players/{player}/{random.choice(['withdrawal', 'return', 'return'])}", {}
    yield "/settings", {"scoring": {"win": random.randrange(2, 5), "bye": random.randrange(3)}}
    yield f"/players/{player}/adjustments", {"points": random.choice([-3, 1])} | why
    yield random.choice([("/cut", {"players": random.choice([2, 4])}), *[("/cut/annulment", why)] * 3])
    yield from [
        ("/rounds", random.choice([{}, {}, {"system": random.choice(["all-play-all", "league"])}, {"pairings": [two]}]))
    ] * 3
    if not rounds:
        return
    paired = random.choice([rounds[-1], rounds[-1], random.choice(rounds)])
    if not paired["tables"]:
        return
    path, table = f"/rounds/{paired['round']}", random.choice(paired["tables"])
    at, seated = f"{path}/tables/{table['table']}", list(table["players"].values())
    outcome = {"winner": random.choice([*seated, None]), "scores": {each: random.randrange(9) for each in seated}}
    yield from ((f"{path}/swap", {"players": two}), (f"{path}/tables", {"players": two}), (f"{path}/annulment", why))
    yield from ((f"{at}/result", outcome | why), (f"{at}/retraction", why), (f"{path}/time", {"unstarted": True}))
    yield from ((f"{path}/correction", {"players": two} | why), (f"{path}/settlement", why))
    yield f"{at}/result", {"winner": None, "both_lose": True} | why
    yield f"{at}/report", outcome, random.choice(seated)
    for report in table["reports"] * 3:
        yield f"{at}/confirmation", {"report": report["id"]}, random.choice(seated)
    game, side = cup.game(table), random.choice(["british", "german"])
    game.post(*random.choice([("/concession", side, {}), ("/undo", "umpire", {"to_seq": 2, "dice": "keep"} | why)]))


@pytest.mark.parametrize("seed", range(2))
def test_the_archive_audits_to_the_servers_standings(embedded, seed):
    random, cup, accepted = Random(seed), RemoteTournament(embedded, 5), 0
    for step in range(1, 81):
        if random.random() < 0.04:
            cup.enter("Late")
        answer = cup.post(*random.choice(list(deeds(cup, random))))
        assert answer.status_code in (201, 403, 409, 422), answer.text
        accepted += answer.is_success
        if step % 40 == 0:
            report = Archive.of_zip(cup.get("/archive").content).audit(SHIPPED)
            assert report.findings == []
            served = [(row["player"], row["points"], row["margin"]) for row in ok(cup.get("/standings"))["standings"]]
            assert [(row.player, row.points, row.margin) for row in report.standings] == served
    assert accepted > 20
