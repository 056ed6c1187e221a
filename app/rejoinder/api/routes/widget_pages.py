"""The widget's scripts and languages, and the demo page that shows it."""

import asyncio
import html

from starlette.requests import Request
from starlette.responses import HTMLResponse, PlainTextResponse, Response

from rejoinder.api.routes.static import BuiltFiles
from rejoinder.api.routing import Routes
from rejoinder.api.services import Services
from rejoinder.config.catalog import OWN_ORIGIN
from rejoinder.resources import STATIC

_SCRIPT = STATIC / "widget" / "widget.js"
_DEMO = STATIC / "demo" / "index.html"

_DEMO_POLICY = (
    "default-src 'none'",
    "script-src 'self'",
    "style-src 'self'",
    "connect-src 'self'",
    "img-src 'self' data: https:",
    "base-uri 'none'",
    "frame-ancestors 'none'",
)
_DEMO_HEADERS = {"Content-Security-Policy": "; ".join(_DEMO_POLICY), "Cache-Control": "no-cache"}


def widget_page_routes(services: Services) -> Routes:
    routes = Routes()
    files = BuiltFiles(directory=_SCRIPT.parent, check_dir=False)

    async def for_any_site(path: str, request: Request) -> Response:
        response = await files.get_response(path, request.scope)
        response.headers["Cross-Origin-Resource-Policy"] = "cross-origin"
        response.headers["Access-Control-Allow-Origin"] = "*"  # A module is fetched with CORS.
        return response

    @routes.get_or_head("/widget.js")
    async def script(request: Request) -> Response:
        if not await asyncio.to_thread(_SCRIPT.is_file):
            return _not_built("the widget", 503)
        return await for_any_site(_SCRIPT.name, request)

    @routes.get_or_head("/widget/chat.js")
    async def chat_script(request: Request) -> Response:
        response = await for_any_site("chat.js", request)
        # Revalidated on each use, so that it is never older than the page's widget.js.
        response.headers["Cache-Control"] = "no-cache"
        return response

    @routes.get_or_head("/widget/languages/{language}.json")
    async def strings(request: Request, language: str) -> Response:
        return await for_any_site(f"languages/{language}.json", request)

    @routes.get_or_head("/")
    async def demo(_: Request) -> Response:
        try:
            page = await asyncio.to_thread(_DEMO.read_text, "utf-8")
        except FileNotFoundError:
            return _not_built("the demo page", 200)  # Load balancers probe this address.
        widgets = (await services.catalog.refresh()).widgets.values()
        key = next((w.key for w in widgets if w.enabled and OWN_ORIGIN in w.allowed_origins), "")
        return HTMLResponse(page.replace("{widget_key}", html.escape(key)), headers=_DEMO_HEADERS)

    return routes


def _not_built(what: str, status: int) -> Response:
    return PlainTextResponse(
        f"The API works, at /graphql, but {what} was not built. Install Node 20 or later, "
        "then install Rejoinder again.",
        status,
    )
