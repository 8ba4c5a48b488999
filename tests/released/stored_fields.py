"""A snapshot of every field that a log, a position or a fleet sheet holds: its type, bounds and default."""

from msgspec import NODEFAULT, UNSET
from msgspec import inspect as types

from decklog_domain.log.codec import data_types
from tests.released.digests import plain

POSITION = "state"
_LEAST, _MOST = ("ge", "gt", "min_length"), ("le", "lt", "max_length")


def _branches(kind):
    if isinstance(kind, types.Metadata):
        return _branches(kind.type)
    return [one for part in kind.types for one in _branches(part)] if isinstance(kind, types.UnionType) else [kind]


def _describe(kind, path, found, within):
    accepts = found.setdefault(path, {}).setdefault("accepts", {})
    for branch in _branches(kind):
        if isinstance(branch, types.LiteralType):
            accepts |= {repr(value): {} for value in branch.values}
            continue
        limits = {key: getattr(branch, key, None) for key in (*_LEAST, *_MOST, "pattern")}
        accepts[type(branch).__name__] = {key: limit for key, limit in limits.items() if limit is not None}
        if inner := getattr(branch, "item_type", None) or getattr(branch, "value_type", None):
            _describe(inner, f"{path}[]", found, within)
        elif isinstance(branch, types.StructType) and branch.cls not in within:
            _describe_struct(branch, f"{path}<{branch.tag}>" if branch.tag else path, found, (*within, branch.cls))


def _describe_struct(struct, path, found, within):
    found.setdefault(path, {"accepts": {}})
    for field in struct.fields:
        inner = f"{path}.{field.encode_name}"
        _describe(field.type, inner, found, within)
        if not field.required:
            default = field.default if field.default_factory is NODEFAULT else field.default_factory()
            found[inner]["default"] = "(absent)" if default in (UNSET, NODEFAULT) else plain(default)


def snapshot(ruleset):
    """By path, such as `Fired.struck[].damage` or `OrderGiven.order<plot>.ships`."""
    roots = data_types(ruleset) | {POSITION: ruleset.state_type, "particulars": ruleset.particulars_type}
    found = {}
    for name, kind in roots.items():
        if kind:
            _describe(types.type_info(kind), name, found, ())
    return found


def _narrower(was, now):
    return any(
        key not in was
        or (limit > was[key] if key in _LEAST else limit < was[key] if key in _MOST else limit != was[key])
        for key, limit in now.items()
    )


def breaches(recorded, today):
    """Each way in which today's types would misread what was stored."""
    for path, was in recorded.items():
        if path not in today:
            yield f"{path} is gone"
            continue
        now = today[path]
        if (before := was.get("default", "none")) != (after := now.get("default", "none")):
            yield f"{path}: its default was {before}, and is {after}"
        for kind, limits in was["accepts"].items():
            if kind not in now["accepts"] or _narrower(limits, now["accepts"][kind]):
                yield f"{path} no longer takes every {kind} that it took"
    for path in sorted(today.keys() - recorded.keys()):
        owner, _, name = path.rpartition(".")
        is_stored_field = owner in recorded and not name.endswith(("]", ">")) and not path.startswith(POSITION)
        if is_stored_field and "default" not in today[path]:
            yield f"{path} is new, and needs a default"
