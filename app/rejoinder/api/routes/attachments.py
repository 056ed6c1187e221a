"""Uploading and downloading attachments."""

from contextlib import AbstractAsyncContextManager
from urllib.parse import quote

from starlette.requests import Request
from starlette.responses import Response, StreamingResponse
from starlette.types import Receive, Send
from starlette.types import Scope as AsgiScope

from rejoinder.access.principal import Principal, Scope
from rejoinder.api.bodies import file_body
from rejoinder.api.responses import json_response
from rejoinder.api.routing import Routes
from rejoinder.api.services import Services
from rejoinder.conversations.attachments.service import Download

# Whatever a file holds, a browser must save it and never run it as a page of this origin.
_DOWNLOAD_HEADERS = {
    "X-Content-Type-Options": "nosniff",
    "Content-Security-Policy": "sandbox; default-src 'none'",
    "Cache-Control": "private, no-store",
}


def attachment_routes(services: Services) -> Routes:
    routes = Routes()

    async def caller(request: Request, scope: Scope) -> Principal:
        who = await services.authenticator.identify(request)
        who.require(scope)
        return who

    @routes.post("/attachments")
    async def upload(request: Request) -> Response:
        who = await caller(request, Scope.WRITE)
        chunks = file_body(request, services.settings).stream()
        declared = request.headers.get("content-length", "")
        length = int(declared) if declared.isdecimal() else None
        name = request.query_params.get("name", "")
        stored = await services.attachments.upload(who, name, length, chunks)
        body = {
            "id": stored["id"],
            "name": stored["name"],
            "mediaType": stored["media_type"],
            "size": stored["size"],
        }
        return json_response(body, 201)

    @routes.get("/attachments/{attachment_id}")
    async def download(request: Request, attachment_id: str) -> Response:
        who = await caller(request, Scope.READ)
        return _FileResponse(services.attachments.download(who, attachment_id))

    return routes


class _FileResponse(Response):
    """Opens a stored file, and keeps it open until it has been sent."""

    def __init__(self, opening: AbstractAsyncContextManager[Download]) -> None:
        super().__init__()
        self._opening = opening

    async def __call__(self, scope: AsgiScope, receive: Receive, send: Send) -> None:
        async with self._opening as file:
            headers = {
                **_DOWNLOAD_HEADERS,
                "Content-Type": file.media_type,
                "Content-Length": str(file.content.size),
                "Content-Disposition": f"attachment; filename*=UTF-8''{quote(file.name, safe='')}",
            }
            await StreamingResponse(file.content.chunks(), headers=headers)(scope, receive, send)
