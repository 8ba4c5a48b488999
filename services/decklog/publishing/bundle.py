"""The pages' modules as one classic script, and their styles as one sheet.

A browser loads no ES module from a disk, and over a slow link it takes seconds to load many. This knows only the plain
forms of import and export that the pages use, and fails on any other, and on a cycle.
"""

import json
import posixpath
import re
from importlib.resources import files

_WEB = files("decklog").joinpath("web")
_IMPORT = re.compile(r'^import (?:\{([^}]*)\} from )?"(\.[^"]+)";$', re.MULTILINE)
_EXPORT = re.compile(r"^export ((?:async function\*?|function\*?|const|class) (\w+))", re.MULTILINE)
_OTHER = re.compile(r"^(import|export)\b.*", re.MULTILINE)
_STYLE_IMPORT = re.compile(r'^@import (?:url\()?"([^"]+)"\)?;$', re.MULTILINE)


def read(path: str) -> str:
    return _WEB.joinpath(path).read_text("utf-8")


def _beside(path: str, other: str) -> str:
    return posixpath.normpath(posixpath.join(posixpath.dirname(path), other))


def _gather(path: str, scripts: dict[str, str], importers: tuple[str, ...]) -> None:
    if path in importers:
        raise ValueError(f"{' imports '.join((*importers, path))}, which is a cycle")
    if path in scripts:
        return

    def imported(found: re.Match[str]) -> str:
        _gather(other := _beside(path, found[2]), scripts, (*importers, path))
        return f"const {{{found[1].replace(' as ', ': ')}}} = $modules[{json.dumps(other)}];" if found[1] else ""

    source = _IMPORT.sub(imported, read(path))
    names = ", ".join(name for _, name in _EXPORT.findall(source))
    source = _EXPORT.sub(r"\1", source)
    if other := _OTHER.search(source):
        raise ValueError(f"{path} can't be bundled: {other[0]}")
    scripts[path] = f"$modules[{json.dumps(path)}] = (() => {{\n{source}\nreturn {{ {names} }};\n}})();\n"


def script(entry: str) -> str:
    scripts: dict[str, str] = {}
    _gather(entry, scripts, ())
    return '"use strict";\nconst $modules = {};\n' + "\n".join(scripts.values())


def styles(path: str) -> str:
    return _STYLE_IMPORT.sub(lambda found: styles(_beside(path, found[1])), read(path))
