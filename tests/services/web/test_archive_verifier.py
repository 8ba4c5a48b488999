"""The browser's own working of a tournament, against the server's audit."""

import json
from base64 import b64encode
from pathlib import Path
from random import Random

import pytest
from msgspec import to_builtins
from nacl.signing import SigningKey

from decklog.tournaments.archive_file import Archive
from decklog_domain.rulesets import SHIPPED
from decklog_domain.tournament.events import EVENTS
from tests.services.tournaments.test_archive import LOG, rewritten, zipped
from tests.services.tournaments.test_at_random import deeds
from tests.services.tournaments.test_claims import claim, signed_post
from tests.support.forgery import first
from tests.support.server import ok
from tests.support.tournament import RemoteTournament

CHECK = """async (content) => {
  const [{ checkArchive }, { filesIn }, { textOf }] = await Promise.all(
    ["archive", "zip", "reading"].map((name) => import(`/static/verifier/${name}.js`)));
  try {
    const logs = (await filesIn(new Blob([Uint8Array.from(atob(content), (c) => c.charCodeAt(0))])))
      .filter(({ name }) => name.endsWith(".jsonl"))
      .map(({ name, read }) => ({ name, read: async () => textOf(await read()) }));
    const own = logs.find(({ name }) => name === "tournament.jsonl");
    const games = logs.filter((each) => each !== own);
    const { faults, standings } = await checkArchive(await own.read(), games, {}, () => {});
    return { faults, standings: standings.standings };
  } catch (error) {
    if (error.code) return { faults: [error.message] };
    throw error;
  }
}"""


@pytest.fixture(scope="module")
def check(browser, embedded):
    with browser.new_page() as page:
        page.goto(f"{embedded.url}/static/icon.svg")
        yield lambda archive: page.evaluate(CHECK, b64encode(archive).decode())


def assert_agree(check, archive):
    report, found = Archive.of_zip(archive).audit(SHIPPED), check(archive)
    assert report.findings == found["faults"] == []
    due = to_builtins(report.standings)
    assert [{key: row[key] for key in due[0]} for row in found["standings"]] == due


@pytest.fixture(scope="module")
def everything(embedded):
    """An archive whose log holds every type of event."""
    cup = RemoteTournament(embedded, 5, scenario=None, check_in=True, tie_breaks=["head_to_head", "wins"])
    (a, b, c, d, e), why, signer = cup.players, {"reason": "So it was."}, SigningKey.generate()
    fleet = {"units": [{"name": "Ajax", "standard_tons": 7000, "knots": 32, "belt_inches": 3.5, "points": 1}]}

    def do(path, body=None, by=None):
        return ok(signed_post(cup, a, signer, path, body or {}) if by == a else cup.post(path, body, by), 201)

    claim(cup, a, signer)
    for player in cup.players:
        do(f"/players/{player}/fleet", fleet, player)
        do(f"/players/{player}/check-in", by=player)
    for state in (True, False):
        do("/entry", {"open": state})
    cup.pair()
    do("/rounds/1/annulment", why)
    cup.pair((a, b))
    do("/rounds/1/tables", {"players": [c, d]})
    do("/rounds/1/swap", {"players": [d, e]})
    do("/rounds/1/timer", {"seconds": 60})
    cup.set_result(1, 1, b)
    do("/rounds/1/tables/1/retraction", why)
    report = do("/rounds/1/tables/1/report", {"winner": a, "scores": {a: 5}}, a)["report"]
    do("/rounds/1/tables/1/confirmation", {"report": report}, b)
    do("/rounds/1/time", {"unstarted": True})
    do(f"/players/{e}/withdrawal", by=e)
    do("/settings", {"system": "league"})
    cup.pair()
    do(f"/players/{e}/return")
    do("/rounds/1/correction", {"players": [a, d]} | why)
    do("/rounds/2/tables/1/arrival", by=a)
    do("/rounds/2/timer", {"seconds": 0})
    do("/rounds/2/settlement", why)
    do(f"/players/{b}/adjustments", {"points": -3} | why)
    do(f"/players/{b}/renaming", {"name": "Player 1"})
    do(f"/players/{a}/token")
    do("/cut", {"players": 2})
    do("/cut/annulment", why)
    do("/cut", {"players": 4})
    cup.pair()
    do("/rounds/3/time", {"unstarted": True})
    do("/closure")

    def change_the_secret(events):
        events.append(events[-1] | {"type": "SecretChanged", "data": {"former_key": "00" * 32} | why})

    files = cup.archive()
    return files | {LOG: rewritten(files[LOG], change_the_secret)}


def test_a_log_with_every_type_of_event_holds_and_gives_the_same_standings(check, everything):
    types = {json.loads(line).get("type") for line in everything[LOG].splitlines()[:-1]}
    assert types == {fact.__name__ for fact in EVENTS}
    assert_agree(check, zipped(everything))


def test_a_released_archive_holds_and_keeps_its_standings(check):
    assert_agree(check, (Path(__file__).parents[2] / "released/stores/716a2ac.tournament.zip").read_bytes())


def test_so_does_an_event_that_is_run_at_random(check, embedded):
    random, cup = Random(5), RemoteTournament(embedded, 6)
    for step in range(1, 61):
        cup.post(*random.choice(list(deeds(cup, random))))
        if step % 20 == 0:
            assert_agree(check, cup.get("/archive").content)


@pytest.mark.parametrize(
    ("kind", "change", "saying"),
    [
        ("PointsAdjusted", lambda event: event.update(actor=event["data"]["player"]), "Only the organiser"),
        ("PlayerTurnedUp", lambda event: event["data"].update(table=2), "does not ask for this"),
        ("ResultConfirmed", lambda event: event.update(actor="organiser"), "the other confirms it"),
        (
            "TournamentClosed",
            lambda event: event["data"]["closed"][0]["outcome"].update(scores=[9, 0]),
            "another result",
        ),
        ("CutAnnulled", lambda event: event.update(type="ResultSet"), "is impossible"),
        ("TournamentCreated", lambda event: event["data"].update(revision=3), "revision 3"),
    ],
)
def test_what_the_holder_of_the_secret_changes_is_caught(check, everything, kind, change, saying):
    forged = everything | {LOG: rewritten(everything[LOG], lambda events: change(first(events, kind)))}
    assert saying in " ".join(check(zipped(forged))["faults"])


def test_a_zip_that_is_cut_off_is_refused(check, everything):
    assert check(zipped(everything)[:-30])["faults"] == ["This zip is damaged or cut off."]
