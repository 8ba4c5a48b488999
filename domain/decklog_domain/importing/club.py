"""A club's own traits and modifiers as people write them, checked by name against the ruleset."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from decklog_domain.kit.club import Club, Modifier, Parties, Vocabulary
from decklog_domain.kit.names import did_you_mean, slug

_TRAIT_KEYS = tuple(f"{who}_{verb}" for who in ("unit", "target", "weapon") for verb in ("has", "lacks"))
_NOT_FOR_INITIATIVE = (*_TRAIT_KEYS[2:], "range", "speed", "target_speed", "same_target")


def trait_word(text: Any) -> Any:
    """Spell "Night Trained" as `night_trained`. Anything that is no such text is left for typing to refuse."""
    return (slug(text, fallback="").replace("-", "_") or text) if isinstance(text, str) else text


def _words(value: Any) -> Any:
    listed = [value] if isinstance(value, str) else value
    return [trait_word(each) for each in listed] if isinstance(listed, list | tuple) else value


def tidied(club: Any) -> Any:
    """Return the section with its traits in one spelling, and a lone trait as a list of one."""
    if not isinstance(club, dict):
        return club
    traits, modifiers = club.get("traits", {}), club.get("modifiers", [])
    if isinstance(traits, list) and all(isinstance(each, str) for each in traits):
        traits = dict.fromkeys(traits, "")
    if isinstance(traits, dict):
        traits = {trait_word(word): meaning for word, meaning in traits.items()}
    if isinstance(modifiers, list):
        modifiers = [
            each | {key: _words(each[key]) for key in _TRAIT_KEYS if key in each} if isinstance(each, dict) else each
            for each in modifiers
        ]
    return club | {"traits": traits, "modifiers": modifiers}


def _unknown(path: str, words: Iterable[str], known: Sequence[str]) -> Iterator[str]:
    for word in words:
        if word not in known:
            hint = did_you_mean(word, known)
            yield f"`{path}`: there is no trait `{word}`. {hint} House rules declare new ones under `[club.traits]`."


def unknown_traits(vocabulary: Vocabulary, club: Club, holder: Modifier | Parties, path: str) -> Iterator[str]:
    for key in _TRAIT_KEYS:
        usual = vocabulary.weapon if key.startswith("weapon") else vocabulary.unit
        yield from _unknown(f"{path}.{key}", getattr(holder, key, ()), [*club.traits, *usual])


def problems_in(vocabulary: Vocabulary, club: Club) -> Iterator[str]:
    for word in club.traits:
        if word in (*vocabulary.unit, *vocabulary.weapon):
            yield f"`club.traits.{word}`: the game has that trait already. Modifiers can name it without this line."
    for n, modifier in enumerate(club.modifiers):
        path, most = f"club.modifiers[{n}]", vocabulary.rolls.get(modifier.to)
        if most is None:
            yield f"`{path}.to`: this game has no roll for {modifier.to}. Choose from: {', '.join(vocabulary.rolls)}."
        elif not 0 < abs(modifier.value) <= most:
            yield f"`{path}.value`: give from −{most} to {most}, and not 0."
        for key in _NOT_FOR_INITIATIVE if modifier.to == "initiative" else ():
            if getattr(modifier, key) not in (None, ()):
                yield f"`{path}.{key}`: a modifier to initiative can ask only about the unit's traits and the turn."
        for has, lacks in zip(_TRAIT_KEYS[::2], _TRAIT_KEYS[1::2], strict=True):
            for word in sorted({*getattr(modifier, has)} & {*getattr(modifier, lacks)}):
                yield f"`{path}` can never apply: `{word}` is in both `{has}` and `{lacks}`."
        yield from unknown_traits(vocabulary, club, modifier, path)


def sorted_out(club: Club, written: Mapping[str, Any], has_traits: bool) -> dict[str, Any]:
    """Move the club's words in a unit's or a weapon's `traits` to `club_traits`; or all, if the game has none."""
    given, own = written.get("traits"), _words(written.get("club_traits", []))
    if not isinstance(own, list):
        return dict(written)
    if not isinstance(given, list | tuple):
        return {**written, "club_traits": own}
    usual = [each for each in given if has_traits and trait_word(each) not in list(club.traits)]
    own += [trait_word(each) for each in given if each not in usual]
    rest = {key: value for key, value in written.items() if key != "traits"}
    return rest | {"club_traits": own} | ({"traits": usual} if has_traits else {})


def undeclared(club: Club, line: Any, path: str) -> Iterator[str]:
    """Name each of the club's traits on a stat line, or on its weapons, that the house rules don't declare."""
    for holder in (line, *line.weapons):
        yield from _unknown(f"{path or line.name}.traits", holder.club_traits, list(club.traits))
