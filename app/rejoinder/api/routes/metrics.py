"""`/metrics`, for Prometheus. It is never open to the public."""

import asyncio
import hmac
from contextlib import suppress

from prometheus_client import CONTENT_TYPE_PLAIN_0_0_4, generate_latest
from starlette.requests import Request
from starlette.responses import Response

from rejoinder.access.principal import Scope
from rejoinder.api.routing import Routes
from rejoinder.api.services import Services
from rejoinder.errors import Unauthenticated, Unavailable
from rejoinder.events.models import RunStatus
from rejoinder.settings import variable

_COUNT_SECONDS = 2


def metrics_routes(services: Services) -> Routes:
    routes, metrics = Routes(), services.metrics

    @routes.get("/metrics")
    async def scrape(request: Request) -> Response:
        await _authorize(services, request)
        activity = None
        # The other metrics must still be served in an outage.
        with suppress(Unavailable, TimeoutError):
            async with asyncio.timeout(_COUNT_SECONDS):
                activity = await services.admin_runs.activity()
        metrics.active_runs.clear()
        if activity:
            metrics.active_runs.labels(RunStatus.QUEUED).set(activity.queued)
            metrics.active_runs.labels(RunStatus.RUNNING).set(activity.running)
        metrics.subscribers.set(services.watch.subscribers)
        body = generate_latest(metrics.registry)
        return Response(body, 200, {"Cache-Control": "no-store"}, CONTENT_TYPE_PLAIN_0_0_4)

    return routes


async def _authorize(services: Services, request: Request) -> None:
    scheme, _, given = request.headers.get("authorization", "").partition(" ")
    token = services.settings.metrics_token
    expected = token.get_secret_value().encode() if token and scheme.lower() == "bearer" else None
    if expected and hmac.compare_digest(given.strip().encode("latin-1"), expected):
        return
    try:
        (await services.authenticator.identify(request)).require(Scope.ADMIN)
    except Unauthenticated:
        raise Unauthenticated(
            f"Send 'Authorization: Bearer' with {variable('metrics_token')} or an admin's key"
        ) from None
