"""Limits that every reader of JSON or TOML applies."""

MOST_KEYS = 20_000
"""In one document, or in one line of an export."""

MOST_KEYS_IN_ONE = 1_000
"""In one object. Sorting an object's keys for its canonical form takes time and stack that grow steeply."""

DEEPEST = 32
"""Levels of objects and lists."""
