"""The whole server as an ASGI app, alone or inside another."""

import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

from fastapi import APIRouter, FastAPI
from starlette.datastructures import State
from starlette.types import ASGIApp, Receive, Scope, Send

from rejoinder.access.users.invitations import link
from rejoinder.agents.events import Observers
from rejoinder.agents.tools.hooks import Hooks
from rejoinder.api.app import add_api
from rejoinder.config.load import load_catalog
from rejoinder.crypto import load_keyring
from rejoinder.errors import SetupError
from rejoinder.identity import IdentifyUser
from rejoinder.logs import defer_to_application
from rejoinder.runs.execution import Extensions
from rejoinder.server.api import background_jobs, services_of
from rejoinder.server.container import Container
from rejoinder.server.worker import working
from rejoinder.settings import Settings, environment, export_library_variables, load_settings


def create_app(
    *,
    config: str | Path | None = None,
    settings: Settings | None = None,
    observers: Observers | None = None,
    hooks: Hooks | None = None,
    identify_user: IdentifyUser | None = None,
) -> FastAPI:
    """Returns the whole server, worker included, as an ASGI app. It runs during its lifespan."""
    defer_to_application()
    export_library_variables()
    catalog = load_catalog(Path(config) if config else None, environment())
    settings = settings or load_settings()
    container = Container(settings, catalog, load_keyring(settings))
    services = services_of(container, identify_user, hooks)
    extensions = Extensions(observers or Observers(), hooks or Hooks())

    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        async with container.open(), background_jobs(services), working(container, extensions):
            if code := await services.sign_in.first_admin_code():
                _print_sign_in_link(link(app.state.path, code))
            app.state.started = True
            yield

    app = FastAPI(title="Rejoinder", openapi_url=None, lifespan=lifespan)
    add_api(app, services, container.stopping)
    app.state.services, app.state.path, app.state.started = services, "", False
    app.add_middleware(_RequireLifespan, app.state)
    return app


def mount(host: FastAPI, path: str, app: FastAPI) -> None:
    """Mounts an app from `create_app` at a path. It starts after the host, and stops before it."""
    app.state.path = path.rstrip("/")
    host.mount(path, app)
    host.include_router(APIRouter(lifespan=app.router.lifespan_context))


class _RequireLifespan:
    """Raises on any request if the lifespan has not run.

    `FastAPI.mount` runs no lifespan, so messages would be accepted and never answered.
    """

    def __init__(self, app: ASGIApp, state: State) -> None:
        self._app = app
        self._state = state

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if not self._state.started and scope["type"] != "lifespan":
            raise SetupError(
                "Rejoinder's lifespan has not run. Mount it with rejoinder.mount(host, path, app)"
            )
        await self._app(scope, receive, send)


def _print_sign_in_link(address: str) -> None:
    """Prints the sign-in link. It bypasses logging, since logs are often shipped and kept."""
    prompt = (
        "To sign in to Rejoinder as admin, once, within the hour, open this path on your server"
    )
    print(f"{prompt}:\n  {address}", file=sys.stderr, flush=True)
