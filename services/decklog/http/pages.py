"""The browser pages: static files that use only the public API."""

import mimetypes
from collections.abc import Callable
from functools import cache, partial
from hashlib import sha256
from html import escape
from pathlib import Path
from typing import Any

from litestar import MediaType, Request, Response, get
from litestar.datastructures import CacheControlHeader
from litestar.exceptions import NotFoundException
from litestar.handlers import HTTPRouteHandler
from litestar.static_files import create_static_files_router
from litestar.types import ControllerRouterHandler, ExceptionHandlersMap

from decklog.http.problems import answer_with_problem
from decklog.publishing import bundle
from decklog.settings import Settings

# Each page's path, and the folder of web/ whose page.js and page.css fill it.
PAGES: dict[str, str] = {
    "/": "desk",
    "/tournaments/{id:str}": "tournament",
    "/replay": "audit",
    "/games/{id:str}": "game",
    "/solo": "solo",
    "/rules": "rules",
    "/rules/{id:str}": "rules",
    "/docs": "docs",
}

POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; connect-src 'self'; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'"
)
_HEADERS = {"Content-Security-Policy": POLICY, "Referrer-Policy": "no-referrer"}
_WEB = Path(__file__).parents[1] / "web"
_FOR_EVER = CacheControlHeader(public=True, max_age=365 * 86_400, immutable=True)


def _version() -> str:
    """Digest the pages' files. It is in their addresses, so they are cached for ever and an upgrade shows at once."""
    files = sorted(path for path in _WEB.rglob("*") if path.is_file())
    return sha256(b"".join(path.name.encode() + path.read_bytes() for path in files)).hexdigest()[:12]


def _page(path: str, folder: str, version: str, settings: Settings) -> HTTPRouteHandler:
    shell = (_WEB / "shared/shell.html").read_text("utf-8")
    root, public_url = escape(settings.public_path), escape(settings.public_url or "")
    content = shell.format(folder=folder, root=root, static=f"{root}/static/{version}", public_url=public_url)

    @get(path, media_type=MediaType.HTML, response_headers=_HEADERS)
    async def get_page() -> str:
        return content

    return get_page


def _joined(path: str, media_type: str, make: Callable[[], str]) -> HTTPRouteHandler:
    """Serve a page's many files as one, since a slow link pays a round trip for every six."""
    content = cache(make)

    @get(path, media_type=media_type, cache_control=_FOR_EVER)
    async def get_joined() -> str:
        return content()

    return get_joined


def _script_and_styles(folder: str, version: str) -> list[HTTPRouteHandler]:
    stem, base = f"/static/{version}/{folder}/all", "shared/base.css"
    return [
        _joined(f"{stem}.js", "text/javascript", lambda: bundle.script(f"{folder}/page.js")),
        _joined(f"{stem}.css", "text/css", lambda: bundle.styles(base) + bundle.styles(f"{folder}/page.css")),
    ]


def _not_found(request: Request[Any, Any, Any], error: Exception) -> Response[bytes]:
    return answer_with_problem(request, NotFoundException())


def page_handlers(settings: Settings) -> list[ControllerRouterHandler]:
    # Windows' registry may call a script plain text, which a browser would refuse to run.
    mimetypes.add_type("text/javascript", ".js")
    version = _version()
    # These are how the system refuses a name that no file can have.
    no_file: ExceptionHandlersMap = dict.fromkeys((ValueError, OSError), _not_found)
    files = partial(create_static_files_router, directories=[_WEB], exception_handlers=no_file)
    return [
        *(_page(path, folder, version, settings) for path, folder in PAGES.items()),
        *(handler for folder in set(PAGES.values()) for handler in _script_and_styles(folder, version)),
        files(f"/static/{version}", cache_control=_FOR_EVER),
        files("/static", name="unversioned"),
    ]
