"""Working out a finished game's chances, one step to a request."""

from typing import Annotated

from msgspec import Meta, Struct

from decklog.workers.crowded import work_on
from decklog.workers.pool import WorkerPool
from decklog_domain.analysis.chances import MOST, Chances, Inquiry, Step, Wins, play_step
from decklog_domain.errors import Refusal
from decklog_domain.kit.registry import Registry
from decklog_domain.log.game import Game

_Counts = Annotated[str, Meta(pattern=r"^[0-9]{1,15}(\.[0-9]{1,3}-[0-9]{1,3}-[0-9]{1,3}){1,60}$")]


class ChancesAsked(Struct):
    after: Annotated[_Counts | None, Meta(description="The last answer's `next`.")] = None


class ChancesPage(Struct):
    """Pass `next` back as `after` until it is null, and `chances` is not. `percent` is how much of the work is done."""

    percent: int
    next: str | None
    chances: Chances | None


def _counts_in(after: str | None, game: Game) -> list[Wins]:
    """The reader carries the counts so far, so any server can take the next step, and a false one fools only him."""
    if after is None:
        return []
    seq, *written = after.split(".")
    if int(seq) != game.head.seq:
        raise Refusal("stale", "The game has changed since this was begun. Ask again, without `after`.")
    counts = [Wins(*map(int, each.split("-"))) for each in written]
    if not all(max(1, wins.first + wins.second) <= wins.games <= MOST for wins in counts):
        raise Refusal("malformed_request", "`after` must be the `next` of an earlier answer.")
    return counts


def _play(registry: Registry, ruleset: str, revision: int, step: Step) -> Wins:
    return play_step(registry.revision(ruleset, revision), step)


async def next_page(registry: Registry, workers: WorkerPool, game: Game, after: str | None) -> ChancesPage:
    seq, counts = game.head.seq, _counts_in(after, game)
    inquiry = await work_on(game, Inquiry, game)
    found = await work_on(game, inquiry.after, counts)
    if isinstance(found, Chances):
        return ChancesPage(100, None, found)
    counts.append(await workers.run(_play, registry, game.ruleset.id, game.ruleset.revision, found))
    carried = ".".join([str(seq), *("-".join(map(str, wins)) for wins in counts)])
    return ChancesPage(min(99, 100 * len(counts) // inquiry.most_steps), carried, None)
