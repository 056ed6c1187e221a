"""Serves Explorer's single page at every path under `/explorer`. The page does the routing."""

import asyncio

from starlette.requests import Request
from starlette.responses import HTMLResponse, PlainTextResponse, Response

from rejoinder.api.routing import Routes
from rejoinder.resources import STATIC

_PAGE = STATIC / "explorer" / "index.html"

_POLICY = (
    "default-src 'none'",
    "script-src 'self'",  # Explorer's own, and widget.js for a preview.
    "style-src 'self'",
    "font-src 'self'",
    "connect-src 'self'",
    "img-src 'self' data: blob: https:",  # A reply's remote image loads only when asked for.
    "frame-src 'self'",
    "form-action 'none'",
    "base-uri 'none'",
    "frame-ancestors 'none'",
)

_HEADERS = {
    "Content-Security-Policy": "; ".join(_POLICY),
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-cache",
}


def explorer_routes() -> Routes:
    routes = Routes()

    @routes.get("/explorer")
    @routes.get("/explorer/{view:path}")
    async def page(request: Request, view: str | None = None) -> Response:
        try:
            html = await asyncio.to_thread(_PAGE.read_text, "utf-8")
        except FileNotFoundError:
            return PlainTextResponse(
                "The API works, but Explorer was not built. Install Node 20 or later, "
                "then install Rejoinder again.",
                503,
            )
        # A proxy may add a prefix that the server never sees, so the files' addresses are relative.
        files = f'"{"../" * _depth(request, view)}static/explorer/'
        return HTMLResponse(html.replace('"static/explorer/', files), headers=_HEADERS)

    return routes


def _depth(request: Request, view: str | None) -> int:
    """Returns how many folders below the server's root the browser considers this URL to be."""
    if view is None:
        return 0
    escaped_slashes: int = request.scope["raw_path"].lower().count(b"%2f")
    return 1 + view.count("/") - escaped_slashes
