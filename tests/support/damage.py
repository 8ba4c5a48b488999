"""Ways to damage a file or a JSON value, for property tests."""

from functools import reduce
from operator import getitem

from hypothesis import strategies as st


def places(value, path=()):
    """The path of everything inside a JSON value."""
    items = value.items() if isinstance(value, dict) else enumerate(value) if isinstance(value, list) else ()
    return [place for key, item in items for place in [(*path, key), *places(item, (*path, key))]]


def value_at(whole, place):
    return reduce(getitem, place, whole)


def put_at(whole, place, value):
    value_at(whole, place[:-1])[place[-1]] = value


def other_values(value, floats=True):
    near = [value + 1, value - 1] if type(value) is int else [value + "x", value[:-1]] if isinstance(value, str) else []
    far = [None, True, False, 0, -1, 10**12, "", "x", [], [1], {}, *([0.5] if floats else [])]
    differing = [other for other in [*near * 5, *far] if type(other) is not type(value) or other != value]
    return st.sampled_from(differing)


@st.composite
def damaged_bytes(draw, content):
    marks = st.sampled_from([bytes([mark]) for mark in b'",;\n\0{}[]=-./9\xff'])
    for _ in range(draw(st.integers(1, 3))):
        start = draw(st.integers(0, len(content)))
        lost = draw(st.sampled_from([0, 0, 1, 1, 2, 20, len(content)]))
        content = content[:start] + draw(marks | st.binary(max_size=4)) + content[start + lost :]
    return content
