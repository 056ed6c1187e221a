"""The pages that a mail links to.

A GET changes nothing, because mail scanners open every link. The page's button posts to the same
address, as a mail program does for `List-Unsubscribe-Post`.
"""

from collections.abc import Awaitable, Callable
from html import escape

from starlette.requests import Request
from starlette.responses import HTMLResponse, Response

from rejoinder.api.routing import Routes
from rejoinder.api.services import Services
from rejoinder.errors import Forbidden, NotFound, Unauthenticated
from rejoinder.mail.wording import language_of, words_in

_POLICY = (
    "default-src 'none'",
    "script-src 'self'",
    "style-src 'self'",
    "connect-src 'self'",
    "img-src 'self' data: blob: https:",
    "form-action 'self'",
    "base-uri 'none'",
    "frame-ancestors 'none'",
)
_HEADERS = {
    "Content-Security-Policy": "; ".join(_POLICY),
    "Cache-Control": "no-store",
    "Referrer-Policy": "same-origin",
    "X-Robots-Tag": "noindex",
}
_PAGE = """<!doctype html>
<html lang="{language}" dir="{direction}">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}</title>
<link rel="icon" href="data:,">
<link rel="stylesheet" href="style.css">
{body}
</html>"""
_CHAT = """<main id="chat"></main>
<script src="../widget.js" data-widget-key="{key}" data-target="#chat" data-mail-link></script>"""
_STYLE = """:root { color-scheme: light dark; font: 1rem/1.5 system-ui, sans-serif }
body { margin: 0 }
main { max-width: 28rem; margin: 15vh auto 0; padding: 0 1.5rem }
#chat { max-width: 44rem; height: 100dvh; margin: 0 auto; padding: 0 }
h1 { font-size: 1.5rem; line-height: 1.25 }
button { padding: .6rem 1.2rem; border: 0; border-radius: .5rem; font: inherit; cursor: pointer;
  color: #fff; background: #4f46e5 }"""


def mail_routes(services: Services) -> Routes:
    routes = Routes("/mail")

    @routes.get("/confirm")
    async def ask_to_confirm(request: Request) -> Response:
        return _notice(request, "confirm")

    @routes.post("/confirm")
    async def confirm(request: Request) -> Response:
        return await _result(request, services.contacts.confirm, "confirmed")

    @routes.get("/unsubscribe")
    async def ask_to_unsubscribe(request: Request) -> Response:
        return _notice(request, "stop")

    @routes.post("/unsubscribe")
    async def unsubscribe(request: Request) -> Response:
        return await _result(request, services.contacts.unsubscribe, "stopped")

    @routes.get("/open")
    async def reopen(request: Request) -> Response:
        widget = request.query_params.get("widget", "")
        try:
            await services.visitor_sessions.widget(widget)
        except Forbidden:
            return _notice(request, "dead", 410)
        return _page(request, "conversation", _CHAT.format(key=escape(widget)))

    @routes.get("/style.css")
    async def style(_: Request) -> Response:
        return Response(_STYLE, media_type="text/css")

    return routes


async def _result(
    request: Request, action: Callable[[str], Awaitable[None]], name: str
) -> Response:
    try:
        await action(request.query_params.get("token", ""))
    except (Unauthenticated, NotFound):
        return _notice(request, "dead", 410)
    return _notice(request, name)


def _notice(request: Request, name: str, status: int = 200) -> Response:
    """Returns a page with the title, the text and any button that the wording has for `name`."""
    words = words_in(_language(request))
    body = f"<h1>{words[f'{name}Title']}</h1><p>{words[f'{name}Text']}</p>"
    if button := words.get(f"{name}Button"):
        body += f'<form method="post"><button>{button}</button></form>'
    return _page(request, f"{name}Title", f"<main>{body}</main>", status)


def _page(request: Request, title_key: str, body: str, status: int = 200) -> Response:
    language = _language(request)
    direction, title = "rtl" if language == "ar" else "ltr", words_in(language)[title_key]
    page = _PAGE.format(language=language, direction=direction, title=title, body=body)
    return HTMLResponse(page, status, _HEADERS)


def _language(request: Request) -> str:
    return language_of(request.query_params.get("lang", ""))
