"""The routes that issue credentials: a token for a guest, or a cookie for a user."""

from dataclasses import asdict
from math import ceil

from starlette.requests import Request
from starlette.responses import Response

from rejoinder.access.auth.authenticator import COOKIE, CSRF_HEADER, has_csrf_header
from rejoinder.access.auth.origins import is_same_origin, network_address
from rejoinder.access.principal import Scope
from rejoinder.api.bodies import json_object
from rejoinder.api.responses import json_response
from rejoinder.api.routing import Routes
from rejoinder.api.services import Services
from rejoinder.config.catalog import OWN_ORIGIN, Widget
from rejoinder.errors import BadInput, Forbidden
from rejoinder.text import JsonObject
from rejoinder.visitors.sessions import SessionRequest


def session_routes(services: Services) -> Routes:
    routes = Routes()
    settings = services.settings

    @routes.get("/widget/config")
    async def widget_config(request: Request) -> Response:
        key = _text(dict(request.query_params), "key")
        widget = await _widget_for(services, request, key, by_link=bool(settings.smtp_url))
        limits = {
            "messageChars": settings.max_message_chars,
            "attachmentBytes": settings.max_attachment_bytes,
            "attachments": settings.max_attachments,
        }
        appearance = asdict(widget.appearance)
        offers = {"handoff": widget.handoff, "mail": services.contacts.is_offered(widget)}
        return json_response(
            {**appearance, **offers, "pageContext": widget.page_context, "limits": limits}
        )

    @routes.post("/widget/session")
    async def widget_session(request: Request) -> Response:
        body = await json_object(request, settings)
        key = _text(body, "widgetKey")
        proofs = _optional_text(body, "refreshToken"), _optional_text(body, "identity")
        link, sessions = _optional_text(body, "link"), services.visitor_sessions
        if link and any(proofs):
            raise BadInput("A link joins no identity, so send it without refreshToken or identity")
        widget = await _widget_for(services, request, key, by_link=bool(link))
        if link:
            session = await sessions.open_by_link(widget, link)
        else:
            asked = SessionRequest(network_address(request), *proofs)
            session = await sessions.open_session(widget, asked)
        known = session.guest.known
        return json_response(
            {
                "success": True,
                "token": session.token,
                "expiresAt": session.expires_at.isoformat(),
                "refreshToken": None if link else session.refresh_token,
                "conversationId": session.guest.only_conversation_id,
                "pinnedAgentId": session.guest.agent_id,
                "visitor": {
                    "id": session.guest.visitor_id,
                    "externalId": known and known.external_id,
                    "name": known and known.name,
                },
            }
        )

    @routes.post("/sign-in")
    async def sign_in(request: Request) -> Response:
        _require_own_page(request)
        body = await json_object(request, settings)
        if code := _optional_text(body, "code"):
            secret = await services.sign_in.with_code(code)
        else:
            secret = await services.sign_in.with_password(
                _text(body, "email"), _text(body, "password"), network_address(request)
            )
        if replaced := request.cookies.get(COOKIE):
            await services.sign_in.sign_out(replaced)
        return _with_cookie(request, secret, ceil(settings.session_seconds))

    @routes.post("/sign-out")
    async def sign_out(request: Request) -> Response:
        _require_own_page(request)
        if secret := request.cookies.get(COOKIE):
            await services.sign_in.sign_out(secret)
        return _with_cookie(request, "", 0)

    return routes


async def _widget_for(services: Services, request: Request, key: str, *, by_link: bool) -> Widget:
    """With `by_link`, it allows this server's own pages, since a mailed link opens on one."""
    widget, origin = await services.visitor_sessions.widget(key), request.headers.get("origin")
    if origin != OWN_ORIGIN and origin in widget.allowed_origins:
        return widget
    if (by_link or OWN_ORIGIN in widget.allowed_origins) and is_same_origin(request):
        return widget
    previewer = await services.authenticator.signed_in(request)
    if previewer and previewer.may(Scope.ADMIN):
        return widget
    raise Forbidden("The request's Origin is not among this widget's allowed_origins")


def _require_own_page(request: Request) -> None:
    if not (has_csrf_header(request.headers) and is_same_origin(request)):
        raise Forbidden(f"Send this from one of this server's own pages, with '{CSRF_HEADER}'")


def _with_cookie(request: Request, secret: str, seconds: int) -> Response:
    response = json_response({"success": True})
    page = request.headers.get("origin", "")
    response.set_cookie(
        COOKIE,
        secret,
        seconds,
        # The browser then uses this route's folder, including any prefix that a proxy strips.
        path=None,
        secure=request.url.scheme == "https" or page.startswith("https://"),
        httponly=True,
        samesite="strict",
    )
    return response


def _text(body: JsonObject, name: str) -> str:
    value = body.get(name)
    if not isinstance(value, str) or not value:
        raise BadInput.in_field(name, "must be a string that is not empty")
    return value


def _optional_text(body: JsonObject, name: str) -> str | None:
    return None if body.get(name) is None else _text(body, name)
