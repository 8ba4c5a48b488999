"""Limits that every reader of JSON or TOML applies."""

MOST_KEYS = 50_000
"""In one document, or in one line of an export. The two largest fleets of `cas` have about 42,000."""

MOST_KEYS_IN_ONE = 1_000
"""In one object. Sorting an object's keys for its canonical form takes time and stack that grow steeply."""

DEEPEST = 32
"""Levels of objects and lists."""
