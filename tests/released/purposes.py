"""The words that dice purposes are built from, as the rules' source has them."""

import ast
import re
from importlib.resources import files

from decklog_domain.kit.facts import Fact

_ROLL = re.compile(r"dice(\.needing\(.*\))?\.(?!needing$)\w+$")


def packages_of(ruleset):
    """Its own, and any that it shares facts with."""
    modules = {kind.__module__ for fact in ruleset.facts for kind in fact.__mro__ if issubclass(kind, Fact)}
    return sorted({module.rpartition(".")[0] for module in modules if ".rulesets." in module})


def _texts(node):
    return [part.value for part in ast.walk(node) if isinstance(part, ast.Constant) and isinstance(part.value, str)]


def words_in(package):
    """From each f-string with a slash and no space, and each literal that is handed straight to the dice."""
    words = set()
    for module in files(package).iterdir():
        if not module.name.endswith(".py") or module.name == "procedures.py":
            continue
        for node in ast.walk(ast.parse(module.read_text("utf-8"))):
            if isinstance(node, ast.JoinedStr):
                texts = _texts(node)
                texts = texts if "/" in "".join(texts) and " " not in "".join(texts) else []
            elif isinstance(node, ast.Call) and _ROLL.search(ast.unparse(node.func)) and node.args:
                texts = _texts(node.args[0]) if isinstance(node.args[0], ast.Constant) else []
            else:
                continue
            words.update(word for text in texts for word in text.split("/") if word.strip("-"))
    return sorted(words)


def steps_of(purpose):
    """`hood/critical-2/damage#2` has `hood`, `critical-2` and `damage`."""
    return re.sub(r"[#+]\d+", "", purpose).split("/")


def unreached(words, steps):
    """A word that ends in a hyphen is followed by a number or a name."""
    return [
        word for word in words if word not in steps and not (word[-1] == "-" and any(s.startswith(word) for s in steps))
    ]
