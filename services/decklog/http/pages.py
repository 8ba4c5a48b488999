"""The browser pages: static files that use only the public API."""

from collections.abc import Iterator
from html import escape
from importlib.resources import files
from importlib.resources.abc import Traversable

from litestar import get
from litestar.exceptions import NotFoundException
from litestar.handlers import HTTPRouteHandler
from litestar.params import FromPath
from litestar.response.base import ASGIResponse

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
_MEDIA_TYPES = {"js": "text/javascript", "css": "text/css", "svg": "image/svg+xml"}
_WEB = files("decklog").joinpath("web")


def _assets(folder: Traversable, prefix: str = "") -> Iterator[tuple[str, bytes]]:
    for entry in folder.iterdir():
        if entry.is_dir():
            yield from _assets(entry, f"{prefix}{entry.name}/")
        elif entry.name.rpartition(".")[2] in _MEDIA_TYPES:
            yield prefix + entry.name, entry.read_bytes()


def _page(path: str, folder: str, settings: Settings) -> HTTPRouteHandler:
    shell = _WEB.joinpath("shared/shell.html").read_bytes().decode()
    root, public_url = escape(settings.public_path), escape(settings.public_url or "")
    content = shell.format(folder=folder, root=root, public_url=public_url).encode()

    async def serve() -> ASGIResponse:
        return ASGIResponse(body=content, media_type="text/html", headers=_HEADERS)

    return get(path)(serve)


def page_handlers(settings: Settings) -> list[HTTPRouteHandler]:
    assets = dict(_assets(_WEB))

    @get("/static/{name:path}")
    async def serve_asset(name: FromPath[str]) -> ASGIResponse:
        content = assets.get(name.lstrip("/"))
        if content is None:
            raise NotFoundException
        return ASGIResponse(body=content, media_type=_MEDIA_TYPES[name.rpartition(".")[2]], headers=_HEADERS)

    return [*(_page(path, folder, settings) for path, folder in PAGES.items()), serve_asset]
