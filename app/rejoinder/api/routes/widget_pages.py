"""The widget's script, and the demo page that shows it."""

import asyncio
import gzip
import hashlib
import html
from dataclasses import dataclass
from functools import lru_cache

from fastapi import APIRouter, Request, Response
from fastapi.responses import HTMLResponse, PlainTextResponse

from rejoinder.api.services import Services
from rejoinder.config.catalog import OWN_ORIGIN
from rejoinder.resources import STATIC

_SCRIPT = STATIC / "widget" / "widget.js"
_DEMO = STATIC / "demo" / "index.html"

_SCRIPT_HEADERS = {
    # Sites name no version, so an upgrade must reach them soon.
    "Cache-Control": "public, max-age=300, stale-while-revalidate=3600",
    "Cross-Origin-Resource-Policy": "cross-origin",
    "Vary": "Accept-Encoding",
    "X-Content-Type-Options": "nosniff",
}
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


@dataclass(frozen=True, slots=True)
class _Script:
    plain: bytes
    gzipped: bytes
    etag: str


def widget_page_routes(services: Services) -> APIRouter:
    router = APIRouter()

    @router.api_route("/widget.js", methods=["GET", "HEAD"])
    async def script(request: Request) -> Response:
        try:
            built = await asyncio.to_thread(lambda: _script_at(_SCRIPT.stat().st_mtime_ns))
        except FileNotFoundError:
            return _not_built("the widget", 503)
        headers = {**_SCRIPT_HEADERS, "ETag": f"W/{built.etag}"}
        if built.etag in request.headers.get("if-none-match", ""):
            return Response(status_code=304, headers=headers)
        if _accepts_gzip(request):
            headers["Content-Encoding"] = "gzip"
            return Response(built.gzipped, headers=headers, media_type="text/javascript")
        return Response(built.plain, headers=headers, media_type="text/javascript")

    @router.api_route("/", methods=["GET", "HEAD"])
    async def demo() -> Response:
        try:
            page = await asyncio.to_thread(_DEMO.read_text, "utf-8")
        except FileNotFoundError:
            return _not_built("the demo page", 200)  # Load balancers probe this address.
        await services.catalog.catch_up()
        widgets = services.catalog.widgets.values()
        key = next((w.key for w in widgets if w.enabled and OWN_ORIGIN in w.allowed_origins), "")
        return HTMLResponse(page.replace("{widget_key}", html.escape(key)), headers=_DEMO_HEADERS)

    return router


@lru_cache(maxsize=1)
def _script_at(_modified: int) -> _Script:
    plain = _SCRIPT.read_bytes()
    return _Script(plain, gzip.compress(plain, mtime=0), f'"{hashlib.sha256(plain).hexdigest()}"')


def _accepts_gzip(request: Request) -> bool:
    for coding in request.headers.get("accept-encoding", "").lower().replace(" ", "").split(","):
        name, _, weight = coding.partition(";q=")
        if name == "gzip":
            return not weight or bool(weight.strip("0."))
    return False


def _not_built(what: str, status: int) -> Response:
    return PlainTextResponse(
        f"The API works, at /graphql, but {what} was not built. Install Node 20 or later, "
        "then install Rejoinder again.",
        status,
    )
