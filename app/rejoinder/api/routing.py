"""Declaring routes with decorators, on plain Starlette.

FastAPI's router would serve as well, but loading FastAPI adds an eighth to the server's start.
"""

from collections.abc import Awaitable, Callable
from functools import partialmethod

import structlog
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.routing import Route

from rejoinder.errors import RejoinderError

Handler = Callable[..., Awaitable[Response]]
"""Takes the request, and the path's parameters by name."""

log = structlog.get_logger()


class InternalError(RejoinderError):
    code = "INTERNAL"


class Routes(list[Route]):
    """Routes under one prefix. With `error_response`, they report every error in that shape."""

    def __init__(
        self, prefix: str = "", error_response: Callable[[RejoinderError], Response] | None = None
    ) -> None:
        self._prefix = prefix
        self._error_response = error_response

    def add(self, path: str, *, methods: set[str]) -> Callable[[Handler], Handler]:
        def register(handler: Handler) -> Handler:
            async def endpoint(request: Request) -> Response:
                # An application that mounts this one may have path parameters of its own.
                own = {name: request.path_params[name] for name in route.param_convertors}
                return await self._respond(handler(request, **own))

            route = Route(self._prefix + path, endpoint, name=handler.__name__)
            route.methods = methods  # The constructor adds HEAD to GET, even for an endless stream.
            self.append(route)
            return handler

        return register

    get = partialmethod(add, methods={"GET"})
    get_or_head = partialmethod(add, methods={"GET", "HEAD"})
    post = partialmethod(add, methods={"POST"})
    patch = partialmethod(add, methods={"PATCH"})
    delete = partialmethod(add, methods={"DELETE"})

    async def _respond(self, handling: Awaitable[Response]) -> Response:
        if self._error_response is None:
            return await handling
        try:
            return await handling
        except RejoinderError as error:
            return self._error_response(error)
        except ClientDisconnect:
            raise
        except Exception:
            log.exception("request failed")
            return self._error_response(InternalError("Internal error"))
