"""Probes for a load balancer or a supervisor."""

import asyncio

from starlette.requests import Request
from starlette.responses import Response

from rejoinder.api.responses import json_response
from rejoinder.api.routing import Routes
from rejoinder.api.services import Services
from rejoinder.errors import Unavailable

_PING_SECONDS = 2


def health_routes(services: Services, stopping: asyncio.Event) -> Routes:
    routes = Routes()

    @routes.get_or_head("/healthz")
    async def alive(_: Request) -> Response:
        return json_response({"status": "ok"})

    @routes.get_or_head("/readyz")
    async def ready(_: Request) -> Response:
        """Redis is reported but not required: without it a node still accepts and streams runs."""
        try:
            async with asyncio.timeout(_PING_SECONDS):
                await services.db.ping()
            database = "ok"
        except (Unavailable, TimeoutError):
            database = "unavailable"
        status = "stopping" if stopping.is_set() else database
        body = {"status": status, "database": database}
        if services.settings.redis_url:
            body["redis"] = "ok" if services.bus.is_healthy else "unavailable"
        return json_response(body, 200 if status == "ok" else 503)

    return routes
