"""What a request did to the units, found by comparing their cards before and after it."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from msgspec import Struct

from decklog_domain.kit.facts import Shot
from decklog_domain.kit.names import Names
from decklog_domain.kit.scene import Piece
from decklog_domain.kit.wording import capitalised, counted

_MOST_TOLD = 3
_SAID = re.compile(r"\d+ fires?$|fire \d+%|\d+ \w+ (still )?to |\d+ knots? at most|turns \d+|lit up|must keep")
"""Lines of a card that only restate a fire or a hit, which an outcome tells in its own words."""


class Effect(Struct, frozen=True, omit_defaults=True):
    """What one request did to one unit.

    `hits` is null unless it was shot at. `lost` counts what it lost of its first gauge, such as its hull. `condition`
    is given where that has changed, `troubles` are its new fires and criticals, and `out` says that it was lost.
    """

    unit: str
    hits: int | None = None
    lost: int = 0
    condition: str = ""
    troubles: tuple[str, ...] = ()
    out: bool = False


def _in_brief(trouble: str) -> str:
    """Cut a card's line down to its title: "engines: Speed −1" is "engines hit"."""
    title, _, detail = trouble.partition(": ")
    if detail == "out of action":
        return f"{title} {detail}"
    title = title.partition(" (")[0].removeprefix("her ")
    return f"{title} hit" if detail and title.islower() else title[:1].lower() + title[1:]


def _new_troubles(was: Piece, now: Piece) -> Iterator[str]:
    if now.burning and not was.burning:
        yield "on fire"
    for trouble in Counter(now.troubles) - Counter(was.troubles):
        if not _SAID.match(trouble):
            yield _in_brief(trouble)


def _effect(unit: str, hits: int | None, was: Piece | None, now: Piece | None) -> Effect | None:
    if was is None or now is None:
        return None if hits is None else Effect(unit, hits)
    lost = max(0, was.gauges[0].left - now.gauges[0].left) if was.gauges and now.gauges else 0
    condition = now.condition if now.condition != was.condition else ""
    if hits is None and not lost and not condition:
        return None
    troubles = tuple(dict.fromkeys(_new_troubles(was, now))) if (hits or lost) and not now.out else ()
    return Effect(unit, hits, lost, condition, troubles, now.out and not was.out and not now.departed)


def effects_of(shots: Sequence[Shot], before: Sequence[Piece], after: Sequence[Piece]) -> list[Effect]:
    """List what happened to each unit, the gravest first."""
    hits = dict[str, int]()
    for shot in shots:
        hits[shot.target] = hits.get(shot.target, 0) + shot.hits
    was, now = ({piece.id: piece for piece in pieces} for pieces in (before, after))
    found = [effect for unit in now | hits if (effect := _effect(unit, hits.get(unit), was.get(unit), now.get(unit)))]
    return sorted(found, key=lambda each: (not each.out, not each.condition, -each.lost, -(each.hits or 0)))


def outcome_in_words(effects: Sequence[Effect], after: Sequence[Piece], names: Names) -> str:
    """Tell effects with the worst news first: "Hood is crippled: 3 hits, 12 hull lost, on fire." """
    gauges = {piece.id: piece.gauges[0].label.lower() for piece in after if piece.gauges}
    sentences = []
    for effect in effects:
        details = [counted(effect.hits or 0, "hit")] if effect.hits or (effect.hits == 0 and not effect.lost) else []
        if effect.lost:
            gauge = gauges[effect.unit]
            details.append(f"{effect.lost} {gauge.removesuffix('s') if effect.lost == 1 else gauge} lost")
        details += effect.troubles[:_MOST_TOLD]
        if more := effect.troubles[_MOST_TOLD:]:
            details.append(f"and {counted(len(more), 'more trouble')}" if more[1:] else more[0])
        told = ", ".join(details)
        subject = f"{names[effect.unit]} is {effect.condition}" if effect.condition else names[effect.unit]
        sentences.append(f"{capitalised(subject)}{': ' * bool(told)}{told}.")
    return " ".join(sentences)
