"""The ASGI application: every route in one place."""

import asyncio

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route, WebSocketRoute
from uvicorn.middleware.proxy_headers import ProxyHeadersMiddleware

from rejoinder.api.agui.runs import run_routes
from rejoinder.api.agui.threads import thread_routes
from rejoinder.api.ai_sdk.routes import ai_sdk_routes
from rejoinder.api.cors import Cors
from rejoinder.api.graphql.transport.view import GraphQLView
from rejoinder.api.openai.routes import openai_routes
from rejoinder.api.responses import error_response
from rejoinder.api.routes.attachments import attachment_routes
from rejoinder.api.routes.collections import collection_routes
from rejoinder.api.routes.explorer import explorer_routes
from rejoinder.api.routes.health import health_routes
from rejoinder.api.routes.mail import mail_routes
from rejoinder.api.routes.manual import manual_routes
from rejoinder.api.routes.metrics import metrics_routes
from rejoinder.api.routes.sessions import session_routes
from rejoinder.api.routes.static import BuiltFiles
from rejoinder.api.routes.widget_pages import widget_page_routes
from rejoinder.api.services import Services
from rejoinder.errors import RejoinderError
from rejoinder.resources import STATIC


def add_api(app: Starlette, services: Services, stopping: asyncio.Event) -> None:
    """Adds every route to an app, with their error handlers and middleware."""
    view = GraphQLView(services)
    app.routes.extend([Route("/graphql", view), WebSocketRoute("/graphql", view)])
    add_monitoring(app, services, stopping)
    app.routes.extend(
        [
            *session_routes(services),
            *attachment_routes(services),
            *collection_routes(services),
            *run_routes(services),
            *thread_routes(services),
            *openai_routes(services),
            *ai_sdk_routes(services),
            *widget_page_routes(services),
            *mail_routes(services),
            *manual_routes(),
            *explorer_routes(),
        ]
    )
    if STATIC.is_dir():
        app.mount("/static", BuiltFiles(directory=STATIC))
    app.add_middleware(Cors, services)
    if proxies := services.settings.trusted_proxies:
        app.add_middleware(ProxyHeadersMiddleware, proxies)


def add_monitoring(app: Starlette, services: Services, stopping: asyncio.Event) -> None:
    """Adds only the health probes and `/metrics`, which is all that a worker serves."""
    app.routes.extend([*health_routes(services, stopping), *metrics_routes(services)])
    app.exception_handlers.update({RejoinderError: _on_error, ClientDisconnect: _on_disconnect})
    app.exception_handlers.setdefault(HTTPException, _on_http_error)


async def _on_error(_: Request, error: RejoinderError) -> Response:
    return error_response(error)


async def _on_disconnect(_request: Request, _error: ClientDisconnect) -> Response:
    return Response(status_code=400)


async def _on_http_error(_: Request, error: HTTPException) -> Response:
    """Reports an unknown path or method as JSON, as a FastAPI app does by itself."""
    return JSONResponse({"detail": error.detail}, error.status_code, error.headers)
