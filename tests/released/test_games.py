"""Every revision still decides its recorded games as it did. If one fails, mend the code: never record it again."""

from collections import defaultdict
from functools import cache

import pytest

from decklog_domain.rulesets import SHIPPED
from tests.released import purposes
from tests.released.digests import cut_to, digest
from tests.released.recording import load, recorded
from tests.released.replay import Replay
from tests.released.stored_fields import breaches, snapshot

every_recording = pytest.mark.parametrize(("name", "revision"), recorded())
OF_THE_RELEASE = {"DisputeWithdrawn", "ForfeitAwarded", "SeedsRetired", "Undone", "Amended", "TokenReplaced"}


@cache
def replayed(name, revision):
    """Decide every game again, and return all that they reach, by kind."""
    recording, reached = load(name, revision), defaultdict(set)
    for game in recording.games:
        replay = Replay(game.opening, recording.wording)
        assert replay.game.ruleset.revision == revision
        for number, step in enumerate(game.steps, 1):
            events = replay.do(step.actor, step.deed, step.given)
            assert digest(events) == step.digest, f"{replay.game.id}, request {number}, now gives {events}"
        assert digest(cut_to(recording.shape, replay.position())) == game.position, f"{replay.game.id} ends elsewhere"
        for kind, what in {*replay.reached, ("positions", replay.game.setup.positions)}:
            reached[kind].add(what)
    return reached


def reached_by(names, revision, kind):
    """A later revision keeps the facts and purposes of the earlier ones, though it may no longer come to them."""
    return {what for key in recorded() if key[0] in names and key[1] <= revision for what in replayed(*key)[kind]}


def sharing(package):
    return [name for name in SHIPPED.ids if package in purposes.packages_of(SHIPPED.latest(name))]


def unreached(name, revision, facts, orders, words):
    """What two rulesets share is reached if either comes to it."""
    kin = {other for package in words for other in sharing(package)}
    shared = {fact.__name__ for other in kin - {name} for fact in SHIPPED.latest(other).facts}
    events = reached_by([name], revision, "event") | (reached_by(kin, revision, "event") & shared)
    missed = [*(facts - events), *(orders - reached_by([name], revision, "order"))]
    for package in words:
        missed += purposes.unreached(words[package], reached_by(sharing(package), revision, "purpose"))
    return sorted(missed)


@every_recording
def test_its_games_are_decided_as_they_were(name, revision):
    reached = replayed(name, revision)
    assert reached["positions"] == {"tracked", "declared"}
    assert reached["dice"] == {"server", "entered", "kept"}
    assert reached["event"] >= OF_THE_RELEASE


@every_recording
def test_its_stored_fields_and_defaults_are_kept(name, revision):
    assert list(breaches(load(name, revision).fields, snapshot(SHIPPED.revision(name, revision)))) == []


@pytest.mark.parametrize("name", SHIPPED.ids)
def test_every_revision_is_recorded(name):
    missing = [each.revision for each in SHIPPED.revisions(name) if (name, each.revision) not in recorded()]
    assert not missing, f"once its rules are final, run `python -m tests.released.record {name}`"


@pytest.mark.parametrize("name", SHIPPED.ids)
def test_the_games_reach_every_fact_order_and_dice_purpose(name):
    ruleset = SHIPPED.latest(name)
    facts = {fact.__name__ for fact in ruleset.facts}
    orders = {order.__struct_config__.tag for order in ruleset.orders}
    words = {package: purposes.words_in(package) for package in purposes.packages_of(ruleset)}
    assert unreached(name, ruleset.revision, facts, orders, words) == []


@pytest.mark.parametrize("name", SHIPPED.ids)
def test_the_first_revisions_games_alone_reach_every_event_order_and_dice_purpose_that_it_had(name):
    recording = load(name, 1)
    events = {path for path in recording.fields if path.isalpha() and path[0].isupper()}
    orders = {path[17:-1] for path in recording.fields if path.startswith("OrderGiven.order<") and path[-1] == ">"}
    assert len(events) > 30 and len(orders) > 2 and all(recording.purposes.values())
    assert unreached(name, 1, events, orders, recording.purposes) == []


@pytest.mark.parametrize(
    ("path", "entry", "saying"),
    [
        ("Fired.needs", None, "is gone"),
        ("Fired.struck[].floods", {"accepts": {"BoolType": {}}, "default": True}, "default was False"),
        ("Fired.needs", {"accepts": {"IntType": {"le": 100}}}, "no longer takes"),
        ("ShipLost.fate", {"accepts": {"'sunk'": {}}}, "no longer takes"),
        ("Fired.smoke", {"accepts": {"BoolType": {}}}, "needs a default"),
    ],
)
def test_the_snapshot_notices_a_change(path, entry, saying):
    fields = load("cas", 1).fields
    changed = {key: value for key, value in (fields | {path: entry}).items() if value}
    assert saying in next(breaches(fields, changed))
