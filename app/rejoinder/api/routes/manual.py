"""Serves the manual as plain pages, so that the guide's answers can link to it."""

import asyncio
import html
import re
from functools import cache

from starlette.requests import Request
from starlette.responses import HTMLResponse, Response

from rejoinder.api.routing import Routes
from rejoinder.builtin_agent import MANUAL_PATH, manual
from rejoinder.errors import NotFound

_LINK_OUTSIDE = re.compile(r"\[([^][]+)\]\(\.\./[^)]*\)")
"""A link to one of the repository's other files, which are not served."""
_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; style-src 'unsafe-inline'",
    "X-Content-Type-Options": "nosniff",
    "X-Robots-Tag": "noindex",
}
_STYLE = """
:root { color-scheme: light dark; font: 16px/1.55 system-ui, sans-serif }
body { max-width: 52rem; margin: 2rem auto; padding: 0 1rem; overflow-wrap: break-word }
pre, table { display: block; overflow-x: auto; border-collapse: collapse }
pre { padding: 0.75rem; border-radius: 6px; background: #8881 }
th, td { padding: 0.4rem 0.6rem; border: 1px solid #8884; text-align: start; vertical-align: top }
"""


def manual_routes() -> Routes:
    routes = Routes()

    @routes.get(MANUAL_PATH)
    async def index(_: Request) -> Response:
        return HTMLResponse(await asyncio.to_thread(_index), headers=_HEADERS)

    @routes.get(MANUAL_PATH + "{name}")
    async def page(_: Request, name: str) -> Response:
        return HTMLResponse(await asyncio.to_thread(_page, name), headers=_HEADERS)

    return routes


@cache
def _index() -> str:
    titles = {
        path.name: path.read_text("utf-8").partition("\n")[0].removeprefix("# ")
        for path in manual().path.glob("*.md")
    }
    links = sorted(f"- [{title}]({name})\n" for name, title in titles.items())
    return _rendered("# Manual\n\n" + "".join(links))


@cache
def _page(name: str) -> str:
    if not (path := next((p for p in manual().path.glob("*.md") if p.name == name), None)):
        raise NotFound("The manual has no such page")
    return _rendered(_LINK_OUTSIDE.sub(r"\1", path.read_text("utf-8")))


def _rendered(markdown: str) -> str:
    from rejoinder.knowledge.parsing.markdown import as_html  # Slow to import.

    title, body = as_html(markdown)
    return (
        '<!doctype html><html lang="en"><meta name="viewport" content="width=device-width">'
        f"<title>{html.escape(title)} · Rejoinder</title><style>{_STYLE}</style><main>{body}</main>"
    )
