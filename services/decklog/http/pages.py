"""The browser pages: static files that use only the public API."""

from importlib.resources import files

from litestar import get
from litestar.handlers import HTTPRouteHandler
from litestar.response.base import ASGIResponse

POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; connect-src 'self'; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'"
)
_PAGES = ("/", "/games/{id:str}", "/replay", "/rules/{id:str}", "/docs")
_MEDIA_TYPES = {"html": "text/html", "js": "text/javascript", "css": "text/css", "svg": "image/svg+xml"}


def _file(path: str, name: str) -> HTTPRouteHandler:
    content = files("decklog").joinpath("web", name).read_bytes()
    headers = {"Content-Security-Policy": POLICY, "Referrer-Policy": "no-referrer"}

    async def serve() -> ASGIResponse:
        return ASGIResponse(body=content, media_type=_MEDIA_TYPES[name.rpartition(".")[2]], headers=headers)

    return get(path)(serve)


def page_handlers() -> list[HTTPRouteHandler]:
    assets = [
        file.name for file in files("decklog").joinpath("web").iterdir() if file.name.endswith((".js", ".css", ".svg"))
    ]
    pages = [_file(path, "page.html") for path in _PAGES]
    return [*pages, *(_file(f"/static/{name}", name) for name in assets)]
