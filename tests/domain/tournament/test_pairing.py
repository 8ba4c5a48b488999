from collections import Counter
from itertools import combinations
from random import Random

import pytest

from decklog_domain.tournament.pairing import Contender, all_play_all, is_best_swiss, swiss
from tests.support.logbook import refusal


def after(field, pairs, random):
    """The field after that round, with results by lot."""
    changed = {player.id: player for player in field}
    for player in field:
        if not player.withdrawn and not any(player.id in pair for pair in pairs):
            changed[player.id] = player._replace(points=player.points + 2, byes=player.byes + 1)
    for pair in pairs:
        won = random.choice((0, 1, 2))
        for side, (one, other) in enumerate((pair, pair[::-1])):
            old = changed[one]
            points = old.points + (2 - won if side else won)
            changed[one] = old._replace(points=points, sides=(*old.sides, side), met=(*old.met, other))
    return list(changed.values())


def every_pairing(players):
    if len(players) % 2:
        for out in players:
            yield from every_pairing([player for player in players if player is not out])
    elif not players:
        yield []
    else:
        for other in players[1:]:
            for rest in every_pairing([player for player in players[1:] if player is not other]):
                yield [(players[0], other), *rest]


def faults(players, pairs):
    """The first three aims, in their order."""
    out = [(p.byes, p.points) for p in players if not any(p in pair for pair in pairs)]
    return sum(a.met.count(b.id) for a, b in pairs), out, sum((a.points - b.points) ** 2 for a, b in pairs)


@pytest.mark.parametrize("seed", range(12))
def test_swiss_equals_the_best_of_all_pairings_through_entries_withdrawals_and_returns(seed):
    random = Random(seed)
    field = [Contender(f"p{n}", club=random.choice("ab ").strip()) for n in range(random.randint(3, 8))]
    for _ in range(7):
        if len(field) < 10 and random.random() < 0.3:
            field.append(Contender(f"p{len(field)}"))
        if random.random() < 0.4:
            n = random.randrange(2, len(field))
            field[n] = field[n]._replace(withdrawn=not field[n].withdrawn)
        pairs, active = swiss(field, str(seed)), {player.id: player for player in field if not player.withdrawn}
        seated = [player for pair in pairs for player in pair]
        assert len(set(seated)) == len(seated) == len(active) // 2 * 2
        players = list(active.values())
        best = min(faults(players, way) for way in every_pairing(players))
        assert faults(players, [(active[a], active[b]) for a, b in pairs]) == best
        assert is_best_swiss(field, pairs)
        field = after(field, pairs, random)


def test_sides_are_taken_in_turn_before_clubmates_are_kept_apart():
    field = [
        Contender("a", club="x", sides=(0,)),
        Contender("b", club="x", sides=(1,)),
        Contender("c", club="y", sides=(0,), met=("b",)),
        Contender("d", club="y", sides=(1,), met=("a",)),
    ]
    field[:2] = field[0]._replace(met=("d",)), field[1]._replace(met=("c",))
    assert sorted(swiss(field, "")) == [("b", "a"), ("d", "c")]
    assert not is_best_swiss(field, [("a", "c"), ("b", "d")])


def test_clubmates_are_kept_apart_and_the_lot_varies_the_first_round():
    field = [Contender(f"{club}{n}", club=club) for club in "xy" for n in range(4)]
    draws = {frozenset(swiss(field, lot)) for lot in "12345"}
    assert len(draws) > 1
    assert all(a[0] != b[0] for pairs in draws for a, b in pairs)


def test_the_largest_weights_stay_exact():
    field = [Contender(f"p{n}", points=n // 2 * 100, byes=99 * (n != 7), sides=(0,) * 99) for n in range(101)]
    pairs = swiss(field, "")
    assert {f"p{n}" for n in range(101)}.difference(*pairs) == {"p7"}
    assert set(pairs[0]) == {"p99", "p100"}


@pytest.mark.parametrize("count", [2, 5, 8])
def test_all_play_all_has_everyone_meet_once_in_the_fewest_rounds(count):
    field, met = [Contender(f"p{n}") for n in range(count)], Counter()
    for _ in range(count - 1 + count % 2):
        pairs = all_play_all(field)
        met.update(map(frozenset, pairs))
        field = after(field, pairs, Random(0))
    assert met == Counter(map(frozenset, combinations((player.id for player in field), 2)))
    assert {player.byes for player in field} == {count % 2}
    assert all(abs(2 * sum(player.sides) - len(player.sides)) <= 2 for player in field)
    with refusal("invalid_pairings", "Everyone has met"):
        all_play_all(field)


def test_all_play_all_takes_in_a_late_entry_and_leaves_out_a_withdrawal():
    field = [Contender(f"p{n}") for n in range(6)]
    field = after(field, all_play_all(field), Random(0))
    field = [field[0]._replace(withdrawn=True), *field[1:], Contender("late")]
    while any(len(set(player.met) - {"p0"}) < 5 for player in field[1:]):
        field = after(field, all_play_all(field), Random(0))
    assert all(len(set(player.met)) == len(player.met) for player in field)
    assert len(field[0].met) == 1
